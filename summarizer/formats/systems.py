"""An outside system's file: a score for each sentence of some texts, or the sentences it picked."""

import math
import re
from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

from summarizer.formats.faults import AmbiguousError, Faults
from summarizer.formats.files import Source, file_of
from summarizer.formats.json_values import line_place, parse_json
from summarizer.formats.limits import MAX_ROWS, check_lines
from summarizer.formats.options import ReadOptions
from summarizer.formats.tables.cells import mark_values, numbers_in, plain
from summarizer.formats.tables.columns import ASIDES, TOTALS, fold, role_of
from summarizer.formats.tables.delimited import pasted_grid
from summarizer.formats.tables.rows import Row, Rows
from summarizer.formats.tables.table import Table, find_table, whole_number
from summarizer.formats.tables.workbook import as_pasted
from summarizer.messages import _, gettext_noop
from summarizer.text import CorpusError, Text

# Folded headers, beside those that every table may have.
SCORES = frozenset(
    "score scores probability probabilities prob weight importance salience logit prediction "
    "スコア 得点 点数 重要度 確率".split()
)
RANKS = frozenset("rank ranks 順位".split())
PICKS = frozenset("pick picks picked selected chosen indices 選択".split())
THOUSANDS = re.compile(r"[-+]?[1-9]\d{0,2}(,\d{3})+(\.\d*)?")


class Entry(NamedTuple):
    """What a file says of one sentence. With neither number nor wording, it is the text's next."""

    number: int | None = None
    wording: str = ""
    score: float = 1.0


@dataclass
class SystemFile:
    scores: dict[str, list[float]] = field(default_factory=dict)  # by text; a pick is 1, others 0
    notes: list[str] = field(default_factory=list)  # how it was read, and what was left out


def read_system(
    source: Source,
    texts: Sequence[Text],
    options: ReadOptions | None = None,
    score_column: str | None = None,
) -> SystemFile:
    """Read a table or JSON. Of the options, the encoding and the first position apply."""
    options, faults, read = options or ReadOptions(), Faults(), SystemFile()
    place, by_id = file_of(source).place, {text.id: text for text in texts}
    with faults.at(place):
        reader = _Reader(_table(source, options.encoding, read.notes), texts, read.notes)
        entries = reader.entries(score_column, faults)
        faults.check()
        first = _first_position(entries, by_id, options, are_picks=reader.are_picks)
        for key, own in entries.items():
            with faults.at(f'{place}, "{key[:60]}"'):
                read.scores[key] = _scores(by_id[key], own, first or 0, are_picks=reader.are_picks)
        if first is not None:
            read.notes.append(_("Sentences are counted from %(first)d.") % {"first": first})
    try:
        faults.check()
    except CorpusError as error:  # a fault often follows from how the file was read
        raise CorpusError("\n".join([str(error), *read.notes])) from None
    return read


def _table(source: Source, encoding: str | None, notes: list[str]) -> Table:
    content, other_sheets = as_pasted(source, encoding)
    check_lines(content, MAX_ROWS)
    if other_sheets:
        notes.append(_("Left out: %(what)s.") % {"what": _quoted(other_sheets)})
    content = re.sub(r"\A\s*```\w*|```\s*\Z", "", content)  # as a language model answers
    is_json = content.lstrip().startswith(("{", "["))
    grid = _json_grid(content) if is_json else pasted_grid(content)
    table = find_table(Rows.of(grid, file_of(source).place), None)
    if table is None or not table.rows:
        raise CorpusError(_("it holds no table of scores or picks"))
    return table


def _json_grid(content: str) -> Iterator[list[str]]:
    """Lay out a list or lines of records, or one object by id."""
    records: list[object] = []
    if re.match(r"\s*\{.*\}\s*[\r\n]\s*\{", content):
        for number, line in enumerate(re.split(r"\r\n?|\n", content), 1):
            try:
                records += [parse_json(line)] if line.strip() else []
            except CorpusError as error:
                raise CorpusError(f"{line_place(number)}: {error}") from None
    elif isinstance(whole := parse_json(content), list):
        records = whole
    elif isinstance(whole, dict):
        is_record = any(role_of(key) == "id" for key in whole)
        by_id = (
            {"id": k} | (v if isinstance(v, dict) else {"scores": v}) for k, v in whole.items()
        )
        records = [whole] if is_record else list(by_id)
    rows = [record for record in records if isinstance(record, dict)]
    if len(rows) < len(records):
        raise CorpusError(_('each record must be an object, such as {"id": "a", "scores": [1, 0]}'))
    yield (headers := list({key: None for row in rows for key in row}))
    for row in rows:
        yield ["" if row.get(key) is None else str(row[key]) for key in headers]


