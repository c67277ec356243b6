"""Reading a pasted class list in two steps: propose what each column means, then read by that."""

import re
import unicodedata
from collections.abc import Sequence
from dataclasses import dataclass, field
from itertools import zip_longest

from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy, pgettext_lazy

from annotator.errors import RefusalError
from annotator.studies.lookup import as_typed
from summarizer.formats import pasted_grid

MAX_STUDENTS, MAX_COLUMNS = 20_000, 50
MEANINGS = {
    "number": gettext_lazy("Student number"),
    "name": pgettext_lazy("person", "Name"),
    "email": gettext_lazy("E-mail, for the credit sheet"),
    "group": gettext_lazy("Group"),
    "keep": gettext_lazy("Keep for analysis"),
    "ignore": gettext_lazy("Leave out"),
}
# Headers are matched as `as_typed` spells them.
NUMBER_HEADER = re.compile(
    r"STUDENT(ID|NO|NUMBER)|MATRI[CK]\w{0,12}|(学籍|学生証?|生徒)(番号|ID|NO)"
)
VAGUE_HEADER = re.compile(r"ID|NUMBER|STUDENT|NO|番号|出席番号")
NAME_HEADER = re.compile(
    r"(STUDENT|FULL|FIRST|LAST|GIVEN|FAMILY|SUR|FORE|VOR|NACH)?NAME|STUDENT|(学生)?氏名|名前|姓|名"
)
GROUP_HEADER = re.compile(r"GROUPS?|CLASS|SECTION|CONDITION|グルプ|クラス|組|班|条件")
EMAIL = re.compile(r"[^\s@]{1,64}@[^\s@]{1,189}")
PHONE_OR_DATE = re.compile(
    r"\+.*|0[1-9]0\d{8}|\(?\d{2,5}[-) ]+\d{2,4}[- ]\d{4}|\d{1,4}[-/.年]\d\d?[-/.月]\d{1,4}日?"
)
YEAR = re.compile(r"(19|20)\d\d|\d(年生?|st|nd|rd|th)?")
CODE = re.compile(r"[^\s,;]*[\d@][^\s,;]*")  # a number or an address
WORD = re.compile(r"(?<!\S)(?![A-Z]{1,3}\s)[^\W\d]+(?!\S)")


@dataclass
class Line:
    index: int
    number: str
    name: str
    email: str = ""
    group: str = ""
    attributes: dict[str, str] = field(default_factory=dict)
    fault: str = ""


@dataclass
class Sheet:
    headers: list[str]
    rows: list[list[str]]
    skipped: list[str]  # the lines above the header or the first student
    meanings: list[str]
    in_doubt: bool  # several columns may be the number

    def lines(self) -> list[Line]:
        def cells(row: list[str], wanted: str) -> list[str]:
            return [c for c, means in zip(row, self.meanings, strict=True) if c and means == wanted]

        kept = self.kept_columns()
        return [
            Line(
                at,
                number="".join(cells(row, "number")[:1]),
                name=" ".join(cells(row, "name"))[:200],
                email="".join(cells(row, "email")[:1]),
                group=" ".join(cells(row, "group")),
                attributes={name: row[column] for name, column in kept.items() if row[column]},
            )
            for at, row in enumerate(self.rows)
        ]

    def kept_columns(self) -> dict[str, int]:
        """Name each column that is kept by its header, and if need be by its place."""
        kept: dict[str, int] = {}
        for at, (header, meaning) in enumerate(zip(self.headers, self.meanings, strict=True)):
            if meaning == "keep":
                name = header[:90].strip()
                is_free = name not in ("", "group", *kept)
                kept[name if is_free else f"{name or 'column'} {at + 1}"] = at
        return kept


def read_sheet(pasted: str) -> Sheet:
    content = unicodedata.normalize("NFKC", pasted).replace("\0", "").replace("、", ",")
    lines = [line[:2000] for line in content.splitlines() if as_typed(line)]
    if len(lines) > MAX_STUDENTS + 10:
        raise RefusalError(_("A class list can hold %(most)d students.") % {"most": MAX_STUDENTS})
    rows = [row[:MAX_COLUMNS] for row in pasted_grid("\n".join(lines))]
    start, headed = _start(rows)
    skipped = [" ".join(row).strip() for row in rows[: start - headed]]
    headers, rows = rows[start - 1] if headed else [], rows[start:]
    words = [word for line in content.splitlines() for word in re.findall(r"[^\s,;]+", line)]
    if not start and _are_numbers_alone(words, rows):
        rows = [[word] for word in words[: MAX_STUDENTS + 1]]
    elif len(headers) < 2 and _is_typed(rows):
        rows, headers = _typed_rows([", ".join(filter(None, row)) for row in rows]), []
    if not rows or len(rows) > MAX_STUDENTS:
        too_many = _("A class list can hold %(most)d students.") % {"most": MAX_STUDENTS}
        raise RefusalError(too_many if rows else _("Paste one student number on each line."))
    headers, *rows = map(list, zip(*zip_longest(headers, *rows, fillvalue=""), strict=True))
    return Sheet(headers, rows, skipped, *_propose(headers, list(zip(*rows, strict=True))))


