"""The credit sheet: each student's work and marks, to which exclusion and consent do not matter."""

import csv
import io
from collections import defaultdict
from collections.abc import Collection, Iterator, Sequence
from dataclasses import dataclass
from datetime import datetime
from functools import cache
from statistics import fmean
from typing import NamedTuple

from django.db.models import Max, QuerySet
from django.utils import timezone

from annotator.db.transactions import snapshot
from annotator.models import Annotator, Ballot, Group, Reference, Round, Study, Vote
from annotator.students.participation import UNCLAIMABLE, in_order
from summarizer import for_spreadsheet

Cell = str | int | float | None


class Mark(NamedTuple):
    """How well a ballot matches the reference, and how well as many blind picks would; 0 to 100."""

    match: float
    random: float
    opening: float


class Done(NamedTuple):
    text: int
    round: int | None
    mark: Mark | None


class Column(NamedTuple):
    name: str
    cells: list[Cell]  # one for each student
    is_grade: bool = False


@dataclass(frozen=True)
class Sheet:
    students: Sequence[Annotator]
    columns: list[Column]

    def rows(self) -> list[list[Cell]]:
        whole: Iterator[list[Cell]] = ([column.name, *column.cells] for column in self.columns)
        return [list(row) for row in zip(*whole, strict=True)]

    def for_moodle(self) -> str:
        """Moodle stops at a row whose user it lacks, and reads only "-" as no grade."""
        grades, out = [column for column in self.columns if column.is_grade], io.StringIO()
        writer = csv.writer(out, lineterminator="\n")
        writer.writerow(["ID number", "Email address", *(for_spreadsheet(c.name) for c in grades)])
        for at, student in enumerate(self.students):
            if student.number:
                cells = ("-" if c.cells[at] is None else c.cells[at] for c in grades)
                writer.writerow([*map(for_spreadsheet, (student.number, student.email)), *cells])
        return out.getvalue()


def mark(
    picks: Collection[int], reference: Collection[int], length: int, quota: tuple[int, int]
) -> Mark:
    """Give F1 against the reference, as a share of the best that the quota allows.

    So 100 can be reached though the reference has another size, and not by picking more.
    """
    fewest, most = min(quota[0], len(picks)), max(quota[1], len(picks))
    best_size = min(max(len(reference), fewest), most)
    best = min(best_size, len(reference)) / (best_size + len(reference))
    wanted, both = set(reference), len(picks) + len(reference)
    return Mark(
        100 * len(wanted.intersection(picks)) / both / best,
        100 * (len(picks) * len(reference) / length) / both / best,
        100 * len(wanted.intersection(range(len(picks)))) / both / best,
    )


def credit_sheet(study: Study, group: Group | None = None) -> Sheet:
    """Five columns always come first. The others appear as the study comes to need them."""
    with snapshot():
        listed = in_order(study).filter(is_student=True).exclude(UNCLAIMABLE)
        listed = listed.filter(group=group) if group else listed
        students = list(listed.select_related("group").annotate(last=Max("ballots__created")))
        stored = Reference.objects.filter(text__study=study).values_list("text", "positions")
        references = {text: positions for text, positions in stored if positions}
        by_student = _work(study, listed, references)
        work = [by_student[student.pk] for student in students]
        columns = [
            Column("student", [str(student) for student in students]),
            Column("name", [student.name for student in students]),
            Column("ballots", [len(own) for own in work], is_grade=True),
            Column("required", [study.texts_per_student] * len(students)),
            Column("last_ballot", [_time(student.last) for student in students]),
        ]
        optional = (
            Column("email", [student.email for student in students]),
            Column("group", [str(student.group or "") for student in students]),
        )
        columns += [column for column in optional if any(column.cells)]
        columns += _marks("", work) if references else []
        columns += _round_columns(study, students, work, references.keys())
    return Sheet(students, columns)


def _work(
    study: Study, students: QuerySet[Annotator], references: dict[int, list[int]]
) -> dict[int, list[Done]]:
    ballots = Ballot.objects.filter(annotator__in=students.values("pk"))
    votes = Vote.objects.filter(ballot__in=ballots, ballot__text__reference__isnull=False)
    picks, work, quota = defaultdict(list), defaultdict(list), cache(study.quota)
    for ballot, position in votes.values_list("ballot", "position"):
        picks[ballot].append(position)
    rows = ballots.values_list("pk", "annotator", "text", "text__length", "round")
    for pk, student, text, length, round_id in rows:
        reference = references.get(text)
        earned = mark(picks[pk], reference, length, quota(length)) if reference else None
        work[student].append(Done(text, round_id, earned))
    return work


def _time(last: datetime | None) -> str | None:
    return timezone.localtime(last).isoformat(" ", "seconds") if last else None


def _marks(prefix: str, work: list[list[Done]]) -> list[Column]:
    earned = [[done.mark for done in own if done.mark] for own in work]
    return [
        Column(
            prefix + name,
            [round(fmean([one[at] for one in own]), 1) if own else None for own in earned],
            is_grade=name == "match",
        )
        for at, name in enumerate(Mark._fields)
    ]


def _round_columns(
    study: Study, students: Sequence[Annotator], work: list[list[Done]], referenced: Collection[int]
) -> Iterator[Column]:
    """A student has 0 for a round of their class that they missed, and a blank for another's."""
    rounds = [r for r in study.rounds.prefetch_related("groups") if r.status != r.Status.PLANNED]
    names: set[str] = set()
    for round in rounds if len(rounds) > 1 else ():
        texts = set(study.all_texts.filter(rounds=round).values_list("pk", flat=True))
        members = set(round.members.values_list("pk", flat=True))
        # Nobody votes twice on a text, so an earlier ballot does for a round that asks for it.
        asked = set() if round.count else texts
        due, key = [asked if one.pk in members else () for one in students], round.pk
        cast = [
            [done for done in own if done.round == key or done.text in wanted]
            for own, wanted in zip(work, due, strict=True)
        ]
        counts: list[Cell] = [
            len(own) if own or one.pk in members else None
            for one, own in zip(students, cast, strict=True)
        ]
        if any(counts) or (0 in counts and not round.is_first):
            name = _column_name(round, names)
            yield Column(f"{name}: ballots", counts, is_grade=True)
            if not texts.union(d.text for own in cast for d in own).isdisjoint(referenced):
                yield from _marks(f"{name}: ", cast)


def _column_name(round: Round, taken: set[str]) -> str:
    groups = ", ".join(map(str, round.groups.all()))
    name = wanted = f"{round} ({groups})" if groups else str(round)
    repeats = 1
    while name in taken:
        repeats += 1
        name = f"{wanted} {repeats}"
    taken.add(name)
    return name
