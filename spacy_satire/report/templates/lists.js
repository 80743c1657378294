// The lists: their rows, filters, order and length. A filter's name is that of a row's data attribute.

const PAGE = 100; // rows
const collator = new Intl.Collator("en", { numeric: true });
const searchedTexts = new Map(); // by the article's number

// So that "senator's cafe" finds "Senator’s café"
const plain = (text) => text.normalize("NFD").replace(/\p{M}/gu, "").replace(/[’‘]/g, "'").toLowerCase();

function element(tag, properties, ...children) {
  const made = Object.assign(document.createElement(tag), properties);
  made.append(...children);
  return made;
}

function rowOf(item, articles) {
  const link = element("a", { href: `#a${item.article}-${item.key}` }, item.text);
  const about = item.about ? [" ", element("span", { className: "faint id" }, item.about)] : [];
  const title = element("td", { className: "faint" }, articles[item.article].title);
  const row = element("tr", {}, element("td", {}, link, ...about), element("td", {}, item.who), title);
  Object.assign(row.dataset, { names: item.names.join("\n") }, item.filters);
  return row;
}

async function fillRows(list) {
  const table = list.querySelector("table[data-items]");
  const data = table && (await batchData());
  if (!table?.dataset.items) return;
  const rows = data[table.dataset.items].map((item) => rowOf(item, data.articles));
  delete table.dataset.items;
  rows.forEach((row) => table.tBodies[0].append(row));
  for (const select of list.querySelectorAll("select")) {
    const values = new Set(rows.flatMap((row) => row.dataset[select.name].split("\n")));
    [...values].sort(collator.compare).forEach((value) => select.add(new Option(value, value)));
  }
}

function setFilters(list, query) {
  for (const field of list.querySelector("form").elements) {
    const value = query.get(field.name) ?? "";
    // A speaker may be in none of the articles that the page holds.
    if (field.options && ![...field.options].some((option) => option.value === value)) field.add(new Option(value));
    field.value = value;
  }
}

function filtersOf(list) {
  return new URLSearchParams([...new FormData(list.querySelector("form"))].filter(([, value]) => value));
}

async function applyFilters(list) {
  if (list.id === "articles" && filtersOf(list).has("q") && !searchedTexts.size) {
    const { articles } = await batchData();
    for (const [number, { text }] of Object.entries(articles)) searchedTexts.set(number, plain(text));
  }
  const { q = "", ...choices } = Object.fromEntries(filtersOf(list));
  const words = plain(q).split(/\s+/).filter(Boolean);
  const chosen = Object.entries(choices);
  for (const row of list.querySelector("tbody").rows) {
    const cells = words.length ? [...row.cells].filter((cell) => !cell.dataset.key) : [];
    const shown = plain(cells.map((cell) => cell.textContent).join(" "));
    const text = searchedTexts.get(row.dataset.article) ?? "";
    const isChosen = chosen.every(([name, value]) => row.dataset[name].split("\n").includes(value));
    row.hidden = !(isChosen && words.every((word) => shown.includes(word) || text.includes(word)));
  }
  showFirstRows(list);
}

// The others are hidden only on a screen, so that all are printed.
function showFirstRows(list) {
  const rows = [...list.querySelector("tbody").rows];
  const matching = rows.filter((row) => !row.hidden);
  const length = Number(list.dataset.length ?? PAGE);
  matching.forEach((row, i) => row.classList.toggle("early", i < length));
  list.querySelector(".more").hidden = matching.length <= length;
  const [some, all] = [matching, rows].map((counted) => counted.length.toLocaleString("en"));
  const status = some === all ? `${all} listed.` : `${some} of ${all} match.`;
  list.querySelector(".shown").textContent = status;
}

function showMore(list) {
  const next = list.querySelector("tbody tr:not(.early, [hidden])");
  list.dataset.length = Number(list.dataset.length ?? PAGE) + 4 * PAGE;
  showFirstRows(list);
  next.querySelector("a")?.focus();
}

function sortBy(heading) {
  const body = heading.closest("table").tBodies[0];
  const cells = [...body.rows].map((row) => row.cells[heading.cellIndex]);
  const sign = heading.ariaSort === "ascending" ? -1 : 1;
  for (const other of heading.parentNode.children) other.removeAttribute("aria-sort");
  heading.ariaSort = sign > 0 ? "ascending" : "descending";
  const compare = (a, b) => (a.dataset.key ? a.dataset.key - b.dataset.key : collator.compare(a.textContent, b.textContent));
  cells.sort((a, b) => sign * compare(a, b));
  body.replaceChildren();
  cells.forEach((cell) => body.append(cell.parentNode));
  showFirstRows(heading.closest(".list"));
}

document.addEventListener("submit", (event) => event.preventDefault());
document.addEventListener("click", ({ target }) => {
  if (target.closest(".list th")) sortBy(target.closest("th"));
  if (target.closest(".more")) showMore(target.closest(".list"));
});

