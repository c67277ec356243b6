// The voting page's screens for questions and for a completion code.

import { $ } from "./words.js";

const make = (tag, properties) => Object.assign(document.createElement(tag), properties);

function field({ name, text, choices }, number) {
  const id = `question-${number}`;
  const input = choices.length ? make("select", { id, name }) : make("input", { id, name, maxLength: 100 });
  if (choices.length) input.append(...["", ...choices].map((choice) => new Option(choice, choice)));
  const row = make("div", { className: "field" });
  row.append(make("label", { htmlFor: id, textContent: text, dir: "auto" }), input);
  return row;
}

export const PARTICIPANT_SCREENS = {
  questions({ work }, fresh, before) {
    if (fresh || JSON.stringify(work.questions) !== JSON.stringify(before.work.questions)) {
      $("questions").replaceChildren(...work.questions.map(field));
    }
  },

  completed({ work: { completion } }) {
    $("completion-code").textContent = completion.code;
    $("completion-link").href = completion.link;
    $("completion-link").hidden = !completion.link;
  },
};

export const answers = () => Object.fromEntries([...$("questions").querySelectorAll("[name]")].map((i) => [i.name, i.value]));
