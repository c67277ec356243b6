// The voting page: joins, shows one text after another and sends each ballot.

import { Prose } from "./prose.js";
import { Refusal, Student } from "./student.js";

const $ = (id) => document.getElementById(id);
const words = $("voting").dataset;
const student = new Student(words);
const prose = new Prose($("prose"), () => {
  student.remember("draft", { id: text.id, positions: prose.picks });
  say("");
  count();
});
let text = null;

const fill = (template, values) => template.replace(/\{(\w+)\}/g, (_, name) => values[name]);

function say(message, problem = false) {
  $("message").textContent = message;
  $("message").classList.toggle("problem", problem);
}

function show(name) {
  for (const screen of document.querySelectorAll("[data-screen]")) {
    screen.hidden = screen.dataset.screen !== name;
    if (!screen.hidden) screen.querySelector("h1").focus({ preventScroll: true });
  }
  scrollTo(0, 0);
}

function count() {
  $("send").hidden = $("counter").hidden = !text;
  if (!text) return;
  const { min_picks: fewest, max_picks: most } = text;
  const picked = prose.picks.length;
  const counter = fill(words.count, { picked, quota: fewest === most ? most : `${fewest}–${most}` });
  $("counter").textContent = picked > most ? `${counter} · ${fill(words.over, { extra: picked - most })}` : counter;
  $("counter").classList.toggle("problem", picked > most);
  $("send").setAttribute("aria-disabled", prose.locked || picked < fewest || picked > most);
}

function present(work) {
  text = work.text;
  prose.locked = false;
  if (text) {
    Object.assign($("title"), { textContent: text.title || words.untitled, lang: text.title ? text.language : "" });
    prose.show(text);
    const draft = student.recall("draft");
    if (draft?.id === text.id) prose.picks = draft.positions;
  } else if (work.waiting) {
    setTimeout(resume, 3000 + 2000 * Math.random());
  }
  show(text ? "text" : work.waiting ? "waiting" : "finished");
  count();
}

const ask = (method, path, body, whileRetrying = words.offline) =>
  student.request(method, path, body, () => say(whileRetrying, true));

async function deliver({ id, positions }) {
  prose.locked = true;
  count();
  say(words.sending);
  try {
    const work = await ask("PUT", `ballots/${id}`, { positions }, words.unsent);
    student.remember("unsent", null);
    present(work);
    say(fill(words.saved, work));
  } catch (error) {
    if (!(error instanceof Refusal)) throw error;
    student.remember("unsent", null);
    await resume();
    say(error.message, true);
  }
}

async function join() {
  for (const name of ["token", "draft", "unsent"]) student.remember(name, null);
  const work = await ask("POST", "join", { code: words.code });
  student.remember("token", work.token);
  return work;
}

async function resume() {
  const unsent = student.recall("unsent");
  if (unsent) return deliver(unsent);
  try {
    present(await (student.recall("token") ? ask("GET", "next") : join()));
    if ($("message").textContent === words.offline) say("");
  } catch (error) {
    if (error.status !== 401) return say(error.message, true);
    student.remember("token", null); // the site no longer knows this student
    await resume();
  }
}

function send() {
  if (!text || $("send").getAttribute("aria-disabled") === "true") return;
  const ballot = { id: text.id, positions: prose.picks };
  student.remember("unsent", ballot);
  deliver(ballot);
}

$("send").addEventListener("click", send);
document.addEventListener("keydown", (event) => {
  if (event.key === "Enter" && (event.ctrlKey || event.metaKey)) send();
});
resume();
