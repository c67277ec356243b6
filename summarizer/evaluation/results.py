"""What an experiment found. `dataclasses.asdict` turns it into JSON."""

from collections.abc import Sequence
from dataclasses import dataclass, field

import numpy as np

from summarizer.corpus.text import Text
from summarizer.evaluation.intervals import Estimate, estimates
from summarizer.evaluation.judging import Judged
from summarizer.evaluation.settings import Settings
from summarizer.votes import labels, voted

LEAD, RANDOM, CEILING = "lead", "random", "ceiling"


@dataclass(frozen=True)
class Row:
    """One method by one measure."""

    sizes: list[Estimate]
    mean: Estimate  # over the sizes
    versus_lead: Estimate  # the mean's difference from the lead's, paired by text


@dataclass(frozen=True)
class Counts:
    texts: int
    left_out: int  # too short, or with nothing to be judged by
    sentences: int
    positives: int
    ballots: int
    voters: int
    abstracts: int


@dataclass(frozen=True)
class GenreResults:
    genre: str | None  # None for all genres together
    counts: Counts
    measures: dict[str, dict[str, Row]]  # by measure, then by method
    curves: dict[str, dict[str, dict[int, Row]]]  # precision by a Budget's field, method and size
    notes: list[str] = field(default_factory=list)


@dataclass(frozen=True)
class Results:
    version: str
    corpus_sha256: str  # of the texts as a corpus file
    settings: Settings
    draws: dict[str, int]  # of each method that resamples
    sizes: list[str]
    genres: list[GenreResults]  # if there are several, the last is all of them together


def count_corpus(texts: Sequence[Text], left_out: int, settings: Settings) -> Counts:
    return Counts(
        texts=len(texts),
        left_out=left_out,
        sentences=sum(map(len, texts)),
        positives=sum(int(labels(text, settings.min_votes).sum()) for text in voted(texts)),
        ballots=sum(len(text.ballots) for text in texts),
        voters=len({voter for text in texts for voter in text.ballots}),
        abstracts=sum(bool(text.abstract.strip()) for text in texts),
    )


def make_rows(methods: Sequence[Judged], lead: Judged, seed: int) -> list[Row]:
    """Describe methods by one measure. They share the resamples, which take long to draw."""
    columns = []
    for judged in methods:
        mean = judged.values.mean(axis=1)
        columns += [judged.values, mean, mean - lead.values.mean(axis=1)]
    found = estimates(np.column_stack(columns), lead.weights, seed)
    width = len(found) // len(methods)
    each = (found[start : start + width] for start in range(0, len(found), width))
    return [Row(sizes, mean, difference) for *sizes, mean, difference in each]
