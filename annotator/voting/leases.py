"""Handing out the texts of a student's rounds, so that each gets exactly its number of ballots."""

from collections import Counter
from datetime import datetime, timedelta
from http import HTTPStatus

from django.utils import timezone
from django.utils.translation import gettext as _

from annotator.db import sql
from annotator.db.transactions import writing
from annotator.errors import RefusalError
from annotator.models import Annotator, Ballot, Flag, Lease, Round, Text
from annotator.models.counts import change_taken, lapse
from annotator.models.rounds import StudentRound
from annotator.participants.checks import due_check

# The texts in use that an annotator has neither voted on nor flagged.
UNSEEN = """
    WHERE study_id = %s AND NOT staged AND NOT retired
    AND NOT EXISTS (SELECT 1 FROM annotator_ballot WHERE annotator_id = %s AND text_id = this.id)
    AND NOT EXISTS (SELECT 1 FROM annotator_flag WHERE annotator_id = %s AND text_id = this.id)
"""
LISTED = "SELECT 1 FROM annotator_round_texts WHERE text_id = this.id"
ANY_NUMBER = 2**31 - 1
EXPIRED = "SELECT 1 FROM annotator_lease WHERE study_id = %s AND held_until <= %s LIMIT 1"
HELD = "SELECT 1 FROM annotator_lease WHERE annotator_id = %s AND held_until IS NOT NULL"

Handed = tuple[Text, StudentRound]


def next_text(
    annotator: Annotator, rounds: list[StudentRound], begun: int | None = None
) -> Handed | None:
    """Lease a text of one of these rounds to the annotator.

    A lesson's comes first, then the one that they have `begun`, the one that they hold, and the
    one most in need of a ballot in the earliest round that has any.
    """
    now = timezone.now()
    with writing(annotator.study_id):
        last = sql.first(Lease, "WHERE annotator_id = %s ORDER BY id DESC", annotator.pk)
        handed = _lesson(annotator, rounds) or _under_way(annotator, rounds, last, begun, now)
        if handed and last and _holds(last, now) and _is_for(last, handed):
            if last.text_version != handed[0].version:
                annotator.leases.filter(pk=last.pk).update(text_version=handed[0].version)
            return handed
        if last and last.held_until:  # in plain SQL, as a whole class does it when a lesson starts
            sql.run("UPDATE annotator_lease SET held_until = NULL WHERE id = %s", last.pk)
            change_taken(last.text_id, -1)
        if handed := handed or _new(annotator, rounds, last, now):
            _hand_out(annotator, handed, last, now)
        return handed


def in_use(text: Text) -> bool:
    return not (text.retired or text.staged)


def release(annotator: Annotator) -> None:
    """Offer others the text that an annotator holds, if there is one."""
    if sql.run(HELD, annotator.pk):
        with writing(annotator.study_id):
            lapse(annotator.leases.all())


def _holds(lease: Lease, now: datetime) -> bool:
    return lease.held_until is not None and lease.held_until > now


def _is_for(lease: Lease, handed: Handed) -> bool:
    return (lease.text_id, lease.round_id) == (handed[0].pk, handed[1].id)


def _lesson(annotator: Annotator, rounds: list[StudentRound]) -> Handed | None:
    for round in rounds:
        if round.kind == Round.Kind.LESSON and (text := _offered(annotator, round)):
            return text, round
    return None


def _under_way(
    annotator: Annotator,
    rounds: list[StudentRound],
    last: Lease | None,
    begun: int | None,
    now: datetime,
) -> Handed | None:
    """A text that was begun comes back however full it is, since a late ballot still counts."""
    if last is None:
        return None
    leases = [last] if _holds(last, now) else []
    own = "WHERE annotator_id = %s AND text_id = %s"
    if begun and (lease := sql.first(Lease, own, annotator.pk, begun)):
        leases.insert(0, lease)
    for lease in leases:
        round = next((round for round in rounds if round.id == lease.round_id), None)
        if round and (text := _unseen(annotator, "id = %s", lease.text_id)):
            return text, round
    return None


def _new(
    annotator: Annotator, rounds: list[StudentRound], last: Lease | None, now: datetime
) -> Handed | None:
    if sql.run(EXPIRED, annotator.study_id, now):
        lapse(annotator.study.leases.filter(held_until__lte=now))
    for round in rounds:
        lapsed = last if last and last.round_id == round.id else None
        checked = round.kind == Round.Kind.FIRST and annotator.study.procedure
        if checked and (text := due_check(annotator)):
            return text, round
        if round.kind != Round.Kind.LESSON and (text := _choose(annotator, round, lapsed)):
            return text, round
        if checked and (text := due_check(annotator, last_chance=True)):
            return text, round
    return None


def _hand_out(annotator: Annotator, handed: Handed, last: Lease | None, now: datetime) -> None:
    text, round = handed
    # Someone whose ballots do not count takes no place from those whose ballots do.
    holds = annotator.ballot_state == Ballot.State.COUNTED
    own = ("WHERE annotator_id = %s AND text_id = %s", annotator.pk, text.pk)
    if former := last and sql.first(Lease, *own):
        sql.run("DELETE FROM annotator_lease WHERE id = %s", former.pk)
    sql.insert(
        Lease,
        study_id=annotator.study_id,
        annotator_id=annotator.pk,
        round_id=round.id,
        text_id=text.pk,
        text_version=text.version,
        held_until=now + timedelta(seconds=annotator.study.lease_seconds) if holds else None,
        created=former.created if former else now,
    )
    change_taken(text.pk, holds)


