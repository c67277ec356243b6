"""What a student is shown. Votes and references come only through `comparison`."""

from http import HTTPStatus
from typing import Any

from django.utils.translation import gettext as _

from annotator.db import sql
from annotator.errors import RefusalError
from annotator.models import Annotator, Round, Study
from annotator.models.rounds import StudentRound
from annotator.participants.procedure import extra_work, owes_answers
from annotator.voting import comparison
from annotator.voting.ballots import picks_of, require_correctable, require_in_use
from annotator.voting.leases import may_free_up, next_text, release, texts_left
from annotator.voting.pulse import rounds_stamp
from annotator.voting.wording import describe_text

DONE = "SELECT round_id, COUNT(*) FROM annotator_ballot WHERE annotator_id = %s GROUP BY round_id"


def next_work(annotator: Annotator, begun: int | None = None) -> dict[str, Any]:
    """Return the student's next text, or the reason that there is none."""
    comparison.record_viewer(annotator)
    study, done = annotator.study, dict(sql.run(DONE, annotator.pk))
    work = _describe(annotator, sum(done.values())) | {"text": None, "round": None}
    if (status := _obstacle(annotator)) is None:
        rounds = _unfinished(annotator, done)
        if handed := next_text(annotator, rounds, begun):
            text, round = handed
            status, work["text"] = "voting", describe_text(study, text)
            work["round"] = _describe_round(annotator, round, done.get(round.id, 0))
        else:
            status = "waiting" if any(may_free_up(annotator, r) for r in rounds) else "finished"
    work |= {"status": status, "consent": study.consent_text if status == "consent" else None}
    return work | extra_work(annotator, work)


def resumed_work(
    annotator: Annotator, begun: int | None = None, seen: int | None = None
) -> dict[str, Any]:
    """Return the work of a student who comes or comes back, with what is new since.

    One who has finished keeps no text. With `seen`, another round's fresh reveal comes along.
    """
    work = next_work(annotator, begun)
    work["pulse"] = rounds_stamp(annotator.study)
    if work["status"] == "finished":
        release(annotator)
    if seen is not None and work["revealed"] not in (None, seen):
        comparison.record_first_round(annotator)
        work["comparison"] = comparison.comparison(annotator, work["revealed"])
    return work


def _unfinished(annotator: Annotator, done: dict[int, int]) -> list[StudentRound]:
    """Return the latest lesson, then the homework from the oldest, then the first round."""
    lessons, homework, first = (
        [
            round
            for round in annotator.rounds
            if round.kind == kind and not round.revealed
            if not round.target or done.get(round.id, 0) < round.target
        ]
        for kind in (Round.Kind.LESSON, Round.Kind.HOMEWORK, Round.Kind.FIRST)
    )
    return [*lessons, *reversed(homework), *first]


def _describe_round(annotator: Annotator, round: StudentRound, done: int) -> dict[str, Any]:
    target = round.target
    if round.kind == Round.Kind.HOMEWORK:
        possible = done + max(texts_left(annotator, round), 1)
        target = min(target or possible, possible)
    lesson = round.kind == Round.Kind.LESSON
    return {"id": round.id, "name": round.name, "lesson": lesson, "done": done, "target": target}


def _obstacle(annotator: Annotator) -> str | None:
    """Return the status that keeps a student from voting on any text."""
    if not annotator.study.is_open:
        return annotator.study.status.value
    if annotator.owes_number:
        return "number"
    if annotator.owes_consent:
        return "consent"
    return "questions" if owes_answers(annotator) else None


def describe_student(annotator: Annotator) -> dict[str, Any]:
    return _describe(annotator, sum(count for _round, count in sql.run(DONE, annotator.pk)))


def _describe(annotator: Annotator, done: int) -> dict[str, Any]:
    study, rounds = annotator.study, annotator.rounds
    kinds = {round.kind for round in rounds if not round.revealed}
    return {
        "student": str(annotator),
        "listed": study.uses_roster and bool(annotator.number),
        "done": done,
        "target": study.texts_per_student,
        "instructions": study.instructions,
        "consented": annotator.consented,
        "can_compare": any(r.revealed for r in rounds) or (study.shows_first_round and done > 0),
        "revealed": comparison.latest_reveal(annotator),
        "in_lesson": Round.Kind.LESSON in kinds,
        "between_rounds": not kinds,
    }


def last_ballot(annotator: Annotator, text_id: int | None = None) -> dict[str, Any]:
    """Return the ballot to correct. It hands out no text, since the student would not see it."""
    ballots = annotator.ballots.filter(text=text_id) if text_id else annotator.ballots.all()
    ballot = ballots.select_related("text").order_by("pk").last()
    if ballot is None:
        raise RefusalError(_("You have not sent a ballot yet."), HTTPStatus.NOT_FOUND)
    require_in_use(annotator.study, ballot.text)
    if (status := _obstacle(annotator)) is None:
        require_correctable(annotator, ballot)
    return describe_student(annotator) | {
        "text": describe_text(annotator.study, ballot.text),
        "status": status or "voting",
        "positions": picks_of(ballot),
        "version": ballot.version,
    }


def preview(study: Study, done: int) -> dict[str, Any]:
    """Return the work of an imagined student who has done so many texts."""
    finished = study.texts_per_student and done >= study.texts_per_student
    text = None if finished else study.texts.order_by("turn", "pk")[done : done + 1].first()
    return {
        "text": text and describe_text(study, text),
        "status": "voting" if text else "finished",
        "done": done,
        "round": {"done": done, "target": study.texts_per_student},
        "target": study.texts_per_student,
        "instructions": study.instructions,
        "consent": study.consent_text,
    }
