"""What has been revealed to a student: the only place where they are sent votes or a reference.

Whatever it shows is recorded first, so that they can never again vote on that text.
"""

from collections.abc import Iterator
from datetime import datetime
from functools import lru_cache
from typing import Any, NamedTuple

from django.db.models import Count, QuerySet

from annotator.db import sql
from annotator.db.transactions import snapshot, writing
from annotator.models import Annotator, Ballot, Reference, Round, Text, Viewer, Vote
from annotator.voting.wording import describe_text

OWN_PICKS = """
    SELECT text_id, position FROM annotator_ballot ballot
    JOIN annotator_vote ON ballot_id = ballot.id WHERE annotator_id = %s ORDER BY position
"""
LISTED = """
    SELECT text_id FROM annotator_round_texts JOIN annotator_text text ON text.id = text_id
    WHERE round_id = %s ORDER BY number
"""


class Tally(NamedTuple):
    votes: tuple[int, ...]  # for each sentence
    ballots: int


def class_votes(round: Round, text: Text) -> Tally:
    """Count the votes of a round's class on one of its texts, in whichever round they were cast."""
    return _tally(text, Ballot.objects.filter(annotator__in=round.members))


def record_viewer(annotator: Annotator) -> None:
    """Note the reveals that a student has come to late. Call it inside a write transaction."""
    for round in annotator.rounds:
        if round.revealed and not round.recorded:
            sql.insert(Viewer, round_id=round.id, annotator_id=annotator.pk, late=True)
    annotator.rounds = [round._replace(recorded=round.revealed) for round in annotator.rounds]


def latest_reveal(annotator: Annotator) -> int | None:
    """Return the round that the student's class is discussing: revealed, with no lesson since."""
    for round in annotator.rounds:
        if round.revealed or round.kind == Round.Kind.LESSON:
            return round.id if round.recent else None
    return None


def comparison(annotator: Annotator, round_id: int | None = None) -> list[dict[str, Any]]:
    """Set the student's picks beside their class's on each revealed text, the latest first."""
    ids = [round.id for round in annotator.rounds if round.revealed]
    if annotator.study.shows_first_round:
        ids.append(annotator.study.first_round.pk)
    wanted = dict.fromkeys(pk for pk in ids if round_id in (None, pk))
    shown: dict[int, dict[str, Any]] = {}
    with snapshot():
        picks: dict[int, list[int]] = {}
        for text_id, position in sql.run(OWN_PICKS, annotator.pk):
            picks.setdefault(text_id, []).append(position)
        for round in filter(None, (sql.first(Round, "WHERE id = %s", pk) for pk in wanted)):
            for text, tally in _results(annotator, round, picks):
                reference = sql.first(Reference, "WHERE text_id = %s", text.pk) or Reference()
                result = {
                    "round": round.pk,
                    "text": describe_text(annotator.study, text),
                    "positions": picks.get(text.pk, []),
                    **tally._asdict(),
                    "reference": reference.positions,
                    "notes": reference.notes,
                }
                shown.setdefault(text.pk, result)
    return list(shown.values())


def record_first_round(annotator: Annotator) -> None:
    """The first round shows a student only their own texts, so its record is on their ballots."""
    revealed = any(round.revealed and round.kind == Round.Kind.FIRST for round in annotator.rounds)
    if revealed or annotator.study.shows_first_round:
        with writing():
            annotator.ballots.filter(round=annotator.study.first_round).update(revealed=True)


def _results(
    annotator: Annotator, round: Round, picks: dict[int, list[int]]
) -> Iterator[tuple[Text, Tally]]:
    if round.is_first:
        cast = Ballot.objects.all()
        cast = cast.filter(annotator__group=annotator.group_id) if annotator.group_id else cast
        own = annotator.ballots.filter(round=round, revealed=True).values("text")
        for text in annotator.study.texts.filter(pk__in=own).order_by("number"):
            yield text, _tally(text, cast)
        return
    for (text_id,) in sql.run(LISTED, round.pk):
        if round.count and text_id not in picks:
            continue  # each student had only a few of its texts
        if found := sql.first(Text, "WHERE id = %s AND NOT retired AND NOT staged", text_id):
            genre = sql.run(
                "SELECT id, revision FROM annotator_genre WHERE id = %s", found.genre_id
            )
            yield found, _cached_votes(round, found, round.revealed_at, *genre[0])


@lru_cache(maxsize=256)
def _cached_votes(round: Round, text: Text, *_version: datetime | int | None) -> Tally:
    """A whole class asks at once. Any change to the ballots raises their genre's revision."""
    return class_votes(round, text)


def _tally(text: Text, ballots: QuerySet[Ballot]) -> Tally:
    counted = ballots.filter(text=text, state=Ballot.State.COUNTED)
    votes = Vote.objects.filter(ballot__in=counted).values_list("position").annotate(Count("pk"))
    counts = dict(votes)
    return Tally(tuple(counts.get(n, 0) for n in range(text.length)), counted.count())
