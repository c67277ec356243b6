"""The measures' names, and their formulas on one text's arrays."""

import math
from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
from numpy.typing import ArrayLike, NDArray

from summarizer.messages import _, gettext_noop

Floats = NDArray[np.float64]

PRECISION, RECALL, F1, COVERAGE = "precision", "recall", "F1", "vote coverage"
UTILITY, TAU, REPRODUCED = "relative utility", "Kendall's tau", "reproduced"
ROUGES = ("ROUGE-1", "ROUGE-2", "ROUGE-L")
EXTRACT_ROUGES = ("ROUGE-1 of extracts", "ROUGE-2 of extracts", "ROUGE-L of extracts")
LENGTHS = WORDS, CHARACTERS, WORD_SHARE = "words", "characters", "share of words"


class Measure(NamedTuple):
    option: str  # by which it is asked for
    title: str
    heading: str = ""  # of a column, if shorter
    has_sizes: bool = True
    digits: int = 3


MEASURES = {
    PRECISION: Measure("precision", gettext_noop("precision")),
    UTILITY: Measure(
        "utility", gettext_noop("relative utility"), gettext_noop("utility"), has_sizes=False
    ),
    COVERAGE: Measure("coverage", gettext_noop("vote coverage")),
    RECALL: Measure("recall", gettext_noop("recall")),
    F1: Measure("f1", F1),
    TAU: Measure("tau", gettext_noop("Kendall's tau"), "tau", has_sizes=False),
    **{name: Measure(name.lower(), name) for name in ROUGES},
    EXTRACT_ROUGES[0]: Measure("rouge-1", gettext_noop("ROUGE-1 of extracts")),
    EXTRACT_ROUGES[1]: Measure("rouge-2", gettext_noop("ROUGE-2 of extracts")),
    EXTRACT_ROUGES[2]: Measure("rouge-l", gettext_noop("ROUGE-L of extracts")),
    REPRODUCED: Measure("reproduced", gettext_noop("abstract sentences reproduced")),
    WORDS: Measure("length", gettext_noop("length in words"), gettext_noop("words"), digits=1),
    CHARACTERS: Measure(
        "length", gettext_noop("length in characters"), gettext_noop("characters"), digits=1
    ),
    WORD_SHARE: Measure("length", gettext_noop("share of the text's words")),
}
MEASURE_OPTIONS = list(dict.fromkeys(m.option for n, m in MEASURES.items() if n not in LENGTHS))


def measure_title(measure: str) -> str:
    return _(MEASURES[measure].title)


def inclusion(scores: ArrayLike, counts: ArrayLike) -> Floats:
    """Return, for each count, each sentence's chance of being among so many best.

    Ties are broken at random. Measures use this expectation, so that a method gains nothing from
    its tie-break. Scores with a row for each system give a result for each.
    """
    values, wanted = np.asarray(scores, np.float64), np.asarray(counts)[..., None]
    cuts = np.sort(values)[..., -wanted]
    values = values.reshape(*values.shape[:-1], *[1] * (wanted.ndim - 1), values.shape[-1])
    above, tied = values > cuts, values == cuts
    left = wanted - above.sum(axis=-1, keepdims=True)
    return np.asarray(above + tied * left / tied.sum(axis=-1, keepdims=True))


def precision(scores: ArrayLike, labels: ArrayLike, count: int) -> float:
    """Return the share of positives among the best `count` sentences."""
    return float(inclusion(scores, count) @ np.asarray(labels) / count)


def vote_coverage(scores: ArrayLike, votes: ArrayLike, count: int) -> float:
    """Return the votes for the best `count` sentences, over the most that so many could have."""
    most = np.sort(votes)[-count:].sum()
    return float(inclusion(scores, count) @ np.asarray(votes) / most) if most else 1.0


def most_votes(votes: Sequence[int], lengths: Sequence[int], budget: int) -> int:
    """Return the most votes that sentences within a budget can hold: a knapsack, by votes."""
    shortest = np.full(sum(votes) + 1, np.inf)  # the least length that holds so many
    shortest[0] = 0
    for own, length in zip(votes, lengths, strict=True):
        if own:
            shortest[own:] = np.minimum(shortest[own:], shortest[:-own] + length)
    return int(np.flatnonzero(shortest <= budget)[-1])


def kendall_tau(scores: ArrayLike, votes: ArrayLike) -> float:
    """Return tau-b, or 0 if either is constant. Votes take few values, so no pair is visited."""
    rows, columns = np.unique(scores, return_inverse=True)[1], np.asarray(votes)
    width, count = int(columns.max()) + 1, len(rows)
    table = np.bincount(rows * width + columns, minlength=(rows.max() + 1) * width)
    table = table.reshape(-1, width)
    lower = table.cumsum(axis=0) - table  # of a lower score, by their votes
    up_to = lower.cumsum(axis=1)
    balance = (table * ((up_to - lower) - (up_to[:, -1:] - up_to))).sum()
    by_score, by_votes = (count**2 - int((table.sum(axis=a) ** 2).sum()) for a in (1, 0))
    return float(2 * balance / math.sqrt(by_score * by_votes)) if by_score and by_votes else 0.0
