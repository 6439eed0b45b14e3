// The board of board.js, with the chosen card in its centre and the workbench's marks on its fields.

import { choiceOf, choose } from "./panes.js";

/** @typedef {{kind: string, sign: string, text: string}} Mark */

/** @param {string} name */
function slot(name) {
  return Object.assign(document.createElement("div"), { className: `slot-${name}` });
}

/** The places in the centre that other parts fill, by their data-into. */
export const slots = { card: slot("card"), scales: slot("scales"), "card-verdict": slot("verdict") };

/** @type {DrawnBoard | null} */
let board = null;
let drawnAs = "";

/** @param {number} position */
export function showField(position) {
  const { field, element } = board?.fields[position] ?? {};
  if (!field || !element) return;
  board?.select(position);
  slots.card.style.setProperty("--region", getComputedStyle(element).getPropertyValue("--region") || field.colour);
  choose("field", String(position));
}

/** @param {Mark} mark */
function badge({ kind, sign, text }) {
  const element = Object.assign(document.createElement("i"), { className: `badge ${kind}`, title: text });
  element.textContent = sign;
  element.setAttribute("role", "img");
  element.setAttribute("aria-label", text);
  return element;
}

/**
 * A new number leaves the board standing, or the cell that is being typed in would lose the focus.
 * @param {HTMLElement} host
 * @param {{view: BoardView, marks: Mark[][]}} data
 */
export function showBoard(host, { view, marks }) {
  const layout = JSON.stringify(view.fields.map((each) => [each.name, each.kind, each.region, each.effect]));
  if (!board || layout !== drawnAs) {
    drawnAs = layout;
    board = drawBoard(host, view, (field) => showField(field.position));
    board.centre.append(...Object.values(slots));
    const first = view.fields.find((each) => each.kind === "city");
    showField((view.fields[Number(choiceOf("field"))] ?? first)?.position ?? 0);
  }
  for (const [position, { element, badges }] of board.fields.entries()) {
    element.querySelector(".board-price")?.replaceChildren(view.fields[position]?.price_text ?? "");
    badges.replaceChildren(...(marks[position] ?? []).map(badge));
  }
}
