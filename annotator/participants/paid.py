"""Paid participants: known by the id that their platform sends, and finished by a code.

The id is stored as a student number, so it is shown and withheld wherever a number is.
"""

import re
from collections.abc import Mapping
from http import HTTPStatus
from typing import Any

from django.utils.crypto import salted_hmac
from django.utils.translation import gettext as _

from annotator.db.transactions import writing
from annotator.errors import RefusalError
from annotator.models import Annotator, Group, Study
from annotator.models.participants import Procedure
from annotator.participants.checks import check_texts
from annotator.studies.lookup import as_typed
from annotator.tokens import digest

# https://docs.prolific.com/api-reference/studies/the-study-object, and "How Mechanical Turk tasks
# are rendered" in Amazon's requester guide. Any other platform can be told to send the third.
ID_PARAMETERS = ("prolific_pid", "workerid", "participant")
PROLIFIC_QUERY = "?PROLIFIC_PID={{%PROLIFIC_PID%}}"
MTURK_PREVIEW = "ASSIGNMENT_ID_NOT_AVAILABLE"
ID = re.compile(r"[A-Za-z0-9][\w-]{0,99}", re.ASCII)


def id_in(query: Mapping[str, Any]) -> str:
    """Return the id in a link. A placeholder that was not filled in is none."""
    given = (str(value).strip() for name, value in query.items() if name.lower() in ID_PARAMETERS)
    return next(filter(ID.fullmatch, given), "")


def admit(study: Study, group: Group | None, participant: str) -> str:
    """Return the token of the participant with this id, who is added if they are new.

    It follows from the id, so that a second device does not shut out the first.
    """
    if not ID.fullmatch(participant):
        raise RefusalError(_("An id has only letters, digits and hyphens. Copy yours again."))
    key = as_typed(participant)
    token = salted_hmac("participant", f"{study.key} {key}", algorithm="sha256").hexdigest()[:40]
    with writing():
        annotator = study.annotators.filter(number_key=key).first()
        if not (annotator and annotator.token_digest):
            if not (study.is_open and study.accepts_joins):
                message = _("This study is not taking new participants.")
                raise RefusalError(message, HTTPStatus.FORBIDDEN)
            if study.uses_roster and not annotator:
                raise RefusalError(_("This id is not on the study's list."), HTTPStatus.FORBIDDEN)
        annotator = annotator or Annotator(study=study, number=participant, number_key=key)
        annotator.is_student, annotator.group = True, annotator.group or group
        # Whoever had the token before, and lost the id to its owner, loses the token too.
        study.annotators.filter(token_digest=digest(token)).update(token_digest=None)
        annotator.token_digest, annotator.signed_out = digest(token), False
        annotator.save()
    return token


def required_ballots(study: Study) -> int:
    """Return how many ballots finish the study. A text that is skipped does not count."""
    available = study.texts.count() + min(Procedure.of(study).checks, check_texts(study).count())
    return max(min(study.texts_per_student or available, available), 1)


def ending(annotator: Annotator, status: str, done: int) -> dict[str, Any]:
    """Return what a paid participant's work says once there is no text for them."""
    study, procedure = annotator.study, Procedure.of(annotator.study)
    if not (procedure.paid and annotator.number_key) or status not in ("finished", "closed"):
        return {}
    if done < required_ballots(study):
        return {"status": "incomplete"}
    completion = {"code": procedure.completion_code, "link": procedure.completion_link}
    return {"status": "completed", "completion": completion}
