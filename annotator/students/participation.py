"""Who has done how much, and how. It flags; only the teacher excludes."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from statistics import fmean, median
from typing import Any

from django.db.models import Count, F, Q, QuerySet
from django.utils.translation import gettext_lazy as _

from annotator.models import Annotator, Ballot, Study
from annotator.studies.lookup import as_typed

RUSHED_SECONDS = 1  # for each sentence; few read one faster
TOP_BALLOTS = 3  # fewer could pick the top by honest chance
# Neither a device nor a number leads to such a row, as after someone took another's number.
UNCLAIMABLE = Q(is_student=True, token_digest=None, number_key="")
FILTERS = {
    "": (_("Everyone"), Q()),
    "idle": (_("Joined, but no ballots"), Q(token_digest__isnull=False, done=0)),
    "absent": (_("Not joined"), Q(is_student=True, token_digest=None) & ~UNCLAIMABLE),
    "anonymous": (_("Not on the class list"), Q(is_student=True, number_key="")),
    "rushing": (_("Rushing"), Q(done__lt=2 * F("rushed"))),
    "excluded": (_("Excluded"), Q(excluded=True)),
    "imported": (_("Imported"), Q(is_student=False)),
}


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
    random: float | None = None  # with `opening`, the agreement of as many picks made blindly
    opening: float | None = None

    @property
    def rushed(self) -> bool:
        return self.seconds is not None and self.seconds < RUSHED_SECONDS * self.length

    @property
    def picks_top(self) -> bool:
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
        return _mean(ballot.agreement for ballot in self.ballots)

    @property
    def random(self) -> float | None:
        return _mean(ballot.random for ballot in self.ballots)

    @property
    def opening(self) -> float | None:
        return _mean(ballot.opening for ballot in self.ballots)

    @property
    def rushing(self) -> bool:
        return 2 * sum(ballot.rushed for ballot in self.ballots) > len(self.ballots)

    @property
    def unclaimable(self) -> bool:
        person = self.annotator
        return person.is_student and not person.token_digest and not person.number_key

    @property
    def always_top(self) -> bool:
        return len(self.ballots) >= TOP_BALLOTS and all(b.picks_top for b in self.ballots)


def _mean(values: Iterable[float | None]) -> float | None:
    known = [value for value in values if value is not None]
    return fmean(known) if known else None


def in_order(study: Study) -> QuerySet[Annotator]:
    return study.annotators.order_by("-is_student", "number_key", "pk")


def matching(study: Study, query: Mapping[str, Any]) -> QuerySet[Annotator]:
    """Find annotators by a part of their number, name or id, a group, and one of the FILTERS."""
    search, kind, group = (query.get(name, "") for name in ("search", "show", "group"))
    people = in_order(study).select_related("group")
    if group:
        people = people.filter(group=int(group[:18]) if group.isdecimal() else None)
    if search := search.replace("\0", "").strip()[:200]:
        # Only by the id that the page shows. The other would tie a student to the exports.
        by_consent = Q(is_student=True) if study.consent_text else Q(consented__isnull=False)
        by_id = by_consent & Q(token_digest__startswith=search[:10].lower())
        by_id |= ~by_consent & Q(key__icontains=search)
        by_number = Q(number_key__contains=as_typed(search) or search) | Q(number=search)
        people = people.filter(by_number | Q(name__icontains=search) | Q(number="") & by_id)
    quick = Q(ballots__seconds__lt=RUSHED_SECONDS * F("ballots__text__length"))
    counted = people.alias(done=Count("ballots"), rushed=Count("ballots", filter=quick))
    return counted.filter(FILTERS[kind][1]) if kind and kind in FILTERS else people


def participants(annotators: list[Annotator]) -> list[Participant]:
    own = Ballot.objects.filter(annotator__in=annotators, text__staged=False)
    own = own.exclude(state=Ballot.State.STAGED)
    counted = Ballot.objects.filter(state=Ballot.State.COUNTED, text__in=own.values("text"))
    voters = Counter(counted.values_list("text_id", flat=True))
    votes = Counter(counted.values_list("text_id", "votes__position"))
    totals = Counter(counted.filter(votes__isnull=False).values_list("text_id", flat=True))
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
        if others and ballot.positions:
            picks = ballot.positions
            ballot.agreement, ballot.opening = (
                fmean(votes[ballot.text_id, p] - (itself and p in picks) for p in chosen) / others
                for chosen in (picks, range(len(picks)))
            )
            ballot.random = (totals[ballot.text_id] - itself * len(picks)) / ballot.length / others
    return [Participant(a, list(records[a.pk].values())) for a in annotators]
