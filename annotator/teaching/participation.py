"""Who has done how much, and how. It flags; only the teacher excludes."""

from collections import Counter, defaultdict
from dataclasses import dataclass
from statistics import fmean, median

from django.db.models import Count, Max, QuerySet
from django.utils import timezone

from annotator.models import Annotator, Ballot, Study
from summarizer.tables import as_csv

RUSHED_SECONDS = 1  # for each sentence; few read one faster
TOP_BALLOTS = 3  # fewer could pick the top by honest chance


@dataclass
class BallotRecord:
    id: int
    positions: list[int]
    text_id: int
    length: int
    state: str
    excluded: bool
    seconds: float | None
    agreement: float | None = None  # the share of the text's other voters who made the same picks

    @property
    def rushed(self) -> bool:
        return self.seconds is not None and self.seconds < RUSHED_SECONDS * self.length

    @property
    def picks_top(self) -> bool:
        if self.state == Ballot.State.PRIVATE:  # the flag would give the picks away
            return False
        return 0 < len(self.positions) == self.positions[-1] + 1 < self.length


@dataclass(frozen=True)
class Participant:
    annotator: Annotator
    ballots: list[BallotRecord]

    @property
    def seconds(self) -> float | None:
        times = [ballot.seconds for ballot in self.ballots if ballot.seconds is not None]
        return median(times) if times else None

    @property
    def agreement(self) -> float | None:
        shares = [ballot.agreement for ballot in self.ballots if ballot.agreement is not None]
        return fmean(shares) if shares else None

    @property
    def rushing(self) -> bool:
        return 2 * sum(ballot.rushed for ballot in self.ballots) > len(self.ballots)

    @property
    def always_top(self) -> bool:
        return len(self.ballots) >= TOP_BALLOTS and all(b.picks_top for b in self.ballots)


def in_order(study: Study) -> QuerySet[Annotator]:
    return study.annotators.order_by("-is_student", "number_key", "pk")


def participants(annotators: list[Annotator]) -> list[Participant]:
    own = Ballot.objects.filter(annotator__in=annotators, text__staged=False)
    own = own.exclude(state=Ballot.State.STAGED)
    counted = Ballot.objects.filter(state=Ballot.State.COUNTED, text__in=own.values("text"))
    voters = Counter(counted.values_list("text_id", flat=True))
    votes = Counter(counted.values_list("text_id", "votes__position"))
    records: dict[int, dict[int, BallotRecord]] = defaultdict(dict)
    fields = ("text_id", "text__length", "state", "excluded", "seconds")
    rows = own.order_by("pk", "votes__position")
    for annotator, pk, position, *values in rows.values_list(
        "annotator", "pk", "votes__position", *fields
    ):
        record = records[annotator].setdefault(pk, BallotRecord(pk, [], *values))
        if position is not None:
            record.positions.append(position)
    for ballot in (ballot for ballots in records.values() for ballot in ballots.values()):
        itself = ballot.state == Ballot.State.COUNTED
        others = voters[ballot.text_id] - itself
        if others and ballot.positions and ballot.state != Ballot.State.PRIVATE:
            same = fmean(votes[ballot.text_id, p] - itself for p in ballot.positions)
            ballot.agreement = same / others
    return [Participant(a, list(records[a.pk].values())) for a in annotators]


def credit_csv(study: Study) -> str:
    """List each student's work for course credit. Exclusion and consent make no difference to it.

    A student on the roster is listed without the id that exports know them by.
    """
    rows: list[list[object]] = [["student", "name", "ballots", "required", "last_ballot"]]
    students = in_order(study).filter(is_student=True)
    for student in students.annotate(done=Count("ballots"), last=Max("ballots__created")):
        last = student.last and timezone.localtime(student.last).isoformat(" ", "seconds")
        rows.append([str(student), student.name, student.done, study.texts_per_student, last])
    return as_csv(rows)
