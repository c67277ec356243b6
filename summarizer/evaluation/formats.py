"""Writing an experiment's results, each time with what it takes to reproduce them."""

import csv
import io
import json
from collections.abc import Callable, Iterator
from dataclasses import asdict, astuple, fields

from summarizer.evaluation.intervals import Estimate
from summarizer.evaluation.judging import PRECISION
from summarizer.evaluation.results import LEAD, Counts, GenreResults, Results, Row
from summarizer.evaluation.settings import Settings
from summarizer.tables import Table, for_markdown, for_spreadsheet, one_line

ALL = "all genres"
CURVES = {"texts": "training texts", "ballots": "ballots on each training text"}
LEGEND = (
    "Brackets hold 95% intervals from a bootstrap over texts. A star marks a difference from the "
    "lead whose interval excludes 0; with many comparisons, some will by chance."
)


def tables(results: Results) -> Iterator[Table]:
    header = ["genre", *(field.name.replace("_", " ") for field in fields(Counts))]
    counts = [[genre.genre or ALL, *map(str, astuple(genre.counts))] for genre in results.genres]
    unjudged = [f"{g.genre}: {note}" for g in results.genres if not g.measures for note in g.notes]
    yield Table("Corpus", header, counts, unjudged)
    unit = "sentences" if results.settings.counts else "rate"
    for genre in results.genres:
        for number, (measure, rows) in enumerate(genre.measures.items()):
            yield Table(
                f"{genre.genre or ALL}: {measure} by {unit}",
                ["method", *results.sizes, "mean", "interval", "vs lead", "interval"],
                [_cells(label, row) for label, row in rows.items()],
                genre.notes if number == 0 else (),
            )
        yield from _curve_tables(genre)


def _curve_tables(genre: GenreResults) -> Iterator[Table]:
    for axis, methods in genre.curves.items():
        whole = genre.measures[PRECISION]
        rows = [
            [label, *(_with_interval(row.mean) for row in [*points.values(), whole[label]])]
            for label, points in methods.items()
        ]
        yield Table(
            f"{genre.genre or ALL}: mean precision by {CURVES[axis]}",
            ["method", *map(str, next(iter(methods.values()))), "all"],
            rows,
            [f"The lead: {whole[LEAD].mean.value:.3f}."],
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


def as_terminal(results: Results) -> str:
    parts = [table.terminal() for table in tables(results)]
    return "\n\n".join([*parts, LEGEND, one_line(provenance(results))])


def as_markdown(results: Results) -> str:
    parts = [table.markdown() for table in tables(results)]
    return "\n\n".join([*parts, LEGEND, for_markdown(provenance(results))])


def as_latex(results: Results) -> str:
    comments = f"% {one_line(provenance(results))}\n% {LEGEND}"
    return "\n\n".join([comments, *(table.latex() for table in tables(results))])


def as_json(results: Results) -> str:
    return json.dumps(asdict(results), ensure_ascii=False, indent=1, default=repr)


def as_csv(results: Results) -> str:
    """Write a line for each figure."""
    out, made_by = io.StringIO(), provenance(results)
    writer = csv.writer(out, lineterminator="\n")
    columns = "genre measure method training size value low high made_by"
    writer.writerow(columns.split())
    for genre in results.genres:
        name = for_spreadsheet(genre.genre or ALL)
        for count, value in asdict(genre.counts).items():
            writer.writerow([name, count, "", "", "", value, "", "", made_by])
        for measure, label, training, row in _all_rows(genre):
            sizes = [*results.sizes, "mean", "vs lead"]
            for size, estimate in zip(sizes, [*row.sizes, row.mean, row.versus_lead], strict=True):
                writer.writerow([name, measure, label, training, size, *astuple(estimate), made_by])
    return out.getvalue().removesuffix("\n")


def _all_rows(genre: GenreResults) -> Iterator[tuple[str, str, str, Row]]:
    for measure, rows in genre.measures.items():
        yield from ((measure, label, "all", row) for label, row in rows.items())
    for axis, methods in genre.curves.items():
        for label, points in methods.items():
            yield from ((PRECISION, label, f"{n} {axis}", row) for n, row in points.items())


FORMATS: dict[str, Callable[[Results], str]] = {
    "table": as_terminal,
    "json": as_json,
    "csv": as_csv,
    "markdown": as_markdown,
    "latex": as_latex,
}
