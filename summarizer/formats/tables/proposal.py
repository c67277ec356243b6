"""Proposing what each column of a table means: by the options, its header, and then its cells.

Only this module guesses, and where two readings differ it asks. The readers follow the meanings.
"""

import re
from collections.abc import Iterator
from itertools import groupby, pairwise

from summarizer.formats.entries import Context
from summarizer.formats.faults import AmbiguousError
from summarizer.formats.limits import MAX_NAME
from summarizer.formats.tables.cells import NO, YES, are_marks, are_numbers, mark, plain
from summarizer.formats.tables.columns import (
    ASIDES,
    PARTS,
    PEOPLE,
    TEXT_FIELDS,
    TOTALS,
    ask_for_text,
    chosen_meanings,
    fold,
    role_of,
)
from summarizer.formats.tables.forms import text_quoted
from summarizer.formats.tables.table import Table, is_prose
from summarizer.messages import _, gettext_noop
from summarizer.text import CITATION_KEYS

TEXT_OR_NAME = frozenset({"text", "article", "document", "記事", "文章", "テキスト"})
NUMBERED = re.compile(r"\D{0,200}\d{1,5}\W{0,2}")
FIGURE = re.compile(r"[\d.,%\s]*")
INNER_END = re.compile(r"[.!?]\s+[A-Z]|[。！？].")

MAY_BE_VOTES = gettext_noop("%(columns)s may hold votes. What does it mean?")
COUNTS = gettext_noop("%(columns)s counts votes but does not say whose, so it gives no ballots.")
MAY_PART = gettext_noop("%(columns)s may part several texts. What does it mean?")
MAY_NUMBER = gettext_noop("%(columns)s may number the rows or the texts. What does it mean?")
MAY_BE_SENTENCES = gettext_noop("%(columns)s may hold whole texts or single sentences. Which?")
WITHIN = gettext_noop("with %(columns)s, positions may count within each paragraph.")


