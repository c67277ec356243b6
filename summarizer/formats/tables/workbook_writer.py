"""The smallest .xlsx that holds a table (ECMA-376 part 1, section 18).

openpyxl's write-only mode spools to disk, sends nothing until the end, and is several times slower.
"""

import json
import re
from collections.abc import Iterable, Iterator
from functools import lru_cache
from html import escape
from itertools import chain, islice
from string import ascii_uppercase
from tempfile import TemporaryFile
from typing import IO

from summarizer.formats.archives import Member, zip_chunks
from summarizer.formats.export import Row, encoded
from summarizer.formats.tables.workbook import PARTS_HEADER, PARTS_SHEET
from summarizer.language.fingerprints import digest
from summarizer.tables import for_spreadsheet

SHEET_ROWS = 1_048_576  # Excel's limit; further rows go on the next sheet
CELL_UNITS = 32_767  # Excel's limit, in UTF-16 units
PART = 4000  # characters, which fit a cell even if each is escaped as seven

DECLARATION = '<?xml version="1.0" encoding="UTF-8" standalone="yes"?>\n'
MAIN = "http://schemas.openxmlformats.org/spreadsheetml/2006/main"
PACKAGE = "http://schemas.openxmlformats.org/package/2006"
RELATIONS = "http://schemas.openxmlformats.org/officeDocument/2006/relationships"
TYPE = "application/vnd.openxmlformats-officedocument.spreadsheetml"
FROZEN_HEADER = (
    '<sheetViews><sheetView workbookViewId="0"><pane ySplit="1" topLeftCell="A2" '
    'activePane="bottomLeft" state="frozen"/></sheetView></sheetViews>'
)
UNWRITABLE = re.compile(r"[\x00-\x08\x0b\x0c\x0e-\x1f\ufffe\uffff]|_(?=x[0-9A-Fa-f]{4})")


def workbook_chunks(rows: Iterable[Row]) -> Iterator[bytes]:
    return zip_chunks(_members(iter(rows)))


def _members(rows: Iterator[Row]) -> Iterator[Member]:
    names: list[str] = []
    with TemporaryFile("w+", encoding="utf-8") as parts:
        rows = _fitted(rows, parts)
        header = next(rows)
        while (first := list(islice(rows, 1))) or not names:
            names.append(f"Sheet{len(names) + 1}")
            page = chain([header], first, islice(rows, SHEET_ROWS - 2))
            yield f"xl/worksheets/sheet{len(names)}.xml", encoded(_sheet(page))
        if parts.tell():
            parts.seek(0)
            names.append(PARTS_SHEET)
            page = chain([PARTS_HEADER], map(json.loads, parts))
            yield f"xl/worksheets/sheet{len(names)}.xml", encoded(_sheet(page))
    for name, xml in _package(names).items():
        yield name, encoded([DECLARATION, xml])


def _fitted(rows: Iterable[Row], parts: IO[str]) -> Iterator[Row]:
    """Cut the cells that are too long for Excel, and write the rest to `parts`, as JSON rows.

    A key ties the two together, so that either sheet can be sorted or given more columns.
    """
    keys = set()

    def fitted(text: str) -> str:
        if len(_escaped(text).encode("utf-16-le")) < 2 * CELL_UNITS:  # with room for an apostrophe
            return text
        key, starts = f"cell-{digest(text, 16)}", range(PART, len(text), PART)
        if key not in keys:
            keys.add(key)
            for number, start in enumerate(starts, 1):  # brackets keep white space at its ends
                print(json.dumps([key, number, f"[{text[start : start + PART]}]"]), file=parts)
        return f"{text[:PART]}… [see the sheet {PARTS_SHEET}: {key}, parts 1-{len(starts)}]"

    for row in rows:
        yield [fitted(cell) if isinstance(cell, str) and len(cell) > PART else cell for cell in row]


def _escaped(text: str) -> str:
    return UNWRITABLE.sub(lambda mark: f"_x{ord(mark[0]):04X}_", text)


def _sheet(rows: Iterable[Row]) -> Iterator[str]:
    yield f'{DECLARATION}<worksheet xmlns="{MAIN}">{FROZEN_HEADER}<sheetData>'
    for number, row in enumerate(rows, 1):
        line = str(number)
        cells = [
            f'<c r="{column}{line}"{_content(value)}</c>'
            for column, value in zip(ascii_uppercase, row, strict=False)
            if value is not None and value != ""
        ]
        yield f'<row r="{line}">{"".join(cells)}</row>'
    yield "</sheetData></worksheet>"


@lru_cache(maxsize=256, typed=True)  # most cells repeat the one above
def _content(value: str | float) -> str:
    if not isinstance(value, str):
        return f"><v>{value}</v>"
    # A string cell is never a formula. Only an apostrophe that a reader would take off is guarded.
    text = for_spreadsheet(value) if value.startswith("'") else value
    escaped = escape(_escaped(text), quote=False).replace("\r", "&#13;")
    space = ' xml:space="preserve"' * (text != text.strip() or "\n" in text)
    return f' t="inlineStr"><is><t{space}>{escaped}</t></is>'


def _package(names: list[str]) -> dict[str, str]:
    parts = {f"worksheets/sheet{number + 1}.xml": "worksheet" for number in range(len(names))}
    types = "".join(
        f'<Override PartName="/xl/{part}" ContentType="{TYPE}.{kind}+xml"/>'
        for part, kind in {"workbook.xml": "sheet.main", **parts}.items()
    )
    sheets = "".join(
        f'<sheet name="{name}" sheetId="{n}" r:id="rId{n}"/>' for n, name in enumerate(names, 1)
    )
    return {
        "[Content_Types].xml": f'<Types xmlns="{PACKAGE}/content-types"><Default Extension="rels" '
        f'ContentType="application/vnd.openxmlformats-package.relationships+xml"/>{types}</Types>',
        "_rels/.rels": _relationships({"xl/workbook.xml": "officeDocument"}),
        "xl/_rels/workbook.xml.rels": _relationships(parts),
        "xl/workbook.xml": f'<workbook xmlns="{MAIN}" xmlns:r="{RELATIONS}">'
        f"<bookViews><workbookView/></bookViews><sheets>{sheets}</sheets></workbook>",
    }


def _relationships(targets: dict[str, str]) -> str:
    listed = "".join(
        f'<Relationship Id="rId{number}" Type="{RELATIONS}/{kind}" Target="{target}"/>'
        for number, (target, kind) in enumerate(targets.items(), 1)
    )
    return f'<Relationships xmlns="{PACKAGE}/relationships">{listed}</Relationships>'
