// What the reader has chosen to look at: a tab, a field, a player count.
// A button with data-choose picks its value, and each data-pane shows if its data-for lists that.

/**
 * Kept, so that another language opens on the same view.
 * @type {Record<string, string>}
 */
const chosen = JSON.parse(sessionStorage.getItem("chosen") ?? "{}");

/** @param {string} group */
export function choiceOf(group) {
  return chosen[group];
}

/**
 * @param {string} group
 * @param {string} value
 */
export function choose(group, value) {
  chosen[group] = value;
  sessionStorage.setItem("chosen", JSON.stringify(chosen));
  showChosen(document);
}

/** @param {ParentNode} root */
export function showChosen(root) {
  const buttons = [...root.querySelectorAll("button")].filter((each) => each.dataset.choose);
  for (const usual of buttons.filter((each) => each.hasAttribute("data-usual"))) {
    const group = usual.dataset.choose ?? "";
    const isOffered = buttons.some((x) => x.dataset.choose === group && x.value === chosen[group]);
    if (!isOffered) chosen[group] = usual.value;
  }
  for (const button of buttons) {
    button.setAttribute("aria-pressed", String(chosen[button.dataset.choose ?? ""] === button.value));
  }
  for (const pane of root.querySelectorAll("[data-pane]")) {
    const values = pane.getAttribute("data-for")?.split(" ") ?? [];
    pane.toggleAttribute("hidden", !values.includes(chosen[pane.getAttribute("data-pane") ?? ""] ?? ""));
  }
}
