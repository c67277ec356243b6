"""An experiment's results as the paper's tables, and the formats that they are written in."""

import json
from collections.abc import Callable, Iterator
from dataclasses import asdict, astuple

from summarizer.errors import InputError
from summarizer.evaluation.measures import COVERAGE, PRECISION, REPRODUCED
from summarizer.evaluation.results import Estimate, GenreResults, Results, Row
from summarizer.evaluation.settings import LEAD, Settings
from summarizer.messages import _
from summarizer.tables import Table, as_csv, for_markdown, one_line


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


def provenance(results: Results) -> str:
    """Name the version, the corpus, and the settings that matter or are not the default."""
    default = asdict(Settings())
    shown = {
        key: value
        for key, value in asdict(results.settings).items()
        if key in ("seed", "folds") or (value and value != default[key])
    }
    settings = json.dumps(shown | {"draws": results.draws}, ensure_ascii=False, default=repr)
    return f"sumvote {results.version}; corpus {results.corpus_sha256[:12]}; {settings}"


def _terminal(results: Results) -> str:
    parts = [table.terminal() for table in all_tables(results)]
    return "\n\n".join([*parts, legend(), one_line(provenance(results))])


def _markdown(results: Results) -> str:
    parts = [table.markdown() for table in all_tables(results)]
    return "\n\n".join([*parts, legend(), for_markdown(provenance(results))])


def _latex(results: Results) -> str:
    comments = f"% {one_line(provenance(results))}\n% {legend()}"
    return "\n\n".join([comments, *(table.latex() for table in all_tables(results))])


def _json(results: Results) -> str:
    return json.dumps(asdict(results), ensure_ascii=False, indent=1, default=repr)


def _csv(results: Results) -> str:
    """Write a line for each figure."""
    made_by = provenance(results)
    rows: list[list[object]] = [
        [*"genre measure method training size value low high made_by".split()]
    ]
    for genre in results.genres:
        name = genre_name(genre)
        for count, value in asdict(genre.counts).items():
            rows.append([name, count, "", "", "", value, "", "", made_by])
        for measure, label, training, row in _all_rows(genre):
            sizes = [*results.sizes, "mean", "vs lead"]
            for size, estimate in zip(sizes, [*row.sizes, row.mean, row.versus_lead], strict=True):
                rows.append([name, measure, label, training, size, *astuple(estimate), made_by])
    return as_csv(rows).removesuffix("\n")


def _all_rows(genre: GenreResults) -> Iterator[tuple[str, str, str, Row]]:
    for measure, rows in genre.measures.items():
        yield from ((measure, label, "all", row) for label, row in rows.items())
    for axis, methods in genre.curves.items():
        for label, points in methods.items():
            yield from ((PRECISION, label, f"{n} {axis}", row) for n, row in points.items())


FORMATS: dict[str, Callable[[Results], str]] = {
    "table": _terminal,
    "json": _json,
    "csv": _csv,
    "markdown": _markdown,
    "latex": _latex,
}


def format_results(results: Results, style: str = "table") -> str:
    if style not in FORMATS:
        raise InputError(f"There is no format {style!r}; choose from {', '.join(FORMATS)}.")
    return FORMATS[style](results)
