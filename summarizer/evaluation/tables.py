"""An experiment's results as tables. The page, the report and every format show these.

To add a table, write a function that yields it and list it in GENRE_TABLES.
"""

from collections.abc import Iterator, Sequence
from dataclasses import asdict, astuple, dataclass, replace
from typing import NamedTuple

from summarizer.evaluation.measures import COVERAGE, PRECISION, REPRODUCED
from summarizer.evaluation.notes import SIMULATED
from summarizer.evaluation.results import Estimate, GenreResults, Results, Row
from summarizer.evaluation.settings import LEAD
from summarizer.messages import _
from summarizer.tables import Table


class Record(NamedTuple):
    """One figure, unrounded: a line of the CSV."""

    genre: str
    measure: str
    method: str
    training: str
    size: str
    value: float
    low: float | None = None
    high: float | None = None


@dataclass(frozen=True, kw_only=True)
class ResultTable(Table):
    records: Sequence[Record]


def legend() -> str:
    return _(
        "Brackets hold intervals (95%) from a bootstrap over texts. A star marks a difference from "
        "the lead whose interval excludes 0; with many comparisons, some will by chance."
    )


def made_by(results: Results) -> str:
    return f"sumvote {results.version}; corpus {results.corpus_sha256[:12]}"


def all_tables(results: Results) -> dict[str, ResultTable]:
    """Return the tables by key."""
    tables = {"corpus": corpus_table(results)}
    for genre in results.genres:
        tables |= genre_tables(results, genre)
    return tables


def corpus_table(results: Results) -> ResultTable:
    header = [
        *(_("genre"), _("texts"), _("left out"), _("sentences")),
        *(_("positives"), _("ballots"), _("voters"), _("abstracts")),
    ]
    genres = results.genres
    return ResultTable(
        _("Corpus"),
        header,
        [[genre.name, *map(str, astuple(genre.counts))] for genre in genres],
        [f"{g.name}: {note}" for g in genres if not g.measures for note in g.translated_notes],
        cautions=[str(SIMULATED)] if any(SIMULATED in g.coded_notes for g in genres) else [],
        legend=[_settings(results)],
        records=[
            Record(genre.name, count, "", "", "", value)
            for genre in genres
            for count, value in asdict(genre.counts).items()
        ],
    )


def genre_tables(results: Results, genre: GenreResults) -> dict[str, ResultTable]:
    """Return a genre's tables by key. Its notes stand under the first, and go with each."""
    number, notes = results.genres.index(genre), genre.translated_notes
    tables = (table for make in GENRE_TABLES for table in make(results, genre))
    return {
        f"table-{number}-{index}": replace(
            table,
            title=f"{genre.name}: {table.title}",
            notes=[*table.notes, *(notes if index == 0 else [])],
            cautions=notes,
            legend=[legend(), _settings(results)],
            intervals=[n for n, name in enumerate(table.header) if name == _("interval")],
        )
        for index, table in enumerate(tables)
    }


def _measure_tables(results: Results, genre: GenreResults) -> Iterator[ResultTable]:
    titles = {
        PRECISION: _("precision"),
        COVERAGE: _("vote coverage"),
        REPRODUCED: _("abstract sentences reproduced"),
    }
    for measure, rows in genre.measures.items():
        yield ResultTable(
            titles.get(measure, measure),
            [_("method"), *results.sizes, *_with_intervals([_("mean"), _("vs lead")])],
            [
                [
                    label,
                    *(f"{estimate.value:.3f}" for estimate in row.sizes),
                    *_value(row.mean),
                    *(["", ""] if label == LEAD else _difference(row.versus_lead)),
                ]
                for label, row in rows.items()
            ],
            records=[
                record
                for label, row in rows.items()
                for record in _records(results, row, genre.name, measure, label, "all")
            ],
        )


def _curve_tables(results: Results, genre: GenreResults) -> Iterator[ResultTable]:
    titles = {
        "texts": _("mean precision by training texts"),
        "ballots": _("mean precision by ballots on each training text"),
    }
    for axis, methods in genre.curves.items():
        whole, sizes = genre.measures[PRECISION], next(iter(methods.values()))
        yield ResultTable(
            titles[axis],
            [_("method"), *_with_intervals([*map(str, sizes), _("all")])],
            [
                [label, *(c for row in [*points.values(), whole[label]] for c in _value(row.mean))]
                for label, points in methods.items()
            ],
            [f"lead: {whole[LEAD].mean.value:.3f}."],
            records=[
                record
                for label, points in methods.items()
                for n, row in points.items()
                for record in _records(results, row, genre.name, PRECISION, label, f"{n} {axis}")
            ],
        )


GENRE_TABLES = (_measure_tables, _curve_tables)


def _with_intervals(names: Sequence[str]) -> list[str]:
    return [heading for name in names for heading in (name, _("interval"))]


def _value(estimate: Estimate, sign: str = "") -> list[str]:
    value, low, high = astuple(estimate)
    return [f"{value:{sign}.3f}", "" if low is None else f"[{low:{sign}.3f}, {high:{sign}.3f}]"]


def _difference(estimate: Estimate) -> list[str]:
    value, interval = _value(estimate, "+")
    return [value + "*" * estimate.excludes_zero, interval]


def _records(
    results: Results, row: Row, genre: str, measure: str, method: str, training: str
) -> Iterator[Record]:
    sizes, estimates = [*results.sizes, "mean", "vs lead"], [*row.sizes, row.mean, row.versus_lead]
    for size, found in zip(sizes, estimates, strict=True):
        yield Record(genre, measure, method, training, size, found.value, found.low, found.high)


def _settings(results: Results) -> str:
    described = (f"{name}: {value}" for name, value in results.settings.describe().items())
    return "; ".join([*described, made_by(results)]) + "."
