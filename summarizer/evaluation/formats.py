"""Writing an experiment's results, each time with what it takes to reproduce them."""

import json
from collections.abc import Callable, Iterator
from dataclasses import asdict, astuple

from summarizer import tables
from summarizer.errors import InputError
from summarizer.evaluation.measures import PRECISION
from summarizer.evaluation.results import GenreResults, Results, Row
from summarizer.evaluation.settings import Settings
from summarizer.evaluation.tables import all_tables, genre_name, legend
from summarizer.tables import for_markdown, one_line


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
    parts = [table.terminal() for table in all_tables(results)]
    return "\n\n".join([*parts, legend(), one_line(provenance(results))])


def as_markdown(results: Results) -> str:
    parts = [table.markdown() for table in all_tables(results)]
    return "\n\n".join([*parts, legend(), for_markdown(provenance(results))])


def as_latex(results: Results) -> str:
    comments = f"% {one_line(provenance(results))}\n% {legend()}"
    return "\n\n".join([comments, *(table.latex() for table in all_tables(results))])


def as_json(results: Results) -> str:
    return json.dumps(asdict(results), ensure_ascii=False, indent=1, default=repr)


def as_csv(results: Results) -> str:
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
    return tables.as_csv(rows).removesuffix("\n")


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


def format_results(results: Results, style: str = "table") -> str:
    if style not in FORMATS:
        raise InputError(f"There is no format {style!r}; choose from {', '.join(FORMATS)}.")
    return FORMATS[style](results)