def _choose(annotator: Annotator, round: StudentRound, lapsed: Lease | None) -> Text | None:
    def first(places: int) -> Text | None:
        """A student who comes back late goes on with the same text, if it has room."""
        again = "taken < %s AND id = %s"
        same = lapsed and _offered(annotator, round, again, places, lapsed.text_id)
        # Ordering by the turn within a genre makes the genres alternate.
        return same or _offered(annotator, round, "taken < %s ORDER BY taken, turn, id", places)

    if round.kind != Round.Kind.FIRST:
        return first(ANY_NUMBER)  # the teacher chose its texts, so none is ever full
    if lapsed and annotator.ballot_state != Ballot.State.COUNTED:
        return first(ANY_NUMBER)  # they need no place to finish their text
    if text := first(annotator.study.ballots_per_text):
        return _hardest_to_fill(annotator, round, text) if round.target and not lapsed else text
    if round.target and not may_free_up(annotator, round):
        return first(ANY_NUMBER)  # they are owed a text, though all are full
    return None


def _hardest_to_fill(annotator: Annotator, round: StudentRound, first: Text) -> Text:
    """Of the texts as short of ballots as this one, take the one that most students with texts
    left to do have already had. Left until last, it might have nobody to go to."""
    if not first.taken:
        return first
    who = (annotator.study_id, annotator.pk, annotator.pk)
    ties = (
        f"SELECT id FROM annotator_text this {UNSEEN} AND {_within(round)} AND taken = %s "
        "ORDER BY turn, id LIMIT 20"
    )
    ids = [text_id for (text_id,) in sql.run(ties, *who, first.taken)]
    if len(ids) == 1:
        return first
    handed = (
        Ballot.objects.filter(round=round.id),
        Lease.objects.filter(round=round.id).exclude(held_until=None),
    )
    had = [
        pair
        for rows in handed
        for pair in rows.filter(text__in=ids).values_list("text", "annotator")
    ]
    theirs = (rows.filter(annotator__in={student for _text, student in had}) for rows in handed)
    counts = Counter(s for rows in theirs for s in rows.values_list("annotator", flat=True))
    blocked = Counter(text_id for text_id, student in had if counts[student] < (round.target or 0))
    return Text.objects.get(pk=max(ids, key=blocked.__getitem__))


def may_free_up(annotator: Annotator, round: StudentRound) -> bool:
    """Whether a text that others hold would come to this annotator if their leases lapsed."""
    held = "FROM annotator_lease WHERE held_until IS NOT NULL AND"
    condition = (
        f"id IN (SELECT text_id {held} study_id = %s) "
        f"AND taken - (SELECT COUNT(*) {held} text_id = this.id) < %s"
    )
    values = (annotator.study_id, annotator.study.ballots_per_text)
    return round.kind == Round.Kind.FIRST and bool(_offered(annotator, round, condition, *values))


def texts_left(annotator: Annotator, round: StudentRound) -> int:
    """Count a round's texts that the annotator could still be handed."""
    where = f"{UNSEEN} AND {_unrevealed(annotator)} AND {_within(round)}"
    who = (annotator.study_id, annotator.pk, annotator.pk)
    return int(sql.run(f"SELECT COUNT(*) FROM annotator_text this {where}", *who)[0][0])


def skip(annotator: Annotator, *, text_id: int, reason: str) -> None:
    """Flag a text as broken and give it back. This annotator will not get it again."""
    with writing(annotator.study_id):
        leases = annotator.leases.filter(text=text_id)
        if leases.exists():
            lapse(leases)
            leases.delete()
            Flag.objects.create(annotator=annotator, text_id=text_id, reason=reason)
        elif not annotator.flags.filter(text=text_id).exists():
            raise not_handed_out()


def not_handed_out() -> RefusalError:
    message = _("This text has been replaced or deleted, or was not handed to you.")
    return RefusalError(message, HTTPStatus.NOT_FOUND)


def _offered(
    annotator: Annotator, round: StudentRound, condition: str = "TRUE", *values: int
) -> Text | None:
    return _unseen(annotator, f"{_within(round)} AND {condition}", *values)


def _unseen(annotator: Annotator, condition: str, *values: int) -> Text | None:
    who = (annotator.study_id, annotator.pk, annotator.pk)
    return sql.first(Text, f"{UNSEEN} AND {_unrevealed(annotator)} AND {condition}", *who, *values)


def _within(round: StudentRound) -> str:
    if round.kind == Round.Kind.FIRST:
        return f"NOT EXISTS ({LISTED})"
    return f"id IN (SELECT text_id FROM annotator_round_texts WHERE round_id = {round.id:d})"


def _unrevealed(annotator: Annotator) -> str:
    ids = ", ".join(f"{round.id:d}" for round in annotator.rounds if round.revealed)
    return f"NOT EXISTS ({LISTED} AND round_id IN ({ids}))" if ids else "TRUE"
