// The voting page: joins, shows one text after another and sends each ballot.
//
// The page shows `state` and nothing else. Each step below asks the server and returns a whole new
// state, so the server says which text is on screen, and picks kept here only ever fill that text in.
//
//   screen   the section of vote.html on show; as a rule, the status in the server's answer
//   work     that answer
//   ballot   { text, positions, version, lesson } while there is a text; the version is above 0 in a correction
//   aside    the student opened this screen, so it stays until they leave it
//   note     { text, problem }, which goes with the next pick or the next screen
//   busy     a step that the student asked for is under way

import { answers } from "./participants.js";
import { canVote, draw, isComplete, isSameScreen, isSettling, prose, section, setSettling, words } from "./screens.js";
import { Refusal, Rehearsal, Student } from "./student.js";
import { $, fill } from "./words.js";

const student = new (words.preview ? Rehearsal : Student)(words, () => {
  change({ note: { ...problem(student.recall("unsent") ? words.unsent : words.offline), passing: true } });
});
let state = { screen: "loading", work: {} };
let wantsToJoin = true; // only until joined, so that an erased student's open tab does not join again
let running = false; // a step is under way, quiet or not
let nextPoll = Infinity; // when a waiting screen may ask again
const known = {}; // the stamps of the study's pulse that the screen reflects

const PULSE = 1000; // ms
const problem = (text) => ({ text, problem: true });
const slot = ({ version, lesson }) => (version ? "correction" : lesson ? "lesson" : "draft"); // where unsent picks are kept
const hasNewReveal = (work) => (canVote(work) || work.status === "closed") && work.revealed && work.revealed !== student.recall("seen");
const linkedToken = () => /^#([0-9a-f]{40})$/.exec(location.hash)?.[1];

function show(next) {
  const before = state;
  state = { work: {}, ...next };
  draw(state, before, student.token);
}

const change = (changes) => show({ ...state, ...changes });

// Takes one step. A quiet one, which the student did not ask for, locks nothing and gives way to any other.
async function run(step, quiet = false) {
  if (state.busy) return;
  student.abandon();
  running = true;
  if (!quiet) change({ busy: true, note: null });
  try {
    const next = { work: {}, ...(await Promise.resolve().then(step).catch(recover)) };
    if (quiet && isSameScreen(next, state) && !state.note?.passing) next.note ??= state.note;
    show(next);
  } finally {
    running = false;
    if (state.busy) change({ busy: false });
  }
  if (state.work.student) wantsToJoin = false;
  if (!quiet && !state.aside) student.remember("progress", Date.now()); // other tabs follow this
  const { poll } = section(state.screen).dataset;
  nextPoll = poll ? performance.now() + poll * (1 + 1.5 * Math.random()) : Infinity;
  if (linkedToken()) run(followLink);
}

// A hidden tab does not ask, since it might be handed a text that nobody sees.
const refresh = () => !document.hidden && !state.aside && run(load, true);

// The pulse costs the server next to nothing, so every phone follows it and asks for work only on a change.
async function watch() {
  const pulse = !document.hidden && (await student.pulse());
  setTimeout(watch, PULSE);
  if (!pulse || running) return;
  if (pulse.rounds !== known.rounds || (pulse.activity !== known.activity && performance.now() > nextPoll)) {
    Object.assign(known, pulse);
    if (!state.aside) run(load, true);
    else if (state.ballot || state.screen === "past") run(interrupt, true);
  }
}

async function recover(refusal) {
  if (!(refusal instanceof Refusal)) throw refusal;
  const lost = student.recall("unsent") && words.lost;
  const unknown = refusal.status === 401; // the teacher reset the number, or erased the student
  student.remember("unsent", null); // its picks are still kept, in case the server offers that text again
  if (unknown) await student.become(null);
  const next = await load().catch(() => ({ screen: "outside" }));
  return { ...next, note: problem([lost, !unknown && refusal.message].filter(Boolean).join(" ")) };
}

// Steps

async function start() {
  await student.restore();
  if (linkedToken()) return followLink();
  if (!student.token || !words.group) return load();
  const work = await student.request("POST", "join", { code: words.code, token: student.token });
  return { note: groupNote(work), ...(await load()) };
}

