"""Adding to the class list, and correcting it."""

from collections import Counter, defaultdict
from collections.abc import Collection, Sequence

from django.db import IntegrityError
from django.db.models import QuerySet
from django.utils.translation import gettext as _

from annotator.db.transactions import batches, writing
from annotator.errors import RefusalError
from annotator.models import Annotator, Study
from annotator.students.groups import NAME_LENGTH, group_key, groups_named, move
from annotator.students.roster_reading import EMAIL, Line
from annotator.studies.changes import change_settings
from annotator.studies.lookup import as_typed

VALUE_LENGTH = 1000  # as in a corpus file


def add_students(study: Study, lines: Sequence[Line]) -> int:
    """Add the students that the roster lacks, and return their number. It then admits only them.

    Those whom it has get their lines' groups, e-mail addresses and attributes.
    """
    by_key = _by_key(lines)
    groups = groups_named(study, dict.fromkeys(line.group for line in lines if line.group))
    known = set(study.annotators.values_list("number_key", flat=True))
    new = [
        Annotator(
            study=study,
            is_student=True,
            number=line.number,
            number_key=key,
            name=line.name,
            email=line.email,
            group=groups.get(line.group),
            attributes=line.attributes,
        )
        for key, line in by_key.items()
        if key not in known
    ]
    moving = defaultdict(list)
    for changes in batches(changed_students(study, lines), 50):
        for student, line in changes:
            student.email = line.email or student.email
            student.attributes |= line.attributes
            moving[groups.get(line.group, student.group)].append(student.pk)
        with writing(study.pk):
            Annotator.objects.bulk_update([one for one, _line in changes], ["email", "attributes"])
    for group, ids in moving.items():
        move(study.annotators.filter(pk__in=ids), group)
    for batch in batches(new, 300):
        with writing(study.pk):
            Annotator.objects.bulk_create(batch, ignore_conflicts=True)
    change_settings(study, uses_roster=True)
    return len(new)


def changed_students(study: Study, lines: Sequence[Line]) -> list[tuple[Annotator, Line]]:
    """Return the listed students to whom a line gives another group, address or attribute."""
    by_key = {as_typed(line.number): line for line in lines}
    return [
        (student, line)
        for student in study.annotators.exclude(number_key="").select_related("group")
        if (line := by_key.get(student.number_key))
        and (
            line.email not in ("", student.email)
            or group_key(line.group) not in ("", group_key(str(student.group or "")))
            or not line.attributes.items() <= student.attributes.items()
        )
    ]


def group_sizes(lines: Sequence[Line]) -> list[tuple[str, int]]:
    spelt: dict[str, str] = {}
    names = (spelt.setdefault(group_key(line.group), line.group) for line in lines if line.group)
    return list(Counter(names).items())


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
        elif group_key(other.group) != group_key(line.group):
            line.fault = other.fault = _("A student can be in only one group.")
        elif len(line.group) > NAME_LENGTH:
            line.fault = _("A group's name needs 1 to 100 characters.")
        elif any(len(value) > VALUE_LENGTH for value in line.attributes.values()):
            line.fault = _("A kept cell can hold %(most)d characters.") % {"most": VALUE_LENGTH}
        elif line.email and not EMAIL.fullmatch(line.email):
            line.fault = _("This is not an e-mail address: %(cell)s") % {"cell": line.email[:100]}
    return [line for line in lines if line.fault]


def _by_key(lines: Sequence[Line]) -> dict[str, Line]:
    """Map each number, in its `as_typed` form, to its line."""
    if faulty := find_faults(lines):
        raise RefusalError(faulty[0].fault)
    if not lines:
        raise RefusalError(_("Paste one student number on each line."))
    return {as_typed(line.number): line for line in lines}


def listed_students(study: Study) -> QuerySet[Annotator]:
    return study.annotators.exclude(number="").order_by("number_key")


def never_joined(study: Study) -> QuerySet[Annotator]:
    return listed_students(study).filter(token_digest=None, ballots=None, consented=None)


def correct_roster(study: Study, lines: Sequence[Line], removed: Collection[int]) -> None:
    """Store corrected lines, by the students' ids, and remove those who never came.

    A student keeps their ballots and their device under a corrected number.
    """
    if faulty := find_faults(lines):
        raise RefusalError(faulty[0].fault)
    students = study.annotators.exclude(number="")
    try:
        with writing(study.pk):
            never_joined(study).filter(pk__in=removed).delete()
            stored = students.in_bulk([line.index for line in lines])
            changed = []
            for line in lines:
                row = stored.get(line.index)
                if row and Line(row.pk, row.number, row.name, row.email) != line:
                    row.number, row.number_key = line.number, as_typed(line.number)
                    row.name, row.email = line.name, line.email
                    changed.append(row)
            # Cleared first, so that two students can swap numbers.
            students.filter(pk__in=[row.pk for row in changed]).update(number_key="")
            Annotator.objects.bulk_update(changed, ["number", "number_key", "name", "email"])
    except IntegrityError:
        raise RefusalError(_("Another student on the list has one of these numbers.")) from None
