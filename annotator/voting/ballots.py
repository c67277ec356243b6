"""Checking and storing a ballot."""

from http import HTTPStatus

from django.utils.translation import gettext as _

from annotator.errors import RefusalError
from annotator.models import Annotator, Ballot, Genre, Study, Text, Vote
from annotator.transactions import writing
from annotator.voting.leases import change_taken


def cast(*, annotator: Annotator, text_id: int, positions: list[int], version: int = 0) -> None:
    """Store a ballot with its votes. Only a higher version replaces one that is already there."""
    with writing():
        if lease := annotator.leases.select_related("text").filter(text=text_id).first():
            text = lease.text
            _check(annotator.study, text, positions)
            ballot = Ballot.objects.create(annotator=annotator, text=text, version=version)
            if lease.held_until is None:
                change_taken(text_id, +1)
            lease.delete()
        elif stored := annotator.ballots.select_related("text").filter(text=text_id).first():
            ballot, text = stored, stored.text
            _check(annotator.study, text, positions)
            if version <= ballot.version:
                return
            ballot.version = version
            ballot.save(update_fields=["version"])
            ballot.votes.all().delete()
        else:
            raise RefusalError(_("This text was not handed to you."), HTTPStatus.NOT_FOUND)
        Vote.objects.bulk_create(Vote(ballot=ballot, position=position) for position in positions)
        Genre.objects.filter(pk=text.genre_id).mark_stale()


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
