"""Each participant's ballots, pace and agreement, with flags for the teacher to judge."""

from bisect import bisect_left
from collections import Counter, defaultdict
from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from itertools import chain
from statistics import fmean, median
from typing import Any

from django.db.models import Count, F, Q, QuerySet
from django.utils.translation import gettext_lazy as _

from annotator.models import Annotator, Ballot, Study, Vote
from annotator.studies.lookup import as_typed

COUNTED = Ballot.State.COUNTED
RUSHED_SECONDS = 1  # for each sentence; few read one faster
TOP_BALLOTS = 3  # fewer could pick the top by honest chance
# Neither a device nor a number leads to such a row, as after someone took another's number.
UNCLAIMABLE = Q(is_student=True, token_digest=None, number_key="")
FILTERS = {
    "": (_("Everyone"), Q()),
    "idle": (_("Joined, but no ballots"), Q(token_digest__isnull=False, done=0)),
    "absent": (_("Not joined"), Q(is_student=True, token_digest=None) & ~UNCLAIMABLE),
    "signed-out": (_("Signed out"), Q(signed_out=True, token_digest__isnull=False)),
    "anonymous": (_("Not on the class list"), Q(is_student=True, number_key="")),
    "rushing": (_("Rushing"), Q(done__lt=2 * F("rushed"))),
    "excluded": (_("Excluded"), Q(excluded=True)),
    "imported": (_("Imported"), Q(is_student=False)),
}


@dataclass(slots=True)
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
        # Search only the id that the page shows: their key would tie a student to the exports.
        by_consent = Q(is_student=True) if study.consent_text else Q(consented__isnull=False)
        by_id = by_consent & Q(token_digest__startswith=search[:10].lower())
        by_id |= ~by_consent & Q(key__icontains=search)
        by_number = Q(number_key__contains=as_typed(search) or search) | Q(number=search)
        people = people.filter(by_number | Q(name__icontains=search) | Q(number="") & by_id)
    quick = Q(ballots__seconds__lt=RUSHED_SECONDS * F("ballots__text__length"))
    counted = people.alias(done=Count("ballots"), rushed=Count("ballots", filter=quick))
    return counted.filter(FILTERS[kind][1]) if kind and kind in FILTERS else people


def participants(annotators: list[Annotator], *, compared: bool = True) -> list[Participant]:
    """Unless they are `compared`, their ballots' agreement is left out."""
    own = Ballot.objects.filter(annotator__in=annotators, text__staged=False)
    own = own.exclude(state=Ballot.State.STAGED).order_by("pk")
    picks, records = defaultdict(list), defaultdict(list)
    for pk, position in Vote.objects.filter(ballot__in=own).values_list("ballot", "position"):
        picks[pk].append(position)
    fields = ("text_id", "text__length", "state", "excluded", "seconds")
    for annotator, pk, *values in own.values_list("annotator", "pk", *fields):
        records[annotator].append(BallotRecord(pk, sorted(picks.pop(pk, ())), *values))
    if compared:
        compare(chain.from_iterable(records.values()), own.values("text"))
    return [Participant(annotator, records[annotator.pk]) for annotator in annotators]


def compare(ballots: Iterable[BallotRecord], texts: Iterable[Any]) -> None:
    """Fill in how far each ballot agrees with the others on its text, which is one of `texts`."""
    counted = Ballot.objects.filter(state=COUNTED, text__in=texts)
    voters = dict(counted.values_list("text").annotate(Count("pk")))
    votes: dict[int, Counter[int]] = defaultdict(Counter)
    for text, position in counted.filter(votes__isnull=False).values_list(
        "text", "votes__position"
    ):
        votes[text][position] += 1
    totals = {text: own.total() for text, own in votes.items()}
    for ballot in ballots:
        itself, picks, text = ballot.state == COUNTED, ballot.positions, ballot.text_id
        if picks and (others := voters.get(text, 0) - itself):
            cast, count = votes[text], len(picks)
            opening = sum(map(cast.__getitem__, range(count))) - itself * bisect_left(picks, count)
            ballot.agreement = (sum(map(cast.__getitem__, picks)) - itself * count) / count / others
            ballot.opening = opening / count / others
            ballot.random = (totals.get(text, 0) - itself * count) / ballot.length / others
