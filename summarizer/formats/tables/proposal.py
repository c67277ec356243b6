"""Proposing what each column of a table means: by the options, its header, and then its cells.

Only this module guesses, and where two readings differ it asks. The readers follow the meanings.
"""

import re
from collections.abc import Iterator
from itertools import groupby, pairwise

from summarizer.formats.entries import Context
from summarizer.formats.faults import AmbiguousError
from summarizer.formats.limits import MAX_NAME
from summarizer.formats.tables.attributes import describes_people, is_steady, usual_meaning
from summarizer.formats.tables.cells import (
    NO,
    YES,
    are_marks,
    are_numbers,
    are_sentences,
    mark,
    numbers_in,
)
from summarizer.formats.tables.columns import (
    ASIDES,
    MAY_BE_VOTES,
    PARTS,
    PEOPLE,
    TOTALS,
    ask_for_text,
    chosen_meanings,
    fold,
    role_of,
)
from summarizer.formats.tables.exports import ABOUT_ANNOTATOR, OWN_COLUMNS
from summarizer.formats.tables.forms import text_quoted, usual_text, wording_of
from summarizer.formats.tables.table import FORM_HEADERS, Table, is_prose
from summarizer.messages import _, gettext_noop
from summarizer.text import CITATION_KEYS, GROUP

TEXT_OR_NAME = frozenset({"text", "article", "document", "記事", "文章", "テキスト"})
NUMBERED = re.compile(r"\D{0,200}\d{1,5}(文目?)?\W{0,2}")
FIGURE = re.compile(r"[\d.,%\s]*")
FLAG = re.compile("(?i)(is|has)[_ ]")

