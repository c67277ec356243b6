"""Keeping a text's places and its genre's revision in step with the ballots that count.

A text has as many places as it needs ballots. A held lease keeps a place, and a counted ballot
fills it; `Text.taken` counts both. Call these functions inside a write transaction.
"""

from collections import Counter, defaultdict
from collections.abc import Iterable
from functools import cache

from django.db.models import QuerySet

from annotator.db import sql
from annotator.models import Annotator, Ballot, Lease, Study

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


def recount(annotators: Iterable[Annotator]) -> None:
    """Bring these annotators' ballots and leases into line with exclusions and consent."""
    by_state, stored_study = defaultdict(list), cache(Study.objects.get)
    for annotator in annotators:
        # Theirs may have been read before this transaction, and so before a consent text was added.
        annotator.study = stored_study(pk=annotator.study_id)
        by_state[annotator.ballot_state].append(annotator.pk)
    genres: set[int] = set()
    for state, ids in by_state.items():
        ballots = Ballot.objects.filter(annotator__in=ids)
        if state == State.COUNTED:
            genres |= _set_state(ballots.filter(excluded=True), State.EXCLUDED)
            genres |= _set_state(ballots.filter(excluded=False), state)
        else:
            lapse(Lease.objects.filter(annotator__in=ids))
            genres |= _set_state(ballots, state)
    mark_stale(*genres)


def _set_state(ballots: QuerySet[Ballot], state: Ballot.State) -> set[int]:
    """Return the genres in which a ballot changed."""
    changing = ballots.exclude(state__in=[state, State.STAGED])
    rows = list(changing.values_list("text_id", "state", "text__genre_id"))
    changing.update(state=state)
    changes = Counter[int]()
    for text_id, before, _genre in rows:
        changes[text_id] += (state == State.COUNTED) - (before == State.COUNTED)
    for text_id, change in changes.items():
        change_taken(text_id, change)
    return {genre for *_, genre in rows}
