"""Finding what the columns of a system's table mean, and reading its rows by that."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from summarizer.formats.extensions import READERS
from summarizer.formats.faults import AmbiguousError, Faults
from summarizer.formats.systems.cells import parse_mark, parse_score, score_cells
from summarizer.formats.tables.cells import mark_values, numbers_in, plain
from summarizer.formats.tables.columns import ASIDES, TOTALS, fold, role_of
from summarizer.formats.tables.rows import Row
from summarizer.formats.tables.table import Table, whole_number
from summarizer.messages import _, gettext_noop, quoted
from summarizer.text import CorpusError, Text

# Folded headers, beside those that every table may have.
SCORES = frozenset(
    "score scores probability probabilities prob weight importance salience logit prediction "
    "スコア 得点 点数 重要度 確率".split()
)
RANKS = frozenset("rank ranks 順位".split())
PICKS = frozenset("pick picks picked selected chosen indices 選択".split())


class Entry(NamedTuple):
    """What a file says of one sentence. With neither number nor wording, it is the text's next."""

    number: int | None = None
    wording: str = ""
    score: float = 1.0


class ColumnReader:
    def __init__(self, table: Table, texts: Sequence[Text], notes: list[str]) -> None:
        self._table, self._notes, self.are_picks = table, notes, False
        self._ids = {text.id: text.id for text in texts}
        for names in ([plain(t.id) for t in texts], [plain(t.title) for t in texts]):
            counts = Counter(names)  # an id in another case or width, or a title, if it is unique
            unique = {n: t.id for n, t in zip(names, texts, strict=True) if n and counts[n] == 1}
            self._ids = unique | self._ids
        naming = table.columns("id", "title", "text") or [0]
        self._id = max(naming, key=lambda at: sum(map(bool, map(self._text_id, table.cells(at)))))
        table.meanings[self._id] = "id"
        has_header = not self._text_id(table.headers[self._id])
        if not (has_header and any(map(self._text_id, table.cells(self._id)))):
            message = _('no column names the texts; give one named "id", with ids such as %(ids)s')
            raise CorpusError(message % {"ids": quoted([text.id for text in texts[:2]])})

    def entries(self, score_column: str | None, faults: Faults) -> dict[str, list[Entry]]:
        table = self._table
        numbers, wording = self._sentence_columns()
        columns = self._score_columns(score_column, [self._id, *numbers, *wording])
        marks = [] if columns else [at for at in table.columns("picked") if at not in numbers]
        self.are_picks = not columns and bool(numbers or wording)
        if not (columns or marks or self.are_picks):
            raise CorpusError(_('it needs a column named "score", or "position" for picks'))
        self._describe(columns, [*numbers, *wording, *marks])
        if not (numbers or wording):
            self._require_order([self._id, *columns, *marks])
        cells = [cell for at in [*columns, *marks] for cell in table.cells(at)]
        picks, has_points = mark_values(cells) if marks else {}, any("." in c for c in cells)
        sign = -1 if columns and fold(table.headers[columns[0]]) in RANKS else 1
        entries, unknown = defaultdict[str, list[Entry]](list), dict[str, None]()
        for name, row in self._named_rows():
            if not (key := self._text_id(name)):
                unknown[name] = None
                continue
            with faults.at(f'{table.place}, "{key[:60]}"'):
                table.check(row)
                if marks:
                    scores = [parse_mark(table.at(row, marks[0]), picks)]
                else:
                    listed = score_cells([table.at(row, at) for at in columns], alone=not numbers)
                    scores = [sign * parse_score(cell, has_points=has_points) for cell in listed]
                entries[key] += self._row_entries(row, numbers, wording, scores)
        if unknown:
            message = _("Left out, since no text has these ids: %(ids)s.")
            self._notes.append(message % {"ids": quoted(list(unknown))})
        return entries

    def _text_id(self, name: str) -> str | None:
        """A text may also be named by its file, as "story.txt"."""
        stem, dot, ending = name[:1000].rpartition(".")
        found = self._ids.get(name) or self._ids.get(plain(name[:1000]))
        return found or (self._ids.get(plain(stem)) if dot + ending.lower() in READERS else None)

    def _named_rows(self) -> Iterator[tuple[str, Row]]:
        """A blank id stands for the one above, as in merged cells."""
        name = ""
        for row in self._table.rows:
            if any(fold(cell) in TOTALS and not self._text_id(cell) for cell in row.cells[:1]):
                yield row.cells[0], row
            else:
                yield (name := self._table.at(row, self._id) or name), row

    def _sentence_columns(self) -> tuple[list[int], list[int]]:
        """Return the columns of sentence numbers, or failing those the one of wording."""
        table = self._table
        numbers = [at for at, name in enumerate(table.headers) if role_of(name) == "position"]
        wording = table.columns("sentence", "text")[:1]
        if not numbers and wording and all(c.isdecimal() for c in table.cells(wording[0]) if c):
            numbers = wording
        if not numbers and not wording:
            numbers = [at for at, name in enumerate(table.headers) if fold(name) in PICKS][:1]
            one_each = len(set(table.cells(self._id))) == len(table.rows)
            numbers = numbers if one_each else []  # otherwise they are marks, sentence by sentence
        return numbers, [] if numbers else wording

    def _score_columns(self, chosen: str | None, used: Sequence[int]) -> list[int]:
        table = self._table
        free = {at: name for at, name in enumerate(table.headers) if at not in used}
        if chosen:
            found = [at for at, name in free.items() if fold(name) == fold(chosen)][:1]
        elif len(by_number := [at for at, name in free.items() if name.isdecimal()]) > 1:
            return sorted(by_number, key=lambda at: int(free[at]))  # a column for each sentence
        else:
            found = [at for at, name in free.items() if fold(name) in SCORES]
            found = found or [at for at, name in free.items() if fold(name) in RANKS]
            if not found and not any(table.meanings[at] == "picked" for at in free):
                unknown = (at for at in free if not table.meanings[at])
                found = [
                    at
                    for at in unknown
                    if fold(free[at]) not in ASIDES
                    and any(re.match(r"\[?\s*[-+−]?\.?\d", cell) for cell in table.cells(at))
                ]
        if len(found) > 1 or (chosen and not found):
            names = [free[at] for at in found or free]
            message = _("which column holds the scores? It has %(listed)s")
            raise AmbiguousError(message % {"listed": quoted(names)}, "score_column", names)
        return found

    def _require_order(self, used: Sequence[int]) -> None:
        """Rows that name no sentence are taken in order, so refuse those that were sorted."""
        table, by_text = self._table, defaultdict(list)
        for name, row in self._named_rows():
            by_text[self._text_id(name)].append(row)
        by_text.pop(None, None)
        for at, header in enumerate(table.headers):
            cells = [[table.at(row, at) for row in rows] for rows in by_text.values()]
            whole = all(cell.isdecimal() and len(cell) < 10 for own in cells for cell in own)
            if at in used or fold(header) in RANKS or not whole:
                continue
            runs = [list(map(int, own)) for own in cells]
            counts = all(sorted(run) == [*range(min(run), min(run) + len(run))] for run in runs)
            if counts and any(run != sorted(run) for run in runs):
                message = _(
                    'the rows are not in the order of "%(column)s"; give the sentences\' numbers '
                    'in a column named "position"'
                )
                raise CorpusError(message % {"column": header[:60]})

    def _describe(self, scores: Sequence[int], others: Sequence[int]) -> None:
        headers = self._table.headers
        if not scores:
            message = _("Read as picks, from %(columns)s.")
        elif fold(headers[scores[0]]) in RANKS:
            message = _("Read as ranks, of which the lowest is best, from %(columns)s.")
        else:
            message = _("Read as scores, of which the highest is best, from %(columns)s.")
        self._notes.append(message % {"columns": quoted([headers[at] for at in scores or others])})
        unused = (at for at in range(len(headers)) if at not in (self._id, *scores, *others))
        if left := [headers[at] for at in unused if any(self._table.cells(at))]:
            self._notes.append(_("Left out: %(what)s.") % {"what": quoted(left)})

    def _row_entries(
        self, row: Row, numbers: Sequence[int], wording: Sequence[int], scores: list[float]
    ) -> list[Entry]:
        listed = [n for at in numbers for n in numbers_in(self._table.at(row, at))]
        entries = [
            Entry(whole_number(number, gettext_noop("a sentence's number"))) for number in listed
        ]
        entries += [Entry(wording=cell) for at in wording if (cell := self._table.at(row, at))]
        if not scores:
            return entries
        if not (numbers or wording) or (len(scores) > 1 and not entries):
            return [Entry(score=score) for score in scores]
        if len(entries) != len(scores):
            raise CorpusError(_("a row must name one sentence for each of its scores"))
        return [entry._replace(score=score) for entry, score in zip(entries, scores, strict=True)]
