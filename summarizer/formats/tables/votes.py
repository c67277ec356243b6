"""Tables with a row for each vote."""

import re
from collections.abc import Iterator
from pathlib import PurePosixPath

from summarizer.formats.entries import Context, Vote
from summarizer.formats.limits import MAX_NAME
from summarizer.formats.tables.cells import mark_values, numbers_in
from summarizer.formats.tables.columns import fold
from summarizer.formats.tables.table import Row, Table, whole_number
from summarizer.messages import _
from summarizer.text import CorpusError

DECIMAL_COMMA = re.compile(r"\d+,0+")  # how much of Europe writes 2.0


class Marks:
    """The marks of some columns, read together: a cross beside circles is no pick."""

    def __init__(self, table: Table, columns: list[int]) -> None:
        self._table = table
        self._values = mark_values(cell for at in columns for cell in table.cells(at))

    def is_pick(self, row: Row, column: int) -> bool:
        if (cell := self._table.at(row, column)) not in self._values:
            raise CorpusError(
                _('"%(header)s" must be 1 or 0, not "%(cell)s"')
                % {"header": self._table.headers[column], "cell": cell[:40]}
            )
        return self._values[cell]

    def picks(self, rows: list[Row], column: int) -> list[int]:
        return [number for number, row in enumerate(rows) if self.is_pick(row, column)]


def read_votes(table: Table, context: Context) -> Iterator[Vote]:
    columns = table.columns("position")
    decimal = _has_decimal_commas(table, columns)
    flags = {at: Marks(table, [at]) for at in table.columns("picked", "excluded", "simulated")}
    # A form may ask about each text in a question of its own, which names it.
    by_text: dict[str, list[int]] = {} if columns else {"": []}
    for at in columns:
        text = None if table.has("id", "title") else context.texts.titled_in(table.headers[at])
        by_text.setdefault(text.id if text else "", []).append(at)
    votes = []
    for row in table.rows:
        with context.faults.at(row.place):
            marked = {table.meanings[at]: marks.is_pick(row, at) for at, marks in flags.items()}
            for name, asked in by_text.items():
                listed = " ".join(table.at(row, at) for at in asked)
                numbers = listed.split() if decimal else numbers_in(listed)
                positions = [whole_number(number, _("the position")) for number in numbers]
                if len(set(positions)) < len(positions) > 2:  # marks, more likely
                    raise CorpusError(_("the row gives one position several times"))
                if positions or len(by_text) == 1:
                    vote = vote_of(table, row, context, positions, name)
                    votes.append(vote._replace(**marked))  # type: ignore[arg-type]
    return numbered(votes, table, table.headers[columns[0]] if columns else "", context)


def read_tally(table: Table, context: Context) -> Iterator[Vote]:
    """Read marks beside the numbers of a known text's sentences."""
    marks, votes = Marks(table, table.columns("marks")), []
    for row in table.rows:
        with context.faults.at(row.place):
            number = whole_number(
                " ".join(numbers_in(table.cell(row, "position"))), _("the position")
            )
            vote = vote_of(table, row, context, [number], "")
            for at in table.columns("marks"):
                cast = vote._replace(annotator=table.headers[at][:MAX_NAME])
                votes.append((cast._replace(picked=marks.is_pick(row, at)), table.at(row, at)))
    voted = {(vote.text, vote.annotator) for vote, cell in votes if cell}
    kept = [vote for vote, _cell in votes if (vote.text, vote.annotator) in voted]
    return numbered(kept, table, table.header("position"), context)


def numbered(votes: list[Vote], table: Table, header: str, context: Context) -> Iterator[Vote]:
    """Count the positions from 0, or leave it to the texts to show where they start."""
    seen = {position for vote in votes for position in vote.positions}
    given = context.options.first_position
    if not seen:
        return iter(votes)
    if table.exported or given or 0 in seen:
        first = 0 if table.exported else int(given or 0)
        context.report.layouts[table.place].first_position = first
        return (vote.counted_from(first) for vote in votes)
    column = table.rows[0].place, header, table.place
    return (vote._replace(unsettled=column) for vote in votes)


def vote_of(table: Table, row: Row, context: Context, positions: list[int], text: str) -> Vote:
    table.check(row)
    text = text or table.cell(row, "id" if table.has("id") else "title")
    if not text and not table.has("id", "title"):
        if not (only := context.texts.only()):
            raise CorpusError(
                _('a table of votes needs a column "text_id", to say which text each is on')
            )
        text = only.id
    annotator = annotator_in(table, row)
    if not text or not (annotator or table.exported):
        raise CorpusError(_("a vote needs both its text and its annotator"))
    if len(annotator) > MAX_NAME or "\0" in annotator:
        raise CorpusError(
            _("an annotator's id must be text of at most %(limit)s characters")
            % {"limit": MAX_NAME}
        )
    sentence, title = table.cell(row, "sentence"), table.cell(row, "title")
    return Vote(row.place, text, annotator, positions, sentence, title=title)


def annotator_in(table: Table, row: Row) -> str:
    if table.has("annotator"):
        return table.cell(row, "annotator")
    return f"{PurePosixPath(table.place).stem[:100]} {row.number}"


def _has_decimal_commas(table: Table, columns: list[int]) -> bool:
    """Whether "2,0" is the number 2, and not a list of two picks."""
    cells = [cell for at in columns for cell in table.cells(at) if cell]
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
