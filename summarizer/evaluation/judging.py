"""From a genre's held-out scores to each measure's value on each text."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from summarizer.corpus.text import Text
from summarizer.evaluation.measures import precision, vote_coverage
from summarizer.evaluation.settings import Settings
from summarizer.matching import match_abstract, reproduced
from summarizer.methods.base import Scores
from summarizer.rouge import rouge
from summarizer.summary import select
from summarizer.votes import labels, vote_counts

PRECISION, COVERAGE = "precision", "vote coverage"
ABSTRACT_MEASURES = ("ROUGE-1", "ROUGE-2", "ROUGE-L", "reproduced")


class Judged(NamedTuple):
    values: NDArray[np.float64]  # (texts, sizes)
    weights: NDArray[np.float64]  # of each text in the mean


def by_votes(
    texts: Sequence[Text], scores: Sequence[Scores], settings: Settings
) -> dict[str, Judged]:
    precisions, coverages = [], []
    for text, found in zip(texts, scores, strict=True):
        if text.ballots:
            marks, votes = labels(text, settings.min_votes), vote_counts(text)
            lengths = settings.lengths(len(text))
            precisions.append([precision(found, marks, count) for count in lengths])
            coverages.append([vote_coverage(found, votes, count) for count in lengths])
    if not precisions:
        return {}
    equal = np.ones(len(precisions))
    return {
        PRECISION: Judged(np.array(precisions), equal),
        COVERAGE: Judged(np.array(coverages), equal),
    }


def by_abstracts(
    texts: Sequence[Text], scores: Sequence[Scores], settings: Settings
) -> dict[str, Judged]:
    """Judge by ROUGE's F scores, and by Kupiec's share of all abstract sentences reproduced."""
    rows, abstract_lengths = [], []
    for text, found in zip(texts, scores, strict=True):
        if matches := match_abstract(text):
            sentences, row = text.sentences, []
            for count in settings.lengths(len(text)):
                picked = select(found, count=count)
                overlap = rouge([sentences[p] for p in picked], text.abstract, text.language)
                row.append([*overlap, reproduced(matches, picked) / len(matches)])
            rows.append(row)
            abstract_lengths.append(len(matches))
    if not rows:
        return {}
    weights = [*[np.ones(len(rows))] * 3, np.array(abstract_lengths, np.float64)]
    values = np.moveaxis(np.array(rows), 2, 0)
    return dict(zip(ABSTRACT_MEASURES, map(Judged, values, weights), strict=True))
