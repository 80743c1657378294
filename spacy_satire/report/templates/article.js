// Inside one article: finding an item's words in the text, and the note on a word that takes something for granted.

async function findArticle(id) {
  if (!document.getElementById(id) && document.getElementById(`packed-${id}`)) {
    const html = await unpack(`packed-${id}`);
    if (!document.getElementById(id)) document.getElementById("reader").insertAdjacentHTML("beforeend", html);
  }
  return document.getElementById(id);
}

function showWords(link) {
  const ranges = link.dataset.words.split(" ").map((range) => range.split("-").map(Number));
  const article = document.getElementById(link.getAttribute("href").slice(1)).closest("article");
  for (const piece of article.querySelectorAll("[data-at]")) {
    const at = Number(piece.dataset.at);
    piece.classList.toggle("found", ranges.some(([start, end]) => start <= at && at < end));
  }
}

let notedWord;

// Gives the link to the earlier clause, if there is one.
function showNote(word) {
  const item = document.getElementById(word.getAttribute("href").slice(1));
  const note = document.getElementById("note");
  note.hidden = false;
  note.firstElementChild.replaceChildren(...item.cloneNode(true).children);
  notedWord = word;
  showWords(item.querySelector(".earlier") ?? item.querySelector(".trigger"));
  return item.querySelector(".earlier");
}

function hideNote() {
  document.getElementById("note").hidden = true;
  notedWord = undefined;
}

function returnToWord() {
  const word = notedWord;
  hideNote();
  word?.focus();
}

document.addEventListener("keydown", (event) => event.key === "Escape" && returnToWord());
document.addEventListener("click", (event) => event.target.closest("#note button") && returnToWord());

