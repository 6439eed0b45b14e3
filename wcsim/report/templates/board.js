// Draws the data of report/board_view.py as a board with a free centre. It needs board.css.
// A classic script with one global, so that a page can inline it or load it as a file.

/**
 * @typedef {object} BoardField
 * @property {number} position
 * @property {number} row From 1, at the top.
 * @property {number} column From 1, at the left.
 * @property {number} rows How many it spans.
 * @property {string} side top, right, bottom, left or corner.
 * @property {string} name
 * @property {string} kind As in a scenario's files: city, ocean, news and so on.
 * @property {string} kind_name A property's kind in the page's language.
 * @property {string} region
 * @property {string | null} colour The region's.
 * @property {number | null} price
 * @property {string} price_text
 * @property {number | null} mortgage
 * @property {number | null} border
 * @property {number[]} fees A city's from 0 Corpz up; an ocean's from 1 ocean up.
 * @property {string[]} stoxx What each slot shows, or "".
 * @property {string} effect What a field of the kind `effect` does, as a sentence.
 */

/**
 * @typedef {object} BoardView
 * @property {string} label
 * @property {number} columns
 * @property {number} rows
 * @property {BoardField[]} fields By position.
 */

/**
 * @typedef {object} DrawnField
 * @property {BoardField} field
 * @property {HTMLButtonElement} element
 * @property {HTMLElement} badges Empty, for the page to fill. Its text is read out with the name.
 */

/**
 * @typedef {object} DrawnBoard
 * @property {HTMLElement} element
 * @property {HTMLElement} centre Empty, for the page to fill.
 * @property {DrawnField[]} fields By position.
 * @property {(position: number | null) => void} select Marks a field, without calling back.
 */

/**
 * Replaces what `host` holds. The board is one tab stop, and the arrow keys go round it.
 * @param {HTMLElement} host
 * @param {BoardView} view
 * @param {(field: BoardField) => void} [onSelect] Called on a click, Enter or Space.
 * @returns {DrawnBoard}
 */
