"""Writing an experiment's tables, for the command and for the page's downloads."""

import json
from collections.abc import Callable, Sequence
from dataclasses import asdict

from summarizer.errors import InputError
from summarizer.evaluation.results import Results
from summarizer.evaluation.settings import PAPER_RATES, Settings
from summarizer.evaluation.tables import Record, ResultTable, all_tables, legend, made_by
from summarizer.tables import as_csv, as_latex, for_markdown, one_line

Tables = Sequence[ResultTable]


def provenance(results: Results) -> str:
    """Name the version, the corpus, and the settings that matter or are not the default."""
    default = asdict(Settings(rates=list(PAPER_RATES)))
    given = asdict(results.settings) | {"rates": list(results.settings.rates)}  # as if from JSON
    shown = {
        key: value
        for key, value in given.items()
        if key in ("seed", "folds") or (value and value != default[key])
    }
    settings = json.dumps(shown | {"draws": results.draws}, ensure_ascii=False, default=repr)
    return f"{made_by(results)}; {settings}"


def _terminal(results: Results, tables: Tables, cautions: Sequence[str]) -> str:
    parts = [table.terminal() for table in tables]
    return "\n\n".join([*map(one_line, cautions), *parts, legend(), one_line(provenance(results))])


def _markdown(results: Results, tables: Tables, cautions: Sequence[str]) -> str:
    parts = [*map(for_markdown, cautions), *(table.markdown() for table in tables)]
    return "\n\n".join([*parts, legend(), for_markdown(provenance(results))])


def _latex(results: Results, tables: Tables, cautions: Sequence[str]) -> str:
    written = as_latex(table.with_cautions(cautions) for table in tables)
    return f"% {one_line(provenance(results))}\n\n{written}"


def _json(results: Results, tables: Tables, cautions: Sequence[str]) -> str:
    whole = asdict(results) | ({"cautions": cautions} if cautions else {})
    return json.dumps(whole, ensure_ascii=False, indent=1, default=repr)


def _csv(results: Results, tables: Tables, cautions: Sequence[str]) -> str:
    """Write a line for each figure."""
    origin = provenance(results)
    rows: list[Sequence[object]] = [[*Record._fields, "made_by", "notes"]]
    for table in tables:
        notes = " ".join(table.with_cautions(cautions).all_notes)
        rows += [[*record, origin, notes] for record in table.records]
    return as_csv(rows).removesuffix("\n")


FORMATS: dict[str, Callable[[Results, Tables, Sequence[str]], str]] = {
    "table": _terminal,
    "json": _json,
    "csv": _csv,
    "markdown": _markdown,
    "latex": _latex,
}


def format_results(
    results: Results,
    style: str = "table",
    *,
    tables: Tables | None = None,
    cautions: Sequence[str] = (),
) -> str:
    """Write all of the results' tables, or some. JSON always holds the whole."""
    if style not in FORMATS:
        raise InputError(f"There is no format {style!r}; choose from {', '.join(FORMATS)}.")
    return FORMATS[style](results, tables or list(all_tables(results).values()), cautions)
