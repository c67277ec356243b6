// Runs a round on the projector. The server renders the round; what the teacher is pointing at is
// kept here, and put back after each of live.js's updates.

import { poll, update } from "./live.js";
import { $ } from "./words.js";

const [SMALLEST, LARGEST] = [3.7, 6]; // the text's size, in hundredths of the screen's height
const STEPS = { ArrowRight: "step", PageDown: "step", " ": "step", ArrowLeft: "back", PageUp: "back", Escape: "whole", j: "later", k: "earlier" };
const SCROLLS = { ArrowDown: 0.3, ArrowUp: -0.3, PageDown: 0.8, PageUp: -0.8, " ": 0.8 };
const main = document.querySelector("main");
let view = {};
let zoom = 1;

const stops = () => JSON.parse($("stage").dataset.stops) ?? []; // each a kind and a position

const isStop = (kind, position) => stops().some((stop) => stop[0] === kind && stop[1] === position);

// As large as lets the whole text fit, but never too small for the back row.
function fit() {
  let size = LARGEST;
  const set = (value) => main.style.setProperty("--size", value);
  for (set(size); size > SMALLEST && $("text").scrollHeight > $("text").clientHeight; ) set((size = Math.max(size - 0.2, SMALLEST)));
  set(size * zoom);
}

function draw() {
  const { scene, group } = $("stage").dataset;
  const isNew = scene !== view.scene;
  if (isNew) view = { scene, stop: -1, number: 0, reference: false, model: false };
  if (group && !location.search) history.replaceState(null, "", `?group=${group}`); // to follow it past its reveal
  for (const layer of ["reference", "model"]) {
    main.classList.toggle(`with-${layer}`, view[layer]);
    document.querySelector(`[data-do=${layer}]`)?.setAttribute("aria-pressed", view[layer]);
  }
  const sentence = $(`sentence-${view.number}`);
  main.classList.toggle("pointing", Boolean(sentence));
  for (const old of document.querySelectorAll(".current")) old.classList.remove("current");
  if (sentence) describe(sentence);
  if (isNew) {
    fit();
    $("text").scrollTo({ top: 0, behavior: "instant" });
  }
}

function describe(sentence) {
  for (const element of [sentence, $(`bar-${view.number}`)]) element.classList.add("current");
  const [kind] = stops()[view.stop] ?? ["any"];
  const kinds = stops().map(([other]) => other);
  const place = kind === "any" ? view.number : `${view.stop - kinds.indexOf(kind) + 1}/${kinds.filter((other) => other === kind).length}`;
  for (const [name, value] of Object.entries({ ...sentence.dataset, kind: $("spot").dataset[kind], place })) {
    $(`spot-${name}`)?.replaceChildren(value);
  }
  $("spot-split").hidden = kind === "disputed" || !isStop("disputed", view.number - 1);
  $("spot-note").classList.toggle("long", sentence.dataset.note.length > 100);
  $("spot").querySelector("progress")?.setAttribute("value", sentence.dataset.votes);
  for (const layer of ["in-reference", "in-model"]) $("spot").classList.toggle(layer, sentence.classList.contains(layer));
}

function pointAt(number, stop = -1) {
  Object.assign(view, { number, stop });
  draw();
  const [text, sentence] = [$("text"), $(`sentence-${number}`)];
  const top = sentence ? sentence.offsetTop - Math.max((text.clientHeight - sentence.offsetHeight) / 2, 0) : 0;
  text.scrollTo({ top });
}

// Past either end of the tour lies the whole text. The reference comes out when the tour reaches it.
function goTo(stop) {
  const [kind, position] = stops()[stop] ?? [];
  view.reference ||= kind === "reference";
  pointAt(kind ? position + 1 : 0, kind ? stop : -1);
}

function step(from, by) {
  const [kind, position] = stops()[from + by] ?? [];
  if (kind === "disputed" && isStop("picked", position)) step(from + by, by); // once is enough
  else goTo(from + by);
}

