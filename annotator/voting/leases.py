"""Handing out texts, so that each gets exactly its number of ballots."""

from collections import Counter
from datetime import timedelta
from http import HTTPStatus

from django.db.models import Exists, OuterRef, QuerySet
from django.utils import timezone
from django.utils.translation import gettext as _

from annotator.errors import RefusalError
from annotator.models import Annotator, Ballot, Flag, Lease, Text
from annotator.studies.counting import change_taken, lapse
from annotator.transactions import writing


def next_text(annotator: Annotator) -> Text | None:
    """Return the text that the annotator holds, or lease the one most in need of a ballot."""
    study, now = annotator.study, timezone.now()
    with writing():
        lease = annotator.leases.select_related("text").order_by("pk").last()
        if lease and lease.held_until and lease.held_until > now and not lease.text.retired:
            return lease.text
        lapse(study.leases.filter(held_until__lte=now))
        if lease:
            lapse(annotator.leases.all())
        text = _choose(annotator, lease)
        if text is None:
            return None
        # Someone whose ballots do not count takes no place from those whose ballots do.
        holds = annotator.ballot_state == Ballot.State.COUNTED
        if lease:
            annotator.leases.filter(text=text).delete()
        Lease.objects.create(
            study=study,
            annotator=annotator,
            text=text,
            held_until=now + timedelta(seconds=study.lease_seconds) if holds else None,
            created=lease.created if lease and lease.text_id == text.pk else now,
        )
        change_taken(text.pk, holds)
        return text


def _choose(annotator: Annotator, lapsed: Lease | None) -> Text | None:
    study = annotator.study
    # Ordering by the turn within a genre makes the genres alternate.
    unseen = _unseen(annotator).order_by("taken", "turn", "pk")
    if lapsed and annotator.ballot_state != Ballot.State.COUNTED:
        return _first(unseen, lapsed)  # they need no place to finish their text
    if text := _first(unseen.filter(taken__lt=study.ballots_per_text), lapsed):
        return text
    if study.texts_per_student and not may_free_up(annotator):
        return _first(unseen, lapsed)  # homework, after the pool is full
    return None


def _first(texts: QuerySet[Text], lapsed: Lease | None) -> Text | None:
    """A student who comes back late goes on with the same text, if it is among these."""
    return (lapsed and texts.filter(pk=lapsed.text_id).first()) or texts.first()


def may_free_up(annotator: Annotator) -> bool:
    """Whether a text that others hold would come to this annotator if their leases lapsed."""
    study = annotator.study
    held = Counter(study.leases.exclude(held_until=None).values_list("text_id", flat=True))
    texts = _unseen(annotator).filter(pk__in=held).values_list("pk", "taken")
    return any(taken - held[pk] < study.ballots_per_text for pk, taken in texts)


def skip(*, annotator: Annotator, text_id: int, reason: str) -> None:
    """Flag a text as broken and give it back. This annotator will not get it again."""
    with writing():
        leases = annotator.leases.filter(text=text_id)
        if leases.exists():
            lapse(leases)
            leases.delete()
            Flag.objects.create(annotator=annotator, text_id=text_id, reason=reason)
        elif not annotator.flags.filter(text=text_id).exists():
            raise not_handed_out()


def not_handed_out() -> RefusalError:
    return RefusalError(_("This text was not handed to you."), HTTPStatus.NOT_FOUND)


def _unseen(annotator: Annotator) -> QuerySet[Text]:
    voted = Ballot.objects.filter(annotator=annotator, text=OuterRef("pk"))
    flagged = Flag.objects.filter(annotator=annotator, text=OuterRef("pk"))
    return Text.objects.filter(~Exists(voted), ~Exists(flagged), study=annotator.study_id)
