"""What a student is shown: until the study has closed, no score and nobody else's votes."""

from http import HTTPStatus
from typing import Any

from django.utils.translation import gettext as _

from annotator.db import sql
from annotator.db.transactions import snapshot
from annotator.errors import RefusalError
from annotator.models import Annotator, Study, Text
from annotator.models.corpus import load_paragraphs, load_texts
from annotator.voting.ballots import picks_of
from annotator.voting.leases import may_free_up, next_text
from summarizer.language import sentence_gap
from summarizer.votes import vote_counts


def next_work(annotator: Annotator) -> dict[str, Any]:
    """Return the student's next text, or the reason that there is none."""
    study, text = annotator.study, None
    ((done,),) = sql.run(
        "SELECT COUNT(*) FROM annotator_ballot WHERE annotator_id = %s", annotator.pk
    )
    if not study.is_open:
        status = study.status.value
    elif annotator.owes_number:
        status = "number"
    elif annotator.owes_consent:
        status = "consent"
    elif study.texts_per_student and done >= study.texts_per_student:
        status = "finished"
    elif text := next_text(annotator):
        status = "voting"
    else:
        status = "waiting" if may_free_up(annotator) else "finished"
    return {
        "text": text and describe_text(study, text),
        "status": status,
        "student": str(annotator),
        "done": done,
        "target": study.texts_per_student,
        "instructions": study.instructions,
        "consent": study.consent_text if status == "consent" else None,
        "consented": annotator.consented,
        "can_compare": _revealed(study) and done > 0,
    }


def describe_text(study: Study, text: Text) -> dict[str, Any]:
    fewest, most = study.quota(text.length)
    return {
        "id": text.pk,
        "title": text.title,
        "paragraphs": load_paragraphs([text.pk])[text.pk],
        "min_picks": fewest,
        "max_picks": most,
        "language": text.language,
        "headings": text.headings,
        "gap": sentence_gap(text.language),
    }


def last_ballot(annotator: Annotator) -> dict[str, Any]:
    ballot = annotator.ballots.select_related("text").order_by("pk").last()
    if ballot is None:
        raise RefusalError(_("You have not sent a ballot yet."), HTTPStatus.NOT_FOUND)
    text = describe_text(annotator.study, ballot.text)
    return {"text": text, "positions": picks_of(ballot), "version": ballot.version}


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
