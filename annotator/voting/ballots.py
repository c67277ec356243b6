"""Checking and storing a ballot."""

from django.utils import timezone
from django.utils.translation import gettext as _

from annotator.errors import RefusalError
from annotator.models import Annotator, Ballot, Genre, Lease, Study, Text, Vote
from annotator.studies.counting import change_taken
from annotator.transactions import writing
from annotator.voting.joining import require_open
from annotator.voting.leases import not_handed_out


def cast(
    *, annotator: Annotator, text_id: int, positions: list[int], version: int = 0
) -> list[int]:
    """Store a ballot with its votes, and return the positions that are now stored.

    Only a higher version replaces a ballot that is already there.
    """
    with writing():
        if lease := annotator.leases.select_related("text").filter(text=text_id).first():
            _check(annotator.study, lease.text, positions)
            ballot = _fill(annotator, lease, version)
        elif stored := annotator.ballots.select_related("text").filter(text=text_id).first():
            ballot = stored
            _check(annotator.study, ballot.text, positions)
            if version <= ballot.version:  # a retry is answered even after the study has closed
                return picks_of(ballot)
            require_open(annotator.study)
            ballot.version = version
            ballot.save(update_fields=["version"])
            ballot.votes.all().delete()
        else:
            raise not_handed_out()
        Vote.objects.bulk_create(Vote(ballot=ballot, position=position) for position in positions)
        if ballot.state == Ballot.State.COUNTED:
            Genre.objects.filter(pk=ballot.text.genre_id).mark_stale()
        return sorted(positions)


def picks_of(ballot: Ballot) -> list[int]:
    return sorted(vote.position for vote in ballot.votes.all())


def _fill(annotator: Annotator, lease: Lease, version: int) -> Ballot:
    """Turn a lease into a ballot, which takes over its place."""
    require_open(annotator.study)
    state = annotator.ballot_state
    seconds = (timezone.now() - lease.created).total_seconds()
    change_taken(lease.text_id, (state == Ballot.State.COUNTED) - (lease.held_until is not None))
    lease.delete()
    return Ballot.objects.create(
        annotator=annotator, text=lease.text, version=version, state=state, seconds=seconds
    )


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
