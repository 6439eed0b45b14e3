// A click on a column's head sorts by it. Numbers sort by value, and missing ones stay last.
const collator = new Intl.Collator(document.documentElement.lang, { numeric: true });

function sortKey(cell) {
  const order = cell.dataset.order;
  if (order === undefined) return cell.textContent === "–" ? null : cell.textContent;
  return order === "" ? null : Number(order.replace("inf", "Infinity"));
}

function sortBy(head) {
  const body = head.closest("table").tBodies[0];
  const sign = head.getAttribute("aria-sort") === "ascending" ? -1 : 1;
  for (const other of head.parentElement.children) other.removeAttribute("aria-sort");
  head.setAttribute("aria-sort", sign > 0 ? "ascending" : "descending");
  const rows = Array.from(body.rows, (row) => [sortKey(row.cells[head.cellIndex]), row]);
  rows.sort(([a], [b]) => {
    if (a === null || b === null) return (a === null) - (b === null);
    return sign * (typeof a === "number" ? (a > b) - (a < b) : collator.compare(a, b));
  });
  body.append(...rows.map(([, row]) => row));
}

for (const head of document.querySelectorAll(".sortable th")) {
  head.addEventListener("click", () => sortBy(head));
}
