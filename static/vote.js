// The voting page: joins, shows one text after another and sends each ballot.

import { Prose, shadedText } from "./prose.js";
import { Refusal, Rehearsal, Student } from "./student.js";
import { $, fill } from "./words.js";

const words = $("voting").dataset;
const student = new (words.preview ? Rehearsal : Student)(words);
const prose = new Prose($("prose"), () => {
  student.remember(slot(version), { text, positions: prose.picks, version });
  say("");
  count();
});
let text = null;
let version = 0; // above 0 while a ballot is being corrected
let code = words.code; // used once, so that an erased student's open tab does not join again
let busy = false;
let timer;

// Where unsent picks are kept: a correction's apart from the current text's.
const slot = (version) => (version ? "correction" : "draft");
const WAITS = { waiting: 2000, draft: 2000, locked: 5000, finished: 15000, closed: 15000 }; // until asking again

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
  if (WAITS[name] && !words.preview) timer = setTimeout(resume, WAITS[name] * (1 + 1.5 * Math.random()));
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
    code = "";
    history.replaceState(null, "", words.home); // this address outlasts the join code
    document.querySelector('[name="next"]').value = words.home;
    $("personal").value = `${location.href}#${token}`;
    $("student").textContent = work.student;
    student.remember("progress", [work.status, work.text?.id]); // other tabs follow this
  }
  $("identity").hidden = !token;
  const canVote = ["voting", "waiting", "finished"].includes(work.status);
  $("correct").hidden = !work.done || !canVote;
  $("instructions").textContent = work.instructions || words.task;
  $("turn").textContent = work.target ? fill(words.turn, { turn: work.done + 1, target: work.target }) : "";
  $("wording").textContent = work.consent;
  $("answer").hidden = $("keep").hidden = true;
  $("consented").hidden = typeof work.consented !== "boolean";
  $("answer").textContent = $("consent-state").textContent = work.consented ? words.agreed : words.declined;
  // Picks outlast their lease, since a late ballot still counts.
  const kept = canVote && (student.recall("correction") ?? student.recall("draft"));
  if (kept?.positions?.length) showText(kept.text.id === work.text?.id ? work.text : kept.text, kept.positions, kept.version);
  else if (work.text) showText(work.text, [], 0);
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
  // Picks are kept only where the ballot may yet be taken: after consent, or a reopening.
  if (lost && ![403, 409].includes(refusal.status)) student.remember(slot(lost.version), null);
  if (refusal.status === 401) {
    student.become(null); // the teacher reset the number, or erased the student
    $("identity").hidden = $("correct").hidden = $("consented").hidden = true;
  }
  await load().catch(() => show("outside"));
  if (lost) say(`${words.lost} ${refusal.status === 401 ? "" : refusal.message}`, true);
  else if (refusal.status !== 401) say(refusal.message, true);
}

async function join(number = "") {
  const joined = student.recall("token"); // before the study had a class list
  if (!joined && !code && !words.preview) return show("outside");
  try {
    const work = await (joined ? ask("POST", "number", { number }) : ask("POST", "join", { code, number, token: student.claim() }));
    student.become(joined ?? work.token);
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
  for (const name of ["unsent", slot(ballot.version)]) student.remember(name, null);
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
$("cancel").onclick = exclusively(() => {
  student.remember("correction", null);
  return load();
});
$("agree").onclick = answerConsent(true);
$("decline").onclick = answerConsent(false);
$("reconsider").onclick = exclusively(async () => {
  $("wording").textContent = (await ask("GET", "consent")).wording;
  $("answer").hidden = $("keep").hidden = false;
  $("consented").hidden = $("correct").hidden = true;
  show("consent");
});
$("keep").onclick = resume;
$("claim").onsubmit = exclusively(() => join($("number").value));
$("personal").onfocus = () => $("personal").select();
$("correct").onclick = exclusively(async () => {
  const last = await ask("GET", "ballots/last");
  $("correct").hidden = true;
  say("");
  showText(last.text, last.positions, last.version + 1);
});
$("skip").onsubmit = exclusively(async () => {
  student.remember("draft", null);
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

document.addEventListener("visibilitychange", () => !document.hidden && !text && student.recall("token") && resume());

// A personal link takes this device over only if the server knows it.
const start = exclusively(async () => {
  const linked = /^#([0-9a-f]{40})$/.exec(location.hash)?.[1];
  if (linked && (await student.isKnown(linked, () => say(words.offline, true)))) student.become(linked);
  else if (linked) say(words.deadLink, true);
  await load();
});
addEventListener("hashchange", start);
start();
