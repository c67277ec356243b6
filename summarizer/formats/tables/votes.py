"""Tables with a row for each vote."""

import re
from functools import cache, lru_cache, partial
from itertools import chain, compress
from pathlib import PurePosixPath

from summarizer.formats.entries import Choice, Context, Vote, Votes
from summarizer.formats.limits import MAX_NAME
from summarizer.formats.tables.cells import mark_values, numbers_in
from summarizer.formats.tables.columns import fold
from summarizer.formats.tables.rows import Row
from summarizer.formats.tables.table import POSITION, Table, whole_number
from summarizer.messages import _, gettext_noop
from summarizer.text import CorpusError

DECIMAL_COMMA = re.compile(r"\d+,0+")  # how much of Europe writes 2.0
INCOMPLETE = gettext_noop("a vote needs both its text and its annotator")


class Marks:
    """The marks of some columns, read together: a cross beside circles is no pick."""

    def __init__(self, table: Table, columns: list[int]) -> None:
        self._table = table
        self._values = mark_values(cell for at in columns for cell in table.cells(at))

    def is_pick(self, row: Row, column: int) -> bool:
        return self.read(self._table.at(row, column), column)

    def read(self, cell: str, column: int) -> bool:
        if cell not in self._values:
            raise CorpusError(
                _('"%(header)s" must be 1 or 0, not "%(cell)s"')
                % {"header": self._table.headers[column], "cell": cell[:40]}
            )
        return self._values[cell]

    def picks(self, rows: list[Row], column: int) -> list[int]:
        return [number for number, row in enumerate(rows) if self.is_pick(row, column)]


class _ByText(dict[tuple[str, str], Votes]):
    """A table's votes, by the cells that name their text and its title."""

    def __init__(self, table: Table, context: Context) -> None:
        self._table, self._context = table, context

    def __missing__(self, key: tuple[str, str]) -> Votes:
        text, rows = _text_named(self._table, self._context, key[0]), self._table.rows
        return self.setdefault(key, Votes(text, key[1], lambda at: rows[at].place))

    @property
    def votes(self) -> list[Votes]:
        return [votes for votes in self.values() if votes.rows]


def read_votes(table: Table, context: Context) -> list[Votes]:
    """A long table repeats its cells, so each different one is read once."""
    columns = table.columns("position")
    decimal = _has_decimal_commas(table, columns)
    flags = {at: Marks(table, [at]) for at in table.columns("picked", "excluded", "simulated")}
    # A form may ask about each text in a question of its own, which names it.
    by_text: dict[str, list[int]] = {} if columns else {"": []}
    for at in columns:
        text = None if table.has("id", "title") else context.texts.titled_in(table.headers[at])
        by_text.setdefault(text.id if text else "", []).append(at)
    asked = [*columns, *flags, *table.columns("sentence")]
    found = _ByText(table, context)

    @lru_cache(2**18)
    def choices(*said: str) -> list[tuple[str, Choice]]:
        cells = dict(zip(asked, said, strict=True))
        marked = {table.meanings[at]: marks.read(cells[at], at) for at, marks in flags.items()}
        sentence = said[-1] if table.has("sentence") else ""
        listed = {n: _positions(" ".join(cells[at] for at in by_text[n]), decimal) for n in by_text}
        return [
            (name, Choice(positions, sentence, **marked))
            for name, positions in listed.items()
            if positions or len(by_text) == 1
        ]

    check_annotator, faulty = cache(partial(_check_annotator, table)), table.faulty_rows()
    rows = zip(
        table.cells("id" if table.has("id") else "title"),
        table.cells("title"),
        table.cells("annotator"),
        zip(*map(table.cells, asked), strict=True),
        strict=True,
    )
    for at, (name, title, annotator, said) in enumerate(rows):
        try:  # a block of `faults` for each row would take longer than the rest
            for question, choice in choices(*said):
                if at in faulty:
                    table.check(table.rows[at])
                votes = found[question or name, title]
                check_annotator(annotator)
                votes.add(at, annotator, choice)
        except CorpusError as error:
            context.faults.note(table.rows[at].place, error)
    header = table.headers[columns[0]] if columns else ""
    return numbered(found.votes, table, header, context)


