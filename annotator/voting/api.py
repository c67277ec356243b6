"""The students' endpoints."""

from collections.abc import Callable
from functools import partial
from typing import Annotated, Any

from django.http import HttpRequest
from ninja import Router, Schema
from ninja.errors import AuthenticationError
from ninja.security import HttpBearer
from pydantic import Field, StrictBool, StrictInt

from annotator.accounts.access import STAFF, study_for
from annotator.models import Annotator
from annotator.studies.lookup import study_with_code
from annotator.voting import ballots, joining, leases, work
from annotator.voting.group_commit import commit


class StudentToken(HttpBearer):
    def authenticate(self, request: HttpRequest, token: str) -> str | None:
        return token if joining.is_student_token(token) else None


class StudentRequest(HttpRequest):
    auth: str  # the token


class JoinIn(Schema):
    code: str
    number: str = ""
    token: Annotated[str, Field(pattern="^[0-9a-f]{40}$")] | None = None


class NumberIn(Schema):
    number: str


class ConsentIn(Schema):
    agree: StrictBool
    wording: str


class BallotIn(Schema):
    positions: Annotated[list[StrictInt], Field(fail_fast=True)]
    version: Annotated[StrictInt, Field(ge=0, lt=2**31)] = 0


class FlagIn(Schema):
    reason: Annotated[str, Field(max_length=500, pattern=r"^[^\x00]*$")] = ""


router = Router(auth=StudentToken(), tags=["Voting"])


def act(request: StudentRequest, action: Callable[[Annotator], object]) -> dict[str, Any]:
    """Do something as the student, and get their next work, in one transaction.

    The student is read inside it: the teacher may just have changed them or their study.
    """

    def both() -> dict[str, Any]:
        annotator = student(request)
        stored = action(annotator)
        return ({} if stored is None else {"stored": stored}) | work.next_work(annotator)

    return commit(both)


def student(request: StudentRequest) -> Annotator:
    annotator = joining.annotator_with_token(request.auth)
    if annotator is None:
        raise AuthenticationError
    return annotator


@router.post("/join", auth=None)
def join(request: HttpRequest, body: JoinIn) -> dict[str, Any]:
    """Become a student of a study, and get the first text. `token` is the bearer token."""

    def admit() -> dict[str, Any]:
        study = study_with_code(body.code)
        annotator, token = joining.join(study, number=body.number, token=body.token)
        return {"token": token, **work.next_work(annotator)}

    return commit(admit)


@router.get("/next")
def next_text(request: StudentRequest) -> dict[str, Any]:
    """Get the text to vote on. Where `text` is null, `status` says why."""
    return commit(lambda: work.next_work(student(request)))


@router.post("/number")
def claim_number(request: StudentRequest, body: NumberIn) -> dict[str, Any]:
    """Give the student number that the status `number` asks for, and get the next text."""

    def claim() -> dict[str, Any]:
        joining.claim_number(student(request), number=body.number)
        return work.next_work(student(request))

    return commit(claim)


@router.get("/consent", url_name="consent")
def consent_answer(request: StudentRequest) -> dict[str, Any]:
    """Get the consent text and the student's answer, which is null until they give one."""
    annotator = student(request)
    return {"wording": joining.consent_wording(annotator), "agree": annotator.consented}


@router.post("/consent")
def consent(request: StudentRequest, body: ConsentIn) -> dict[str, Any]:
    """Agree to or decline the wording. A later answer replaces it, even after the study closes."""
    return act(request, partial(joining.record_consent, agreed=body.agree, wording=body.wording))


@router.put("/ballots/{id:text_id}")
def put_ballot(request: StudentRequest, text_id: int, body: BallotIn) -> dict[str, Any]:
    """Vote, with positions from 0, and get the next text. Only a higher `version` replaces it."""
    return act(
        request,
        partial(ballots.cast, text_id=text_id, positions=body.positions, version=body.version),
    )


@router.get("/ballots/last")
def last_ballot(request: StudentRequest) -> dict[str, Any]:
    """Get the student's last ballot with its text, to correct it."""
    return work.last_ballot(student(request))


@router.put("/flags/{id:text_id}")
def flag(request: StudentRequest, text_id: int, body: FlagIn) -> dict[str, Any]:
    """Report a text as broken, and get another."""
    return act(request, partial(leases.skip, text_id=text_id, reason=body.reason))


@router.get("/comparison")
def comparison(request: StudentRequest) -> list[dict[str, Any]]:
    """Get the class's votes on the student's texts, if the closed study shows them."""
    return work.comparison(student(request))


@router.get("/studies/{name}/preview/{id:index}", auth=STAFF)
def preview(request: HttpRequest, name: str, index: int) -> dict[str, Any]:
    """Answer as `/next` would for a student who has done `index` texts, storing nothing."""
    study = study_for(request, name)
    text = study.texts.order_by("turn", "pk")[index : index + 1].first()
    return {
        "text": text and work.describe_text(study, text),
        "status": "voting" if text else "finished",
        "instructions": study.instructions,
        "consent": study.consent_text,
        "target": study.texts_per_student,
    }
