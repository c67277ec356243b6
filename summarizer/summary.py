"""From scores to a summary. Methods only score; every summary is chosen here."""

import math
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from fractions import Fraction
from numbers import Integral, Real
from typing import Any

import regex

from summarizer.errors import InputError
from summarizer.language.identify import sentence_gap
from summarizer.messages import _

Rate = float | Fraction

DEFAULT_RATE = 0.2
FILLERS = 10  # so many of the best sentences, or the better half, may replace one that is too long


class NothingFitsError(InputError):
    """Every sentence is longer than a summary's budget."""


def summary_length(sentences: int, rate: Rate) -> int:
    """Return `rate` of the sentences, rounded up."""
    if not 0 < rate <= 1:
        raise InputError(f"A rate must lie above 0 and at most at 1, not {rate}.")
    return math.ceil(Fraction(str(rate)) * sentences)  # as floats, 0.07 × 100 exceeds 7


def rank(scores: Iterable[float]) -> list[int]:
    """Return the positions from best to worst. Equal scores go to the earlier sentence."""
    values = list(scores)
    return sorted(range(len(values)), key=lambda position: -values[position])


def select(
    scores: Iterable[float],
    *,
    rate: Rate | None = None,
    count: int | None = None,
    cutoff: float | None = None,
) -> list[int]:
    """Return the positions of the best sentences, in the text's order.

    They are a `rate` of all, a `count`, or those that score at least `cutoff`, which may be none.
    """
    values = list(scores)
    if [rate, count, cutoff].count(None) != 2 or (count is not None and count < 1):
        raise InputError("Give one of a rate, a count of at least 1, or a cutoff.")
    if cutoff is not None:
        return [position for position, value in enumerate(values) if value >= cutoff]
    return sorted(rank(values)[: count if rate is None else summary_length(len(values), rate)])


@dataclass(frozen=True, kw_only=True)
class Size:
    """How long a summary is. At most one field is given, and with none it is DEFAULT_RATE."""

    rate: Rate | None = None
    count: int | None = None
    words: int | None = None
    characters: int | None = None  # with the spaces between the sentences
    cutoff: float | None = None

    def __post_init__(self) -> None:
        if len(self.given) > 1:
            raise InputError(
                _("Give only one size, not %(names)s.") % {"names": " + ".join(self.given)}
            )
        for name, value in self.given.items():
            if isinstance(value, bool) or not isinstance(value, Real):
                raise InputError(f"{name} must be a number, not {value!r}.")
            if name not in ("rate", "cutoff") and not (
                isinstance(value, Integral) and int(value) > 0
            ):
                raise InputError(f"{name} must be a whole number of at least 1, not {value!r}.")
        if self.rate is not None:
            summary_length(1, self.rate)

    @property
    def given(self) -> dict[str, Any]:
        return {name: value for name, value in vars(self).items() if value is not None}

    def select(self, scores: Sequence[float], sentences: Sequence[str], language: str) -> list[int]:
        """Return the positions of a summary of this size, in the text's order."""
        if self.words:
            lengths, budget, gap = [count_words(s, language) for s in sentences], self.words, 0
            message = _(
                "No sentence fits: the shortest has %(shortest)s words, "
                "and the limit is %(budget)s."
            )
        elif self.characters:
            lengths, budget = list(map(len, sentences)), self.characters
            gap = len(sentence_gap(language))
            message = _(
                "No sentence fits: the shortest has %(shortest)s characters, "
                "and the limit is %(budget)s."
            )
        else:
            return select(scores, **(self.given or {"rate": DEFAULT_RATE}))
        # The room that is left at the end must not go to a scrap, only because it is short.
        wanted = [p for p in rank(scores) if scores[p] >= 0] or rank(scores)
        picked, room = list[int](), budget + gap
        for place, position in enumerate(wanted):
            if 0 < len(picked) < place and place >= max(FILLERS, len(wanted) / 2):
                break
            if lengths[position] + gap <= room:
                picked.append(position)
                room -= lengths[position] + gap
        if not picked:
            shortest = min((lengths[position] for position in wanted), default=0)
            raise NothingFitsError(message % {"budget": budget, "shortest": shortest})
        return sorted(picked)


def count_words(sentence: str, language: str) -> int:
    """Count what spaces part, or in a script without spaces the words that the methods see."""
    spaced = len(sentence.split())
    if sentence.isascii():
        return spaced
    from summarizer.language import words  # loads the Japanese tagger

    if not regex.search(rf"{words.UNSPACED}|\p{{Katakana}}", sentence):
        return spaced
    return max(spaced, len(words.analyze(sentence, language).tokens))
