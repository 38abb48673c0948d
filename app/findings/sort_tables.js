for (const head of document.querySelectorAll("th")) head.onclick = () => {
  const way = head.getAttribute("aria-sort") === "ascending" ? -1 : 1;
  for (const other of head.parentNode.cells) other.removeAttribute("aria-sort");
  head.setAttribute("aria-sort", way > 0 ? "ascending" : "descending");
  const body = head.closest("table").tBodies[0];
  const words = new Intl.Collator("en", {numeric: true});
  const cell = row => row.cells[head.cellIndex].textContent;
  body.append(...[...body.rows].sort((a, b) => way * (cell(a) - cell(b) || words.compare(cell(a), cell(b)))));
};
