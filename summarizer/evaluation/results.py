"""What an experiment found. `dataclasses.asdict` turns it into JSON."""

from collections.abc import Sequence
from dataclasses import dataclass, field

import numpy as np
from numpy.typing import NDArray

from summarizer.evaluation.measures import PRECISION
from summarizer.evaluation.notes import Note
from summarizer.evaluation.settings import LEAD, NO_LIMIT, Limit, Settings
from summarizer.messages import _
from summarizer.text import Text
from summarizer.votes.counts import labels, voted
from summarizer.votes.distribution import MIN_TEXTS

RESAMPLES = 2000

Floats = NDArray[np.float64]
# By measure, run label and limit: a row for each text, of its weight and its values.
Measured = dict[tuple[str, str, Limit], Floats]


@dataclass(frozen=True)
class Estimate:
    """A mean over texts, with a 95% percentile interval from a bootstrap over those texts."""

    value: float
    low: float | None
    high: float | None

    @property
    def excludes_zero(self) -> bool:
        return self.low is not None and self.high is not None and not self.low <= 0 <= self.high


@dataclass(frozen=True)
class Row:
    """One method by one measure."""

    sizes: list[Estimate]
    mean: Estimate  # over the sizes
    versus_lead: Estimate  # the mean's difference from the lead's, paired by text


@dataclass(frozen=True)
class Counts:
    texts: int
    left_out: int  # too short, or with neither ballots nor an abstract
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
    curves: dict[str, dict[str, dict[int, Row]]]  # precision by a Limit's field, method and size
    notes: list[str] = field(default_factory=list)  # as worded when it was run
    coded_notes: list[Note] = field(default_factory=list)  # the first release stored none

    @property
    def name(self) -> str:
        return self.genre or _("all genres")

    @property
    def translated_notes(self) -> list[str]:
        return list(map(str, self.coded_notes)) or self.notes


@dataclass(frozen=True)
class Results:
    version: str
    corpus_sha256: str  # of the texts as a corpus file
    settings: Settings
    draws: dict[str, int]  # of each method that resamples
    sizes: list[str]
    genres: list[GenreResults]  # if there are several, the last is all of them together


def genre_results(
    name: str | None,
    texts: Sequence[Text],
    left_out: int,
    measured: Measured,
    notes: list[Note],
    settings: Settings,
) -> GenreResults:
    counts = Counts(
        texts=len(texts),
        left_out=left_out,
        sentences=sum(map(len, texts)),
        positives=sum(int(labels(text, settings.min_votes).sum()) for text in voted(texts)),
        ballots=sum(len(text.ballots) for text in texts),
        voters=len({voter for text in texts for voter in text.ballots}),
        abstracts=sum(bool(text.abstract.strip()) for text in texts),
    )
    results = GenreResults(name, counts, {}, {}, list(map(str, notes)), notes)
    for measure in dict.fromkeys(key[0] for key in measured):
        runs = {key[1:]: table for key, table in measured.items() if key[0] == measure}
        rows = _rows(list(runs.values()), runs[LEAD, NO_LIMIT], settings.seed)
        for (label, limit), row in zip(runs, rows, strict=True):
            if limit == NO_LIMIT:
                results.measures.setdefault(measure, {})[label] = row
            elif measure == PRECISION:
                ((axis, point),) = [(axis, n) for axis, n in limit._asdict().items() if n]
                results.curves.setdefault(axis, {}).setdefault(label, {})[point] = row
    return results


def pool_genres(genres: Sequence[Measured]) -> Measured:
    """Join the genres' texts, keeping the runs that every genre with that measure has."""
    pooled = {}
    for key in dict.fromkeys(key for genre in genres for key in genre):
        with_measure = [genre for genre in genres if (key[0], LEAD, NO_LIMIT) in genre]
        if all(key in genre for genre in with_measure):
            pooled[key] = np.concatenate([genre[key] for genre in with_measure])
    return pooled


def _rows(runs: Sequence[Floats], lead: Floats, seed: int) -> list[Row]:
    """Describe runs by one measure. They share the resamples, which take long to draw."""
    columns = []
    for table in runs:
        mean = table[:, 1:].mean(axis=1)
        columns += [table[:, 1:], mean, mean - lead[:, 1:].mean(axis=1)]
    found = estimates(np.column_stack(columns), lead[:, 0].copy(), seed)
    width = len(found) // len(runs)
    each = (found[start : start + width] for start in range(0, len(found), width))
    return [Row(sizes, mean, difference) for *sizes, mean, difference in each]


def estimates(values: Floats, weights: Floats, seed: int) -> list[Estimate]:
    """Estimate the weighted mean of each column, whose rows are texts."""
    texts = len(weights)
    means = (weights @ values / weights.sum()).tolist()
    if texts < MIN_TEXTS:
        return [Estimate(mean, None, None) for mean in means]
    rng, resampled = np.random.default_rng(seed), []
    for _batch in range(RESAMPLES // 100):  # a hundred at a time bounds the memory
        drawn = rng.multinomial(texts, np.full(texts, 1 / texts), 100) * weights
        resampled.append(drawn @ values / drawn.sum(axis=1, keepdims=True))
    lows, highs = np.quantile(np.concatenate(resampled), [0.025, 0.975], axis=0).tolist()
    return list(map(Estimate, means, lows, highs))