class _Reader:
    """Finds what a table's columns mean, and reads its rows by that."""

    def __init__(self, table: Table, texts: Sequence[Text], notes: list[str]) -> None:
        self._table, self._notes, self.are_picks = table, notes, False
        self._ids = {text.id: text.id for text in texts}
        for names in ([plain(t.id) for t in texts], [plain(t.title) for t in texts]):
            counts = Counter(names)  # an id in another case or width, or a title, if it is unique
            unique = {n: t.id for n, t in zip(names, texts, strict=True) if n and counts[n] == 1}
            self._ids = unique | self._ids
        naming = table.columns("id", "title", "text") or [0]
        self._id = max(naming, key=lambda at: sum(map(bool, map(self._text, table.cells(at)))))
        table.meanings[self._id] = "id"
        has_header = not self._text(table.headers[self._id])
        if not (has_header and any(map(self._text, table.cells(self._id)))):
            message = _('no column names the texts; give one named "id", with ids such as %(ids)s')
            raise CorpusError(message % {"ids": _quoted([text.id for text in texts[:2]])})

    def entries(self, score_column: str | None, faults: Faults) -> dict[str, list[Entry]]:
        table = self._table
        numbers, wording = self._sentence_columns()
        columns = self._score_columns(score_column, [self._id, *numbers, *wording])
        marks = [] if columns else [at for at in table.columns("picked") if at not in numbers]
        self.are_picks = not columns and bool(numbers or wording)
        if not (columns or marks or self.are_picks):
            raise CorpusError(_('it needs a column named "score", or "position" for picks'))
        self._describe(columns, [*numbers, *wording, *marks])
        cells = [cell for at in [*columns, *marks] for cell in table.cells(at)]
        picks, has_points = mark_values(cells) if marks else {}, any("." in c for c in cells)
        sign = -1 if columns and fold(table.headers[columns[0]]) in RANKS else 1
        entries, unknown = defaultdict[str, list[Entry]](list), dict[str, None]()
        for name, row in self._named_rows():
            if not (key := self._text(name)):
                unknown[name] = None
                continue
            with faults.at(f'{table.place}, "{key[:60]}"'):
                table.check(row)
                if marks:
                    scores = [_mark(table.at(row, marks[0]), picks)]
                else:
                    listed = _score_cells([table.at(row, at) for at in columns], alone=not numbers)
                    scores = [sign * _number(cell, has_points=has_points) for cell in listed]
                entries[key] += self._row_entries(row, numbers, wording, scores)
        if unknown:
            message = _("Left out, since no text has these ids: %(ids)s.")
            self._notes.append(message % {"ids": _quoted(list(unknown))})
        return entries

    def _text(self, name: str) -> str | None:
        return self._ids.get(name) or self._ids.get(plain(name[:1000]))

    def _named_rows(self) -> Iterator[tuple[str, Row]]:
        """A blank id stands for the one above, as in merged cells."""
        name = ""
        for row in self._table.rows:
            if any(fold(cell) in TOTALS and not self._text(cell) for cell in row.cells[:1]):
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
            raise AmbiguousError(message % {"listed": _quoted(names)}, "score_column", names)
        return found

    def _describe(self, scores: Sequence[int], others: Sequence[int]) -> None:
        headers = self._table.headers
        if not scores:
            message = _("Read as picks, from %(columns)s.")
        elif fold(headers[scores[0]]) in RANKS:
            message = _("Read as ranks, of which the lowest is best, from %(columns)s.")
        else:
            message = _("Read as scores, of which the highest is best, from %(columns)s.")
        self._notes.append(message % {"columns": _quoted([headers[at] for at in scores or others])})
        unused = (at for at in range(len(headers)) if at not in (self._id, *scores, *others))
        if left := [headers[at] for at in unused if any(self._table.cells(at))]:
            self._notes.append(_("Left out: %(what)s.") % {"what": _quoted(left)})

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