const groupNote = (work) => work.in_another_group && problem(words.otherGroup);

async function load() {
  if (!student.token) return wantsToJoin && words.code ? join() : { screen: "outside", canJoin: !!words.code };
  if (student.recall("unsent")) return deliver();
  const correction = student.recall("correction");
  return correction && !correction.paused ? correct() : present(await askForWork());
}

async function askForWork() {
  const begun = student.recall("draft")?.text ?? state.ballot?.text;
  return student.request("GET", `next?begun=${begun?.id ?? 0}&seen=${student.recall("seen") ?? 0}`);
}

// A lesson or a reveal comes before a correction, which then goes on where it was.
async function interrupt() {
  const work = await askForWork();
  if (!work.round?.lesson && !work.comparison?.length) return state;
  const correction = student.recall("correction");
  if (correction) student.remember("correction", { ...correction, paused: true });
  return present(work);
}

async function present(work) {
  const { status, text, round, comparison } = work;
  known.rounds = work.pulse ?? known.rounds;
  if (hasNewReveal(work) && !comparison) return present(await askForWork());
  if (hasNewReveal(work) && comparison.length) return { screen: "revealed", work, comparison };
  const lesson = round?.lesson;
  if (!lesson && student.recall("correction")?.paused) return correct();
  const next = { screen: status, work, ballot: text && { text, positions: [], version: 0, lesson } };
  if (status === "closed" && work.can_compare) next.comparison = await student.request("GET", "comparison");
  if (status === "finished" && (work.in_lesson || work.between_rounds)) next.screen = "between";
  if (!canVote(work) || next.screen === "between") return next; // picks wait for a number, a consent or a reopening
  const kept = ["lesson", "draft"].map((name) => student.recall(name)); // a lesson may take over the text that was begun
  const draft = lesson ? kept.find((picks) => picks?.text.id === text.id) : kept[1];
  const begun = draft?.text ?? state.ballot?.text;
  const same = text && begun?.id === text.id;
  if (same && begun.version < text.version) next.note = problem(words.edited);
  else if (draft && !same) next.note = problem(words.gone);
  else if (draft) next.ballot.positions = draft.positions;
  if (next.note && draft) student.remember(slot(draft), null);
  return next;
}

// An answer to anything but `next` does not know of the picks kept here.
const goOn = async (work, note) => ({ note, ...(await (student.recall("draft") ? load() : present(work))) });

async function join(number = "") {
  const path = student.token ? "number" : "join"; // they joined before the study had a class list
  try {
    const work = await student.request("POST", path, { number, code: words.code, token: student.token ?? student.claim() });
    if (work.token) await student.become(work.token);
    return goOn(work, groupNote(work));
  } catch (refusal) {
    if (!(refusal instanceof Refusal) || refusal.status === 401) throw refusal;
    if (!refusal.reason) return { screen: "outside", note: problem(refusal.message) };
    const asked = number && refusal.reason === "number";
    const work = student.token ? state.work : {};
    return { screen: refusal.reason, work, aside: !!asked, numberError: asked && refusal.message };
  }
}

async function deliver() {
  const { id, ...ballot } = student.recall("unsent");
  change({ note: { text: words.sending, passing: true } });
  const work = await student.request("PUT", `ballots/${id}`, ballot);
  student.remember("unsent", null);
  for (const name of ballot.version ? ["correction"] : ["draft", "lesson"]) {
    if (student.recall(name)?.text.id === id) student.remember(name, null);
  }
  const same = String(work.stored) === String(ballot.positions);
  return goOn(work, same ? { text: fill(words.saved, work) } : problem(words.kept));
}

async function correct() {
  const kept = student.recall("correction");
  let note = kept && problem(words.outdated);
  try {
    const work = await student.request("GET", kept?.paused ? `ballots/last?text=${kept.text.id}` : "ballots/last");
    const ballot = { text: work.text, positions: work.positions, version: work.version + 1 };
    if (kept) Object.assign(ballot, { positions: kept.positions, paused: kept.paused });
    const current = !kept || (kept.text.id === work.text.id && kept.version === ballot.version);
    if (current && canVote(work)) return { screen: "voting", work, ballot, aside: true };
  } catch (refusal) {
    note = problem(refusal.message);
  }
  student.remember("correction", null);
  return { ...(await load()), note };
}