def _start(rows: list[list[str]]) -> tuple[int, bool]:
    """Find the first student's row, and say whether a header stands above it."""
    for at, row in enumerate(rows[:10]):
        known = (NUMBER_HEADER, VAGUE_HEADER, NAME_HEADER)
        named = any(header.fullmatch(as_typed(cell)) for cell in row for header in known)
        if named and not re.search(r"\d{3}", " ".join(row)):  # not "1001,Name"
            return at + 1, True
    numbered = [any(map(_has_digit, row)) for row in rows]
    return numbered.index(True) if 2 * sum(numbered) >= len(rows) > 0 else 0, False


def _are_numbers_alone(words: list[str], rows: list[list[str]]) -> bool:
    """Whether each word is a student's number, as in "1001,1002,1003"."""
    shapes = {re.sub(r"\d+", "0", word.upper()) for word in words}
    alike = len(shapes) == 1 and all(map(_has_digit, words)) and len(set(words)) == len(words)
    lengths = sorted(map(len, words))
    return (
        alike and lengths[-1] - lengths[0] < 2 and (len(rows) == 1 or len(words) != 2 * len(rows))
    )


def _is_typed(rows: list[list[str]]) -> bool:
    """Whether spaces, not separators, set the numbers apart, as in "1001 Surname, Given"."""
    columns = [list(filter(_has_digit, column)) for column in zip_longest(*rows, fillvalue="")]
    clean = (sum(not WORD.search(c) and "@" not in c for c in column) for column in columns)
    mixed = any(WORD.search(cell) for column in columns for cell in column)
    return len(columns) == 1 or (mixed and 2 * max(clean) <= len(rows))


def _typed_rows(lines: list[str]) -> list[list[str]]:
    if not any(map(_has_digit, lines)):
        return [line.split(None, 1) for line in lines]
    names = (" ".join(CODE.sub("", line).split()).strip(",; ") for line in lines)
    return [[name, *CODE.findall(line)[:9]] for name, line in zip(names, lines, strict=True)]


def _propose(headers: list[str], columns: Sequence[Sequence[str]]) -> tuple[list[str], bool]:
    def likeness(at: int) -> tuple[bool, ...]:
        header, cells = as_typed(headers[at]), list(filter(None, columns[at]))
        counts = [cell.strip(".)") for cell in cells] == [str(n + 1) for n in range(len(cells))]
        return (
            bool(NUMBER_HEADER.fullmatch(header)),
            not any("@" in cell or PHONE_OR_DATE.fullmatch(cell) for cell in cells),
            2 * sum(map(_has_digit, cells)) >= len(columns[at]),
            not counts and not all(map(YEAR.fullmatch, cells)),
            bool(VAGUE_HEADER.fullmatch(header)),
            not NAME_HEADER.fullmatch(header),
            len(set(cells)) == len(cells),
            all(map(_has_digit, cells)),
        )

    ranks = list(map(likeness, range(len(columns))))
    vague = [at for at, rank in enumerate(ranks) if rank[4]]
    number = ranks.index(max(ranks))
    if vague and not any(ranks[number][0:3:2]):  # no column has digits
        number = vague[0]
    groups = [at for at, header in enumerate(headers) if GROUP_HEADER.fullmatch(as_typed(header))]
    emails = [at for at, cells in enumerate(columns) if _are_emails(list(filter(None, cells)))]
    special = dict.fromkeys(groups[:1], "group") | dict.fromkeys(emails[:1], "email")
    others = [at for at in range(len(columns)) if at not in (number, *groups)]
    names = [at for at in others if NAME_HEADER.fullmatch(as_typed(headers[at]))]
    names = names or [at for at in others if _are_words(list(filter(None, columns[at])))]
    meanings = ["name" if at in names else special.get(at, "ignore") for at in range(len(columns))]
    meanings[number] = "number"
    return meanings, ranks[number][2] and ranks.count(ranks[number]) > 1


def _are_emails(cells: list[str]) -> bool:
    return bool(cells) and all(map(EMAIL.fullmatch, cells))


def _are_words(cells: list[str]) -> bool:
    codes = sum(bool(CODE.fullmatch(cell) or PHONE_OR_DATE.fullmatch(cell)) for cell in cells)
    return bool(cells) and 2 * codes <= len(cells)


def _has_digit(cell: str) -> bool:
    return any(map(str.isdigit, cell))
