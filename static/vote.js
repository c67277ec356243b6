// The voting page: joins, shows one text after another and sends each ballot.

import { Prose, shadedText } from "./prose.js";
import { Refusal, Rehearsal, Student } from "./student.js";
import { $, fill } from "./words.js";

const words = $("voting").dataset;
const student = new (words.preview ? Rehearsal : Student)(words);
const prose = new Prose($("prose"), () => {
  if (!version) student.remember("draft", { id: text.id, positions: prose.picks });
  say("");
  count();
});
let text = null;
let version = 0; // above 0 while a ballot is being corrected
let busy = false;
let timer;

function say(message, problem = false) {
  $("message").textContent = message;
  $("message").classList.toggle("problem", problem);
}

function show(name) {
  const screen = document.querySelector(`[data-screen="${name}"]`);
  const fresh = screen.hidden || name === "voting";
  for (const other of document.querySelectorAll("[data-screen]")) other.hidden = other !== screen;
  if (name !== "voting") text = null;
  $("report").hidden = !text || version > 0 || !!words.preview;
  count();
  if (name === "waiting" || name === "draft") timer = setTimeout(resume, 2000 + 3000 * Math.random());
  if (!fresh) return;
  screen.querySelector("h1").focus({ preventScroll: true });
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
  $("send").setAttribute("aria-disabled", busy || picked < fewest || picked > most);
}

function showText(next, positions, nextVersion) {
  [text, version] = [next, nextVersion];
  $("title").textContent = text.title || words.untitled;
  $("title").lang = text.title ? text.language : document.documentElement.lang;
  $("correcting").hidden = !version;
  $("turn").hidden = version > 0;
  prose.show(text);
  prose.picks = positions;
  show("voting");
}

async function present(work) {
  const token = student.recall("token");
  if (token) {
    history.replaceState(null, "", words.home); // this address outlasts the join code
    document.querySelector('[name="next"]').value = words.home;
    $("personal").value = `${location.href}#${token}`;
    $("student").textContent = work.student;
    student.remember("progress", [work.status, work.text?.id]); // other tabs follow this
  }
  $("identity").hidden = !token;
  $("correct").hidden = !work.done || !["voting", "waiting", "finished"].includes(work.status);
  $("instructions").textContent = work.instructions || words.task;
  $("turn").textContent = work.target ? fill(words.turn, { turn: work.done + 1, target: work.target }) : "";
  $("wording").textContent = work.consent;
  const draft = student.recall("draft");
  if (work.text) showText(work.text, draft?.id === work.text.id ? draft.positions : [], 0);
  else show(work.status);
  $("legend").hidden = !work.can_compare;
  const compared = work.can_compare ? await ask("GET", "comparison") : [];
  $("comparison").replaceChildren(...compared.map((result) => shadedText(result, words)));
}

async function ask(method, path, body, whileRetrying = words.offline) {
  const answer = await student.request(method, path, body, () => say(whileRetrying, true));
  if ($("message").textContent === whileRetrying) say("");
  return answer;
}

// Runs one exchange with the server at a time, with the text locked meanwhile.
const exclusively = (task) => async (event) => {
  if (event?.type === "submit") event.preventDefault();
  if (busy) return;
  clearTimeout(timer);
  busy = prose.locked = true;
  count();
  try {
    await task();
  } catch (error) {
    if (!(error instanceof Refusal)) throw error;
    await recover(error);
  } finally {
    busy = prose.locked = false;
    count();
  }
};

async function recover(refusal) {
  const lost = student.recall("unsent");
  student.remember("unsent", null);
  if (refusal.status === 401) {
    student.become(null); // the teacher reset the number, or erased the student
    $("identity").hidden = $("correct").hidden = true;
  }
  await load().catch(() => show("outside"));
  if (lost) say(`${words.lost} ${refusal.status === 401 ? "" : refusal.message}`, true);
  else if (refusal.status !== 401) say(refusal.message, true);
}

async function join(number = "") {
  if (!words.code && !words.preview) return show("outside");
  try {
    const work = await ask("POST", "join", { code: words.code, number, token: student.claim() });
    student.become(work.token);
    await present(work);
  } catch (error) {
    if (!(error instanceof Refusal)) throw error;
    $("number-error").textContent = number ? error.message : "";
    show(error.reason ?? "outside");
  }
}

async function load() {
  const unsent = student.recall("unsent");
  if (unsent) return deliver(unsent);
  return student.recall("token") ? present(await ask("GET", "next")) : join();
}

async function deliver({ id, ...ballot }) {
  say(words.sending);
  const work = await ask("PUT", `ballots/${id}`, ballot, words.unsent);
  student.remember("unsent", null);
  await present(work);
  const same = String(work.stored) === String(ballot.positions);
  say(same ? fill(words.saved, work) : words.kept, !same);
}

const resume = exclusively(load);
const deliverPicks = exclusively(() => {
  student.remember("unsent", { id: text.id, positions: prose.picks, version });
  return load();
});
const send = () => text && $("send").getAttribute("aria-disabled") === "false" && deliverPicks();
const answerConsent = (agree) =>
  exclusively(async () => present(await ask("POST", "consent", { agree, wording: $("wording").textContent })));

$("send").onclick = send;
$("cancel").onclick = resume;
$("agree").onclick = answerConsent(true);
$("decline").onclick = answerConsent(false);
$("claim").onsubmit = exclusively(() => join($("number").value));
$("personal").onfocus = () => $("personal").select();
$("correct").onclick = exclusively(async () => {
  const last = await ask("GET", "ballots/last");
  $("correct").hidden = true;
  say("");
  showText(last.text, last.positions, last.version + 1);
});
$("skip").onsubmit = exclusively(async () => {
  await present(await ask("PUT", `flags/${text.id}`, { reason: $("reason").value }));
  $("skip").reset();
  $("report").open = false;
  say(words.skipped);
});
$("leave").onclick = exclusively(() => {
  student.become(null);
  location.reload();
});
document.addEventListener("keydown", (event) => {
  if (event.key === "Enter" && (event.ctrlKey || event.metaKey)) send();
});
addEventListener("storage", ({ key }) => key === `${student.prefix}progress` && !version && resume());

function start() {
  if (/^#[0-9a-f]{40}$/.test(location.hash)) student.become(location.hash.slice(1)); // a personal link
  resume();
}
addEventListener("hashchange", start);
start();