// A personal link takes this device over only if the server knows it, and asks before it displaces anyone.
async function followLink() {
  const token = linkedToken();
  const [linked, here] = await Promise.all([student.identify(token), student.identify(student.token)]);
  history.replaceState(history.state, "", location.pathname);
  if (!linked) return { ...(await load()), note: problem(words.deadLink) };
  if (!here || token === student.token) return switchTo(token);
  const { note } = student.recall("unsent") ? await deliver().catch(recover) : {};
  return { screen: "switch", work: here, linked: { ...linked, token }, aside: true, note };
}

async function switchTo(token) {
  await student.become(token);
  return load();
}

// What the student does

function send() {
  const { ballot, busy } = state;
  if (!ballot || busy || isSettling() || !isComplete(ballot)) return;
  const { text, positions, version } = ballot;
  student.remember("unsent", { id: text.id, text_version: text.version, positions, version });
  run(deliver);
}

prose.onChange = () => {
  const ballot = { ...state.ballot, positions: prose.picks };
  const { id, version } = ballot.text;
  if (ballot.lesson && student.recall("draft")?.text.id === id) student.remember("draft", null);
  student.remember(slot(ballot), ballot.positions.length ? { ...ballot, text: { id, version } } : null);
  setSettling(false);
  change({ ballot, note: null });
};

// A button's step is named by its data-action or its id, and a form's by its id.
const ACTIONS = {
  correct,
  back() {
    if (state.ballot) student.remember("correction", null);
    return load();
  },
  "go-on"() {
    student.remember("seen", state.work.revealed);
    return load();
  },
  async "look-back"() {
    return { screen: "past", work: state.work, aside: true, comparison: await student.request("GET", "comparison") };
  },
  join() {
    wantsToJoin = true;
    return load();
  },
  number: () => ({ screen: "number", work: state.work, aside: true }),
  claim: () => ({ screen: "confirm", work: state.work, aside: true, number: $("number").value.trim() }),
  confirm: () => join(state.number),
  async consent() {
    const agree = $("agree").checked;
    const work = await student.request("POST", "consent", { agree, wording: state.work.consent });
    return goOn(work, { text: agree ? words.agreed : words.declined });
  },
  questionnaire: async () => goOn(await student.request("POST", "answers", { answers: answers() })),
  async reconsider() {
    const { wording, agree } = await student.request("GET", "consent");
    return { screen: "consent", work: { ...state.work, consent: wording, consented: agree }, aside: true };
  },
  async skip() {
    const work = await student.request("PUT", `flags/${state.ballot.text.id}`, { reason: $("reason").value });
    student.remember(slot(state.ballot), null);
    return goOn(work, { text: words.skipped });
  },
  leave: () => ({ screen: "leave", work: state.work, aside: true }),
  async forget() {
    await student.signOut();
    $("claim").reset();
    wantsToJoin = state.work.listed; // which only asks the next student for their number
    return load();
  },
  switch: () => student.signOut().then(() => switchTo(state.linked.token)),
};

for (const element of document.querySelectorAll("button, form")) {
  const step = ACTIONS[element.dataset.action ?? element.id];
  if (!step) continue;
  element.addEventListener(element.matches("form") ? "submit" : "click", (event) => {
    event.preventDefault();
    run(step);
  });
}

$("send").onclick = send;
$("number").oninput = () => change({ numberError: null });
$("personal").onfocus = () => $("personal").select();
$("copy").onclick = () => {
  $("personal").select();
  // navigator.clipboard is missing on a classroom's plain HTTP.
  if (document.execCommand("copy")) change({ note: { text: words.copied } });
};
document.addEventListener("keydown", ({ key, ctrlKey, metaKey, repeat, target }) => {
  if (key === "Enter" && (ctrlKey || metaKey) && !repeat && !target.closest("details")) send();
});
document.addEventListener("visibilitychange", refresh);
addEventListener("hashchange", () => linkedToken() && run(followLink));
addEventListener("storage", ({ key }) => {
  if (key === `${student.prefix}token`) run(load, true);
  if (key === `${student.prefix}progress`) refresh();
});
run(start);
if (!words.preview) setTimeout(watch, PULSE);
