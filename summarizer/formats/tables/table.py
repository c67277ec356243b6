"""Finding the table in a grid of cells, whether it came from CSV, a workbook or JSON."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from operator import eq

from summarizer.formats.records import as_whole
from summarizer.formats.tables.cells import are_marks
from summarizer.formats.tables.columns import PEOPLE, TEXT_FIELDS, VAGUE_IDS, find_roles, fold
from summarizer.formats.tables.rows import Row, Rows
from summarizer.language.lines import ends_sentence
from summarizer.messages import _, gettext_noop
from summarizer.tables import from_spreadsheet
from summarizer.text import CorpusError

HEAD = 20  # the filled rows among which the header is sought
BARE = ["column 1"]  # the headers of a plain list of texts
# How an exported cell ends if it is too long for Excel. The groups are its key and its parts.
CONTINUED = re.compile(r"… \[see the sheet Continued: (cell-[0-9a-f]{16}), parts 1-(\d{1,7})\]\Z")

POSITION, PARAGRAPH = gettext_noop("the position"), gettext_noop("the paragraph")

FORM_HEADERS = PEOPLE | {"timestamp", "タイムスタンプ"}
ABOUT = {"id", "title", "genre", "language", "abstract", "paragraph", "heading", "sentence"}
PERSON = {"annotator", "group", "attribute"}
NAMES = PERSON | {"id"}
# The meanings that are read, for each kind of row.
USED = {
    "text": {*TEXT_FIELDS, "marks", "keep"},
    "sentence": ABOUT | {"position", "marks", "other_keys", "keep"},
    "vote": ABOUT | PERSON | {"position", "picked", "excluded", "simulated"},
    "ballot": PERSON | {"id", "title", "sentence_marks", "choices"},
    "annotator": PERSON,
}


@dataclass
class Table:
    place: str
    headers: list[str]
    meanings: list[str]  # of each column; empty while it is unknown
    rows: Rows
    exported: bool  # by sumvote, so that its cells are exact and its formulas guarded
    encoding: str = ""
    sheet: str = ""  # its name, if the workbook has other tables
    id_prefix: str = ""  # for ids that another sheet uses too
    optional: bool = False  # a sheet beside one that is understood

    def has(self, *meanings: str) -> bool:
        return any(map(self.meanings.__contains__, meanings))

    def columns(self, *meanings: str) -> list[int]:
        return [at for at, meaning in enumerate(self.meanings) if meaning in meanings]

    @property
    def row_kind(self) -> str:
        """What a row is follows from what the columns mean."""
        if self.has("sentence_marks", "choices"):
            return "ballot"
        if self.has("annotator") and self.has("position", "sentence"):
            return "vote"
        if self.has("text", "sentence"):
            return "text" if self.has("text") and not self.exported else "sentence"
        if self.has("marks") and self.has("position"):
            return "sentence"
        return "annotator" if self.has("annotator") and self.has("group", "attribute") else ""

    def uses(self, meaning: str) -> bool:
        return meaning in USED.get(self.row_kind, ())

    @property
    def has_vague_id(self) -> bool:
        return self.has("id") and fold(self.header("id")) in VAGUE_IDS

    def header(self, meaning: str) -> str:
        return self.headers[self.meanings.index(meaning)]

    def cell(self, row: Row, meaning: str) -> str:
        return self.at(row, self.meanings.index(meaning)) if meaning in self.meanings else ""

    def cells(self, column: int | str) -> list[str]:
        if isinstance(column, str):
            return (
                self.cells(self.columns(column)[0]) if self.has(column) else [""] * len(self.rows)
            )
        given = self.rows.column(column)
        read = {cell: self._read(cell, column) for cell in set(given)}
        return given if all(map(eq, read, read.values())) else list(map(read.__getitem__, given))

    def at(self, row: Row, column: int) -> str:
        return self._read(row.cells[column], column) if column < len(row.cells) else ""

    def _read(self, cell: str, column: int) -> str:
        if self.exported:
            return from_spreadsheet(cell)
        if "\r" in cell:
            cell = cell.replace("\r\n", "\n").replace("\r", "\n")
        if ".0" in cell and self.meanings[column] in NAMES and cell[:-2].isdigit():
            return cell.removesuffix(".0").strip()  # as a data frame writes a whole number
        return cell if self.meanings[column] == "text" else cell.strip()

    def faulty_rows(self) -> set[int]:
        """Return the rows that `check` refuses."""
        return {*self.rows.holding(CONTINUED.search), *self.rows.filled_beyond(len(self.headers))}

    def check(self, row: Row) -> None:
        if "]" in "".join(row.cells) and any(map(CONTINUED.search, row.cells)):
            raise CorpusError(
                _('the rest of a long cell is missing; it belongs on the sheet "Continued"')
            )
        if len(row.cells) > len(self.headers) and "".join(row.cells[len(self.headers) :]).strip():
            raise CorpusError(
                _(
                    "the row has more cells than the header; a cell that holds the separator "
                    "needs double quotes around it"
                )
            )


def find_table(rows: Rows, text_column: str | None) -> Table | None:
    """Take the row that names the most columns as the header, and skip what stands above it."""
    if not (head := list(rows.take(slice(HEAD)))):
        return None
    scores = [header_score(row.cells, text_column) for row in head]
    known, widest = max(scores)
    least = widest - (not known and widest > 2)  # a grid's corner may be blank
    start = next(at for at, score in enumerate(scores) if score >= (known, least))
    given = head[start].cells
    below = [cell for row in head[start + 1 :] for cell in row.cells[1:]]
    if not known and any(map(is_prose, given)) and not (is_prose(given[-1]) and are_marks(below)):
        start, given = -1, [""] * max(len(row.cells) for row in head)
    headers: list[str] = []
    for at, header in enumerate(map(str.strip, given), 1):
        headers.append(f"{header or 'column'} {at}" if not header or header in headers else header)
    roles = {"text": 0} if headers == BARE else find_roles(given, text_column, ask=False)
    meanings = {at: role for role, at in roles.items()}
    body = rows.take(slice(start + 1, None))
    alike = body.holding(max(given, key=len).__eq__)  # the header may head each page
    repeats = [at for at, row in zip(alike, body.take(alike), strict=True) if row.cells == given]
    return Table(
        head[0].table,
        headers,
        [meanings.get(at, "") for at in range(len(headers))],
        body.without(repeats),
        exported="other_keys" in roles or {"excluded", "simulated"} <= roles.keys(),
    )


def header_score(cells: Sequence[str], text_column: str | None) -> tuple[float, int]:
    """Count a row's known names and its filled cells. A lone name after prose is data."""
    known = find_roles(cells, text_column, ask=False)
    of_form = "annotator" in known or not FORM_HEADERS.isdisjoint(map(fold, cells))
    answers = list(known) == ["id"] and known["id"] > 0 and are_marks(cells[known["id"] :])  # "no"
    is_data = answers or (len(known) == 1 and not of_form and any(map(is_prose, cells)))
    return 0 if is_data else len(known) + of_form / 2, sum(bool(cell.strip()) for cell in cells)


def whole_number(cell: str, what: str) -> int:
    """`what` is translated only if the cell is refused."""
    if len(cell) < 6 and cell.isascii() and cell.isdecimal():
        return int(cell)
    digits = cell.strip().translate(str.maketrans("０１２３４５６７８９,", "0123456789."))
    if (number := as_whole(digits)) is None:
        raise CorpusError(
            _('%(what)s must be a whole number, not "%(cell)s"')
            % {"what": _(what), "cell": cell[:40]}
        )
    return number


def is_prose(cell: str) -> bool:
    return len(cell) > 80 or (len(cell) > 5 and cell[-1] not in "?？" and ends_sentence(cell))
