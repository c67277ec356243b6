"""Handing out texts, so that each gets exactly its number of ballots.

A text has as many places as it needs ballots. A held lease keeps a place, and a ballot fills it;
`Text.taken` counts both.
"""

from collections import Counter
from datetime import timedelta

from django.db.models import Exists, F, OuterRef, QuerySet
from django.utils import timezone

from annotator.models import Annotator, Ballot, Lease, Study, Text
from annotator.transactions import writing


def next_text(annotator: Annotator) -> Text | None:
    """Return the text that the annotator holds, or lease the one most in need of a ballot."""
    study, now = annotator.study, timezone.now()
    until = now + timedelta(seconds=study.lease_seconds)
    with writing():
        lease = annotator.leases.select_related("text").order_by("pk").last()
        if lease and lease.held_until and lease.held_until > now:
            return lease.text
        _lapse(study.leases.filter(held_until__lte=now))
        wanting = _unvoted(annotator).filter(taken__lt=study.ballots_per_text)
        # A student who comes back late goes on with the same text if it still has room. Ordering
        # by the turn within a genre makes the genres alternate.
        text = (lease and wanting.filter(pk=lease.text_id).first()) or (
            wanting.order_by("taken", "turn", "pk").first()
        )
        if text is None:
            return None
        if lease:
            annotator.leases.filter(text=text).delete()
        Lease.objects.create(study=study, annotator=annotator, text=text, held_until=until)
        change_taken(text.pk, +1)
        return text


def may_free_up(annotator: Annotator) -> bool:
    """Whether a text that others hold would come to this annotator if their leases lapsed."""
    study: Study = annotator.study
    held = Counter(study.leases.exclude(held_until=None).values_list("text_id", flat=True))
    texts = _unvoted(annotator).filter(pk__in=held).values_list("pk", "taken")
    return any(taken - held[pk] < study.ballots_per_text for pk, taken in texts)


def change_taken(text_id: int, change: int) -> None:
    Text.objects.filter(pk=text_id).update(taken=F("taken") + change)


def _unvoted(annotator: Annotator) -> QuerySet[Text]:
    voted = Ballot.objects.filter(annotator=annotator, text=OuterRef("pk"))
    return Text.objects.filter(~Exists(voted), study=annotator.study_id)


def _lapse(leases: QuerySet[Lease]) -> None:
    if texts := Counter(leases.values_list("text_id", flat=True)):
        leases.update(held_until=None)
        for text_id, count in texts.items():
            change_taken(text_id, -count)
