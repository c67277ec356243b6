// Draws the voting page from its state, which vote.js describes.

import { PARTICIPANT_SCREENS } from "./participants.js";
import { Prose, shadedText } from "./prose.js";
import { $, fill } from "./words.js";

export const words = $("voting").dataset;
export const prose = new Prose($("prose"));
export const section = (screen) => document.querySelector(`[data-screen="${screen}"]`);
export const canVote = (work) => ["voting", "waiting", "finished"].includes(work.status);
export const isComplete = ({ text, positions }) => text.min_picks <= positions.length && positions.length <= text.max_picks;

const DOUBLE_TAP = 500; // ms
let settled;

// What a screen shows beyond its section of vote.html. It is `fresh` when it first appears.
const SCREENS = {
  ...PARTICIPANT_SCREENS,

  number({ work, numberError }) {
    $("listing").hidden = !work.student;
    write("number-error", numberError);
  },

  confirm: ({ number }) => write("claimed", number),

  consent({ work, aside }, fresh) {
    write("wording", work.consent);
    $("keep").hidden = !aside;
    if (!fresh) return;
    $("agree").checked = work.consented === true;
    $("decline").checked = work.consented === false;
  },

  voting({ work, ballot: { text, positions, version } }, fresh) {
    if (fresh) {
      prose.show(text);
      $("skip").reset();
      $("report").open = false;
    }
    prose.picks = positions;
    write("title", text.title || words.untitled);
    $("title").lang = text.title ? text.language : document.documentElement.lang;
    $("title").dir = text.direction;
    write("instructions", work.instructions || words.task);
    const { name, lesson, done, target } = (!version && work.round) || {};
    write("round", lesson ? words.lesson : name);
    write("turn", target && !lesson && fill(words.turn, { turn: done + 1, target }));
    $("correcting").hidden = !version;
  },

  closed({ comparison = [] }, fresh, before) {
    compare("comparison", comparison, fresh, before);
  },

  revealed: ({ comparison }, fresh, before) => compare("revealed", comparison, fresh, before),

  past: ({ comparison }, fresh, before) => compare("past", comparison, fresh, before),

  between({ work }) {
    $("in-lesson").hidden = !work.in_lesson;
  },

  leave({ work }, fresh) {
    $("by-number").hidden = !work.listed;
    $("by-link").hidden = work.listed;
    if (fresh) $("identity").open = !work.listed;
  },

  switch({ work, linked }) {
    write("stay", fill(words.stay, work));
    write("switch", fill(words.switch, linked));
  },

  outside({ canJoin }) {
    $("join").hidden = !canJoin;
  },
};

function compare(id, comparison, fresh, before) {
  if (!fresh && JSON.stringify(comparison) === JSON.stringify(before.comparison)) return;
  const folded = id === "past" && comparison.length > 1;
  const legend = comparison.length ? words.legend : words.nothing;
  $(id).replaceChildren(
    Object.assign(document.createElement("p"), { className: "quiet", textContent: legend, hidden: id === "comparison" && !comparison.length }),
    ...comparison.map((result) => shadedText(result, words, folded)),
  );
}

// Whether two states look like one screen to the student.
export function isSameScreen(one, other) {
  const key = ({ screen, work, ballot }) =>
    String([screen, work.student, work.consent, ballot?.text.id, ballot?.text.version, ballot?.version, screen === "revealed" && work.revealed]);
  return key(one) === key(other);
}

export function draw(state, before, token) {
  const fresh = !isSameScreen(state, before);
  if (fresh) $("identity").open = false;
  SCREENS[state.screen]?.(state, fresh, before);
  drawBar(state);
  drawExtras(state, token);
  prose.locked = state.busy;
  if (!fresh) return;
  section(before.screen).hidden = true;
  section(state.screen).hidden = false;
  section(state.screen).querySelector("h1").focus({ preventScroll: true });
  scrollTo(0, 0);
  setSettling(before.screen !== "loading");
}

// A new screen takes no taps at first.
export const isSettling = () => document.body.classList.contains("settling");

export function setSettling(settling) {
  clearTimeout(settled);
  document.body.classList.toggle("settling", settling);
  if (settling) settled = setTimeout(setSettling, DOUBLE_TAP, false);
}

function drawBar({ ballot, busy, note }) {
  write("message", note?.text);
  $("message").classList.toggle("problem", !!note?.problem);
  $("bar").classList.toggle("fixed", !!ballot);
  $("send").hidden = $("counter").hidden = !ballot;
  if (!ballot) return;
  const { min_picks: fewest, max_picks: most } = ballot.text;
  const picked = ballot.positions.length;
  const counter = fill(words.count, { picked, quota: fewest === most ? most : `${fewest}–${most}` });
  write("counter", picked > most ? `${counter} · ${fill(words.over, { extra: picked - most })}` : counter);
  $("counter").classList.toggle("problem", picked > most);
  $("send").setAttribute("aria-disabled", !!busy || !isComplete(ballot));
}

function drawExtras({ screen, work, ballot, aside }, token) {
  const known = !!work.student; // not before joining, nor in the preview
  $("who").hidden = $("identity").hidden = !known;
  $("shared").hidden = screen === "leave";
  $("correct").hidden = !known || aside || !work.done || !canVote(work) || screen === "revealed" || !!work.between_rounds;
  $("look-back").hidden = !known || aside || !work.can_compare || screen === "closed";
  $("report").hidden = !known || aside || !ballot;
  $("consented").hidden = aside || typeof work.consented !== "boolean";
  $("returning")?.toggleAttribute("hidden", known || !["locked", "closed"].includes(screen));
  write("student", work.student);
  write("consent-state", work.consented ? words.agreed : words.declined);
  const link = known ? `${location.origin}${words.home}#${token}` : "";
  if ($("personal").value !== link) $("personal").value = link;
  if (!known || location.pathname === words.home) return;
  history.replaceState(history.state, "", words.home + location.hash); // this address outlasts the join code
  document.querySelector('[name="next"]').value = words.home;
}

// A screen reader would announce a live region again if it were rewritten with the same words.
function write(id, text) {
  if ($(id).textContent !== (text || "")) $(id).textContent = text || "";
}
