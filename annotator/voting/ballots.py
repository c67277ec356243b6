"""Checking and storing a ballot."""

from http import HTTPStatus

from django.utils import timezone
from django.utils.translation import gettext as _

from annotator.db import sql
from annotator.db.transactions import writing
from annotator.errors import RefusalError
from annotator.models import Annotator, Ballot, Lease, Round, Study, Text, Vote
from annotator.models.counts import change_taken, mark_stale
from annotator.participants.checks import is_check, set_aside
from annotator.voting.joining import require_open
from annotator.voting.leases import in_use, not_handed_out


def cast(
    annotator: Annotator,
    *,
    text_id: int,
    positions: list[int],
    version: int = 0,
    text_version: int | None = None,
) -> list[int]:
    """Store a ballot with its votes, and return the positions that are now stored.

    Only a higher version replaces a ballot that is already there. The positions refer to
    `text_version`, or without one to the version of the text that the student was last sent.
    """
    with writing():
        lease = sql.first(Lease, "WHERE annotator_id = %s AND text_id = %s", annotator.pk, text_id)
        stored = None if lease else annotator.ballots.filter(text=text_id).first()
        text = sql.first(Text, "WHERE id = %s", text_id)
        if not text or not (lease or stored):
            raise not_handed_out()
        if text_version is None:
            text_version = lease.text_version if lease else text.version
        if text_version != text.version:
            message = _("Your teacher has corrected this text. Please pick again.")
            raise RefusalError(message, HTTPStatus.CONFLICT, "edited")
        _check(annotator.study, text, positions)
        if stored and version <= stored.version:  # answered even after the study has closed
            return picks_of(stored)
        require_open(annotator.study)
        require_in_use(annotator.study, text)
        if annotator.owes_number:  # the teacher added a class list while they were reading
            raise RefusalError(_("Enter your student number."), HTTPStatus.FORBIDDEN, "number")
        if annotator.owes_consent:  # or a consent text
            raise RefusalError(_("Please answer this question first."), HTTPStatus.CONFLICT)
        if stored:
            require_correctable(annotator, stored)
            ballot_id, state = stored.pk, stored.state
            annotator.ballots.filter(pk=ballot_id).update(version=version)
            stored.votes.all().delete()
        elif lease:
            round_id = _open_round(annotator, text.pk, lease.round_id)
            ballot_id, state = _fill(annotator, lease, round_id, version), annotator.ballot_state
            if is_check(annotator.study, text):
                state = set_aside(annotator, ballot_id)
        for position in positions:
            sql.insert(Vote, ballot_id=ballot_id, position=position)
        if state == Ballot.State.COUNTED:
            mark_stale(text.genre_id)
        return sorted(positions)


def require_in_use(study: Study, text: Text) -> None:
    if not (in_use(text) or is_check(study, text)):
        message = _("Your teacher has withdrawn that text.")
        raise RefusalError(message, HTTPStatus.CONFLICT, "retired")


def require_correctable(annotator: Annotator, ballot: Ballot) -> None:
    if ballot.revealed:
        raise _revealed()
    _open_round(annotator, ballot.text_id, ballot.round_id)


def _open_round(annotator: Annotator, text_id: int, handed_in: int | None) -> int:
    """Return the round in which the student votes on a text now, or refuse the ballot."""
    rounds = annotator.rounds
    listing: set[int] = set()
    if any(round.kind != Round.Kind.FIRST for round in rounds):
        select = "SELECT round_id FROM annotator_round_texts WHERE text_id = %s"
        listing = {round_id for (round_id,) in sql.run(select, text_id)}
    rounds = [round for round in rounds if round.id in listing or round.id == handed_in]
    if any(round.revealed for round in rounds):
        raise _revealed()
    if not rounds:
        raise RefusalError(_("Voting on that text has ended."), HTTPStatus.FORBIDDEN, "ended")
    return max(rounds, key=lambda r: (r.kind == Round.Kind.LESSON, r.id == handed_in)).id


def _revealed() -> RefusalError:
    message = _("The class's picks for that text have been shown, so voting on it has ended.")
    return RefusalError(message, HTTPStatus.FORBIDDEN, "revealed")


def picks_of(ballot: Ballot) -> list[int]:
    return sorted(vote.position for vote in ballot.votes.all())


def _fill(annotator: Annotator, lease: Lease, round_id: int, version: int) -> int:
    """Turn a lease into a ballot, which takes over its place, and return the ballot's id."""
    state = annotator.ballot_state
    change_taken(lease.text_id, (state == Ballot.State.COUNTED) - (lease.held_until is not None))
    sql.run("DELETE FROM annotator_lease WHERE id = %s", lease.pk)
    now, who = timezone.now(), {"annotator_id": annotator.pk, "text_id": lease.text_id}
    seconds = (now - lease.created).total_seconds()
    how = {"round_id": round_id, "version": version, "seconds": seconds, "created": now}
    sql.insert(Ballot, **who, **how, state=state, excluded=False, revealed=False)
    select = "SELECT id FROM annotator_ballot WHERE annotator_id = %s AND text_id = %s"
    return int(sql.run(select, *who.values())[0][0])


def _check(study: Study, text: Text, positions: list[int]) -> None:
    fewest, most = study.quota(text.length)
    if not all(0 <= position < text.length for position in positions):
        message = _("Positions in this text run from 0 to %(last)d.")
        raise RefusalError(message % {"last": text.length - 1})
    if len(set(positions)) < len(positions):
        raise RefusalError(_("A sentence can be picked only once."))
    if not fewest <= len(positions) <= most:
        wanted = fewest if fewest == most else f"{fewest}–{most}"
        message = _("The number of picks must be %(wanted)s, not %(given)d.")
        raise RefusalError(message % {"wanted": wanted, "given": len(positions)})
