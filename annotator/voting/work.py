"""What a student is shown: until the study has closed, no score and nobody else's votes."""

from http import HTTPStatus
from typing import Any

from django.utils.translation import gettext as _

from annotator.db import sql
from annotator.db.transactions import snapshot
from annotator.errors import RefusalError
from annotator.models import Annotator, Study, Text
from annotator.models.corpus import load_paragraphs, load_texts
from annotator.voting.ballots import picks_of, require_in_use
from annotator.voting.leases import may_free_up, next_text, release
from summarizer.language import sentence_gap, text_direction
from summarizer.votes import vote_counts


def next_work(annotator: Annotator, begun: int | None = None) -> dict[str, Any]:
    """Return the student's next text, or the reason that there is none."""
    study, work = annotator.study, describe_student(annotator)
    text, status = None, _obstacle(annotator)
    if status is None:
        if study.texts_per_student and work["done"] >= study.texts_per_student:
            status = "finished"
        elif text := next_text(annotator, begun):
            status = "voting"
        else:
            status = "waiting" if may_free_up(annotator) else "finished"
    work["text"], work["status"] = text and describe_text(study, text), status
    work["consent"] = study.consent_text if status == "consent" else None
    return work


def resumed_work(annotator: Annotator, begun: int | None) -> dict[str, Any]:
    """Return the work of a student who comes back. One who has finished keeps no text."""
    work = next_work(annotator, begun)
    if work["status"] == "finished":
        release(annotator)
    return work


def _obstacle(annotator: Annotator) -> str | None:
    """Return the status that keeps a student from voting on any text."""
    if not annotator.study.is_open:
        return annotator.study.status.value
    if annotator.owes_number:
        return "number"
    return "consent" if annotator.owes_consent else None


def describe_student(annotator: Annotator) -> dict[str, Any]:
    study = annotator.study
    ((done,),) = sql.run(
        "SELECT COUNT(*) FROM annotator_ballot WHERE annotator_id = %s", annotator.pk
    )
    return {
        "student": str(annotator),
        "listed": study.uses_roster and bool(annotator.number),
        "done": done,
        "target": study.texts_per_student,
        "instructions": study.instructions,
        "consented": annotator.consented,
        "can_compare": _revealed(study) and done > 0,
    }


def describe_text(study: Study, text: Text) -> dict[str, Any]:
    fewest, most = study.quota(text.length)
    return {
        "id": text.pk,
        "version": text.version,
        "title": text.title,
        "paragraphs": load_paragraphs([text.pk])[text.pk],
        "min_picks": fewest,
        "max_picks": most,
        "language": text.language,
        "direction": text_direction(text.language),
        "headings": text.headings,
        "gap": sentence_gap(text.language),
    }


def last_ballot(annotator: Annotator) -> dict[str, Any]:
    """Return the ballot to correct. It hands out no text, since the student would not see it."""
    ballot = annotator.ballots.select_related("text").order_by("pk").last()
    if ballot is None:
        raise RefusalError(_("You have not sent a ballot yet."), HTTPStatus.NOT_FOUND)
    require_in_use(ballot.text)
    return describe_student(annotator) | {
        "text": describe_text(annotator.study, ballot.text),
        "status": _obstacle(annotator) or "voting",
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
        "target": study.texts_per_student,
        "instructions": study.instructions,
        "consent": study.consent_text,
    }


def comparison(annotator: Annotator) -> list[dict[str, Any]]:
    """Set each of the student's ballots beside the class's votes."""
    study = annotator.study
    if not _revealed(study):
        raise RefusalError(_("The class's picks are not shown."), HTTPStatus.FORBIDDEN)
    with snapshot():
        picks = {b.text_id: picks_of(b) for b in annotator.ballots.prefetch_related("votes")}
        return [
            {
                "text": describe_text(study, row),
                "positions": picks[row.pk],
                "votes": vote_counts(text).tolist(),
                "ballots": len(text.ballots),
            }
            for row, text in load_texts(study.texts.filter(pk__in=picks))
        ]


def _revealed(study: Study) -> bool:
    return study.reveal and study.status == Study.State.CLOSED
