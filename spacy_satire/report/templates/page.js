const startOf = (piece) => Number(piece.id.split("-")[1]);

function showWords(link) {
  const ranges = link.dataset.words.split(" ").map((range) => range.split("-").map(Number));
  for (const piece of link.closest("article").querySelectorAll(".text > span")) {
    piece.classList.toggle("found", ranges.some(([start, end]) => start <= startOf(piece) && startOf(piece) < end));
  }
}

// The lines' breaks are known only here. An arc runs in the gaps between lines, and down the left margin.
function drawArcs(text) {
  const article = text.closest("article");
  const origin = text.getBoundingClientRect();
  const paths = [...article.querySelectorAll("[data-arc]")].map((link, number) => {
    const [[x1, y1], [x2, y2]] = link.dataset.arc.split(" ").map((start) => {
      const box = document.getElementById(`${article.id}-${start}`).getClientRects()[0];
      return [box.left - origin.left + Math.min(box.width / 2, 16), box.top - origin.top];
    });
    const margin = parseFloat(getComputedStyle(text).paddingLeft);
    const bow = -margin / 3 - 4 * (number % 3);
    const route = Math.abs(y1 - y2) < 8 ? "" : `H${margin}C${bow} ${y1 - 6} ${bow} ${y2 - 6} ${margin} ${y2 - 6}`;
    const [away, toward] = route ? [-6, -6] : [6 * Math.sign(x2 - x1), 6 * Math.sign(x1 - x2)];
    const path = document.createElementNS(text.firstChild.namespaceURI, "path");
    path.setAttribute("d", `M${x1} ${y1}q0 -6 ${away} -6${route}H${x2 + toward}Q${x2} ${y2 - 6} ${x2} ${y2 + 2}m-3 -4l3 4l3 -4`);
    return path;
  });
  text.firstChild.replaceChildren(...paths);
}

function sortBy(heading) {
  const sign = heading.ariaSort === "ascending" ? -1 : 1;
  for (const other of heading.parentNode.children) other.removeAttribute("aria-sort");
  heading.ariaSort = sign > 0 ? "ascending" : "descending";
  const body = heading.closest("table").tBodies[0];
  const { compare } = new Intl.Collator("en", { numeric: true });
  const cells = [...body.rows].map((row) => row.cells[heading.cellIndex]);
  cells.sort((a, b) => sign * (a.dataset.key ? a.dataset.key - b.dataset.key : compare(a.textContent, b.textContent)));
  body.replaceChildren(...cells.map((cell) => cell.parentNode));
}

document.addEventListener("click", (event) => {
  const link = event.target.closest("a[data-words]");
  if (link) {
    // In a notebook's iframe, following the link would load the notebook's own address.
    event.preventDefault();
    showWords(link);
    document.getElementById(link.getAttribute("href").slice(1)).scrollIntoView({ block: "center" });
  } else if (event.target.closest("th")) {
    sortBy(event.target.closest("th"));
  }
});

const observer = new ResizeObserver((entries) => entries.forEach((entry) => drawArcs(entry.target)));
document.querySelectorAll(".text").forEach((text) => observer.observe(text));
