"""Excel's .xlsx: every visible sheet that holds a table.

calamine is faster than openpyxl, but two cells far apart make it abort the process
(https://github.com/tafia/calamine/issues/693).
"""

import datetime
import io
import re
import warnings
from collections import deque
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import replace
from itertools import chain, groupby, islice
from typing import Any

from summarizer.formats.archives import Allowance, damaged, member_chunks, open_archive
from summarizer.formats.entries import Context, Entry
from summarizer.formats.files import File
from summarizer.formats.limits import MAX_PACKING, MB
from summarizer.formats.tables.columns import fold
from summarizer.formats.tables.table import BARE, CONTINUED, Row, Table, filled_rows, find_table
from summarizer.formats.tables.texts import is_understood, read_table
from summarizer.formats.tables.votes import holds_votes
from summarizer.messages import _
from summarizer.text import CorpusError

# How a cell spells a character that XML cannot hold (ECMA-376 part 1, 22.9.2.19).
ESCAPE = re.compile(r"_x((?![Dd][89A-Fa-f])[0-9A-Fa-f]{4})_")
PARTS_SHEET, PARTS_HEADER = "Continued", ["cell", "part", "continuation"]
NOTES = frozenset(
    "note notes readme about info information instructions cover legend codebook "
    "メモ 備考 注 注記 注意 注意事項 説明 凡例 表紙 目次 はじめに 使い方 記入例".split()
)

Parts = dict[tuple[str, str], str]  # the rest of the long cells, by key and number


def read_workbook(file: File, context: Context) -> Iterator[Entry]:
    from openpyxl import load_workbook

    content = file.read()
    _check_parts(content, context.allowance)
    with _refusing_damage(), warnings.catch_warnings():
        warnings.simplefilter("ignore")  # of styles and extensions that it would not write back
        book = load_workbook(io.BytesIO(content), read_only=True, data_only=True, keep_links=False)
    # Cells can share a string, so the unpacked size does not bound what they hold.
    cells, tables = Allowance(), []
    parts = _continuations(book, cells)
    visible = (sheet for sheet in book.worksheets if sheet.sheet_state == "visible")
    sheets = [sheet for sheet in visible if not (parts and sheet.title == PARTS_SHEET)]
    for sheet in sheets:
        place = f"{file.place}, {sheet.title}" if len(sheets) > 1 else file.place
        rows = filled_rows(_grid(sheet, cells, parts), place)
        top = list(islice(rows, 1))
        if table := find_table(chain(top, rows), context.options.text_column):
            tables.append((replace(table, sheet=sheet.title), _is_notes(sheet.title, top[0])))
    for _key, run in groupby(_told_apart(_to_read(tables)), lambda t: (t.headers, t.sheet)):
        pages = list(run)
        whole = replace(pages[0], rows=chain.from_iterable(page.rows for page in pages))
        yield from read_table(whole, file, context)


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


def _is_notes(name: str, top: Row) -> bool:
    """Whether a sheet's name, or a title on its first row, says that it describes the others."""
    filled = list(filter(str.strip, top.cells))
    return fold(name) in NOTES or (len(filled) == 1 and fold(filled[0]) in NOTES)


def _to_read(sheets: list[tuple[Table, bool]]) -> list[Table]:
    """Leave out the notes. Any other sheet is read or refused, never passed over."""
    tables = [table for table, is_notes in sheets if _is_headed(table) or not is_notes]
    unknown = [f'"{table.sheet}"' for table in tables if not _is_headed(table)]
    if 0 < len(unknown) < len(tables):
        raise CorpusError(
            _(
                'no known header was found on the sheet %(names)s; head its texts "text" '
                'to import them, or to leave it out, hide it or name it "Notes"'
            )
            % {"names": ", ".join(unknown)}
        )
    return tables or [table for table, _is_notes in sheets]


def _is_headed(table: Table) -> bool:
    return is_understood(table) and table.headers != BARE


def _told_apart(tables: list[Table]) -> list[Table]:
    """Keep the name of each sheet that stands alone. One without goes on from the one before."""
    alone = [len(tables) > 1 and not _goes_on(table) for table in tables]
    tables = [
        replace(table, rows=list(table.rows)) if is_alone else replace(table, sheet="")
        for table, is_alone in zip(tables, alone, strict=True)
    ]
    ids = [{t.cell(row, "id") for row in t.rows} - {""} for t in tables if t.sheet]
    if len(set(chain.from_iterable(ids))) == sum(map(len, ids)):
        return tables
    return [replace(t, id_prefix=f"{t.sheet}/") if t.sheet else t for t in tables]


def _goes_on(table: Table) -> bool:
    return table.exported or holds_votes(table) or ("id" in table.roles and not table.has_vague_id)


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
            cells = ["" if value is None else _cell(value) for value in values]
            allowance.spend(len(cells) + sum(map(len, cells)))
            for at, cell in enumerate(cells if parts else []):
                cells[at] = _joined(cell, parts)
                allowance.spend(len(cells[at]) - len(cell))
            while cells and not cells[-1]:  # formatting alone makes a cell
                cells.pop()
            yield cells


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
