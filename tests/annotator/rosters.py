"""A pasted class list, taken without its preview."""

from annotator.students.roster import _by_key, add_students
from annotator.students.roster_reading import read_sheet


def add_to_roster(study, pasted):
    return add_students(study, read_sheet(pasted).lines())


def parse_roster(pasted):
    lines = _by_key(read_sheet(pasted).lines())
    return {key: (line.number, line.name) for key, line in lines.items()}