class Proposal:
    """Fills in a table's meanings. `questions` then holds what only a person can say."""

    def __init__(self, table: Table, context: Context) -> None:
        self.table, self.context = table, context
        self.questions: list[AmbiguousError] = []
        self.totals: list[str] = []  # the places of the rows left out
        self.chosen = chosen_meanings(context.options.column, table.place, table.headers)
        taken = set(self.chosen.values()) - {"position"}
        table.meanings = [
            self.chosen.get(at, "" if meaning in taken else meaning)
            for at, meaning in enumerate(table.meanings)
        ]

    def make(self) -> None:
        table = self.table
        if not table.exported:
            self._drop_totals()
            self._wording()
            if table.has("annotator") and table.has("position", "sentence"):
                self._votes()
            elif not table.has("text", "sentence"):
                self._ballots()
            elif not table.has("text"):
                self._sentences()
        for at, header in enumerate(table.headers):
            if table.row_kind == "text" and table.meanings[at] not in (*TEXT_FIELDS, "ignore"):
                self._set([at], "keep")
            elif not table.meanings[at]:
                cites = table.row_kind == "sentence" and header.lower() in CITATION_KEYS
                table.meanings[at] = "keep" if cites else "ignore"

    def _set(self, columns: list[int], meaning: str) -> None:
        for at in columns:
            self.table.meanings[at] = self.chosen.get(at, meaning)

    def _ask(self, columns: list[int], question: str, *meanings: str) -> None:
        """Ask about each run of neighbouring columns that no option has settled."""
        unsettled = enumerate(at for at in columns if at not in self.chosen)
        for _offset, run in groupby(unsettled, lambda pair: pair[1] - pair[0]):
            headers = [self.table.headers[at] for _number, at in run]
            name = headers[0] if len(headers) == 1 else f"{headers[0]}..{headers[-1]}"
            listed = ", ".join(f'"{header[:40]}"' for header in headers[:30])
            totals = [_("%(place)s holds totals.") % {"place": p} for p in self.totals[:1]]
            message = " ".join([_(question) % {"columns": listed}, *totals])
            choices = [f"{name}={meaning}" for meaning in meanings]
            self.questions.append(AmbiguousError(message, "column", choices))

    def _unknown(self, *also: str) -> Iterator[tuple[int, list[str]]]:
        """Yield the columns that nothing explains yet, with their cells."""
        for at in self.table.columns("", *also):
            if at not in self.chosen and fold(self.table.headers[at]) not in ASIDES | PARTS:
                yield at, self.table.cells(at)

    def _drop_totals(self) -> None:
        table, kept = self.table, []
        for row in table.rows:
            words = [plain(cell[:20]).strip(":") for cell in row.cells if not FIGURE.fullmatch(cell)]
            label = plain((table.cell(row, "sentence") or table.cell(row, "annotator"))[:20])
            named = label in TOTALS or (len(words) == 1 and words[0] in TOTALS)
            unnamed = row is table.rows[-1] and not words and table.has("sentence") and not label
            figures = sum(map(bool, row.cells)) > len(words)
            numbered = table.has("sentence") and table.cell(row, "position").isdecimal()
            is_text = table.cell(row, "text") and len(row.cells) < 3
            if (named or unnamed) and figures and not numbered and not is_text:
                self.totals.append(row.place)
                self.context.report.leave_out(row.place, _("totals"))
            else:
                kept.append(row)
        table.rows = kept

    def _wording(self) -> None:
        """A column headed "text" may hold texts, single sentences, or the names of texts."""
        table, column = self.table, self.table.columns("text")[:1]
        if not column or column[0] in self.chosen:
            return
        header, cells = fold(table.header("text")), table.cells("text")
        given = header == fold(self.context.options.text_column or "")
        rivals = [name for name in table.headers if role_of(name) == "text"]
        if not given and len([n for n in rivals if table.headers.index(n) not in self.chosen]) > 1:
            self.questions.append(ask_for_text(rivals))
        longest, prose = max(map(len, cells), default=0), any(map(is_prose, cells))
        marks = [at for at, cells in self._unknown("picked") if are_marks(cells)]
        naming = "title" if table.has("id") else "id"
        if table.has("annotator") and table.has("position", "sentence"):
            self._set(column, "sentence" if prose and not table.has("sentence") else naming)
        elif table.has("sentence"):
            repeats = len(set(cells)) < len(cells) or "" in cells
            if header in TEXT_OR_NAME and not given and repeats and longest <= MAX_NAME:
                self._set(column, naming)
        elif not given and longest <= MAX_NAME and self._names_texts(cells, prose):
            self._set(column, naming)
        elif longest <= 1000 and len(cells) > 1 and not any(c.startswith("[") for c in cells):
            names = table.cells("id" if table.has("id") and not table.has_vague_id else "title")
            grouped = len(set(names) - {""}) < len(names)
            single = 4 * sum(bool(INNER_END.search(cell)) for cell in cells) < len(cells)
            if grouped and all(map(str.isdecimal, map(mark, table.cells("position")))):
                self._set(column, "sentence")
            elif grouped and single and (marks or (any(names) and all(names))):
                self._ask(column, MAY_BE_SENTENCES, "sentence", "text")

    def _names_texts(self, cells: list[str], prose: bool) -> bool:
        if cells and all(self.context.texts.named(cell) for cell in cells):
            return True
        picks = any(are_numbers(cells) or are_marks(cells) for _at, cells in self._unknown("picked"))
        return self.table.has("annotator") and picks and not prose

    def _sentences(self) -> None:
        table = self.table
        ids = table.cells("id")
        if table.has_vague_id and len(ids) > 1 and all(ids):
            shuffled = table.has("position") and len(set(ids)) < len(ids)
            if not shuffled and all(one != other for one, other in pairwise(ids)):
                numbers = all(map(str.isdecimal, ids)) and not table.has("position")
                self._set(table.columns("id"), "position" if numbers else "ignore")
        elif table.has_vague_id and len(set(ids)) > 2 and len(set(ids)) == len(ids):
            self._ask(table.columns("id"), MAY_NUMBER, "id", "ignore")
        unknown = dict(self._unknown("picked"))
        self._set(table.columns("picked"), "")
        named = {at: fold(table.headers[at]) for at in unknown}
        marks = [at for at, c in unknown.items() if are_marks(c) and named[at] not in TOTALS]
        varied = [at for at in marks if {*map(mark, unknown[at])} & YES and _lacks(unknown[at])]
        labels = [at for at in varied if role_of(table.headers[at]) == "picked"]
        flags = any(re.match("(?i)(is|has)[_ ]", table.headers[at]) for at in varied)
        if labels == marks or (len(varied) > 1 and not flags and not labels):
            self._set(marks, "marks")
        elif varied or table.has("marks") or any("" in unknown[at] for at in marks):
            self._ask(marks, MAY_BE_VOTES, "marks", "ignore")
        doubtful = []
        for at, cells in unknown.items():
            role, values = role_of(table.headers[at]), set(map(mark, cells))
            runs = [cell for cell, _run in groupby(filter(None, cells))]
            tells = role in ("id", "genre") or named[at] in CITATION_KEYS or not table.has("title")
            if at in marks or values == {""}:
                continue
            if (role == "picked" or named[at] in TOTALS) and are_numbers(cells):
                if not marks and not table.has("marks"):
                    self._ask([at], COUNTS, "ignore")
            elif not table.has("id") and tells and cells[0] and _parts(runs, cells):
                self._ask([at], MAY_PART, "id", "ignore")
            elif role == "picked" or (_lacks(cells) and _look_like_marks(values)):
                doubtful.append(at)
        self._ask(doubtful, MAY_BE_VOTES, "marks", "ignore")

    def _votes(self) -> None:
        table = self.table
        if not table.has("position") and are_numbers(table.cells("sentence")):
            self._set(table.columns("sentence"), "position")
        numbered = [at for at in table.columns("") if role_of(table.headers[at]) == "position"]
        self._set(numbered, "position")
        self._row_numbers()
        if not all(table.cells("sentence")) and any(table.cells("paragraph")):
            self._ask(table.columns("paragraph"), WITHIN, "ignore")
        positions = table.columns("position")
        rows = [[mark(table.at(row, at)) for at in positions] for row in table.rows]
        if len(positions) > 1 and are_marks(cell for row in rows for cell in row):
            if all(sorted(filter(None, row)) in ([], ["0"], ["1"], ["0", "1"]) for row in rows):
                self._ask(positions, MAY_BE_VOTES, "sentence_marks", "position")
            else:
                self._set(positions, "sentence_marks")
        ballots = list(zip(*map(table.cells, ["id", "title", "annotator"]), strict=True))
        for at, cells in self._unknown():
            varies = len(set(zip(ballots, cells, strict=True))) > len(set(ballots))
            words = len(set(cells)) == 2 and all(len(c) < 15 and c[:1].isalpha() for c in cells if c)
            if are_marks(cells) or (varies and words):
                self._ask([at], MAY_BE_VOTES, *["picked"][table.has("picked") :], "ignore")
            elif are_numbers(cells) and role_of(table.headers[at]) != "id":
                self._ask([at], MAY_BE_VOTES, "position", "ignore")

    def _ballots(self) -> None:
        """A form's responses, or a tally with a row for each student."""
        table, known = self.table, self.context.texts
        for at in sorted(table.columns(""), key=lambda at: "@" not in "".join(table.cells(at)[:1])):
            people = set(map(plain, table.cells(at)))
            listed = fold(table.headers[at]) in PEOPLE and not people & {"", "anonymous", "匿名"}
            if listed and not table.has("annotator"):
                self._set([at], "annotator")
        grid, numbers = [], []
        for at, cells in self._unknown("picked", "position"):
            header = table.headers[at]
            if fold(header) in TOTALS | PEOPLE:
                continue
            if are_marks(cells) or not any(cells):
                if NUMBERED.fullmatch(header) or text_quoted(header, known):
                    grid.append(at)
                elif any(cells) and table.has("annotator"):
                    numbers.append(at)
            elif not table.has("id", "title") and all(map(known.named, cells)):
                self._set([at], "id")
            elif text_quoted(max(cells, key=len), known):
                self._set([at], "choices")
            elif are_numbers(cells) and table.has("annotator"):
                numbers.append(at)
        if len(grid) > 1 and any(any(table.cells(at)) for at in grid):
            self._set(grid, "sentence_marks")
        else:
            numbers += [at for at in grid if any(table.cells(at))]
        if numbers and known and (table.row_kind or table.has("id", "title") or not table.optional):
            names = [table.headers[at] for at in numbers]
            lists = len(numbers) == 1 and not all(map(str.isdecimal, table.cells(numbers[0])))
            if all(role_of(name) in ("position", "picked") for name in names) or lists:
                self._set(numbers, "position")
                self._votes()
                return
            self._ask(numbers, MAY_BE_VOTES, "position", "ignore")
        if table.row_kind:
            self._row_numbers()

    def _row_numbers(self) -> None:
        """A column headed just "No" that never repeats may number the rows."""
        table, ids = self.table, self.table.cells("id")
        if table.has_vague_id and all(map(str.isdecimal, ids)) and len(set(ids)) == len(ids):
            if table.has("title", "choices") or not any(map(self.context.texts.named, ids)):
                self._set(table.columns("id"), "ignore")
            elif len(ids) > 1:
                self._ask(table.columns("id"), MAY_NUMBER, "id", "ignore")


def _lacks(cells: list[str]) -> bool:
    """Whether some row has no mark."""
    return any(mark(cell) in NO for cell in set(cells))


def _look_like_marks(values: set[str]) -> bool:
    signs = values - NO
    return bool(signs & YES) or (len(signs) < 4 and all(len(sign) < 3 for sign in signs))


def _parts(runs: list[str], cells: list[str]) -> bool:
    return 1 < len(runs) == len(set(runs)) < len(cells)