function nextOf(kind) {
  const own = stops().flatMap(([other], stop) => (other === kind ? [stop] : []));
  goTo(own.find((stop) => stop > view.stop) ?? own[0]);
}

function toggle(layer) {
  view[layer] = !view[layer];
  draw();
}

function resize(factor) {
  zoom = Math.min(Math.max(zoom * factor, 0.5), 2.5);
  fit();
  if (view.number) pointAt(view.number, view.stop);
}

const actions = {
  step: () => step(view.stop, 1),
  back: () => step(view.stop < 0 ? stops().length : view.stop, -1),
  whole: () => goTo(-1),
  later: () => pointAt(Math.min(view.number + 1, $("map").children.length)),
  earlier: () => pointAt(Math.max(view.number - 1, 1)),
  picked: () => nextOf("picked"),
  disputed: () => nextOf("disputed"),
  reference: () => toggle("reference"),
  model: () => toggle("model"),
  larger: () => resize(1.12),
  smaller: () => resize(1 / 1.12),
  codes: () => ($("codes").open ? $("codes").close() : $("codes").showModal()),
  choose: () => $("next").showModal(),
  fullScreen: () => (document.fullscreenElement ? document.exitFullscreen() : main.requestFullscreen()),
};

// Leaving the page would end full screen, so its forms and links are fetched.
let busy = false;
async function go(url, options, otherwise) {
  if (busy) return;
  busy = true;
  try {
    const response = await fetch(url, options);
    const html = await response.text();
    if (!response.ok || new URL(response.url).pathname !== location.pathname) return otherwise(); // it asks first
    history.replaceState(null, "", response.url);
    document.querySelector("dialog[open]")?.close();
    document.activeElement.blur();
    $("messages").replaceChildren(...update(html).getElementById("messages").children);
    poll();
  } catch {
    $("connection").hidden = false;
  } finally {
    busy = false;
  }
}

$("stage").addEventListener("submit", (event) => {
  const { target: form, submitter } = event;
  if ([form.method, submitter?.formMethod].includes("dialog")) return;
  event.preventDefault();
  go(form.action, { method: "POST", body: new FormData(form) }, () => form.submit());
});

$("stage").addEventListener("click", (event) => {
  const [button, sentence, link] = ["[data-do]", "[data-number]", "a[data-key]"].map((selector) => event.target.closest(selector));
  if (event.detail) button?.blur(); // or the space bar would press it again
  if (event.detail && event.target.closest("#go[data-early]") && $("early")) {
    event.preventDefault(); // the keyboard has had its warning by now, but a pointer has not
    $("go").blur(); // or closing the question would leave it one Enter from revealing
    $("early").showModal();
  }
  if (button) actions[button.dataset.do]();
  if (sentence) pointAt(Number(sentence.dataset.number) === view.number ? 0 : Number(sentence.dataset.number));
  if (link) {
    event.preventDefault();
    go(link.href, {}, () => location.assign(link.href));
  }
});

document.addEventListener("keydown", (event) => {
  const key = event.key === "=" ? "+" : event.key.length === 1 ? event.key.toLowerCase() : event.key;
  if (event.repeat && key === "Enter") return event.preventDefault(); // one long press must not reveal
  const isNative = [" ", "Enter"].includes(key) && event.target.closest("button, a");
  if (event.ctrlKey || event.metaKey || event.altKey || isNative || document.querySelector(key === "q" ? "dialog[open]:not(#codes)" : "dialog[open]")) return;
  const button = [...document.querySelectorAll("[data-key]")].find(({ dataset }) => dataset.key === key);
  if (button) button.click();
  else if (key === "Enter") $("go")?.focus();
  else if (key === "Escape" && event.target === $("go")) event.target.blur();
  else if (key in STEPS && $("map")) actions[STEPS[key]]();
  else if (key in SCROLLS) (event.target === $("side") ? $("side") : $("text")).scrollBy({ top: SCROLLS[key] * $("text").clientHeight });
  else return;
  event.preventDefault();
});

document.addEventListener("updated", draw);
addEventListener("resize", fit);
draw();