function drawBoard(host, view, onSelect) {
  /** @type {Record<string, string>} Outlines on a square of 24. */
  const icons = {
    ocean: "M2 8q2.5-3 5 0t5 0 5 0 5 0M2 13q2.5-3 5 0t5 0 5 0 5 0M2 18q2.5-3 5 0t5 0 5 0 5 0",
    influence: "M12 10a2 2 0 1 0 .01 0M8 7a6.4 6.4 0 0 0 0 10M16 7a6.4 6.4 0 0 1 0 10M5 4a11 11 0 0 0 0 16M19 4a11 11 0 0 1 0 16",
    fiscal_year: "M3 9h10V4l8 8-8 8v-5H3z",
    hq: "M6 22V3h13l-3 4.5 3 4.5H6",
    vacation: "M12 8a4 4 0 1 0 .01 0M12 2v3M12 19v3M2 12h3M19 12h3M5 5l2 2M17 17l2 2M5 19l2-2M17 7l2-2",
    crisis: "M14 2 5 14h6l-1 8 9-12h-6z",
    news: "M4 4h16v16H4zM7 8h10M7 12h4M7 16h4M14 12h3v4h-3z",
    nobel_prize: "M12 3a6 6 0 1 0 .01 0M8.5 14 7 22l5-3 5 3-1.5-8",
    arms_dealer: "M12 5a7 7 0 1 0 .01 0M12 2v6M12 16v6M2 12h6M16 12h6",
    effect: "M12 2l2.5 7.5L22 12l-7.5 2.5L12 22l-2.5-7.5L2 12l7.5-2.5z",
  };

  /**
   * @param {Element} parent
   * @param {string} part
   * @param {string} [text]
   */
  function add(parent, part, text = "") {
    const child = parent.appendChild(document.createElement("span"));
    child.className = `board-${part}`;
    child.textContent = text;
    return child;
  }

  /** @param {string} outline */
  function icon(outline) {
    const svg = document.createElementNS("http://www.w3.org/2000/svg", "svg");
    const path = document.createElementNS("http://www.w3.org/2000/svg", "path");
    svg.setAttribute("viewBox", "0 0 24 24");
    svg.setAttribute("aria-hidden", "true");
    path.setAttribute("d", outline);
    svg.append(path);
    return svg;
  }

  const ruler = document.createElement("canvas").getContext("2d");
  if (ruler) ruler.font = `500 100px ${getComputedStyle(document.documentElement).getPropertyValue("--sans")}`;

  /**
   * In ems: for the longest word, and for the whole name on two lines.
   * @param {string} name
   */
  function widthNeeded(name) {
    /** @param {string} text */
    const ems = (text) => (ruler ? ruler.measureText(text).width / 100 : text.length * 0.6);
    return Math.max(1, ems(name) / 1.8, ...name.split(/[\s-]/).map(ems));
  }

  /** @param {BoardField} field */
  function drawField(field) {
    const element = document.createElement("button");
    element.type = "button";
    element.className = "board-field";
    element.title = [field.name, field.region || field.kind_name, field.effect].filter(Boolean).join(" · ");
    Object.assign(element.dataset, { position: field.position, kind: field.kind, side: field.side });
    // A strict Content-Security-Policy allows these, though not a style attribute.
    element.style.gridArea = `${field.row} / ${field.column} / span ${field.rows}`;
    if (field.colour) element.style.setProperty("--region", field.colour);
    element.style.setProperty("--ems", String(widthNeeded(field.name)));

    const outline = icons[field.kind];
    const band = add(element, field.price === null ? "sign" : "band");
    if (outline) band.append(icon(outline));
    if (field.price !== null) add(band, "region", field.region || field.kind_name);
    add(element, "name", field.name);
    if (field.price_text) add(element, "price", field.price_text);
    element.addEventListener("click", () => {
      select(field.position);
      onSelect?.(field);
    });
    return { field, element, badges: add(element, "badges") };
  }

  /** @param {number} position */
  function makeTabStop(position) {
    for (const { field, element } of fields) element.tabIndex = field.position === position ? 0 : -1;
  }

  /** @param {number | null} position */
  function select(position) {
    for (const { field, element } of fields) {
      element.setAttribute("aria-pressed", String(field.position === position));
    }
    if (position !== null) makeTabStop(position);
  }

  /** @param {KeyboardEvent} event */
  function walk(event) {
    const from = fields.find(({ element }) => element === event.target)?.field;
    /** @type {Record<string, [number, number]>} */
    const ways = { ArrowUp: [-1, 0], ArrowDown: [1, 0], ArrowLeft: [0, -1], ArrowRight: [0, 1] };
    const way = ways[event.key];
    if (!from || !way || event.altKey || event.ctrlKey || event.metaKey) return;
    event.preventDefault();
    // The nearest field that way, which may lie across the centre.
    /** @param {DrawnField} to */
    const ahead = ({ field }) => (field.row - from.row) * way[0] + (field.column - from.column) * way[1];
    /** @param {DrawnField} to */
    const isInLine = ({ field }) =>
      way[0] ? field.column === from.column : field.row <= from.row && from.row < field.row + field.rows;
    const [next] = fields.filter((to) => isInLine(to) && ahead(to) > 0).sort((a, b) => ahead(a) - ahead(b));
    if (!next) return;
    makeTabStop(next.field.position);
    next.element.focus();
  }

  const fields = view.fields.map(drawField);
  const element = document.createElement("div");
  const ring = element.appendChild(document.createElement("div"));
  const centre = document.createElement("div");
  element.className = "board";
  element.setAttribute("role", "group");
  element.setAttribute("aria-label", view.label);
  element.style.setProperty("--across", String(view.columns - 2));
  element.style.setProperty("--down", String(view.rows - 2));
  element.addEventListener("keydown", walk);
  ring.className = "board-ring";
  centre.className = "board-centre";
  ring.append(...fields.map((each) => each.element), centre);
  select(null);
  makeTabStop(0);
  host.replaceChildren(element);
  return { element, centre, fields, select };
}

globalThis.drawBoard = drawBoard;
