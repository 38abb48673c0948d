// The search box, the order of the assets, and the switches for groups and masks.
const sheet = document.getElementById("sheet");
// An audit has causes in place of a sheet of assets.
const worstFirst = [...sheet?.children ?? document.querySelectorAll(".cause")];

// Text nodes are joined with spaces, or a search could match across two cells.
function wordsOf(element) {
  const walker = document.createTreeWalker(element, NodeFilter.SHOW_TEXT);
  const words = [];
  while (walker.nextNode()) words.push(walker.currentNode.data);
  return words.join(" ").toLowerCase();
}

let searchable;  // Made at the first search, so that a large page opens without the wait.
document.getElementById("search").oninput = event => {
  searchable ??= [...document.querySelectorAll("body > .scroll tbody tr, .pair, .asset, .cause")]
    .map(element => ({element, text: wordsOf(element)}));
  const wanted = event.target.value.toLowerCase().split(/\s+/).filter(Boolean);
  for (const {element, text} of searchable) element.hidden = !wanted.every(word => text.includes(word));
  const shown = worstFirst.filter(card => !card.hidden).length;
  document.getElementById("found").value = wanted.length ? `${shown} of ${worstFirst.length} ${sheet ? "assets" : "causes"}` : "";
  for (const rule of document.querySelectorAll(".rule")) rule.hidden = !rule.querySelector(".cause:not([hidden])");
};

// A mark on a map links to its cause, which may be folded.
onhashchange = () => document.querySelector(".cause:target")?.setAttribute("open", "");

if (sheet) document.getElementById("order").onchange = event => {
  const key = event.target.value;
  const names = new Intl.Collator("en", {numeric: true});
  const byName = (a, b) => names.compare(a.firstChild.textContent, b.firstChild.textContent);
  // The sort is stable, so ties stay worst first; "worst" is no figure of a card, and is all ties.
  const byFigure = (a, b) => (b.dataset[key] ?? 0) - (a.dataset[key] ?? 0);
  for (const card of [...worstFirst].sort(key === "name" ? byName : byFigure)) sheet.append(card);
};

if (sheet) document.getElementById("masks").onchange = event => sheet.classList.toggle("masks", event.target.checked);

const groupSwitches = document.querySelectorAll(".legend input");
for (const changed of groupSwitches) changed.onchange = () => {
  for (const other of groupSwitches) if (other.value === changed.value) other.checked = changed.checked;
  for (const shapes of document.querySelectorAll("g[data-group]")) {
    if (shapes.dataset.group === changed.value) shapes.classList.toggle("off", !changed.checked);
  }
};
