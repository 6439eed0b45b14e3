// Typing into cells, as in a spreadsheet.

import { send } from "./connection.js";

/**
 * The cells with text that has not been sent yet.
 * @type {WeakSet<EventTarget>}
 */
export const unsent = new WeakSet();

/**
 * The step of the workbench that answers what a cell has sent.
 * @type {WeakMap<EventTarget, {step: number}>}
 */
const answers = new WeakMap();

/**
 * @param {EventTarget | null} target
 * @returns {target is HTMLInputElement | HTMLSelectElement}
 */
function isCell(target) {
  return (target instanceof HTMLInputElement || target instanceof HTMLSelectElement) && "at" in target.dataset;
}

/** @param {HTMLInputElement | HTMLSelectElement} cell */
function textOf(cell) {
  if (cell instanceof HTMLInputElement && cell.type === "checkbox") {
    return (cell.checked ? cell.dataset.on : cell.dataset.off) ?? "";
  }
  const text = cell.value.trim();
  return /^[0-9 .,+-]+$/.test(text) ? text + (cell.dataset.unit ?? "") : text;
}

/** Shows the workbench's values, except where they are older than what was typed. */
export function showValues() {
  const shown = Number(document.getElementById("step")?.dataset.step);
  for (const cell of document.querySelectorAll("[data-at]")) {
    if (unsent.has(cell) || (answers.get(cell)?.step ?? 0) > shown) continue;
    if (cell instanceof HTMLSelectElement) {
      cell.selectedIndex = [...cell.options].findIndex((each) => each.defaultSelected);
    } else if (cell instanceof HTMLInputElement && cell.type === "checkbox") {
      cell.checked = cell.defaultChecked;
    } else if (cell instanceof HTMLInputElement && cell.value !== cell.defaultValue) {
      cell.value = cell.defaultValue;
    }
  }
}

/** @param {EventTarget | null} cell */
async function commit(cell) {
  if (!isCell(cell) || !unsent.delete(cell)) return;
  const answer = { step: Number.POSITIVE_INFINITY };
  answers.set(cell, answer);
  answer.step = (await send({ action: "edit", key: cell.dataset.at ?? "", value: textOf(cell) })).step;
  showValues();
}

/**
 * To the nearest cell above or below, in a table or on a card.
 * @param {HTMLInputElement} cell
 * @param {number} step
 */
function move(cell, step) {
  const column = cell.closest("td")?.cellIndex;
  const others = [...(cell.closest("tbody, .card, fieldset")?.querySelectorAll("input") ?? [])].filter(
    (each) => each.type === "text" && each.closest("td")?.cellIndex === column,
  );
  const next = others[others.indexOf(cell) + step];
  next?.focus();
  next?.select();
}

/** @param {KeyboardEvent} event */
function onKey(event) {
  const cell = event.target;
  if (!isCell(cell) || !(cell instanceof HTMLInputElement) || cell.type !== "text") return;
  if (event.key === "Escape") {
    cell.value = cell.defaultValue;
    if (!unsent.delete(cell)) send({ action: "dismiss", key: cell.dataset.at ?? "" });
  } else if (event.key === "Enter") {
    commit(cell);
    cell.select();
  } else if (event.key === "ArrowDown" || event.key === "ArrowUp") {
    event.preventDefault();
    move(cell, event.key === "ArrowDown" ? 1 : -1);
  }
}

export function watchCells() {
  document.addEventListener("input", ({ target }) => {
    if (!isCell(target)) return;
    unsent.add(target);
    const beside = target.type === "range" && target.closest(".line")?.querySelector(".cell input");
    if (beside instanceof HTMLInputElement) beside.value = textOf(target);
  });
  document.addEventListener("change", ({ target }) => commit(target));
  document.addEventListener("focusout", ({ target }) => commit(target));
  document.addEventListener("click", ({ target }) => {
    const isUntouched = isCell(target) && target.type === "text" && !unsent.has(target);
    if (isUntouched && target instanceof HTMLInputElement && !target.matches(".long")) target.select();
  });
  document.addEventListener("keydown", onKey);
}