COUNTS = gettext_noop("%(columns)s counts votes but does not say whose, so it gives no ballots.")
MAY_PART = gettext_noop("%(columns)s may part several texts. What does it mean?")
MAY_NUMBER = gettext_noop("%(columns)s may number the rows or the texts. What does it mean?")
MAY_NAME = gettext_noop("%(columns)s may hold texts or only their names. Which?")
MAY_BE_VOTERS = gettext_noop("%(columns)s may say who voted. What does it mean?")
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
        if table.exported:
            if table.row_kind == "sentence":  # someone may have added a tally to the sheet
                added = {at: c for at, c in self._unknown() if table.headers[at] not in OWN_COLUMNS}
                self._ask(self._marks(added), MAY_BE_VOTES, "marks", "ignore")
            for at, header in enumerate(table.headers):
                if header == GROUP or header.startswith(ABOUT_ANNOTATOR):
                    self._set([at], "group" if header == GROUP else "attribute")
        else:
            self._drop_totals()
            self._wording()
            self._voters()
            if table.row_kind == "vote":
                self._votes()
            elif not table.has("text", "sentence"):
                self._ballots()
            elif not table.has("text"):
                self._sentences()
            self._attributes()
        for at, header in enumerate(table.headers):
            if not table.uses(table.meanings[at]) and table.meanings[at] != "ignore":
                cites = table.row_kind == "sentence" and header.lower() in CITATION_KEYS
                if table.row_kind == "text" or (cites and table.has("sentence")):
                    self._set([at], "keep")
                elif table.row_kind or not table.meanings[at]:
                    self._set([at], "ignore")

    def _set(self, columns: list[int], meaning: str) -> None:
        for at in columns:
            self.table.meanings[at] = self.chosen.get(at, meaning)

    def _ask(self, columns: list[int], question: str, *meanings: str) -> None:
        """Ask about each run of neighbouring columns that no option has settled."""
        unsettled = enumerate(at for at in sorted(columns) if at not in self.chosen)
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
            aside = fold(self.table.headers[at]) in ASIDES | PARTS or usual_meaning(self.table, at)
            if at not in self.chosen and not aside:
                yield at, self.table.cells(at)

    def _attributes(self) -> None:
        """Find the columns about who voted, beside their votes or in a table of people."""
        table = self.table
        of_people = not table.row_kind and table.has("annotator") and not table.has("title")
        if of_people:
            people, voters = table.cells("annotator"), self.context.texts.names("annotator")
            once = len(set(people)) == len(people) and (table.has_vague_id or not table.has("id"))
            of_people = once and bool(voters or self.context.texts.any_read)
        if of_people or table.row_kind in ("vote", "ballot"):
            for at in table.columns("", "language", "genre"):
                meaning = usual_meaning(table, at) or "attribute" * describes_people(table, at)
                self._set([at], meaning or table.meanings[at])

    def _may_be_picks(self, cells: list[str]) -> bool:
        """Whether the cells are numbers that a known text has sentences for."""
        if not are_numbers(cells):
            return False
        highest = max(float(number) for cell in set(cells) for number in numbers_in(cell))
        return highest <= max(map(len, self.context.texts), default=highest)

    def _drop_totals(self) -> None:
        table, dropped = self.table, []
        labelled = table.rows.holding(lambda cell: mark(cell).strip(":") in TOTALS)
        last = len(table.rows) - 1
        for at in sorted({*labelled, last} - {-1}):
            row = table.rows[at]
            words = [mark(cell).strip(":") for cell in row.cells if not FIGURE.fullmatch(cell)]
            label = mark(table.cell(row, "sentence") or table.cell(row, "annotator"))
            wording = mark(table.cell(row, "text"))
            named = label.strip(":") in TOTALS or (len(words) == 1 and words[0] in TOTALS)
            unnamed = not words and table.has("sentence") and not label
            # A formula that was never worked out leaves its cell empty.
            figures = sum(map(bool, row.cells)) > len(words) or (at == last and table.headers[2:])
            numbered = table.has("sentence") and table.cell(row, "position").isdecimal()
            is_text = wording and len(row.cells) < 3
            if (named or unnamed) and figures and not numbered and not is_text:
                self.totals.append(row.place)
                self.context.report.leave_out(row.place, _("totals"))
                dropped.append(at)
        table.rows = table.rows.without(dropped)

    def _wording(self) -> None:
        """A column headed "text" may hold texts, single sentences, or the names of texts."""
        table, column = self.table, self.table.columns("text")[:1]
        if not table.has("position") and are_numbers(table.cells("sentence")):
            self._set(table.columns("sentence"), "position")
        is_form = table.has("annotator") or not FORM_HEADERS.isdisjoint(map(fold, table.headers))
        if not (column or is_form or table.has("sentence")):
            self._unheaded_sentences()
        if not column or column[0] in self.chosen:
            return
        header, cells = fold(table.header("text")), table.cells("text")
        given = header == fold(self.context.options.text_column or "")
        rivals = [at for at, name in enumerate(table.headers) if role_of(name) == "text"]
        if not given and len(set(rivals) - self.chosen.keys()) > 1:
            self.questions.append(ask_for_text([table.headers[at] for at in rivals]))
        longest, prose = max(map(len, cells), default=0), any(map(is_prose, cells))
        others = [cells for _at, cells in self._unknown("picked", "position")]
        marks, picks = any(map(are_marks, others)), list(filter(are_numbers, others))
        answers = marks or picks or any(is_prose(cell) for cells in others for cell in cells[:5])
        naming = "title" if table.has("id") else "id"
        may_name = cells and not given and longest <= MAX_NAME
        if table.has("annotator") and table.has("position", "sentence"):
            named = table.has("sentence") or not prose or all(map(self.context.texts.named, cells))
            self._set(column, naming if named else "sentence")
        elif table.has("sentence"):
            if (
                may_name
                and header in TEXT_OR_NAME
                and (len(set(cells)) < len(cells) or "" in cells)
            ):
                self._set(column, naming)
        elif may_name and (answers or is_form) and all(map(self.context.texts.named, cells)):
            self._set(column, naming)
        elif may_name and not prose and is_form and answers:
            self._ask(column, MAY_NAME, naming, "text")
        elif longest <= 1000 and len(cells) > 1 and not any(c.startswith("[") for c in cells):
            names = table.cells("id" if table.has("id") and not table.has_vague_id else "title")
            if not any(names) and len(set(table.cells("id"))) < len(cells):
                names = table.cells("id")
            grouped = len(set(names) - {""}) < len(names)
            single = are_sentences(cells)
            numbered = all(map(str.isdecimal, map(mark, table.cells("position"))))
            if grouped and (numbered or (single and marks and all(names))):
                self._set(column, "sentence")
            elif grouped and single and (marks or all(names)):
                self._ask(column, MAY_BE_SENTENCES, "sentence", "text")

    def _unheaded_sentences(self) -> None:
        """The only column of sentences beside marks is a tally's, whatever its header."""
        columns = {at: self.table.cells(at) for at in self.table.columns("")}
        worded = [at for at, cells in columns.items() if 2 * sum(map(is_prose, cells)) > len(cells)]
        marks = any(map(are_marks, columns.values()))
        if len(worded) == 1 and marks and are_sentences(columns[worded[0]]):
            self._set(worded, "sentence")

    def _voters(self) -> None:
        """Find who voted, under a header that could as well name an author or a speaker."""
        table = self.table
        if table.has("annotator", "text"):
            return
        texts = list(zip(table.cells("id"), table.cells("title"), strict=True))
        rows = list(zip(texts, table.cells("sentence"), strict=True))
        repeated = table.has("sentence") and 3 * len(set(rows)) <= 2 * len(rows) and len(rows) > 3
        # An address tells two people apart where a name may not.
        for at, cells in sorted(
            self._unknown(), key=lambda found: "@" not in "".join(found[1][:1])
        ):
            listed = fold(table.headers[at]) in PEOPLE
            listed = listed and {"", "anonymous", "匿名"}.isdisjoint(map(mark, cells))
            parts = repeated and len(set(zip(rows, cells, strict=True))) == len(rows)
            varies = len(set(zip(texts, cells, strict=True))) > len(set(texts))
            if listed and (parts or not table.has("sentence")):
                self._set([at], "annotator")
                return
            if (parts and 2 * len(set(cells)) <= len(cells)) or (
                listed and varies and any(texts[0])
            ):
                self._ask([at], MAY_BE_VOTERS, "annotator", "ignore")

    def _sentences(self) -> None:
        table = self.table
        ids = table.cells("id")
        if table.has_vague_id and len(ids) > 1 and all(ids):
            shuffled = table.has("position") and len(set(ids)) < len(ids)
            if not shuffled and all(one != other for one, other in pairwise(ids)):
                numbers = all(map(str.isdecimal, ids)) and not table.has("position")
                self._set(table.columns("id"), "position" if numbers else "ignore")
        elif table.has_vague_id and 2 * len(set(ids) - {""}) > len(ids) > 2:
            self._ask(table.columns("id"), MAY_NUMBER, "id", "ignore")
        for at in table.columns("picked"):  # without an annotator, it is one person's marks
            table.meanings[at] = "marks" if at in self.chosen else ""
        unknown = {at: table.cells(at) for at in table.columns("")}
        doubtful = self._marks(unknown)
        for at, cells in unknown.items():
            name = fold(table.headers[at])
            tells = role_of(name) in ("id", "genre") or name in CITATION_KEYS - PARTS
            tells = tells or not (table.has("title") or name in ASIDES | PARTS)
            if tells and not table.meanings[at] and not table.has("id") and _parts(cells):
                self._ask([at], MAY_PART, "id", *["marks"] * (at in doubtful), "ignore")
        self._ask(doubtful, MAY_BE_VOTES, "marks", "ignore")

    def _marks(self, unknown: dict[int, list[str]]) -> list[int]:
        """Find the columns that mark sentences, and return those that only may."""
        table = self.table
        names = {at: fold(table.headers[at]) for at in unknown}
        totals = [at for at in unknown if names[at] in TOTALS]
        named = [at for at in unknown if role_of(names[at]) == "picked"]
        asides = [at for at in unknown if names[at] in ASIDES | PARTS]
        marks = [at for at, cells in unknown.items() if are_marks(cells) and at not in totals]
        varied = [at for at in marks if {*map(mark, unknown[at])} & YES and _lacks(unknown[at])]
        # A data frame's index of two rows is 0 and 1, too.
        marks = [at for at in marks if at not in asides or (at in varied and len(table.rows) > 2)]
        varied = [at for at in varied if at in marks]
        labels = [at for at in varied if at in named]
        flags = any(at in asides or FLAG.match(table.headers[at]) for at in varied)
        doubtful = []
        if labels == marks or (len(varied) > 1 and not flags and not labels):
            self._set(marks, "marks")
        elif varied or table.has("marks") or any("" in unknown[at] or at in named for at in marks):
            doubtful += marks
        marking = {*marks, *table.columns("marks")}
        sums = [str(sum(mark(table.at(row, at)) in YES for at in marking)) for row in table.rows]
        for at, cells in unknown.items():
            if at in marks or at in asides or not any(cells):
                continue
            counts = (at in named or at in totals) and are_numbers(cells)
            if counts or (marking and [mark(cell) or "0" for cell in cells] == sums):
                self._set([at], "ignore")
                self._ask([] if marking else [at], COUNTS, "ignore")
            elif at in named or _look_like_marks(cells):
                doubtful.append(at)
        return doubtful

    def _votes(self) -> None:
        table = self.table
        numbered = [at for at in table.columns("") if role_of(table.headers[at]) == "position"]
        self._set(numbered, "position")
        self._row_numbers()
        if not all(table.cells("sentence")) and any(table.cells("paragraph")):
            self._ask(table.columns("paragraph"), WITHIN, "ignore")
        positions = table.columns("position")
        rows = {(*map(mark, row),) for row in set(zip(*map(table.cells, positions), strict=True))}
        gaps = any(not one and other for row in rows for one, other in pairwise(row[1:]))
        if len(positions) > 1 and are_marks(cell for row in rows for cell in row):
            if all(sorted(filter(None, row)) in ([], ["0"], ["1"], ["0", "1"]) for row in rows):
                self._ask(positions, MAY_BE_VOTES, "sentence_marks", "position")
            else:
                self._set(positions, "sentence_marks")
        elif gaps and not any(self.context.texts.titled_in(table.headers[at]) for at in positions):
            self._ask(positions, MAY_BE_VOTES, "sentence_marks", "position")  # ranks, perhaps
        for at, cells in self._unknown():
            words = len(set(cells)) == 2 and all(c[:1].isalpha() and not c[15:] for c in cells if c)
            if fold(table.headers[at]) in TOTALS:
                continue
            about = ["attribute"] * is_steady(table.cells("annotator"), cells)
            if are_marks(cells) or (words and _varies_within_ballots(table, cells)):
                self._ask([at], MAY_BE_VOTES, *["picked"][table.has("picked") :], *about, "ignore")
            elif self._may_be_picks(cells) and role_of(table.headers[at]) != "id":
                self._ask([at], MAY_BE_VOTES, "position", "picked", *about, "ignore")

    def _ballots(self) -> None:
        """A table without wording: a form's responses, or a grid of marks."""
        table, known = self.table, self.context.texts
        marks, numbers, prose = [], [], False
        for at, cells in self._unknown("picked"):
            if fold(table.headers[at]) in TOTALS | PEOPLE:
                continue
            if are_marks(cells) or not any(cells):
                marks.append(at)
            elif not table.has("id", "title") and all(map(known.named, cells)):
                if are_numbers(cells):
                    self._ask([at], MAY_BE_VOTES, "position", "id", "ignore")
                else:
                    self._set([at], "id")
            elif usual_text(cells, known):
                self._set([at], "choices")
            elif self._may_be_picks(cells) or _lists(cells):
                numbers.append(at)
            else:
                prose = prose or any(map(is_prose, cells))
        if not table.row_kind and (prose or not (marks[1:] or known or any(table.meanings))):
            return  # texts under a header that is not known
        numbers += [at for at in self._grid(marks) if any(table.cells(at))]
        clear = [at for at in numbers if _lists(table.cells(at)) or table.meanings[at] == "picked"]
        clear = [at for at in clear if not are_marks(table.cells(at))]
        # Several lists are picks only if each question names its text.
        titled = all(known.titled_in(table.headers[at]) for at in numbers)
        if clear and not table.row_kind and (len(numbers) == 1 or titled):
            self._set(numbers, "position")
        others = [at for at in numbers if table.meanings[at] != "position"]
        offered = (
            ["sentence_marks"] * table.has("sentence_marks") if table.row_kind else ["position"]
        )
        about = ["attribute"] * all(describes_people(table, at) for at in others)
        self._ask(others, MAY_BE_VOTES, *offered, *about, "ignore")
        voters = [f"{table.headers[at]}=annotator" for at in table.columns("", "id")]
        if table.has("position") and not table.row_kind and voters:
            question = _("which column says who voted?")
            self.questions.append(AmbiguousError(question, "column", voters))
        if table.row_kind == "vote":
            self._votes()
        elif table.row_kind == "ballot":
            self._row_numbers()

    def _grid(self, marks: list[int]) -> list[int]:
        """Tell a column for each sentence from one for each student. Returns what is neither."""
        table, known = self.table, self.context.texts
        worded = [at for at in marks if is_prose(wording_of(table.headers[at]))]
        worded += [at for at in marks if at not in worded and text_quoted(table.headers[at], known)]
        grid = (
            worded
            if len(worded) > 1
            else [at for at in marks if NUMBERED.fullmatch(table.headers[at])]
        )
        filled = [at for at in marks if any(table.cells(at))]
        if table.has("position") and not table.has("annotator"):
            self._set(marks, "marks")
            return []
        if len(grid) > 1 and set(grid) & set(filled) and (grid is worded or table.has("annotator")):
            self._set(grid, "sentence_marks")
        elif len(filled) > 1 and not table.row_kind:
            self._ask(marks, MAY_BE_VOTES, "sentence_marks", "marks", "ignore")
            return []
        ids = table.cells("id")
        counts = ids == [str(number) for number in range(1, len(ids) + 1)]
        if table.has("marks") and table.has_vague_id and not table.has("position"):
            self._set(table.columns("id"), "position")
        elif table.has("sentence_marks", "choices") and not table.has("annotator"):
            if table.has_vague_id and not counts and not any(map(known.named, ids)):
                self._set(table.columns("id"), "annotator")
            elif table.headers[0] == "column 1" and not table.meanings[0] and 0 not in marks:
                self._set([0], "annotator")
        return [at for at in marks if table.meanings[at] != "sentence_marks"]

    def _row_numbers(self) -> None:
        """A column headed just "No" that never repeats may number the rows."""
        table, ids = self.table, self.table.cells("id")
        if table.has_vague_id and all(map(str.isdecimal, ids)) and len(set(ids)) == len(ids):
            if table.has("title", "choices") or not any(map(self.context.texts.named, ids)):
                self._set(table.columns("id"), "ignore")
            elif len(ids) > 1:
                self._ask(table.columns("id"), MAY_NUMBER, "id", "ignore")


