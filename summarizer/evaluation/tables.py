"""An experiment's results as tables. The page, the report and every format show these.

To add a table, write a function that yields it and list it in GENRE_TABLES.
"""

from collections.abc import Iterator, Sequence
from dataclasses import asdict, astuple, dataclass, replace

from summarizer.errors import InputError
from summarizer.evaluation.measures import (
    CHARACTERS,
    LENGTHS,
    MEASURE_OPTIONS,
    MEASURES,
    PRECISION,
    WORDS,
    measure_title,
)
from summarizer.evaluation.notes import SIMULATED
from summarizer.evaluation.records import Record, comparison_record, measure_records, row_records
from summarizer.evaluation.results import GenreResults, Results, Row, baseline
from summarizer.evaluation.settings import HUMAN, LEAD, PAPER_RATES
from summarizer.evaluation.statistics import Estimate
from summarizer.latex import Interval
from summarizer.messages import _
from summarizer.tables import Table
from summarizer.votes.agreement_statistics import agreement_intervals
from summarizer.votes.tallies import Tallies

# What `choose_tables` can be asked for
KINDS = ("main", "all", "corpus", "tests", "curves", "transfer", *MEASURE_OPTIONS, "length")


@dataclass(frozen=True, kw_only=True)
class ResultTable(Table):
    kind: str
    records: Sequence[Record]
    is_main: bool = False  # shown without being asked for by its kind


def legend() -> str:
    return _(
        "Brackets hold uncorrected intervals (95%) from a bootstrap over texts. Each p is from a "
        "paired permutation test, corrected by Holm's method for all of that measure's comparisons."
    )


def made_by(results: Results) -> str:
    return f"sumvote {results.version}; corpus {results.corpus_sha256[:12]}"


def all_tables(results: Results) -> dict[str, ResultTable]:
    """Return the tables by key."""
    tables = {"corpus": corpus_table(results)}
    for genre in results.genres:
        tables |= genre_tables(results, genre)
    return tables | transfer_tables(results)


def choose_tables(results: Results, kinds: Sequence[str]) -> list[ResultTable]:
    if unknown := [kind for kind in kinds if kind not in KINDS]:
        raise InputError(f"There is no table {unknown[0]!r}; choose from {', '.join(KINDS)}.")
    tables = list(all_tables(results).values())
    if absent := {*kinds} - {"all", *(table.kind for table in tables)}:
        known = ", ".join(dict.fromkeys(table.kind for table in tables))
        raise InputError(f"These results have no table of {min(absent)}; they have {known}.")
    return [t for t in tables if {"all", t.kind, "main" * t.is_main} & {*kinds}]


def corpus_table(results: Results) -> ResultTable:
    header = [
        *(_("genre"), _("texts"), _("left out"), _("sentences")),
        *(_("positives"), _("ballots"), _("voters"), _("abstracts")),
    ]
    genres, statistics = results.genres, ("alpha", "kappa")
    unjudged = [
        f"{g.name}: {note}" for g in genres if not g.measures for note in g.translated_notes
    ]
    simulated = [str(SIMULATED)] if any(SIMULATED in g.coded_notes for g in genres) else []
    return ResultTable(
        _("Corpus"),
        [*header, *_with_intervals(statistics)],
        [
            [
                genre.name,
                *map(str, astuple(genre.counts)),
                *(
                    cell
                    for name in statistics
                    for cell in _estimate_cells(genre.agreement.get(name))
                ),
            ]
            for genre in genres
        ],
        unjudged,
        cautions=[*simulated, *unjudged],
        legend=[_settings(results)],
        intervals=[len(header) + 1, len(header) + 3],
        kind="corpus",
        is_main=bool(unjudged),
        records=[
            Record(genre.name, name, "", "", "", *figures)
            for genre in genres
            for name, figures in [
                *((name, [count]) for name, count in asdict(genre.counts).items()),
                *((name, astuple(found)) for name, found in genre.agreement.items()),
            ]
        ],
    )


def agreement_cells(tallies: Tallies) -> list[str]:
    """Return α, its interval, κ and its interval, as a table shows them."""
    found = [Estimate(*each) for each in agreement_intervals(tallies).values()]
    return [cell for estimate in found for cell in _estimate_cells(estimate)] or [""] * 4


