"""Writing an experiment's tables, for the command and for the page's downloads."""

import json
from collections.abc import Callable, Sequence
from dataclasses import asdict

from summarizer.errors import InputError
from summarizer.evaluation.measures import PRECISION
from summarizer.evaluation.records import Record, text_records
from summarizer.evaluation.results import Results
from summarizer.evaluation.settings import PAPER_RATES, Settings
from summarizer.evaluation.tables import (
    ResultTable,
    choose_tables,
    legend,
    made_by,
)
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
    """Write a line for each figure, and one for each text's value by the measures shown."""
    origin, notes = provenance(results), dict[Record, str]()
    for table in tables:
        said = " ".join(table.with_cautions(cautions).cautions)
        notes |= dict.fromkeys(table.records, said)
    shown = {record[:4]: said for record, said in notes.items()}
    by_text = [
        (record, shown[record[:4]]) for record in text_records(results) if record[:4] in shown
    ]
    rows: list[Sequence[object]] = [[*Record._fields, "made_by", "notes"]]
    rows += [[*record, origin, said] for record, said in [*notes.items(), *by_text]]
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
    tables: Sequence[str | ResultTable] = (),
    cautions: Sequence[str] = (),
) -> str:
    """Write `tables`, such as ["main"] or ["all"]; by default the main ones, and Nomoto's by rate.

    CSV holds them all unless some are chosen, and JSON always does.
    """
    if style not in FORMATS:
        raise InputError(f"There is no format {style!r}; choose from {', '.join(FORMATS)}.")
    has_votes = any(PRECISION in genre.measures for genre in results.genres)
    usual = ["all"] if style == "csv" else ["main", *[PRECISION] * has_votes]
    wanted = [tables] if isinstance(tables, str) else tables or usual
    kinds = [table for table in wanted if isinstance(table, str)]
    chosen = [table for table in wanted if not isinstance(table, str)]
    return FORMATS[style](
        results, chosen + (choose_tables(results, kinds) if kinds else []), cautions
    )
