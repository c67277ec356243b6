"""What an experiment found. `dataclasses.asdict` turns it into JSON.

A field with a default is missing from the experiments that an earlier release stored.
"""

from collections.abc import Collection, Sequence
from dataclasses import dataclass, field
from itertools import combinations

import numpy as np

from summarizer.evaluation.measures import (
    COVERAGE,
    LENGTHS,
    MEASURES,
    PRECISION,
    ROUGES,
    UTILITY,
    Floats,
)
from summarizer.evaluation.notes import Note
from summarizer.evaluation.settings import CEILING, LEAD, NO_LIMIT, RANDOM, Limit, Settings
from summarizer.evaluation.statistics import Estimate, estimates, holm, paired_tests
from summarizer.messages import _
from summarizer.text import Text
from summarizer.votes.agreement_statistics import agreement_intervals
from summarizer.votes.counts import labels, voted
from summarizer.votes.tallies import Tallies

MAIN_MEASURES = (PRECISION, UTILITY, ROUGES[1], ROUGES[0], COVERAGE)  # the first two that it has

# By measure, run label and limit: a row for each text, of its weight and its values. A text that
# has no such value weighs 0.
Measured = dict[tuple[str, str, Limit], Floats]


@dataclass(frozen=True)
class Row:
    """One method by one measure."""

    sizes: list[Estimate]  # none if the measure takes no size
    mean: Estimate  # over the sizes
    versus_lead: Estimate  # the mean's difference from the lead's, paired by text
    texts: list[float | None] = field(default_factory=list)  # the mean of each of `text_ids`


@dataclass(frozen=True)
class Comparison:
    """A paired test of two rows, on the texts that both have."""

    method: str
    against: str
    texts: int
    difference: Estimate
    p: float
    corrected_p: float  # for all the genre's comparisons by this measure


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
    coded_notes: list[Note] = field(default_factory=list)
    text_ids: list[str] = field(default_factory=list)
    agreement: dict[str, Estimate] = field(default_factory=dict)  # "alpha" and "kappa"
    comparisons: dict[str, list[Comparison]] = field(default_factory=dict)  # by measure
    # By measure, method, and the other genre on which it was trained
    transfer: dict[str, dict[str, dict[str, Row]]] = field(default_factory=dict)

    @property
    def name(self) -> str:
        return self.genre or _("all genres")

    @property
    def translated_notes(self) -> list[str]:
        return list(map(str, self.coded_notes)) or self.notes

    def main_measures(self, settings: Settings) -> list[str]:
        asked = [n for o in settings.measures for n in self.measures if MEASURES[n].option == o]
        return asked or [name for name in MAIN_MEASURES if name in self.measures][:2]


@dataclass(frozen=True)
class Results:
    version: str
    corpus_sha256: str  # of the texts as a corpus file
    settings: Settings
    draws: dict[str, int]  # of each method that resamples
    sizes: list[str]
    genres: list[GenreResults]  # if there are several, the last is all of them together


def baseline(rows: Collection[str], settings: Settings) -> str:
    """Name the row against which the others are tested."""
    return settings.against if settings.against in rows else LEAD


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
    agreement = agreement_intervals(Tallies.of(texts), settings.seed)
    results = GenreResults(
        *(name, counts, {}, {}, list(map(str, notes)), notes),
        text_ids=[text.id for text in texts],
        agreement={statistic: Estimate(*found) for statistic, found in agreement.items()},
        comparisons=_comparisons(measured, settings),
    )
    tables = [
        np.column_stack(
            [table, _mean(table), _mean(table) - _mean(measured[key[0], LEAD, NO_LIMIT])]
        )
        for key, table in measured.items()
    ]
    for (measure, label, limit), table, (*sizes, mean, difference) in zip(
        measured, tables, estimates(tables, settings.seed), strict=True
    ):
        by_text = [value if weight else None for weight, value in table[:, [0, -2]].tolist()]
        row = Row(sizes if MEASURES[measure].has_sizes else [], mean, difference, by_text)
        if limit == NO_LIMIT:
            results.measures.setdefault(measure, {})[label] = row
        elif limit.genre is not None:
            results.transfer.setdefault(measure, {}).setdefault(label, {})[limit.genre] = row
        else:
            ((axis, point),) = [(axis, n) for axis, n in limit._asdict().items() if n]
            results.curves.setdefault(axis, {}).setdefault(label, {})[point] = row
    return results


def pool_genres(genres: Sequence[tuple[int, Measured]], partial: Collection[str]) -> Measured:
    """Join the genres, each with its number of texts.

    A run is kept if every genre with that measure has it, or if its label is among `partial`.
    """
    pooled = {}
    tables = {key: table for _texts, genre in genres for key, table in genre.items()}
    for key, table in tables.items():
        measure, label, limit = key
        everywhere = all(key in g for _texts, g in genres if (measure, LEAD, NO_LIMIT) in g)
        if limit.genre is None and (everywhere or label in partial):
            blank = table.shape[1]
            pooled[key] = np.concatenate([g.get(key, np.zeros((n, blank))) for n, g in genres])
    return dict(sorted(pooled.items(), key=lambda item: list(MEASURES).index(item[0][0])))


def _mean(table: Floats) -> Floats:
    return np.asarray(table[:, 1:].mean(axis=1))


def _comparisons(measured: Measured, settings: Settings) -> dict[str, list[Comparison]]:
    paired: dict[tuple[str, str, str], Floats] = {}
    for measure in dict.fromkeys(key[0] for key in measured if key[0] not in LENGTHS):
        rows = {k[1]: table for k, table in measured.items() if k[::2] == (measure, NO_LIMIT)}
        for method, against in _pairs(list(rows), settings):
            one, other = rows[method], rows[against]
            if (weights := np.minimum(one[:, 0], other[:, 0])).any():
                difference = _mean(one) - _mean(other)
                paired[measure, method, against] = np.column_stack([weights, difference])
    if not paired:
        return {}
    tables = list(paired.values())
    found = dict(zip(paired, estimates(tables, settings.seed), strict=True))
    tested = paired_tests(np.column_stack([t.prod(axis=1) for t in tables]), settings.seed)
    p_values, comparisons = dict(zip(paired, tested, strict=True)), {}
    for measure in dict.fromkeys(key[0] for key in paired):
        family = {key: p for key, p in p_values.items() if key[0] == measure}
        comparisons[measure] = [
            Comparison(key[1], key[2], int(np.count_nonzero(paired[key][:, 0])), found[key][0], *p)
            for key, *p in zip(family, family.values(), holm([*family.values()]), strict=True)
        ]
    return comparisons


def _pairs(rows: Sequence[str], settings: Settings) -> list[tuple[str, str]]:
    """Choose the pairs to test. The two bounds would only weaken the others' tests."""
    against, rivals = baseline(rows, settings), [r for r in rows if r not in (RANDOM, CEILING)]
    wanted = [(row, against) for row in rivals]
    wanted += [(method, other) for method, other in settings.compare]
    if settings.all_pairs:
        wanted += [(later, earlier) for earlier, later in combinations(rivals, 2)]
    pairs: dict[frozenset[str], tuple[str, str]] = {}
    for pair in wanted:
        if len({*pair} & {*rows}) == 2:
            pairs.setdefault(frozenset(pair), pair)
    return list(pairs.values())
