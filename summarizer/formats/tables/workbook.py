"""Workbooks: every visible sheet that holds a table."""

import csv
import datetime
import io
import re
import warnings
from collections import deque
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from dataclasses import replace
from itertools import chain, groupby
from typing import Any, NamedTuple

from summarizer.formats.archives import OLD_OFFICE, Allowance, damaged, member_chunks, open_archive
from summarizer.formats.decoding import decode
from summarizer.formats.entries import Context, Entry
from summarizer.formats.files import File, Source, file_of
from summarizer.formats.limits import MAX_OLD_WORKBOOK_BYTES, MAX_PACKING, MB
from summarizer.formats.tables.calamine import read_apart
from summarizer.formats.tables.columns import fold
from summarizer.formats.tables.reader import read_table
from summarizer.formats.tables.rows import Rows
from summarizer.formats.tables.table import BARE, CONTINUED, Table, find_table
from summarizer.messages import _, gettext_noop
from summarizer.text import CorpusError

# How a cell spells a character that XML cannot hold (ECMA-376 part 1, 22.9.2.19).
ESCAPE = re.compile(r"_x((?![Dd][89A-Fa-f])[0-9A-Fa-f]{4})_")
WORKBOOKS = (".xlsx", ".xlsm", ".xls", ".ods")
PARTS_SHEET, PARTS_HEADER = "Continued", ["cell", "part", "continuation"]
NOTES = frozenset(
    "note notes readme about info information instructions cover legend codebook "
    "メモ 備考 注 注記 注意 注意事項 説明 凡例 表紙 目次 はじめに 使い方 記入例".split()
)

Parts = dict[tuple[str, str], str]  # the rest of the long cells, by key and number


class Sheet(NamedTuple):
    title: str
    is_visible: bool
    grid: Iterator[list[str]]


def read_workbook(file: File, context: Context) -> Iterator[Entry]:
    sheets, tables, notes = _sheets(file, context.allowance), list[Table](), list[Table]()
    for sheet in sheets:
        place = f"{file.place}, {sheet.title}" if len(sheets) > 1 else file.place
        if not sheet.is_visible:
            context.report.leave_out(place, _("a hidden sheet"))
            continue
        rows = Rows.of(sheet.grid, place)
        if table := find_table(rows, context.options.text_column):
            tables.append(replace(table, sheet=sheet.title))
            if {fold(sheet.title), fold("".join(rows[0].cells))} & NOTES and not _is_headed(table):
                notes.append(tables.pop())
    for table in notes if tables else []:
        context.report.leave_out(table.place, _("a sheet of notes"))
    tables = tables or notes
    headed = list(filter(_is_headed, tables))
    others = [table for table in tables if not _is_headed(table)]
    for _key, run in groupby(_with_sheet_names(headed), lambda t: (t.headers, t.sheet)):
        pages = list(run)
        whole = replace(pages[0], rows=Rows.joined([page.rows for page in pages]))
        yield from read_table(whole, file, context)
    for table in others if headed else _with_sheet_names(others):
        if headed:  # a bare column beside a table is more likely its notes than more texts
            table.optional = True
            table.meanings = [""] if table.headers == BARE else table.meanings
        yield from read_table(table, file, context)


def as_pasted(source: Source, encoding: str | None) -> tuple[str, list[str]]:
    """Return a file's table as it would be pasted, and the titles of any further sheets."""
    file = file_of(source)
    if file.extension not in WORKBOOKS:
        return decode(file.read(), encoding), []
    sheets = [sheet for sheet in _sheets(file, Allowance()) if sheet.is_visible]
    filled = {s.title: rows for s in sheets if (rows := Rows.of(s.grid, file.place))}
    csv.writer(pasted := io.StringIO(), "excel-tab").writerows(
        row.cells for rows in [*filled.values()][:1] for row in rows
    )
    return pasted.getvalue(), list(filled)[1:]


