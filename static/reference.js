// The teacher picks their own answer as a student would, and writes notes beside it.

import { Prose } from "./prose.js";
import { $ } from "./words.js";

const form = $("reference");
const text = JSON.parse(form.dataset.text);
const picked = JSON.parse(form.dataset.picked);
const sentences = text.paragraphs.flat();
const prose = new Prose($("text"));
const rows = new Map(); // a position, to its row of the notes

function rowFor(position) {
  if (!rows.has(position)) {
    const row = $("note").content.firstElementChild.cloneNode(true);
    row.value = position + 1;
    row.querySelector("span").textContent = sentences[position];
    row.querySelector("textarea").name = `note-${position}`;
    const later = Math.min(...[...rows.keys()].filter((other) => other > position));
    $("notes").insertBefore(row, rows.get(later) ?? null);
    rows.set(position, row);
  }
  return rows.get(position);
}

// A sentence that is no longer picked keeps its row while that holds a note.
function showPicks() {
  const { picks } = prose;
  picks.forEach(rowFor);
  for (const [position, row] of rows) {
    const isPicked = picks.includes(position);
    row.querySelector(".badge").hidden = isPicked;
    row.hidden = !isPicked && !row.querySelector("textarea").value;
  }
  form.elements.positions.value = picks.join(" ");
  $("count").textContent = picks.length;
}

prose.show(text);
prose.picks = picked.positions;
for (const [position, note] of Object.entries(picked.notes)) rowFor(Number(position)).querySelector("textarea").value = note;
showPicks();
prose.onChange = () => {
  form.dataset.unsaved = "";
  showPicks();
};

sentences.forEach((content, position) => $("another").add(new Option(`${position + 1}. ${content.slice(0, 60)}`, position)));
$("another").addEventListener("keydown", (event) => event.stopPropagation()); // the text would take its arrow keys
$("another").addEventListener("change", ({ target }) => {
  if (!target.value) return;
  const row = rowFor(Number(target.value));
  row.hidden = false;
  row.querySelector("textarea").focus();
  target.value = "";
});
