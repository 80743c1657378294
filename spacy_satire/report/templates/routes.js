// The address says what is shown: #articles?q=bridge is a list and its filters, #a12 an article, #a12-q3 a place in it.

document.documentElement.classList.add("scripted");
history.scrollRestoration = "manual";

let openView; // a list or an article
let lastList; // its address, and where it was scrolled to
let routes = 0; // so that a slow one gives way to a later one

function openOnly(view) {
  if (view !== openView) hideNote();
  openView?.classList.remove("open");
  (openView = view).classList.add("open");
  document.getElementById("reader")?.classList.toggle("open", view.matches("article"));
  for (const tab of document.querySelectorAll("nav a")) tab.ariaCurrent = tab.hash === `#${view.id}` ? "page" : null;
}

async function route() {
  const number = ++routes;
  const [id, query] = location.hash.slice(1).split("?");
  const named = /^a\d+(-|$)/.test(id) ? await findArticle(id.split("-")[0]) : document.getElementById(id || "none");
  const view = named?.matches(".list, article") ? named : document.querySelector("[data-first], article");
  if (!view) return;
  if (view.matches(".list")) {
    await fillRows(view);
    setFilters(view, new URLSearchParams(query));
    await applyFilters(view);
  }
  if (number !== routes) return;
  const isFirstVisit = !openView && !id;
  openOnly(view);
  if (!isFirstVisit) goToPlace(view, id);
  document.body.dataset.ready = "";
}

function goToPlace(view, id) {
  const left = history.state ?? (view.matches(".list") && lastList?.hash === location.hash ? lastList : null);
  const place = id !== view.id && document.getElementById(id);
  view.querySelector(".chosen")?.classList.remove("chosen");
  if (left) {
    const link = [...view.querySelectorAll("a")].find((other) => other.getAttribute("href") === left.followed);
    (link ?? view).focus({ preventScroll: true });
    scrollTo(0, left.y);
  } else if (place) {
    if (place.matches("li")) place.classList.add("chosen");
    if (!place.matches("a")) place.tabIndex = -1;
    place.focus({ preventScroll: true });
    place.scrollIntoView({ block: place.matches("h3") ? "start" : "center" });
  } else {
    view.focus({ preventScroll: true });
    scrollTo(0, 0);
  }
}

// Links are followed here, since in a notebook's iframe the browser would load the notebook's own address.
function follow(link) {
  const followed = link.getAttribute("href");
  const next = link.matches("[data-note]") ? showNote(link) : link;
  if (!next) return;
  if (next.dataset.words) showWords(next);
  const address = next.getAttribute("href");
  const left = { y: scrollY, followed };
  if (openView.matches(".list")) {
    lastList = { ...left, hash: location.hash || `#${openView.id}` };
    document.querySelector(".back a").href = lastList.hash;
  }
  history.replaceState(address === location.hash ? null : left, "");
  if (address === location.hash) route();
  else location.hash = address;
}

document.addEventListener("click", (event) => {
  const link = event.target.closest("a[href^='#']");
  if (link && !(event.ctrlKey || event.metaKey || event.shiftKey)) {
    event.preventDefault();
    follow(link);
  }
});

function changeFilters({ target }) {
  const list = target.closest(".list");
  const query = String(filtersOf(list));
  history.replaceState(null, "", `#${list.id}${query && `?${query}`}`);
  delete list.dataset.length;
  applyFilters(list);
}

document.addEventListener("input", (event) => event.target.matches("input") && changeFilters(event));
document.addEventListener("change", (event) => event.target.matches("select") && changeFilters(event));
addEventListener("hashchange", route);
addEventListener("DOMContentLoaded", route);