def genre_tables(results: Results, genre: GenreResults) -> dict[str, ResultTable]:
    """Return a genre's tables by key. Its notes stand under the first, and go with each."""
    number, notes = results.genres.index(genre), genre.translated_notes
    tables = (table for make in GENRE_TABLES if genre.measures for table in make(results, genre))
    return {
        f"table-{number}-{index}": replace(
            _with_legend(results, table),
            title=f"{genre.name}: {table.title}",
            notes=[*table.notes, *(notes if index == 0 else [])],
            cautions=notes,
        )
        for index, table in enumerate(tables)
    }


def transfer_tables(results: Results) -> dict[str, ResultTable]:
    """Return tables with a row for each method and genre trained on, and a column for each test."""
    tables: dict[str, ResultTable] = {}
    tested = [genre for genre in results.genres if genre.transfer]
    for measure in dict.fromkeys(genre.main_measures(results.settings)[0] for genre in tested):
        genres = [genre for genre in tested if measure in genre.transfer]
        found: dict[tuple[str, str], dict[str, Row]] = {}
        for label in dict.fromkeys(label for genre in genres for label in genre.transfer[measure]):
            for source in (genre.name for genre in results.genres if genre.genre):
                cells = {
                    g.name: row for g in genres if (row := _trained_on(g, measure, label, source))
                }
                found |= {(label, source): cells} if cells else {}
        leads = {genre.name: genre.measures[measure][LEAD] for genre in genres}
        named = {f"{label}, {source}": cells for (label, source), cells in found.items()}
        table = ResultTable(
            _("Across genres: %(measure)s") % {"measure": measure_title(measure)},
            [_("method, trained on"), *_with_intervals(list(leads))],
            [
                [
                    name,
                    *(
                        c
                        for g in leads
                        for c in _estimate_cells(cells[g].mean if g in cells else None)
                    ),
                ]
                for name, cells in (named | {LEAD: leads}).items()
            ],
            [_("A column is the genre tested. On its own genre a method is cross-validated.")],
            cautions=[
                f"{genre.name}: {note}" for genre in genres for note in genre.translated_notes
            ],
            kind="transfer",
            is_main=True,
            records=[
                record
                for (label, source), cells in found.items()
                for name, row in cells.items()
                for record in row_records(results, row, name, measure, label, f"genre {source}")
            ],
        )
        tables[f"transfer-{len(tables)}"] = _with_legend(results, table)
    return tables


def _trained_on(genre: GenreResults, measure: str, label: str, source: str) -> Row | None:
    """Return a method's row on a genre's texts, when it was trained on the genre `source`."""
    if source == genre.genre:
        return genre.measures[measure].get(label)
    return genre.transfer[measure].get(label, {}).get(source)


def differences(results: Results, genre: GenreResults) -> dict[str, list[Interval]]:
    """Return the tested differences by each main measure's title, for a figure."""
    return {
        measure_title(measure): [
            Interval(f"{c.method} - {c.against}", *astuple(c.difference)) for c in tested
        ]
        for measure in genre.main_measures(results.settings)
        if (tested := genre.comparisons.get(measure))
    }


def _main_table(results: Results, genre: GenreResults) -> Iterator[ResultTable]:
    measures = genre.main_measures(results.settings)
    length = CHARACTERS if results.settings.characters else WORDS
    shown = [*([length] if length in genre.measures else []), *measures]
    labels = dict.fromkeys(
        label for measure in reversed(shown) for label in genre.measures[measure]
    )
    header, rows = [_("method")], [[label] for label in labels]
    for measure in shown:
        header += [_(MEASURES[measure].heading or MEASURES[measure].title)]
        header += _test_header(results, genre, measure)
        for cells in rows:
            row = genre.measures[measure].get(cells[0])
            cells += [_estimate_cells(row.mean if row else None, MEASURES[measure].digits)[0]]
            cells += _test_cells(results, genre, measure, cells[0])
    human = _("Utility is relative utility, and human is each voter judged by the others.")
    yield ResultTable(
        _("results"),
        header,
        rows,
        [_facts(results, genre), *[human] * (HUMAN in labels)],
        plot=differences(results, genre),
        kind="main",
        is_main=True,
        records=[
            record for measure in shown for record in measure_records(results, genre, measure)
        ],
    )


def _facts(results: Results, genre: GenreResults) -> str:
    facts = _("Texts: %(texts)d; left out: %(left_out)d; ballots: %(ballots)d.")
    said = [facts % asdict(genre.counts)]
    if genre.agreement:
        found = {
            name: " ".join(_estimate_cells(value)).strip()
            for name, value in genre.agreement.items()
        }
        said.append(_("Krippendorff's alpha: %(alpha)s; Fleiss' kappa: %(kappa)s.") % found)
    return " ".join(said)


