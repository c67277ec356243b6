"""Adding to the class list, and correcting it."""

from collections.abc import Collection, Sequence

from django.db import IntegrityError
from django.db.models import QuerySet
from django.utils.translation import gettext as _

from annotator.db.transactions import batches, writing
from annotator.errors import RefusalError
from annotator.models import Annotator, Study
from annotator.students.roster_reading import Line, read_sheet
from annotator.studies.changes import change_settings
from annotator.studies.lookup import as_typed

Listed = tuple[str, str]  # a number and a name


def add_to_roster(study: Study, pasted: str) -> int:
    return add_students(study, read_sheet(pasted).lines())


def parse_roster(pasted: str) -> dict[str, Listed]:
    return _by_key(read_sheet(pasted).lines())


def add_students(study: Study, lines: Sequence[Line]) -> int:
    """Add the students that the roster lacks, and return their number. It then admits only them."""
    known = set(study.annotators.values_list("number_key", flat=True))
    new = [
        Annotator(study=study, is_student=True, number=number, number_key=key, name=name)
        for key, (number, name) in _by_key(lines).items()
        if key not in known
    ]
    for batch in batches(new, 300):
        with writing():
            Annotator.objects.bulk_create(batch, ignore_conflicts=True)
    change_settings(study, uses_roster=True)
    return len(new)


def find_faults(lines: Sequence[Line]) -> list[Line]:
    """Mark the lines that cannot go in, and return them."""
    first: dict[str, Line] = {}
    for line in lines:
        other = first.setdefault(as_typed(line.number), line)
        if not as_typed(line.number) or len(line.number) > 100:
            line.fault = _("This line has no student number: %(line)s") % {"line": line.name[:100]}
        elif (other.number.upper(), other.name) != (line.number.upper(), line.name):
            fault = _("Two students have the number %(number)s.") % {"number": line.number}
            line.fault = other.fault = fault
    return [line for line in lines if line.fault]


def _by_key(lines: Sequence[Line]) -> dict[str, Listed]:
    """Map each number, as typing is compared with it, to the number as given and a name."""
    if faulty := find_faults(lines):
        raise RefusalError(faulty[0].fault)
    if not lines:
        raise RefusalError(_("Paste one student number on each line."))
    return {as_typed(line.number): (line.number, line.name) for line in lines}


def listed_students(study: Study) -> QuerySet[Annotator]:
    return study.annotators.exclude(number="").order_by("number_key")


def never_joined(study: Study) -> QuerySet[Annotator]:
    return listed_students(study).filter(token_digest=None, ballots=None, consented=None)


def correct_roster(study: Study, lines: Sequence[Line], removed: Collection[int]) -> None:
    """Store corrected numbers and names, by the students' ids, and remove those who never came.

    A student keeps their ballots and their device under a corrected number.
    """
    if faulty := find_faults(lines):
        raise RefusalError(faulty[0].fault)
    students = study.annotators.exclude(number="")
    try:
        with writing():
            never_joined(study).filter(pk__in=removed).delete()
            stored = students.in_bulk([line.index for line in lines])
            changed = []
            for line in lines:
                row = stored.get(line.index)
                if row and (row.number, row.name) != (line.number, line.name):
                    row.number, row.number_key = line.number, as_typed(line.number)
                    row.name = line.name
                    changed.append(row)
            # Cleared first, so that two students can swap numbers.
            students.filter(pk__in=[row.pk for row in changed]).update(number_key="")
            Annotator.objects.bulk_update(changed, ["number", "number_key", "name"])
    except IntegrityError:
        raise RefusalError(_("Another student on the list has one of these numbers.")) from None
