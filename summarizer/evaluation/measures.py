"""Measures of one text's scores, against its votes and its abstract."""

from collections.abc import Sequence

import numpy as np
from numpy.typing import ArrayLike, NDArray

from summarizer.evaluation.rouge import rouge
from summarizer.methods.base import Scores
from summarizer.methods.matching import match_abstract, reproduced
from summarizer.summary import select
from summarizer.text import Text
from summarizer.votes.counts import labels, vote_counts

PRECISION, COVERAGE, REPRODUCED = "precision", "vote coverage", "reproduced"
ROUGES = ("ROUGE-1", "ROUGE-2", "ROUGE-L")
MEASURES = (PRECISION, COVERAGE, *ROUGES, REPRODUCED)

# By measure: the text's weight in the mean over texts, then its value at each summary length.
Measures = dict[str, list[float]]


def vote_measures(
    text: Text, scores: Scores, lengths: Sequence[int], min_votes: int | None
) -> Measures:
    if not text.ballots:
        return {}
    positives, votes = labels(text, min_votes), vote_counts(text)
    return {
        PRECISION: [1, *(precision(scores, positives, count) for count in lengths)],
        COVERAGE: [1, *(vote_coverage(scores, votes, count) for count in lengths)],
    }


def abstract_measures(text: Text, scores: Scores, lengths: Sequence[int]) -> Measures:
    """Measure by ROUGE's F scores, and by Kupiec's share of all abstract sentences reproduced."""
    if not (matches := match_abstract(text)):
        return {}
    sentences, summaries = text.sentences, [select(scores, count=count) for count in lengths]
    rouges = [rouge([sentences[p] for p in s], text.abstract, text.language) for s in summaries]
    shares = [reproduced(matches, summary) / len(matches) for summary in summaries]
    measures: Measures = {name: [1, *f] for name, *f in zip(ROUGES, *rouges, strict=True)}
    return measures | {REPRODUCED: [len(matches), *shares]}


def inclusion(scores: ArrayLike, count: int) -> NDArray[np.float64]:
    """Return each sentence's chance of being among the best `count`, with ties broken at random.

    Measures use this expectation, so that a method gains nothing from its tie-break.
    """
    values = np.asarray(scores, np.float64)
    cut = np.sort(values)[-count]
    above, tied = values > cut, values == cut
    return np.asarray(above + tied * (count - above.sum()) / tied.sum())


def precision(scores: ArrayLike, labels: ArrayLike, count: int) -> float:
    """Return the share of positives among the best `count` sentences."""
    return float(inclusion(scores, count) @ np.asarray(labels) / count)


def vote_coverage(scores: ArrayLike, votes: ArrayLike, count: int) -> float:
    """Return the votes for the best `count` sentences, over the most that so many could have."""
    most = np.sort(votes)[-count:].sum()
    return float(inclusion(scores, count) @ np.asarray(votes) / most) if most else 1.0
