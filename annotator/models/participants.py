"""What a study may ask of its participants beyond voting, and their answers."""

import secrets
from dataclasses import dataclass, field
from typing import Self, TypedDict

from django.db import models

from annotator.models.fields import JSONText
from annotator.models.studies import Study
from annotator.models.voting import Annotator


def new_completion_code() -> str:
    return secrets.token_hex(4).upper()


class Question(TypedDict):
    name: str  # of the attribute that its answer becomes
    text: str
    choices: list[str]  # with none, the answer is typed


@dataclass(frozen=True)
class Procedure:
    """Stored in `Study.procedure`, which each ballot reads anyway, and which is empty as a rule."""

    questions: list[Question] = field(default_factory=list)
    paid: bool = False
    completion_code: str = ""
    completion_link: str = ""
    check_texts: list[str] = field(default_factory=list)  # by key
    checks: int = 0  # among each participant's texts
    pass_percent: int = 50

    @classmethod
    def of(cls, study: Study) -> Self:
        return cls(**study.procedure)


class Answers(models.Model):
    """Not in `Annotator.attributes`: beside a name, answers would show who had agreed."""

    annotator = models.OneToOneField(Annotator, models.CASCADE, related_name="answers")
    given = JSONText(default=dict)  # by the question's name; empty where they gave none

    def __str__(self) -> str:
        return f"answers of annotator {self.annotator_id}"
