// Keeps a dashboard page current: fetches it again each second, and brings the regions marked
// data-live up to date. Forms marked data-controls, and elements with data-set, change the query
// string, from which the server renders the page.

import { watchFigures } from "./figures.js";
import { morph } from "./morph.js";

const LONGEST_PRESS = 2000; // ms; a release can go unseen, as when a menu opens
let etag = null;
let latest = 0;
let pressedAt = -Infinity;
let timer;

export function update(html) {
  const page = new DOMParser().parseFromString(html, "text/html");
  if (page.body.className !== document.body.className) return location.reload(); // as when a lesson starts
  const [focused, started] = [document.activeElement, document.querySelector("a[data-start]")];
  for (const fresh of page.querySelectorAll("[data-live]")) {
    const region = document.getElementById(fresh.id);
    if (region) morph(region, fresh);
  }
  if (focused !== document.activeElement) focused.focus({ preventScroll: true }); // it was moved
  watchFigures();
  if (!started) document.querySelector("a[data-start]")?.click(); // a download has become ready
  document.dispatchEvent(new Event("updated"));
  return page;
}

export async function poll(asked = false) {
  clearTimeout(timer);
  if (document.hidden) return;
  const turn = ++latest;
  const start = performance.now();
  let answered = false;
  try {
    const response = await fetch(location.href, {
      cache: "no-store",
      headers: etag ? { "If-None-Match": etag } : {},
      signal: AbortSignal.timeout(15000),
    });
    const html = await response.text();
    if (turn !== latest) return;
    if (response.redirected || response.status === 404) return location.reload();
    // Nothing may move from under the pointer between press and release.
    if (response.ok && (asked || performance.now() - pressedAt > LONGEST_PRESS)) {
      update(html);
      etag = response.headers.get("ETag");
    }
    answered = response.ok || response.status === 304;
  } catch (error) {
    console.warn(error);
  }
  if (turn !== latest) return;
  document.getElementById("connection").hidden = answered;
  schedule(performance.now() - start);
}

// A page that is slow to make is asked for less often, which leaves the server to the students.
function schedule(took = 0) {
  const usual = document.querySelector("[data-hurry]") ? 250 : 1000;
  timer = setTimeout(poll, Math.max(usual, Math.min(4 * took, 10000)));
}

// An empty value takes its name out of the query string.
function choose(values) {
  const url = new URL(location.href);
  for (const [name, value] of values) {
    if (value === "") url.searchParams.delete(name);
    else url.searchParams.set(name, value);
  }
  url.hash = "";
  history.replaceState(null, "", url);
  etag = null;
  poll(true);
}

const pauses = new WeakMap(); // a form, to the timer that lets its typing settle
document.addEventListener("input", ({ target: { form } }) => {
  if (!form?.matches("[data-controls]")) return;
  clearTimeout(pauses.get(form));
  const fields = [...form.elements].filter((field) => field.name);
  const chosen = fields.map(({ name, type, checked, value }) => [name, type === "checkbox" && !checked ? "" : value]);
  pauses.set(form, setTimeout(choose, 80, [...chosen, ["page", ""]]));
});
document.addEventListener("submit", (event) => event.target.matches("[data-controls]") && event.preventDefault());

// The clipboard's own interface needs HTTPS, which a classroom's server lacks.
function copy(button) {
  const source = document.getElementById(button.dataset.copy);
  const write = (event) => {
    event.clipboardData.setData("text/plain", [...source.children].map((line) => line.textContent).join("\n"));
    event.preventDefault();
  };
  getSelection().selectAllChildren(source);
  document.addEventListener("copy", write, { once: true });
  if (document.execCommand("copy")) button.previousElementSibling.value = button.dataset.copied;
}

document.addEventListener("click", (event) => {
  const { target } = event;
  const chosen = target.closest("[data-set]");
  const isSelecting = chosen?.matches("span") && !getSelection().isCollapsed;
  if (chosen && !isSelecting) choose(new URLSearchParams(chosen.dataset.set));
  if (chosen?.hash) {
    event.preventDefault(); // Back would restore an address, but not the controls
    document.querySelector(chosen.hash).scrollIntoView();
    document.querySelector(`${chosen.hash} button`).focus({ preventScroll: true });
  }
  if (target.dataset.copy) copy(target);
  if (target.id === "full-screen") document.querySelector("main").requestFullscreen();
});

// A click on a point of a plot lists its sentences. data-picks has the genre of each line.
document.addEventListener("pick", ({ target, detail: { x, line } }) => {
  const genres = target.dataset.picks.split(" ");
  const place = Number.isInteger(x) ? { position: x } : { tenth: Math.ceil(10 * x) };
  const values = Object.entries({ genre: genres[line] ?? genres[0], ...place });
  const elsewhere = target.closest("[data-explore]")?.dataset.explore;
  const group = new URLSearchParams(location.search).get("group");
  if (group) values.push(["group", group]);
  if (elsewhere) return location.assign(`${elsewhere}?${new URLSearchParams(values)}#close-up`);
  document.activeElement.blur(); // a field in focus would keep its value
  choose(values);
  if (target.id !== "thetas") document.getElementById("close-up").scrollIntoView({ behavior: "smooth" });
});

addEventListener("pointerdown", () => (pressedAt = performance.now()), true);
for (const release of ["pointerup", "pointercancel"]) addEventListener(release, () => (pressedAt = -Infinity), true);
document.addEventListener("visibilitychange", () => poll());
document.querySelector(".chosen")?.scrollIntoView();
// A download that was ready at once starts too, but not again after a reload or Back.
if (performance.getEntriesByType("navigation")[0]?.type === "navigate") document.querySelector("a[data-start]")?.click();
schedule();
