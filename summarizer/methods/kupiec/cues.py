"""The fixed-phrase feature: finding cue phrases in a text, and learning them from labels."""

from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from enum import IntEnum
from functools import lru_cache

import numpy as np
from numpy.typing import NDArray

from summarizer.language.identify import base_language
from summarizer.language.stems import stems
from summarizer.methods.kupiec import phrases
from summarizer.methods.sections import section_starts
from summarizer.runtime.checkpoints import counted
from summarizer.text import Text

Phrase = tuple[str, ...]  # stems

HEADING_WORDS = 4  # the most in a paragraph that is read as a heading
LEARNT_LENGTHS = (2, 3)
MIN_TEXTS = 3  # a phrase that marks positives in fewer texts is more likely a topic than a cue
MIN_LIFT = 2  # times the share of positives among all sentences


class Cue(IntEnum):
    """The kind of phrase that a sentence holds."""

    NONE = 0
    LEARNT = 1
    FINDING = 2  # or the sentence follows a heading such as "Conclusions"
    ANNOUNCEMENT = 3
    SELF_REFERENCE = 4
    GIVEN = 5
    SEVERAL = 6  # of the kinds that were not learnt


class PhraseSet:
    def __init__(self, members: Iterable[Phrase]) -> None:
        self._by_first: dict[str, list[Phrase]] = {}
        for phrase in filter(None, members):
            self._by_first.setdefault(phrase[0], []).append(phrase)

    def found_in(self, sentence: Phrase) -> bool:
        return not self._by_first.keys().isdisjoint(sentence) and any(
            sentence[start : start + len(phrase)] == phrase
            for start, stem in enumerate(sentence)
            for phrase in self._by_first.get(stem, ())
        )


@lru_cache(maxsize=64)
def _phrase_set(written: tuple[str, ...], language: str) -> PhraseSet:
    return PhraseSet(stems(phrase, language) for phrase in written)


@lru_cache(maxsize=2**18)
def _builtin_cues(sentence: str, language: str) -> frozenset[Cue]:
    lists = {
        Cue.FINDING: phrases.FINDINGS,
        Cue.ANNOUNCEMENT: phrases.ANNOUNCEMENTS,
        Cue.SELF_REFERENCE: phrases.SELF_REFERENCES,
    }
    words, base = stems(sentence, language), base_language(language)
    return frozenset(
        cue for cue, by in lists.items() if _phrase_set(by.get(base, ()), language).found_in(words)
    )


@dataclass(frozen=True)
class Cues:
    given: tuple[str, ...] = ()
    builtin: bool = True
    learnt: tuple[Phrase, ...] = ()

    def values(self, text: Text) -> list[Cue]:
        """Return the feature's value for each sentence."""
        given, learnt = _phrase_set(self.given, text.language), PhraseSet(self.learnt)
        headed, values = self._after_headings(text), []
        for position, sentence in enumerate(text.sentences):
            words = stems(sentence, text.language)
            found = set(_builtin_cues(sentence, text.language) if self.builtin else ())
            if position in headed:
                found.add(Cue.FINDING)
            if given.found_in(words):
                found.add(Cue.GIVEN)
            if not found and learnt.found_in(words):
                found.add(Cue.LEARNT)
            values.append(Cue.SEVERAL if len(found) > 1 else max(found, default=Cue.NONE))
        return values

    def _after_headings(self, text: Text) -> set[int]:
        """Return the positions that directly follow a heading with a keyword or a given phrase."""
        keywords = phrases.HEADINGS.get(base_language(text.language), ()) if self.builtin else ()
        wanted = _phrase_set(keywords + self.given, text.language)
        headings = section_starts(text) or _inline_headings(text)
        return {at for at, name in headings.items() if wanted.found_in(stems(name, text.language))}


def _inline_headings(text: Text) -> dict[int, str]:
    """Map the position after each very short paragraph to it: plain text has no other headings."""
    headings, position = {}, 0
    for paragraph in text.paragraphs:
        position += len(paragraph)
        if sum(len(stems(sentence, text.language)) for sentence in paragraph) <= HEADING_WORDS:
            headings[position] = " ".join(paragraph)
    return headings


def learn_phrases(
    texts: Sequence[Text], labels: Sequence[NDArray[np.int64]], count: int
) -> tuple[Phrase, ...]:
    """Return up to `count` phrases that mark positive sentences in several texts, best first.

    Ours: the paper's list is fixed. A phrase is rated by the texts in which it marks a positive,
    times the logarithm of how much likelier it makes a sentence to be one.
    """
    positives, spread, anywhere = Counter[Phrase](), Counter[Phrase](), Counter[Phrase]()
    for text, marks in counted(zip(texts, labels, strict=True), "phrases", len(texts)):
        chosen = [s for s, mark in zip(text.sentences, marks, strict=True) if mark]
        found = [phrase for s in chosen for phrase in _phrases_in(s, text.language)]
        positives.update(found)
        spread.update(set(found))
    candidates = {phrase for phrase, number in spread.items() if number >= MIN_TEXTS}
    for text in counted(texts, "cues", len(texts)):
        for sentence in text.sentences:
            anywhere.update(candidates & _phrases_in(sentence, text.language))
    share = np.concatenate(labels).mean()
    lifts = {phrase: positives[phrase] / anywhere[phrase] / share for phrase in candidates}
    good = [phrase for phrase, lift in lifts.items() if lift >= MIN_LIFT]
    return tuple(sorted(good, key=lambda p: (-spread[p] * np.log(lifts[p]), p))[:count])


def _phrases_in(sentence: str, language: str) -> set[Phrase]:
    words = stems(sentence, language)
    return {words[at : at + n] for n in LEARNT_LENGTHS for at in range(len(words) - n + 1)}
