"""What a study's procedure adds to a student's work. Without one, it makes no query."""

from typing import Any

from annotator.models import Annotator
from annotator.participants.paid import ending
from annotator.participants.questions import unanswered


def owes_answers(annotator: Annotator) -> bool:
    return bool(annotator.study.procedure and unanswered(annotator))


def extra_work(annotator: Annotator, work: dict[str, Any]) -> dict[str, Any]:
    if not annotator.study.procedure:
        return {}
    if work["status"] == "questions":
        return {"questions": unanswered(annotator)}
    return ending(annotator, work["status"], work["done"])
