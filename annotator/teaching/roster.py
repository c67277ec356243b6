"""A class list, pasted from a spreadsheet or typed."""

import csv
import re
import unicodedata

from django.utils.translation import gettext as _

from annotator.errors import RefusalError
from annotator.models import Annotator, Study
from annotator.studies.lookup import as_typed
from annotator.transactions import batches, writing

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
    with writing():
        Study.objects.filter(pk=study.pk).update(uses_roster=True)
    return len(new)


def parse_roster(pasted: str) -> dict[str, tuple[str, str]]:
    """Map each number, as typing is compared with it, to the number as given and a name."""
    rows = [cells for line in pasted.replace("\0", "").splitlines() if any(cells := _cells(line))]
    if len(rows) > MAX_STUDENTS:
        raise RefusalError(_("A class list can hold %(most)d students.") % {"most": MAX_STUDENTS})
    column, rows = _number_column(rows)
    students: dict[str, tuple[str, str]] = {}
    for cells in rows:
        number = cells[column] if column < len(cells) else ""
        name = " ".join(cell for cell in cells if cell and cell != number and not cell.isdigit())
        if not as_typed(number) or len(number) > 100:
            message = _("This line has no student number: %(line)s")
            raise RefusalError(message % {"line": " ".join(cells)[:100]})
        if students.setdefault(as_typed(number), (number, name))[1] != name:
            raise RefusalError(_("Two students have the number %(number)s.") % {"number": number})
    if not students:
        raise RefusalError(_("Paste one student number on each line."))
    return students


def _cells(line: str) -> list[str]:
    line = unicodedata.normalize("NFKC", line[:1000]).replace("、", ",")
    separator = next((mark for mark in "\t,;" if mark in line), None)
    if separator:
        return [cell.strip() for cell in next(csv.reader([line], delimiter=separator))]
    return [line.strip()] if NUMBER_HEADER.fullmatch(as_typed(line)) else line.split()


def _number_column(rows: list[list[str]]) -> tuple[int, list[list[str]]]:
    """Return the column of the numbers, and the rows below any title and header."""
    for index, cells in enumerate(rows[:10]):
        for column, cell in enumerate(cells):
            if NUMBER_HEADER.fullmatch(as_typed(cell)):
                return column, rows[index + 1 :]
    if all(_digits(cell) for cells in rows for cell in cells):
        widths = {len(cell) for cells in rows for cell in cells}
        if len(widths) == 1:  # nothing but numbers, several on a line
            return 0, [[cell] for cells in rows for cell in cells]
    # The column richest in digits, which a running count or a name is not. An address holds the
    # number too, so on a tie the earlier column wins.
    width = max(map(len, rows), default=1)
    column = max(range(width), key=lambda c: sum(_digits(r[c]) for r in rows if c < len(r)))
    numbered = [index for index, r in enumerate(rows) if column < len(r) and _digits(r[column])]
    return column, rows[numbered[0] if 2 * len(numbered) > len(rows) else 0 :]


def _digits(cell: str) -> int:
    return sum(map(str.isdigit, cell))
