// Wires the page up. Every figure, word and verdict comes from the workbench as HTML.

import { showValues, unsent, watchCells } from "./cells.js";
import { listen, send } from "./connection.js";
import { choose, showChosen } from "./panes.js";
import { patch } from "./patch.js";
import { showBoard, showField, slots } from "./ring.js";

/**
 * @param {string} id
 * @param {string} html
 */
function showPart(id, html) {
  const [host, ring] = [id, "ring"].map((each) => document.getElementById(each));
  if (!host || !ring) return;
  const template = document.createElement("template");
  template.innerHTML = html;
  const fresh = template.content;
  const board = fresh.getElementById("board-data")?.dataset.board;
  if (board) showBoard(ring, JSON.parse(board));
  showChosen(fresh);
  for (const [name, slot] of Object.entries(slots)) {
    const content = fresh.querySelector(`[data-into="${name}"]`);
    if (content) patch(slot, content);
    content?.remove();
  }
  patch(host, fresh);
  if (id === "editor") showValues();
  showChosen(document);
}

/**
 * Opens the view that has the cell.
 * @param {string} address
 */
function showCell(address) {
  const cells = [...document.querySelectorAll("[data-at]")].filter((each) => each.getAttribute("data-at") === address);
  const cell = cells.find((each) => each.getAttribute("role") !== "switch") ?? cells[0];
  if (!(cell instanceof HTMLElement)) return;
  const field = cell.closest('[data-pane="field"]')?.getAttribute("data-for");
  if (field) showField(Number.parseInt(field, 10));
  choose("tab", cell.closest('[data-pane="tab"]')?.getAttribute("data-for") ?? "board");
  cell.focus();
}

/** The game's own keys work only while it has the focus. One that is typing keeps it. */
function focusGame() {
  const game = document.querySelector(".game:not([hidden]) iframe");
  if (game instanceof HTMLIFrameElement && !(document.activeElement instanceof HTMLInputElement)) game.focus();
}

document.addEventListener("load", ({ target }) => target instanceof HTMLIFrameElement && focusGame(), true);

document.addEventListener("click", (event) => {
  const button = event.target instanceof Element && event.target.closest("button");
  if (!button || button.getAttribute("aria-disabled") === "true") return;
  const { action, choose: group, show, target: key = "" } = button.dataset;
  // By the second click of a double one, the next row's button may lie under the pointer.
  if (event.detail > 1 && action !== "undo" && action !== "redo") return event.preventDefault();
  if (group) choose(group, button.value);
  if (group === "tab") focusGame();
  if (show) showCell(show);
  if (action) send({ action, key, value: button.value });
});

document.addEventListener("submit", async (event) => {
  const form = event.target;
  if (!(form instanceof HTMLFormElement)) return;
  event.preventDefault();
  const fields = Object.fromEntries([...new FormData(form)].map(([name, value]) => [name, String(value)]));
  const { done } = await send({ ...fields, action: form.dataset.action ?? "", key: form.dataset.target ?? "" });
  if (done && "clears" in form.dataset) form.reset();
});

document.addEventListener("keydown", (event) => {
  const { target, key } = event;
  const action = { z: event.shiftKey ? "redo" : "undo", y: "redo" }[key.toLowerCase()];
  if (!action || !(event.ctrlKey || event.metaKey) || event.altKey) return;
  // Text that is being typed has the browser's own undo.
  const isTyping = target instanceof HTMLInputElement && (unsent.has(target) || (target.form && target.value));
  if (isTyping) return;
  event.preventDefault();
  send({ action });
});

showChosen(document);
watchCells();
listen(showPart);
