"""An experiment's results as the paper's tables."""

from collections.abc import Iterator
from dataclasses import astuple

from summarizer.evaluation.measures import COVERAGE, PRECISION, REPRODUCED
from summarizer.evaluation.results import Estimate, GenreResults, Results, Row
from summarizer.evaluation.settings import LEAD
from summarizer.messages import _
from summarizer.tables import Table


def legend() -> str:
    return _(
        "Brackets hold intervals (95%) from a bootstrap over texts. A star marks a difference from "
        "the lead whose interval excludes 0; with many comparisons, some will by chance."
    )


def genre_name(genre: GenreResults) -> str:
    return genre.genre or _("all genres")


def all_tables(results: Results) -> Iterator[Table]:
    yield corpus_table(results)
    for genre in results.genres:
        yield from genre_tables(results, genre)


def corpus_table(results: Results) -> Table:
    header = [
        *(_("genre"), _("texts"), _("left out"), _("sentences")),
        *(_("positives"), _("ballots"), _("voters"), _("abstracts")),
    ]
    counts = [[genre_name(g), *map(str, astuple(g.counts))] for g in results.genres]
    skipped = [f"{g.genre}: {note}" for g in results.genres if not g.measures for note in g.notes]
    return Table(_("Corpus"), header, counts, skipped)


def genre_tables(results: Results, genre: GenreResults) -> Iterator[Table]:
    name, method, interval = genre_name(genre), _("method"), _("interval")
    measures = {
        PRECISION: _("precision"),
        COVERAGE: _("vote coverage"),
        REPRODUCED: _("abstract sentences reproduced"),
    }
    for number, (measure, rows) in enumerate(genre.measures.items()):
        yield Table(
            f"{name}: {measures.get(measure, measure)}",
            [method, *results.sizes, _("mean"), interval, _("vs lead"), interval],
            [_cells(label, row) for label, row in rows.items()],
            genre.notes if number == 0 else (),
        )
    curves = {
        "texts": _("mean precision by training texts"),
        "ballots": _("mean precision by ballots on each training text"),
    }
    for axis, methods in genre.curves.items():
        whole = genre.measures[PRECISION]
        yield Table(
            f"{name}: {curves[axis]}",
            [method, *map(str, next(iter(methods.values()))), _("all")],
            [
                [label, *(_with_interval(row.mean) for row in [*points.values(), whole[label]])]
                for label, points in methods.items()
            ],
            [f"lead: {whole[LEAD].mean.value:.3f}"],
        )


def _cells(label: str, row: Row) -> list[str]:
    gain = row.versus_lead
    versus = [f"{gain.value:+.3f}{'*' * gain.excludes_zero}", _interval(gain, "+")]
    values = [f"{estimate.value:.3f}" for estimate in [*row.sizes, row.mean]]
    return [label, *values, _interval(row.mean), *(["", ""] if label == LEAD else versus)]


def _interval(estimate: Estimate, sign: str = "") -> str:
    return "" if estimate.low is None else f"[{estimate.low:{sign}.3f}, {estimate.high:{sign}.3f}]"


def _with_interval(estimate: Estimate) -> str:
    return f"{estimate.value:.3f} {_interval(estimate)}".strip()
