// What every staff page does about slips: a double click, leaving, and a change of language.

const KEPT = "sumvote page";

// The second click would send the form twice, or press whatever the next page has in its place.
addEventListener(
  "click",
  (event) => {
    const button = event.target.closest("button");
    if (event.detail > 1 && button?.type === "submit") event.preventDefault();
  },
  true,
);

// Leaving asks first while a form that takes prose or files holds something unsent.
addEventListener("input", ({ target: { form } }) => {
  if (form?.getAttribute("method") === "post" && form.querySelector("textarea, [type=file]")) form.dataset.unsaved = "";
});
addEventListener("submit", ({ target, submitter }) => {
  delete target.dataset.unsaved;
  if (submitter?.name === "language" && target.closest(".masthead")) keepPage(target);
});
addEventListener("beforeunload", (event) => {
  if (document.querySelector("[data-unsaved]")) event.preventDefault();
});

const isTick = ({ type }) => type === "checkbox" || type === "radio";
const valueOf = (field) => (isTick(field) ? field.checked : field.value);

function fields() {
  const all = document.querySelectorAll("main :is(input, select, textarea)[name]:not([type=hidden], [type=password], [type=file])");
  return [...all].map((field) => [[field.form?.getAttribute("action"), field.name, isTick(field) && field.value].join(), field]);
}

// A script may have changed the address, and the server knows nothing of what has been typed.
function keepPage(form) {
  form.elements.next.value = location.pathname + location.search + location.hash;
  const values = Object.fromEntries(fields().map(([key, field]) => [key, valueOf(field)]));
  const open = [...document.querySelectorAll("details")].map((details) => details.open);
  try {
    sessionStorage.setItem(KEPT, JSON.stringify({ path: location.pathname, values, open }));
  } catch {
    return; // storage is blocked or full, so leaving asks first
  }
  for (const unsaved of document.querySelectorAll("[data-unsaved]")) {
    const hasFiles = [...unsaved.querySelectorAll("[type=file]")].some(({ files }) => files.length);
    if (!hasFiles) delete unsaved.dataset.unsaved; // a page cannot choose files again
  }
}

function takeKept() {
  try {
    const kept = JSON.parse(sessionStorage.getItem(KEPT));
    sessionStorage.removeItem(KEPT);
    return kept;
  } catch {
    return null;
  }
}

const kept = takeKept();
if (kept?.path === location.pathname) {
  document.querySelectorAll("details").forEach((details, index) => (details.open = kept.open[index] ?? details.open));
  for (const [key, field] of fields()) {
    if (!(key in kept.values) || kept.values[key] === valueOf(field)) continue;
    field[isTick(field) ? "checked" : "value"] = kept.values[key];
    for (const type of ["input", "change"]) field.dispatchEvent(new Event(type, { bubbles: true }));
  }
}
