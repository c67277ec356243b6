"""The smallest .xlsx that holds a table (ECMA-376 part 1, section 18).

openpyxl's write-only mode spools to disk, sends nothing until the end, and is several times slower.
"""

import re
from collections.abc import Iterable, Iterator
from functools import lru_cache
from itertools import chain, islice
from string import ascii_uppercase

from summarizer.corpus.writers.export import Row, encoded
from summarizer.corpus.writers.zipping import Member, zip_chunks
from summarizer.tables import for_spreadsheet

SHEET_ROWS = 1_048_576  # Excel's limit; further rows go on the next sheet

DECLARATION = '<?xml version="1.0" encoding="UTF-8" standalone="yes"?>\n'
MAIN = "http://schemas.openxmlformats.org/spreadsheetml/2006/main"
PACKAGE = "http://schemas.openxmlformats.org/package/2006"
RELATIONS = "http://schemas.openxmlformats.org/officeDocument/2006/relationships"
TYPE = "application/vnd.openxmlformats-officedocument.spreadsheetml"
FROZEN_HEADER = (
    '<sheetViews><sheetView workbookViewId="0"><pane ySplit="1" topLeftCell="A2" '
    'activePane="bottomLeft" state="frozen"/></sheetView></sheetViews>'
)
ENTITIES = {"&": "&amp;", "<": "&lt;", ">": "&gt;", "\r": "&#13;"}
SPECIAL = re.compile(r"[&<>\x00-\x08\x0b-\x1f\ufffe\uffff]|_(?=x[0-9A-Fa-f]{4})")


def workbook_chunks(rows: Iterable[Row]) -> Iterator[bytes]:
    return zip_chunks(_members(iter(rows)))


def _members(rows: Iterator[Row]) -> Iterator[Member]:
    header, sheets = next(rows), 0
    while (first := list(islice(rows, 1))) or not sheets:
        sheets += 1
        page = chain([header], first, islice(rows, SHEET_ROWS - 2))
        yield f"xl/worksheets/sheet{sheets}.xml", encoded(_sheet(page))
    for name, xml in _package(range(1, sheets + 1)).items():
        yield name, encoded([DECLARATION, xml])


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
    escaped = SPECIAL.sub(lambda mark: ENTITIES.get(mark[0]) or f"_x{ord(mark[0]):04X}_", text)
    space = ' xml:space="preserve"' * (text != text.strip() or "\n" in text)
    return f' t="inlineStr"><is><t{space}>{escaped}</t></is>'


def _package(numbers: range) -> dict[str, str]:
    parts = {f"worksheets/sheet{number}.xml": "worksheet" for number in numbers}
    types = "".join(
        f'<Override PartName="/xl/{part}" ContentType="{TYPE}.{kind}+xml"/>'
        for part, kind in {"workbook.xml": "sheet.main", **parts}.items()
    )
    sheets = "".join(f'<sheet name="Sheet{n}" sheetId="{n}" r:id="rId{n}"/>' for n in numbers)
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
