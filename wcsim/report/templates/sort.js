// A click on a column's head sorts by it. Numbers sort by value, and missing ones stay last.
const collator = new Intl.Collator(document.documentElement.lang, { numeric: true });

/** @param {HTMLTableCellElement | undefined} cell */
function sortKey(cell) {
  const order = cell?.dataset.order;
  if (order === undefined) return !cell || cell.textContent === "–" ? null : cell.textContent;
  return order === "" ? null : Number(order.replace("inf", "Infinity"));
}

/** @param {HTMLTableCellElement} head */
function sortBy(head) {
  const body = head.closest("table")?.tBodies[0];
  if (!body) return;
  const sign = head.getAttribute("aria-sort") === "ascending" ? -1 : 1;
  for (const other of head.parentElement?.children ?? []) other.removeAttribute("aria-sort");
  head.setAttribute("aria-sort", sign > 0 ? "ascending" : "descending");
  const rows = Array.from(body.rows, (row) => ({ key: sortKey(row.cells[head.cellIndex]), row }));
  rows.sort(({ key: a }, { key: b }) => {
    if (a === null || b === null) return Number(a === null) - Number(b === null);
    return sign * (typeof a === "number" ? Number(a > Number(b)) - Number(a < Number(b)) : collator.compare(a, String(b)));
  });
  body.append(...rows.map(({ row }) => row));
}

for (const head of document.querySelectorAll(".sortable th")) {
  if (head instanceof HTMLTableCellElement) head.addEventListener("click", () => sortBy(head));
}
