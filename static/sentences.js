// A click inside a sentence splits it there, and so does Enter at the caret.
// The sentences are editable only so that they have a caret: their wording never changes.

import { $ } from "./words.js";

const form = $("sentences");
let wording; // of the sentence that has the focus

function splitAtCaret(sentence) {
  const { isCollapsed, anchorNode, anchorOffset } = getSelection();
  if (!isCollapsed || anchorNode !== sentence.firstChild) return;
  const before = sentence.textContent.slice(0, anchorOffset);
  if (!before || before === sentence.textContent) return;
  $("split").value = `split:${sentence.dataset.position}:${[...before].length}`; // in code points, as Python counts
  $("split").click();
}

function onSentence(type, handle) {
  form.addEventListener(type, (event) => event.target.dataset.position && handle(event));
}

onSentence("click", ({ target }) => splitAtCaret(target));
onSentence("keydown", ({ target, key, isComposing }) => key === "Enter" && !isComposing && splitAtCaret(target));
onSentence("focusin", ({ target }) => (wording = target.textContent));
onSentence("beforeinput", (event) => event.preventDefault());
onSentence("input", ({ target }) => (target.textContent = wording)); // an input method cannot be prevented
