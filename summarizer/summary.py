"""From scores to a summary. Methods only score; every summary is chosen here."""

import math
from collections.abc import Iterable
from fractions import Fraction

from summarizer.errors import InputError

Rate = float | Fraction

DEFAULT_RATE = 0.2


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
