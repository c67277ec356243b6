"""Tables with a row for each vote."""

import re
import unicodedata
from collections.abc import Iterator

from summarizer.formats.entries import Context, Vote
from summarizer.formats.limits import MAX_NAME
from summarizer.formats.tables.columns import fold, role_of
from summarizer.formats.tables.table import POSITION, Row, Table, whole_number
from summarizer.messages import _
from summarizer.text import CorpusError

YES = frozenset("1 1.0 true yes y x ○ 〇 ◯ ✓ はい".split())
NO = frozenset(["", *"0 0.0 false no n × いいえ".split()])
NUMBERS = re.compile(r"\[?[\d\s,，;；、.-]*\]?")
BETWEEN_NUMBERS = re.compile(r"[\s,;、\[\]]+")
DECIMAL_COMMA = re.compile(r"\d+,0+")  # how much of Europe writes 2.0
# Columns that say nothing of which sentences a ballot picks.
ASIDES = frozenset(
    "order seconds time timestamp date comment comments note notes reason class group age grade "
    "row index column1 unnamed0 順番 秒 時間 時刻 日時 日付 タイムスタンプ コメント 備考 理由 "
    "クラス 組 学年 年齢 出席番号".split()
)


def holds_votes(table: Table) -> bool:
    roles = table.roles
    return "annotator" in roles and ("position" in roles or "sentence" in roles)


def read_votes(table: Table, context: Context) -> Iterator[Vote]:
    rows = list(table.rows)
    naming, numbering = _naming(table, rows), _numbering(table, rows)
    columns = [at for at, name in enumerate(table.headers) if role_of(name) == "position"]
    if numbering == "sentence":
        columns = [table.roles[numbering]]
    if not table.exported:
        _check_other_columns(table, rows, naming, numbering)
    decimal = _has_decimal_commas(table, rows, naming, columns)
    votes = []
    for row in rows:
        with context.faults.at(row.place):
            picked = "picked" not in table.roles or _flag(table, row, "picked")
            positions = _positions([table.at(row, at) for at in columns], decimal)
            votes.append(_vote(table, row, naming, numbering, positions)._replace(picked=picked))
    seen = {position for vote in votes for position in vote.positions}
    given = context.options.first_position
    if table.exported or not seen or (0 in seen and not given):
        return iter(votes)
    if given:
        return (counted_from(int(given), vote) for vote in votes)
    column = rows[0].place, table.header(numbering)
    return (vote._replace(unsettled=column) for vote in votes)


def counted_from(first: int, vote: Vote) -> Vote:
    return vote._replace(positions=[position - first for position in vote.positions])


def _naming(table: Table, rows: list[Row]) -> str:
    """Name the role of the column that says which text a vote is on."""
    roles = [role for role in ("id", "title", "text") if role in table.roles]
    if not roles:
        raise CorpusError(
            _('a table of votes needs a column "text_id", to say which text each is on')
        )
    ids = [table.cell(row, "id") for row in rows]
    if table.has_vague_id and all(map(str.isdecimal, ids)) and len(set(ids)) == len(ids):
        if len(roles) > 1:
            return roles[1]
        if len(ids) > 1:
            raise CorpusError(
                _(
                    '"%(header)s" may number the rows or the texts; head the column that '
                    'names each vote\'s text "text_id"'
                )
                % {"header": table.header("id")}
            )
    return roles[0]


def _check_other_columns(table: Table, rows: list[Row], naming: str, numbering: str) -> None:
    """Refuse a column that is not read, if it may change what a ballot picks."""
    ballots = [(table.cell(row, naming), table.cell(row, "annotator")) for row in rows]
    worded = numbering != "sentence" and all(table.cell(row, "sentence") for row in rows)
    for at, header in enumerate(table.headers):
        role, cells = role_of(header), [table.at(row, at).lower() for row in rows]
        if role == "paragraph" and any(cells) and not worded:
            raise CorpusError(
                _(
                    'with a column "%(header)s", positions may count within each paragraph; '
                    "number the sentences through the whole text, and remove that column"
                )
                % {"header": header}
            )
        if at in table.roles.values() or role in ("id", "position") or fold(header) in ASIDES:
            continue
        marks = any(cells) and all(c in YES or c in NO or NUMBERS.fullmatch(c) for c in cells)
        varies = len(set(zip(ballots, cells, strict=True))) > len(set(ballots))
        if varies or (marks and role in ("", "picked")):
            raise CorpusError(
                _(
                    'the column "%(header)s" is not understood, and may change the votes; '
                    'head it "picked" if it marks the picks with 1 and 0, or "position2" if '
                    "it holds a further pick, or else remove it"
                )
                % {"header": header[:40]}
            )


def _has_decimal_commas(table: Table, rows: list[Row], naming: str, columns: list[int]) -> bool:
    """Whether "2,0" is the number 2, and not a list of two picks."""
    cells = [cell for row in rows for at in columns if (cell := table.at(row, at))]
    if not cells or not all(map(DECIMAL_COMMA.fullmatch, cells)):
        return False
    if fold(header := table.headers[columns[0]]) == "positions":
        return False
    ballots = {(table.cell(row, naming), table.cell(row, "annotator")) for row in rows}
    if len(ballots) < len(cells) or any(c == "0,0" or c.endswith(",00") for c in cells):
        return True
    raise CorpusError(
        _(
            '"%(cell)s" under "%(header)s" may be one number or two; write whole '
            'numbers, or head a column of lists "positions"'
        )
        % {"cell": cells[0], "header": header}
    )


def _positions(cells: list[str], decimal: bool) -> list[int]:
    listed = unicodedata.normalize("NFKC", " ".join(cells))
    numbers = listed.split() if decimal else filter(None, BETWEEN_NUMBERS.split(listed))
    return [whole_number(number, POSITION) for number in numbers]


def _numbering(table: Table, rows: list[Row]) -> str:
    """Name the role of the column that numbers the sentences, which may be headed "sentence"."""
    if "position" in table.roles:
        return "position"
    cells = (table.cell(row, "sentence") for row in rows)
    return "sentence" if all(map(NUMBERS.fullmatch, cells)) else ""


def _vote(table: Table, row: Row, naming: str, numbering: str, positions: list[int]) -> Vote:
    table.check_width(row)
    text, annotator = table.cell(row, naming), table.cell(row, "annotator")
    if not text or not (annotator or table.exported):
        raise CorpusError(_("a vote needs both its text and its annotator"))
    if len(annotator) > MAX_NAME or "\0" in annotator:
        raise CorpusError(
            _("an annotator's id must be text of at most %(limit)s characters")
            % {"limit": MAX_NAME}
        )
    return Vote(
        row.place,
        text,
        annotator,
        positions,
        "" if numbering == "sentence" else table.cell(row, "sentence"),
        _flag(table, row, "excluded"),
        _flag(table, row, "simulated"),
        table.cell(row, "title"),
    )


def _flag(table: Table, row: Row, role: str) -> bool:
    cell = table.cell(row, role).lower()
    if cell not in YES and cell not in NO:
        raise CorpusError(
            _('"%(header)s" must be 1 or 0, not "%(cell)s"')
            % {"header": table.header(role), "cell": cell[:40]}
        )
    return cell in YES
