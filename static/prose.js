// A text as running prose, in which a tap or a key picks a sentence.

import { fill } from "./words.js";

const MOVES = { ArrowDown: 1, ArrowUp: -1, ArrowRight: 1, ArrowLeft: -1, j: 1, k: -1 };

export class Prose {
  locked = false;
  onChange;
  #sentences = [];

  constructor(element) {
    this.element = element;
    element.addEventListener("click", (event) => this.#toggle(event.target.closest(".sentence")));
    document.addEventListener("keydown", (event) => this.#key(event));
  }

  show(text) {
    this.#sentences = [];
    const blocks = layOut(text, (content) => this.#sentence(content));
    this.#sentences[0].tabIndex = 0; // one tab stop for the text; the arrow keys move within it
    Object.assign(this.element, { lang: text.language, dir: text.direction });
    this.element.replaceChildren(blocks);
  }

  get picks() {
    return this.#sentences.flatMap((sentence, position) => (isPicked(sentence) ? [position] : []));
  }

  set picks(positions) {
    this.#sentences.forEach((sentence, position) => {
      sentence.setAttribute("aria-checked", positions.includes(position));
    });
  }

  #sentence(content) {
    const span = Object.assign(document.createElement("span"), {
      className: "sentence",
      textContent: content,
      tabIndex: -1,
    });
    span.setAttribute("role", "checkbox");
    span.setAttribute("aria-checked", false);
    this.#sentences.push(span);
    return span;
  }

  #toggle(sentence) {
    if (!sentence || this.locked) return;
    sentence.setAttribute("aria-checked", !isPicked(sentence));
    this.#rove(sentence);
    this.onChange();
  }

  #rove(sentence) {
    this.element.querySelector('[tabindex="0"]').tabIndex = -1;
    sentence.tabIndex = 0;
  }

  #firstOnScreen() {
    return this.#sentences.find((sentence) => sentence.getBoundingClientRect().top >= 0) ?? this.#sentences.at(-1);
  }

  #key(event) {
    if (event.ctrlKey || event.metaKey || event.altKey || !this.element.offsetParent) return;
    if (event.target.closest("input, textarea")) return;
    const position = this.#sentences.indexOf(event.target);
    if (position >= 0 && (event.key === " " || event.key === "Enter")) {
      if (!event.repeat) this.#toggle(event.target);
    } else if (event.key in MOVES) {
      const mirrored = /Left|Right/.test(event.key) && getComputedStyle(event.target).direction === "rtl";
      const next = this.#sentences[position + MOVES[event.key] * (mirrored ? -1 : 1)];
      const current = this.element.querySelector('[tabindex="0"]');
      const target = !isOnScreen(current) ? this.#firstOnScreen() : position < 0 ? current : next;
      if (!target) return;
      this.#rove(target);
      target.focus();
    } else {
      return;
    }
    event.preventDefault();
  }
}

// A revealed text, with the class's votes, the student's own picks and the teacher's reference.
export function shadedText({ text, positions, votes, ballots, reference, notes }, words, folded) {
  const ours = (tag, content, className) => Object.assign(block(tag, content, "ltr"), { className, lang: document.documentElement.lang });
  const sentence = (content, position) => {
    const [mine, chosen] = [positions, reference].map((picks) => picks.includes(position));
    const span = Object.assign(document.createElement(mine ? "u" : "span"), { textContent: content });
    const whole = document.createDocumentFragment();
    whole.append(span);
    if (votes[position] || mine || chosen) {
      span.className = chosen ? "shaded reference" : "shaded";
      span.style.setProperty("--share", votes[position] / (ballots || 1));
      const labels = [fill(words.votes, { votes: votes[position], ballots }), mine && words.yours, chosen && `★ ${words.teachers}`];
      span.append(ours("sup", labels.filter(Boolean).join(" · "), ""));
    }
    if (notes[position]) whole.append(Object.assign(block("span", notes[position], "auto"), { className: "note lines", role: "note" }));
    return whole;
  };
  const matched = positions.filter((position) => reference.includes(position)).length;
  const outcome = !positions.length ? words.unvoted : reference.length && fill(words.matched, { matched, picked: positions.length });
  const article = Object.assign(document.createElement("article"), { className: "prose", lang: text.language });
  const title = block(folded ? "summary" : "h2", text.title || words.untitled, text.direction);
  article.append(...(outcome ? [ours("p", outcome, "outcome")] : []), layOut(text, sentence, "h3"));
  const whole = folded ? document.createElement("details") : article;
  whole.prepend(title, ...(folded ? [article] : []));
  return whole;
}

function layOut(text, makeSentence, headingTag = "h2") {
  const blocks = document.createDocumentFragment();
  let position = 0;
  text.paragraphs.forEach((sentences, index) => {
    const heading = text.headings[index];
    if (heading && heading !== text.headings[index - 1]) blocks.append(block(headingTag, heading, text.direction));
    const paragraph = blocks.appendChild(block("p", "", text.direction));
    for (const content of sentences) paragraph.append(makeSentence(content, position++), text.gap);
  });
  return blocks;
}

function isOnScreen(sentence) {
  const { top, bottom } = sentence.getBoundingClientRect();
  return bottom > 0 && top < innerHeight;
}

const isPicked = (sentence) => sentence.getAttribute("aria-checked") === "true";
const block = (tag, textContent, dir) => Object.assign(document.createElement(tag), { textContent, dir });