def _sheets(file: File, allowance: Allowance) -> list[Sheet]:
    content = file.read()
    if file.extension in (".xls", ".ods"):
        if not content.startswith(OLD_OFFICE):
            _check_parts(content, allowance)
        sheets = read_apart(file.read(MAX_OLD_WORKBOOK_BYTES, gettext_noop("an .xls or .ods file")))
        return [Sheet(title, shown, map(_cells, rows)) for title, shown, rows in sheets]
    # openpyxl streams the cells, and so needs no process of its own.
    from openpyxl import load_workbook

    _check_parts(content, allowance)
    with _refusing_damage(), warnings.catch_warnings():
        warnings.simplefilter("ignore")  # of styles and extensions that it would not write back
        book = load_workbook(io.BytesIO(content), read_only=True, data_only=True, keep_links=False)
    cells = Allowance()  # they can share a string, so the unpacked size does not bound them
    parts = _continuations(book, cells)
    return [
        Sheet(sheet.title, sheet.sheet_state == "visible", _grid(sheet, cells, parts))
        for sheet in book.worksheets
        if not (parts and sheet.title == PARTS_SHEET)
    ]


def _continuations(book: Any, allowance: Allowance) -> Parts:
    rows = _grid(book[PARTS_SHEET], allowance, {}) if PARTS_SHEET in book else iter([])
    if next(rows, None) != PARTS_HEADER:
        return {}
    return {(row[0], row[1]): row[2][1:-1] for row in rows if len(row) > 2}


def _joined(cell: str, parts: Parts) -> str:
    """Put a long cell together again. One that lacks a part keeps its mark, and is refused."""
    if not (mark := CONTINUED.search(cell)):
        return cell
    try:
        rest = [parts[mark[1], str(number)] for number in range(1, int(mark[2]) + 1)]
    except KeyError:
        return cell
    return "".join([cell[: mark.start()], *rest])


def _is_headed(table: Table) -> bool:
    return bool(table.row_kind) and table.headers != BARE


def _with_sheet_names(tables: list[Table]) -> list[Table]:
    """Keep the name of each sheet that stands alone. One without goes on from the one before."""
    tables = [t if len(tables) > 1 and not _goes_on(t) else replace(t, sheet="") for t in tables]
    ids = [set(table.cells("id")) - {""} for table in tables if table.sheet]
    if len(set(chain.from_iterable(ids))) == sum(map(len, ids)):
        return tables
    return [replace(t, id_prefix=f"{t.sheet}/") if t.sheet else t for t in tables]


def _goes_on(table: Table) -> bool:
    return (
        table.exported or table.row_kind == "vote" or (table.has("id") and not table.has_vague_id)
    )


def _check_parts(content: bytes, allowance: Allowance) -> None:
    archive = open_archive(content)
    allowance.spend(sum(info.file_size for info in archive.infolist()))
    for info in archive.infolist():
        if info.file_size > max(4 * MB, MAX_PACKING * info.compress_size):
            raise CorpusError(
                _("it unpacks to past the limit of %(limit)s times its size; save it as .csv")
                % {"limit": MAX_PACKING}
            )
        deque(member_chunks(archive, info), maxlen=0)  # openpyxl would trust the declared size


def _grid(sheet: Any, allowance: Allowance, parts: Parts) -> Iterator[list[str]]:
    sheet.reset_dimensions()  # some programs state them wrongly
    with _refusing_damage():
        for values in sheet.iter_rows(values_only=True):
            cells = _cells(values)
            allowance.spend(len(values) + sum(map(len, cells)))
            for at, cell in enumerate(cells if parts else []):
                cells[at] = _joined(cell, parts)
                allowance.spend(len(cells[at]) - len(cell))
            yield cells


def _cells(values: Iterable[object]) -> list[str]:
    cells = ["" if value is None else _cell(value) for value in values]
    while cells and not cells[-1]:  # formatting alone makes a cell
        cells.pop()
    return cells


def _cell(value: object) -> str:
    if isinstance(value, str):
        return ESCAPE.sub(lambda code: chr(int(code[1], 16)), value) if "_x" in value else value
    if isinstance(value, datetime.datetime):
        return str(value).removesuffix(" 00:00:00")
    return str(value).removesuffix(".0")


@contextmanager
def _refusing_damage() -> Iterator[None]:
    try:
        yield
    except CorpusError:
        raise
    except Exception as error:  # openpyxl has no error of its own for a malformed part
        raise damaged() from error
