// A click inside a sentence splits it there.

import { $ } from "./words.js";

$("sentences").addEventListener("click", ({ target }) => {
  const { isCollapsed, anchorNode, anchorOffset } = getSelection();
  if (!target.dataset.position || !isCollapsed || anchorNode !== target.firstChild) return;
  const before = target.textContent.slice(0, anchorOffset);
  if (!before || before === target.textContent) return;
  $("split").value = `split:${target.dataset.position}:${[...before].length}`; // in code points, as Python counts
  $("split").click();
});