def _score_cells(cells: list[str], *, alone: bool) -> list[str]:
    """Return a row's scores: its cells up to the last filled one, or the list in its one cell."""
    while len(cells) > 1 and not cells[-1]:
        cells.pop()
    if len(cells) != 1:
        return cells
    if cells[0].startswith("[") or (alone and re.search(r"[\s;]|,.*,|,.*\.|\..*,", cells[0])):
        separator = r"[\s;]+" if ";" in cells[0] else r"[\s,]+"
        return [cell.strip("'\"") for cell in re.split(separator, cells[0].strip("[] "))]
    return cells


def _number(cell: str, *, has_points: bool) -> float:
    """A comma is a decimal mark, unless the column has points too."""
    digits = plain(cell[:100]).replace("−", "-")
    if THOUSANDS.fullmatch(digits) and not has_points:
        message = _(
            '"%(cell)s" can be read in two ways; write decimals with a point, and no commas'
        )
        raise CorpusError(message % {"cell": cell[:40]})
    digits = digits.replace(",", "" if THOUSANDS.fullmatch(digits) else ".")
    try:
        value = float(digits.removesuffix("%")) / (100 if digits.endswith("%") else 1)
    except ValueError:
        value = {"true": 1, "false": 0}.get(digits, math.nan)
    if not math.isfinite(value):
        raise CorpusError(
            _('a score must be a finite number, not "%(cell)s"') % {"cell": cell[:40]}
        )
    return value


def _mark(cell: str, picks: dict[str, bool]) -> float:
    if cell not in picks:
        raise CorpusError(
            _('"%(cell)s" is no mark; write 1 for a pick, or 0') % {"cell": cell[:40]}
        )
    return float(picks[cell])


def _first_position(
    entries: dict[str, list[Entry]],
    texts: dict[str, Text],
    options: ReadOptions,
    *,
    are_picks: bool,
) -> int | None:
    """Return the number of a text's first sentence, or None if the file has no numbers."""
    numbers = {key: {e.number for e in own} - {None} for key, own in entries.items()}
    if not any(numbers.values()):
        return None
    if options.first_position:
        return int(options.first_position)
    if any(0 in own for own in numbers.values()):
        return 0
    if not are_picks or any(len(texts[key]) in own for key, own in numbers.items()):
        return 1
    raise AmbiguousError(_("is a text's first sentence number 0 or 1?"), "first_position", "01")


def _scores(text: Text, entries: list[Entry], first: int, *, are_picks: bool) -> list[float]:
    counts, places = {"given": len(entries), "length": len(text)}, defaultdict(list)
    if not are_picks and len(entries) != len(text):
        raise CorpusError(_("it gives %(given)d scores for %(length)d sentences") % counts)
    for position, sentence in enumerate(text.sentences if any(e.wording for e in entries) else ()):
        places["".join(plain(sentence).split())].append(position)
    found: dict[int, float] = {}
    for position, entry in enumerate(entries):
        if entry.wording and not (same := places["".join(plain(entry.wording).split())]):
            message = _('the text has no sentence "%(sentence)s", or has it less often')
            raise CorpusError(message % {"sentence": entry.wording[:60]})
        at = same.pop(0) if entry.wording else position
        if entry.number is not None and not 0 <= (at := entry.number - first) < len(text):
            message = _("there is no sentence %(number)d; they run from %(first)d to %(last)d")
            ends = {"first": first, "last": len(text) - 1 + first}
            raise CorpusError(message % {"number": entry.number, **ends})
        if at in found:
            raise CorpusError(_("sentence %(number)d stands twice") % {"number": at + first})
        found[at] = entry.score
    return [found.get(position, 0.0) for position in range(len(text))]


def _quoted(names: Sequence[str]) -> str:
    shown = ", ".join(f'"{name[:60]}"' for name in names[:10]).replace("\0", "")
    return f"{shown}, … ({len(names):,})" if len(names) > 10 else shown
