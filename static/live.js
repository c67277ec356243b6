// Keeps a dashboard page current: fetches it again each second and swaps in what changed.
// Regions marked data-live are replaced. Forms marked data-controls, and elements with data-set,
// change the query string, from which the server renders the page.

import { draw, figuresIn } from "./figures.js";

const shown = new Map(); // a region's id, to its HTML as the server sent it
let etag = null;
let latest = 0;
let timer;

function replace(region, fresh) {
  const old = new Map(figuresIn(region).map((figure) => [figure.id, figure]));
  const scrolled = [...region.querySelectorAll(".scrolls")].map((box) => [box.scrollLeft, box.scrollTop]);
  const focusable = () => [...region.querySelectorAll("a, button, [tabindex]")];
  const focused = focusable().indexOf(document.activeElement);
  const changed = [];
  for (const figure of figuresIn(fresh)) {
    const kept = old.get(figure.id);
    old.delete(figure.id);
    if (kept?.dataset.figure !== figure.dataset.figure) changed.push(kept ?? figure);
    if (kept) {
      Object.assign(kept.dataset, figure.dataset);
      figure.replaceWith(kept);
    }
  }
  region.replaceChildren(...fresh.childNodes);
  region.querySelectorAll(".scrolls").forEach((box, index) => box.scrollTo(...(scrolled[index] ?? [0, 0])));
  focusable()[focused]?.focus({ preventScroll: true });
  old.forEach((figure) => Plotly.purge(figure));
  changed.forEach(draw);
  region.querySelector("a[data-start]")?.click(); // a download that has just become ready
}

// Returns whether every region is now current. One that holds selected text waits its turn.
function update(html, asked) {
  const page = new DOMParser().parseFromString(html, "text/html");
  const selection = getSelection();
  let complete = true;
  for (const fresh of page.querySelectorAll("[data-live]")) {
    const region = document.getElementById(fresh.id);
    if (shown.get(fresh.id) === fresh.innerHTML) continue;
    if (!asked && !selection.isCollapsed && selection.containsNode(region, true)) {
      complete = false;
      continue;
    }
    shown.set(fresh.id, fresh.innerHTML);
    replace(region, document.adoptNode(fresh));
  }
  return complete;
}

async function poll(asked = false) {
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
    if (response.ok) etag = update(html, asked) ? response.headers.get("ETag") : null;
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

// A value of null takes its name out of the query string.
function choose(values) {
  const url = new URL(location.href);
  for (const [name, value] of values) {
    if (value === null) url.searchParams.delete(name);
    else url.searchParams.set(name, value);
  }
  history.replaceState(null, "", url);
  etag = null;
  poll(true);
}

for (const form of document.querySelectorAll("[data-controls]")) {
  let pause;
  form.addEventListener("submit", (event) => event.preventDefault());
  form.addEventListener("input", () => {
    clearTimeout(pause);
    const values = [...form.elements].filter((field) => field.name);
    const chosen = values.map(({ name, type, checked, value }) => [name, type === "checkbox" && !checked ? null : value]);
    pause = setTimeout(choose, 80, [...chosen, ["page", null]]);
  });
}

document.addEventListener("click", ({ target }) => {
  const chosen = target.closest("[data-set]");
  if (chosen && getSelection().isCollapsed) choose(new URLSearchParams(chosen.dataset.set));
  if (target.id === "full-screen") document.querySelector("main").requestFullscreen();
});

// A click on a position in a plot lists its sentences.
document.addEventListener("pick", ({ target, detail: position }) => {
  const genre = target.dataset.picks;
  if (!genre || !Number.isInteger(position)) return;
  const values = Object.entries({ position, ...(genre !== "any" && { genre }) });
  const elsewhere = target.closest("[data-explore]")?.dataset.explore;
  if (elsewhere) return location.assign(`${elsewhere}?${new URLSearchParams(values)}#close-up`);
  for (const [name, value] of values) document.querySelector(`[name="${name}"]`).value = value;
  choose(values);
  if (target.id !== "thetas") document.getElementById("close-up").scrollIntoView({ behavior: "smooth" });
});

for (const region of document.querySelectorAll("[data-live]")) shown.set(region.id, region.innerHTML);
document.addEventListener("visibilitychange", () => poll());
schedule();
