"""A class list, pasted from a spreadsheet or typed."""

import csv
import re
import unicodedata
from collections.abc import Iterator
from itertools import dropwhile

from django.utils.translation import gettext as _

from annotator.db.transactions import batches, writing
from annotator.errors import RefusalError
from annotator.models import Annotator, Study
from annotator.studies.changes import change_settings
from annotator.studies.lookup import as_typed

Listed = tuple[str, str]  # a number and a name

MAX_STUDENTS = 20_000
NUMBER_HEADER = re.compile(r"(STUDENT)?(ID|NUMBER)|STUDENT(NO)?|(学籍|学生証?|生徒)(番号|ID)")


def add_to_roster(study: Study, pasted: str) -> int:
    """Add the students that the roster lacks, and return their number. It then admits only them."""
    listed = parse_roster(pasted)
    known = set(study.annotators.values_list("number_key", flat=True))
    new = [
        Annotator(study=study, is_student=True, number=number, number_key=key, name=name[:200])
        for key, (number, name) in listed.items()
        if key not in known
    ]
    for batch in batches(new, 300):
        with writing():
            Annotator.objects.bulk_create(batch, ignore_conflicts=True)
    change_settings(study, uses_roster=True)
    return len(new)


def parse_roster(pasted: str) -> dict[str, Listed]:
    """Map each number, as typing is compared with it, to the number as given and a name."""
    lines = unicodedata.normalize("NFKC", pasted).replace("\0", "").replace("、", ",").splitlines()
    if len(lines) > MAX_STUDENTS:
        raise RefusalError(_("A class list can hold %(most)d students.") % {"most": MAX_STUDENTS})
    students: dict[str, Listed] = {}
    for number, name in _students([line for line in lines if as_typed(line)]):
        if not as_typed(number) or len(number) > 100:
            raise RefusalError(
                _("This line has no student number: %(line)s") % {"line": name[:100]}
            )
        first = students.setdefault(as_typed(number), (number, name))
        if (first[0].upper(), first[1]) != (number.upper(), name):
            raise RefusalError(_("Two students have the number %(number)s.") % {"number": number})
    if not students:
        raise RefusalError(_("Paste one student number on each line."))
    return students


def _students(lines: list[str]) -> Iterator[Listed]:
    rows, column = [_cells(line) for line in lines], None
    for index, cells in enumerate(rows[:10]):
        headed = [n for n, cell in enumerate(cells) if NUMBER_HEADER.fullmatch(as_typed(cell))]
        if headed:
            # A name may hold spaces, so only a real separator lines the columns up.
            column = headed[0] if _separator(lines[index]) else None
            rows = rows[index + 1 :]
            break
    else:
        if len(rows) == 1 and all(map(_digits, filter(None, rows[0]))):  # all on one line
            rows = [[cell] for cell in rows[0] if cell]
    # Where numbers hold digits, lines above the first that does are a title or a header.
    numbered = column is None and 2 * sum(any(map(_digits, row)) for row in rows) >= len(rows)
    for cells in dropwhile(lambda row: numbered and not any(map(_digits, row)), rows):
        if column is not None:
            number = cells[column] if column < len(cells) else ""
        else:  # the cell richest in digits, which a running count, a name or an address is not
            number = max(cells, key=lambda cell: 0 if "@" in cell else _digits(cell))
            number = "" if numbered and not _digits(number) else number
        yield number, " ".join(c for c in cells if c and c != number and not c.isdigit())


def _separator(line: str) -> str | None:
    return next((mark for mark in "\t,;" if mark in line), None)


def _cells(line: str) -> list[str]:
    if separator := _separator(line):
        return [cell.strip() for cell in next(csv.reader([line[:100_000]], delimiter=separator))]
    return [line.strip()] if NUMBER_HEADER.fullmatch(as_typed(line)) else line.split()


def _digits(cell: str) -> int:
    return sum(map(str.isdigit, cell))
