"use strict";
const box = document.querySelector("input");
const fold = (text) => text.normalize("NFC").toLowerCase();

// A sentence stays if each term is in its caption, or starts a word, lemma, tag or relation.
function search() {
  const terms = fold(box.value).split(/\s+/).filter(Boolean);
  const figures = document.querySelectorAll("figure");
  let shown = 0;
  for (const figure of figures) {
    const caption = fold(figure.querySelector("figcaption").textContent);
    const missing = new Set(terms.filter((term) => !caption.includes(term)));
    for (const label of figure.querySelectorAll("text:not(.number)")) {
      const text = fold(label.firstChild?.nodeValue ?? "");
      const found = terms.filter((term) => text.startsWith(term));
      label.classList.toggle("found", found.length > 0);
      found.forEach((term) => missing.delete(term));
    }
    figure.hidden = missing.size > 0;
    if (!figure.hidden) shown++;
  }
  document.querySelector("output").value = terms.length ? `${shown} of ${figures.length} sentences` : "";
}

box.addEventListener("input", search);
addEventListener("load", () => box.value && search());