def _test_table(results: Results, genre: GenreResults) -> Iterator[ResultTable]:
    settings = results.settings
    tested = [(m, c) for m in genre.main_measures(settings) for c in genre.comparisons.get(m, ())]
    if tested:
        yield ResultTable(
            _("paired tests"),
            [_("pair"), _("measure"), _("texts"), _("difference"), _("interval"), _("raw p"), "p"],
            [
                [
                    *(f"{c.method} - {c.against}", measure_title(measure), str(c.texts)),
                    *(*_estimate_cells(c.difference, sign="+"), _p(c.p), _p(c.corrected_p)),
                ]
                for measure, c in tested
            ],
            kind="tests",
            is_main=bool(settings.compare or settings.all_pairs),
            records=[
                comparison_record(genre, measure, comparison) for measure, comparison in tested
            ],
        )


def _measure_tables(results: Results, genre: GenreResults) -> Iterator[ResultTable]:
    own_sizes = results.sizes != [f"{100 * rate:g}%" for rate in PAPER_RATES]
    first = genre.main_measures(results.settings)[0]
    for measure, rows in genre.measures.items():
        sizes, digits = results.sizes if rows[LEAD].sizes else [], MEASURES[measure].digits
        yield ResultTable(
            measure_title(measure),
            [_("method"), *sizes, _("mean"), _("interval"), *_test_header(results, genre, measure)],
            [
                [
                    label,
                    *(_estimate_cells(estimate, digits)[0] for estimate in row.sizes),
                    *_estimate_cells(row.mean, digits),
                    *_test_cells(results, genre, measure, label),
                ]
                for label, row in rows.items()
            ],
            kind=MEASURES[measure].option,
            is_main=own_sizes and len(sizes) > 1 and measure == first,  # those sizes were asked for
            records=list(measure_records(results, genre, measure)),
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
                [
                    label,
                    *(
                        c
                        for row in [*points.values(), whole[label]]
                        for c in _estimate_cells(row.mean)
                    ),
                ]
                for label, points in methods.items()
            ],
            [f"lead: {whole[LEAD].mean.value:.3f}."],
            kind="curves",
            is_main=True,
            records=[
                record
                for label, points in methods.items()
                for n, row in points.items()
                for record in row_records(results, row, genre.name, PRECISION, label, f"{n} {axis}")
            ],
        )


GENRE_TABLES = (_main_table, _test_table, _measure_tables, _curve_tables)


def _with_legend(results: Results, table: ResultTable) -> ResultTable:
    intervals = [n for n, name in enumerate(table.header) if name == _("interval")]
    return replace(table, legend=[legend(), _settings(results)], intervals=intervals)


def _with_intervals(names: Sequence[str]) -> list[str]:
    return [heading for name in names for heading in (name, _("interval"))]


def _test_header(results: Results, genre: GenreResults, measure: str) -> list[str]:
    against = _("vs %(row)s") % {"row": baseline(genre.measures[measure], results.settings)}
    return [] if measure in LENGTHS else [against, _("interval"), "p"]


def _test_cells(results: Results, genre: GenreResults, measure: str, label: str) -> list[str]:
    if measure in LENGTHS:
        return []
    rows = genre.measures[measure]
    against = baseline(rows, results.settings)
    for tested in genre.comparisons.get(measure, ()):
        if (tested.method, tested.against) == (label, against):
            return [*_estimate_cells(tested.difference, sign="+"), _p(tested.corrected_p)]
    is_untested = against == LEAD != label and label in rows
    return [*_estimate_cells(rows[label].versus_lead if is_untested else None, sign="+"), ""]


def _estimate_cells(estimate: Estimate | None, digits: int = 3, sign: str = "") -> list[str]:
    if estimate is None:
        return ["", ""]
    value, low, high = estimate.value, estimate.low, estimate.high
    interval = "" if low is None else f"[{low:z.{digits}f}, {high:z.{digits}f}]"
    return [f"{value:{sign}z.{digits}f}", interval]


def _p(p: float) -> str:
    return "<0.001" if p < 0.001 else f"{p:.3f}"


def _settings(results: Results) -> str:
    described = (f"{name}: {value}" for name, value in results.settings.describe().items())
    return "; ".join([*described, made_by(results)]) + "."
