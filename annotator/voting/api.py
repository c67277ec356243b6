"""The students' endpoints."""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import Annotated, Any

from django.http import HttpRequest
from ninja import Router, Schema
from ninja.errors import AuthenticationError
from ninja.security import HttpBearer
from pydantic import Field, StrictBool, StrictInt

from annotator.models import Annotator
from annotator.studies.lookup import study_with_code
from annotator.transactions import writing
from annotator.voting import ballots, joining, leases, work


class StudentToken(HttpBearer):
    def authenticate(self, request: HttpRequest, token: str) -> str | None:
        return token if joining.is_student_token(token) else None


class StudentRequest(HttpRequest):
    auth: str  # the token


class JoinIn(Schema):
    code: str
    number: str = ""
    token: Annotated[str, Field(pattern="^[0-9a-f]{40}$")] | None = None


class ConsentIn(Schema):
    agree: StrictBool
    wording: str


class BallotIn(Schema):
    positions: list[StrictInt]
    version: Annotated[StrictInt, Field(ge=0, lt=2**31)] = 0


class FlagIn(Schema):
    reason: Annotated[str, Field(max_length=500, pattern=r"^[^\x00]*$")] = ""


router = Router(auth=StudentToken(), tags=["Voting"])


@contextmanager
def acting(request: StudentRequest) -> Iterator[Annotator]:
    """Open the request's one transaction, since the wait for the disk is its dearest part.

    The student is read inside it: the teacher may just have changed them or their study.
    """
    with writing():
        yield student(request)


def student(request: StudentRequest) -> Annotator:
    annotator = joining.annotator_with_token(request.auth)
    if annotator is None:
        raise AuthenticationError
    return annotator


@router.post("/join", auth=None)
def join(request: HttpRequest, body: JoinIn) -> dict[str, Any]:
    """Become a student of a study, and get the first text. `token` is the bearer token."""
    with writing():
        study = study_with_code(body.code)
        annotator, token = joining.join(study, number=body.number, token=body.token)
        return {"token": token, **work.next_work(annotator)}


@router.get("/next")
def next_text(request: StudentRequest) -> dict[str, Any]:
    """Get the text to vote on. Where `text` is null, `status` says why."""
    with acting(request) as annotator:
        return work.next_work(annotator)


@router.post("/consent")
def consent(request: StudentRequest, body: ConsentIn) -> dict[str, Any]:
    """Agree to or decline the wording that `consent` held."""
    with acting(request) as annotator:
        joining.record_consent(annotator, agreed=body.agree, wording=body.wording)
        return work.next_work(annotator)


@router.put("/ballots/{id:text_id}")
def put_ballot(request: StudentRequest, text_id: int, body: BallotIn) -> dict[str, Any]:
    """Vote, with positions from 0, and get the next text. Only a higher `version` replaces it."""
    with acting(request) as annotator:
        stored = ballots.cast(
            annotator=annotator, text_id=text_id, positions=body.positions, version=body.version
        )
        return {"stored": stored, **work.next_work(annotator)}


@router.get("/ballots/last")
def last_ballot(request: StudentRequest) -> dict[str, Any]:
    """Get the student's last ballot with its text, to correct it."""
    return work.last_ballot(student(request))


@router.put("/flags/{id:text_id}")
def flag(request: StudentRequest, text_id: int, body: FlagIn) -> dict[str, Any]:
    """Report a text as broken, and get another."""
    with acting(request) as annotator:
        leases.skip(annotator=annotator, text_id=text_id, reason=body.reason)
        return work.next_work(annotator)


@router.get("/comparison")
def comparison(request: StudentRequest) -> list[dict[str, Any]]:
    """Get the class's votes on the student's texts, if the closed study shows them."""
    return work.comparison(student(request))
