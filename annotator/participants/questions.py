"""The questions after consent, whose answers become attributes."""

from collections.abc import Mapping
from http import HTTPStatus

from django.utils.translation import gettext as _

from annotator.db import sql
from annotator.db.transactions import writing
from annotator.errors import RefusalError
from annotator.models import Annotator, Answers, Ballot
from annotator.models.participants import Procedure, Question
from summarizer import one_line

MOST_QUESTIONS = 5
MAX_ANSWER = 100  # characters


def unanswered(annotator: Annotator) -> list[Question]:
    """Someone who has not agreed is asked nothing."""
    questions = Procedure.of(annotator.study).questions
    if not questions or annotator.ballot_state == Ballot.State.PRIVATE:
        return []
    given = _given(annotator)
    return [question for question in questions if question["name"] not in given]


def record_answers(annotator: Annotator, *, answers: Mapping[str, str]) -> None:
    """Store the first answer to each question. An empty one declines to say."""
    with writing():
        new = {}
        for question in unanswered(annotator):
            if question["name"] in answers:
                answer = new[question["name"]] = one_line(answers[question["name"]]).strip()
                if answer and question["choices"] and answer not in question["choices"]:
                    message = _("The questions have changed. Please answer them again.")
                    raise RefusalError(message, HTTPStatus.CONFLICT)
        if new:
            Answers.objects.update_or_create(
                {"given": _given(annotator) | new}, annotator=annotator
            )


def _given(annotator: Annotator) -> dict[str, str]:
    stored = sql.first(Answers, "WHERE annotator_id = %s", annotator.pk)
    return dict(stored.given) if stored else {}