def _positions(listed: str, has_decimal_commas: bool) -> list[int]:
    numbers = listed.split() if has_decimal_commas else numbers_in(listed)
    positions = [whole_number(number, POSITION) for number in numbers]
    if len(set(positions)) < len(positions) > 2:  # marks, more likely
        raise CorpusError(_("the row gives one position several times"))
    return positions


def read_tally(table: Table, context: Context) -> list[Votes]:
    """Read marks beside the numbers of a known text's sentences."""
    marks, found = Marks(table, table.columns("marks")), _ByText(table, context)
    names = {at: table.headers[at][:MAX_NAME] for at in table.columns("marks")}
    texts, faulty = table.cells("id" if table.has("id") else "title"), table.faulty_rows()
    voted = {(text, at) for at in names for text in compress(texts, table.cells(at))}
    read = cache(lambda cell: whole_number(" ".join(numbers_in(cell)), POSITION))
    choice = cache(lambda number, picked: Choice([number], picked=picked))
    columns = [table.cells("title"), table.cells("position"), *map(table.cells, names)]
    rows = zip(texts, *columns, strict=True)
    for at, (text, title, position, *cells) in enumerate(rows):
        try:
            number = read(position)
            if at in faulty:
                table.check(table.rows[at])
            votes = found[text, title]
            for (column, name), cell in zip(names.items(), cells, strict=True):
                picked = marks.read(cell, column)
                if (text, column) in voted:
                    votes.add(at, name, choice(number, picked))
        except CorpusError as error:
            context.faults.note(table.rows[at].place, error)
    return numbered(found.votes, table, table.header("position"), context)


def numbered(votes: list[Votes], table: Table, header: str, context: Context) -> list[Votes]:
    """Say from where the positions count, or leave it to the texts to show."""
    choices = set(chain.from_iterable(some.choices for some in votes))
    seen = {position for choice in choices for position in choice.positions}
    given = context.options.first_position
    for some in votes if seen else ():
        if table.exported or given or 0 in seen:
            some.first = 0 if table.exported else int(given or 0)
            context.report.layouts[table.place].first_position = some.first
        else:
            some.unsettled = table.rows[0].place, header, table.place
    return votes


def vote_of(table: Table, row: Row, context: Context, positions: list[int], text: str) -> Vote:
    table.check(row)
    text = text or table.cell(row, "id" if table.has("id") else "title")
    text, annotator = _text_named(table, context, text), annotator_in(table, row)
    _check_annotator(table, annotator)
    sentence, title = table.cell(row, "sentence"), table.cell(row, "title")
    return Vote(row.place, text, annotator, positions, sentence, title=title)


def _text_named(table: Table, context: Context, name: str) -> str:
    if name:
        return name
    if table.has("id", "title"):
        raise CorpusError(_(INCOMPLETE))
    if not (only := context.texts.only()):
        raise CorpusError(
            _('a table of votes needs a column "text_id", to say which text each is on')
        )
    return only.id


def _check_annotator(table: Table, annotator: str) -> None:
    if not (annotator or table.exported):
        raise CorpusError(_(INCOMPLETE))
    if len(annotator) > MAX_NAME or "\0" in annotator:
        raise CorpusError(
            _("an annotator's id must be text of at most %(limit)s characters")
            % {"limit": MAX_NAME}
        )


def annotator_in(table: Table, row: Row) -> str:
    if table.has("annotator"):
        return table.cell(row, "annotator")
    return f"{_stem(table.place)} {row.number}"


@lru_cache(1)
def _stem(place: str) -> str:
    return PurePosixPath(place).stem[:100]


def _has_decimal_commas(table: Table, columns: list[int]) -> bool:
    """Whether "2,0" is the number 2, and not a list of two picks."""
    cells = [*filter(None, chain.from_iterable(map(table.cells, columns)))]
    if not cells or not all(map(DECIMAL_COMMA.fullmatch, cells)):
        return False
    if fold(header := table.headers[columns[0]]) == "positions":
        return False
    ballots = set(zip(*map(table.cells, ["id", "title", "annotator"]), strict=True))
    if len(ballots) < len(cells) or any(c == "0,0" or c.endswith(",00") for c in cells):
        return True
    raise CorpusError(
        _(
            '"%(cell)s" under "%(header)s" may be one number or two; write whole '
            'numbers, or head a column of lists "positions"'
        )
        % {"cell": cells[0], "header": header}
    )