def _varies_within_ballots(table: Table, cells: list[str]) -> bool:
    ballots = [table.cells(meaning) for meaning in ("id", "title", "annotator")]
    return len(set(zip(*ballots, cells, strict=True))) > len(set(zip(*ballots, strict=True)))


def _lacks(cells: list[str]) -> bool:
    """Whether some row has no mark."""
    return any(mark(cell) in NO for cell in set(cells))


def _look_like_marks(cells: list[str]) -> bool:
    """Whether there are a few signs among blanks, or two words such as "keep" and "drop"."""
    signs = set(map(mark, set(cells))) - NO
    if _lacks(cells):
        return len(signs) < 6 and (bool(signs & YES) or all(len(sign) < 3 for sign in signs))
    return len(signs) == 2 and all(map(str.isalpha, signs)) and len(list(groupby(cells))) > 2


def _lists(cells: list[str]) -> bool:
    return are_numbers(cells) and any(len(numbers_in(cell)) > 1 for cell in set(cells))


def _parts(cells: list[str]) -> bool:
    """Whether the cells change in runs, as the names of several texts would."""
    runs = [cell for cell, _run in groupby(filter(None, cells))]
    return (
        bool(cells and cells[0])
        and 1 < len(runs) == len(set(runs)) < len(cells)
        and not are_marks(cells)
    )
