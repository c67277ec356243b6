"""Tables with a row for each vote."""

import re
from collections.abc import Iterator

from summarizer.corpus.entries import Context, Vote
from summarizer.corpus.faults import AmbiguousError
from summarizer.corpus.limits import MAX_NAME
from summarizer.corpus.options import CHOICES
from summarizer.corpus.readers.columns import fold
from summarizer.corpus.readers.table import Row, Table, whole_number
from summarizer.corpus.text import CorpusError

YES = frozenset("1 1.0 true yes y x ○ 〇 ◯ ✓ はい".split())
NO = frozenset(["", *"0 0.0 false no n × いいえ".split()])
NUMBERS = re.compile(r"\[?[\d\s,;、.-]*\]?")
# Not at a comma before a lone 0, which is how much of Europe writes 2.0.
BETWEEN_NUMBERS = re.compile(r"[\s;、\[\]]+|,(?!0+$)")


def holds_votes(table: Table) -> bool:
    roles = table.roles
    return "annotator" in roles and ("position" in roles or "sentence" in roles)


def read_votes(table: Table, context: Context) -> Iterator[Vote]:
    naming = next((role for role in ("id", "title", "text") if role in table.roles), None)
    if naming is None:
        raise CorpusError('a table of votes needs a column "text_id", to say which text each is on')
    rows = list(table.rows)
    numbering = _numbering(table, rows)
    numbered: list[tuple[Vote, bool]] = []
    for row in rows:
        with context.faults.at(row.place):
            picked = "picked" not in table.roles or _flag(table, row, "picked")
            numbered.append((_vote(table, row, naming, numbering), picked))
    seen = {position for vote, _ in numbered for position in vote.positions}
    first = _first_position(table, numbering, seen, context.options.first_position)
    for vote, picked in numbered:
        if picked:
            yield vote._replace(positions=[position - first for position in vote.positions])
        else:
            yield vote._replace(positions=[], sentence="")


def _numbering(table: Table, rows: list[Row]) -> str:
    """Name the role of the column that numbers the sentences, which may be headed "sentence"."""
    if "position" in table.roles:
        return "position"
    cells = (table.cell(row, "sentence") for row in rows)
    return "sentence" if all(map(NUMBERS.fullmatch, cells)) else ""


def _vote(table: Table, row: Row, naming: str, numbering: str) -> Vote:
    table.check_width(row)
    text, annotator = table.cell(row, naming), table.cell(row, "annotator")
    if not text or not (annotator or table.exported):
        raise CorpusError("a vote needs both its text and its annotator")
    if len(annotator) > MAX_NAME or "\0" in annotator:
        raise CorpusError(f"an annotator's id must be text of at most {MAX_NAME} characters")
    numbers = filter(None, BETWEEN_NUMBERS.split(table.cell(row, numbering)))
    return Vote(
        row.place,
        text,
        annotator,
        [whole_number(number, "the position") for number in numbers],
        "" if numbering == "sentence" else table.cell(row, "sentence"),
        _flag(table, row, "excluded"),
        _flag(table, row, "simulated"),
    )


def _flag(table: Table, row: Row, role: str) -> bool:
    cell = table.cell(row, role).strip().lower()
    if cell not in YES and cell not in NO:
        raise CorpusError(f'"{table.headers[table.roles[role]]}" must be 1 or 0, not "{cell[:40]}"')
    return cell in YES


def _first_position(table: Table, numbering: str, seen: set[int], given: str | None) -> int:
    if table.exported or not seen:
        return 0
    if given:
        return int(given)
    header = table.headers[table.roles[numbering]]
    if 0 in seen or fold(header) in ("position", "positions"):
        return 0
    question = f'does "{header}" count the sentences from 0 or from 1?'
    raise AmbiguousError(question, "first_position", CHOICES["first_position"])
