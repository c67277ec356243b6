"""Keeping a text's places and its genre's revision in step with the ballots that count.

A text has as many places as it needs ballots. A held lease keeps a place, and a counted ballot
fills it; `Text.taken` counts both. Call these functions inside a write transaction.
"""

from collections import Counter

from django.db.models import QuerySet

from annotator import sql
from annotator.models import Ballot, Lease

State = Ballot.State


def change_taken(text_id: int, change: int) -> None:
    if change:
        sql.run("UPDATE annotator_text SET taken = taken + %s WHERE id = %s", int(change), text_id)


def mark_stale(*genre_ids: int) -> None:
    """Call this in the transaction of whatever changes a genre's training input."""
    for genre_id in genre_ids:
        sql.run("UPDATE annotator_genre SET revision = revision + 1 WHERE id = %s", genre_id)


def lapse(leases: QuerySet[Lease]) -> None:
    """Give up the places that these leases hold."""
    held = leases.exclude(held_until=None)
    if texts := Counter(held.values_list("text_id", flat=True)):
        held.update(held_until=None)
        for text_id, count in texts.items():
            change_taken(text_id, -count)


def recount(ballots: QuerySet[Ballot]) -> None:
    """Bring ballots' states into line with exclusions and consent. A private one stays private."""
    genres = set()
    for ballot in ballots.exclude(state=State.PRIVATE).select_related("annotator", "text"):
        state = ballot.annotator.ballot_state
        if state == State.COUNTED and ballot.excluded:
            state = State.EXCLUDED
        if state != ballot.state:
            change_taken(ballot.text_id, (state == State.COUNTED) - (ballot.state == State.COUNTED))
            Ballot.objects.filter(pk=ballot.pk).update(state=state)
            genres.add(ballot.text.genre_id)
    mark_stale(*genres)
