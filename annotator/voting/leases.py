"""Handing out texts, so that each gets exactly its number of ballots."""

from collections import Counter
from datetime import datetime, timedelta
from http import HTTPStatus

from django.utils import timezone
from django.utils.translation import gettext as _

from annotator.db import sql
from annotator.db.transactions import writing
from annotator.errors import RefusalError
from annotator.models import Annotator, Ballot, Flag, Lease, Text
from annotator.models.counts import change_taken, lapse

# The texts in use that an annotator has neither voted on nor flagged.
UNSEEN = """
    WHERE study_id = %s AND NOT staged AND NOT retired
    AND NOT EXISTS (SELECT 1 FROM annotator_ballot WHERE annotator_id = %s AND text_id = this.id)
    AND NOT EXISTS (SELECT 1 FROM annotator_flag WHERE annotator_id = %s AND text_id = this.id)
"""
ANY_NUMBER = 2**31 - 1
EXPIRED = "SELECT 1 FROM annotator_lease WHERE study_id = %s AND held_until <= %s LIMIT 1"
HELD = "SELECT 1 FROM annotator_lease WHERE annotator_id = %s AND held_until IS NOT NULL"


def next_text(annotator: Annotator, begun: int | None = None) -> Text | None:
    """Return the text that the annotator holds, or lease the one most in need of a ballot.

    The text that they have `begun` comes before both, while a ballot on it would be taken.
    """
    study, now = annotator.study, timezone.now()
    with writing():
        if begun:
            _take_back(annotator, begun, now)
        lease = sql.first(Lease, "WHERE annotator_id = %s ORDER BY id DESC", annotator.pk)
        if lease and lease.held_until:
            if lease.held_until > now and in_use(lease.text):
                if lease.text_version != lease.text.version:
                    annotator.leases.filter(pk=lease.pk).update(text_version=lease.text.version)
                return lease.text
            lapse(annotator.leases.all())
        if sql.run(EXPIRED, study.pk, now):
            lapse(study.leases.filter(held_until__lte=now))
        if text := _choose(annotator, lease):
            _hand_out(annotator, text, lease, now)
        return text


def in_use(text: Text) -> bool:
    return not (text.retired or text.staged)


def release(annotator: Annotator) -> None:
    """Offer others the text that an annotator holds, if there is one."""
    if sql.run(HELD, annotator.pk):
        with writing():
            lapse(annotator.leases.all())


def _take_back(annotator: Annotator, text_id: int, now: datetime) -> None:
    """Renew a lease that has run out, however full its text is: a late ballot still counts."""
    lease = sql.first(Lease, "WHERE annotator_id = %s AND text_id = %s", annotator.pk, text_id)
    if lease and not (lease.held_until and lease.held_until > now) and in_use(lease.text):
        release(annotator)
        _hand_out(annotator, lease.text, lease, now)


def _hand_out(annotator: Annotator, text: Text, lapsed: Lease | None, now: datetime) -> None:
    # Someone whose ballots do not count takes no place from those whose ballots do.
    holds = annotator.ballot_state == Ballot.State.COUNTED
    if lapsed:
        annotator.leases.filter(text=text).delete()
    sql.insert(
        Lease,
        study_id=annotator.study_id,
        annotator_id=annotator.pk,
        text_id=text.pk,
        text_version=text.version,
        held_until=now + timedelta(seconds=annotator.study.lease_seconds) if holds else None,
        created=lapsed.created if lapsed and lapsed.text_id == text.pk else now,
    )
    change_taken(text.pk, holds)


def _choose(annotator: Annotator, lapsed: Lease | None) -> Text | None:
    study = annotator.study

    def first(places: int) -> Text | None:
        """A student who comes back late goes on with the same text, if it has room."""
        same = lapsed and _unseen(annotator, "taken < %s AND id = %s", places, lapsed.text_id)
        # Ordering by the turn within a genre makes the genres alternate.
        return same or _unseen(annotator, "taken < %s ORDER BY taken, turn, id", places)

    if lapsed and annotator.ballot_state != Ballot.State.COUNTED:
        return first(ANY_NUMBER)  # they need no place to finish their text
    if text := first(study.ballots_per_text):
        return _hardest_to_fill(annotator, text) if study.texts_per_student and not lapsed else text
    if study.texts_per_student and not may_free_up(annotator):
        return first(ANY_NUMBER)  # homework, after the pool is full
    return None


def _hardest_to_fill(annotator: Annotator, first: Text) -> Text:
    """Of the texts as short of ballots as this one, take the one that most students with homework
    left have already had. Left until last, it might have nobody to go to."""
    if not first.taken:
        return first
    study, limit = annotator.study, annotator.study.texts_per_student or 0
    who = (study.pk, annotator.pk, annotator.pk)
    ties = f"SELECT id FROM annotator_text this {UNSEEN} AND taken = %s ORDER BY turn, id LIMIT 20"
    ids = [text_id for (text_id,) in sql.run(ties, *who, first.taken)]
    if len(ids) == 1:
        return first
    handed = (Ballot.objects.all(), Lease.objects.exclude(held_until=None))
    had = [
        pair
        for rows in handed
        for pair in rows.filter(text__in=ids, annotator__is_student=True).values_list(
            "text", "annotator"
        )
    ]
    theirs = (rows.filter(annotator__in={student for _text, student in had}) for rows in handed)
    counts = Counter(s for rows in theirs for s in rows.values_list("annotator", flat=True))
    blocked = Counter(text_id for text_id, student in had if counts[student] < limit)
    return Text.objects.get(pk=max(ids, key=blocked.__getitem__))


def may_free_up(annotator: Annotator) -> bool:
    """Whether a text that others hold would come to this annotator if their leases lapsed."""
    held = "FROM annotator_lease WHERE held_until IS NOT NULL AND"
    condition = (
        f"id IN (SELECT text_id {held} study_id = %s) "
        f"AND taken - (SELECT COUNT(*) {held} text_id = this.id) < %s"
    )
    return bool(_unseen(annotator, condition, annotator.study_id, annotator.study.ballots_per_text))


def skip(annotator: Annotator, *, text_id: int, reason: str) -> None:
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


def _unseen(annotator: Annotator, condition: str, *values: int) -> Text | None:
    who = (annotator.study_id, annotator.pk, annotator.pk)
    return sql.first(Text, f"{UNSEEN} AND {condition}", *who, *values)
