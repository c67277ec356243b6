"""Finding the table in a grid of cells, whether it came from CSV or from a workbook."""

import re
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from itertools import chain, islice
from typing import NamedTuple

from summarizer.formats.limits import MAX_COLUMNS, MAX_ROWS, Unit, check_count
from summarizer.formats.records import as_whole
from summarizer.formats.tables.columns import VAGUE_IDS, find_roles, fold
from summarizer.language.lines import ends_sentence
from summarizer.messages import _, gettext_noop
from summarizer.tables import from_spreadsheet
from summarizer.text import CorpusError

HEAD = 20  # the filled rows among which the header is sought
BARE = ["column 1"]  # the headers of a plain list of texts
POSITION, PARAGRAPH = gettext_noop("the position"), gettext_noop("the paragraph")
# How an exported cell ends if it is too long for Excel. The groups are its key and its parts.
CONTINUED = re.compile(r"… \[see the sheet Continued: (cell-[0-9a-f]{16}), parts 1-(\d{1,7})\]\Z")


class Row(NamedTuple):
    place: str
    cells: list[str]


@dataclass(frozen=True)
class Table:
    headers: list[str]
    roles: dict[str, int]
    rows: Iterable[Row]
    exported: bool  # by sumvote, so that its cells are exact and its formulas guarded
    sheet: str = ""  # its name, if the workbook has other tables
    id_prefix: str = ""  # for ids that another sheet uses too

    @property
    def has_vague_id(self) -> bool:
        return "id" in self.roles and fold(self.header("id")) in VAGUE_IDS

    def header(self, role: str) -> str:
        return self.headers[self.roles[role]]

    def cell(self, row: Row, role: str) -> str:
        return self.at(row, self.roles[role]) if role in self.roles else ""

    def at(self, row: Row, column: int) -> str:
        cell = row.cells[column] if column < len(row.cells) else ""
        if cell.endswith("]") and CONTINUED.search(cell):
            raise CorpusError(
                _('the rest of a long cell is missing; it belongs on the sheet "Continued"')
            )
        if self.exported:
            return from_spreadsheet(cell)
        cell = cell.replace("\r\n", "\n").replace("\r", "\n")
        if column in (self.roles.get("id"), self.roles.get("annotator")) and cell[:-2].isdigit():
            return cell.removesuffix(".0").strip()  # as a data frame writes a whole number
        return cell if column == self.roles.get("text") else cell.strip()

    def check_width(self, row: Row) -> None:
        if "".join(row.cells[len(self.headers) :]).strip():
            raise CorpusError(
                _(
                    "the row has more cells than the header; a cell that holds the separator "
                    "needs double quotes around it"
                )
            )


def filled_rows(grid: Iterable[list[str]], place: str) -> Iterator[Row]:
    row = _("row %(number)s")
    for number, cells in enumerate(grid, 1):
        check_count(number, MAX_ROWS, Unit.ROWS)
        check_count(len(cells), MAX_COLUMNS, Unit.COLUMNS)
        if any(map(str.strip, cells)):
            yield Row(f"{place}, " + row % {"number": number}, cells)


def find_table(rows: Iterator[Row], text_column: str | None) -> Table | None:
    """Take the row that names the most columns as the header, and skip what stands above it."""
    head = list(islice(rows, HEAD))
    if not head:
        return None
    start = max(range(len(head)), key=lambda at: header_score(head[at].cells, text_column))
    headers = head[start].cells
    if not header_score(headers, text_column)[0] and any(map(_is_prose, headers)):
        start, headers = -1, [""] * max(len(row.cells) for row in head)
    headers = [header.strip() or f"column {at}" for at, header in enumerate(headers, 1)]
    roles = find_roles(headers, text_column)
    if headers == BARE:
        roles = {"text": 0}
    exported = "other_keys" in roles or {"excluded", "simulated"} <= roles.keys()
    body = (row for row in chain(head[start + 1 :], rows) if row.cells != headers)
    return Table(headers, roles, body, exported)


def header_score(cells: Sequence[str], text_column: str | None) -> tuple[int, int]:
    """Count a row's known names and its filled cells. A lone name among many cells is data."""
    known = len(find_roles(cells, text_column, ask=False))
    is_data = known == 1 and any(map(_is_prose, cells))
    return 0 if is_data else known, sum(bool(cell.strip()) for cell in cells)


def whole_number(cell: str, what: str) -> int:
    digits = cell.strip().translate(str.maketrans("０１２３４５６７８９,", "0123456789."))
    if (number := as_whole(digits)) is None:
        raise CorpusError(
            _('%(what)s must be a whole number, not "%(cell)s"')
            % {"what": _(what), "cell": cell[:40]}
        )
    return number


def _is_prose(cell: str) -> bool:
    return len(cell) > 80 or (len(cell) > 5 and cell[-1] not in "?？" and ends_sentence(cell))
