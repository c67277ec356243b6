"""The students' endpoints."""

from collections.abc import Callable
from functools import partial
from typing import Annotated, Any

from django.http import HttpRequest, HttpResponse
from django.utils.cache import add_never_cache_headers
from ninja import Query, Router, Schema
from ninja.errors import AuthenticationError
from ninja.security import HttpBearer
from pydantic import BaseModel, Field, StrictBool, StrictInt

from annotator.accounts.access import STAFF, study_for
from annotator.models import Annotator
from annotator.studies.lookup import study_with_code
from annotator.voting import ballots, cookie, joining, leases, work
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


class NextIn(BaseModel):
    begun: Annotated[int, Field(ge=0, lt=2**63)] = 0


class NumberIn(Schema):
    number: str


class ConsentIn(Schema):
    agree: StrictBool
    wording: str


class BallotIn(BaseModel):  # ninja's Schema would read each field through a slower wrapper
    positions: Annotated[list[StrictInt], Field(fail_fast=True)]
    version: Annotated[StrictInt, Field(ge=0, lt=2**31)] = 0
    text_version: StrictInt | None = None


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
def next_text(request: StudentRequest, query: Query[NextIn]) -> dict[str, Any]:
    """Get the text to vote on. Where `text` is null, `status` says why.

    `begun` is the id of a text that the student is reading, which they keep if they still can.
    """
    return commit(lambda: work.resumed_work(student(request), query.begun))


@router.get("/student")
def identify(request: StudentRequest) -> dict[str, Any]:
    """Get whose token this is, and the key of their study, without being handed a text."""
    annotator = student(request)
    return {"study": annotator.study.key, **work.describe_student(annotator)}


@router.put("/cookie")
def set_cookie(request: StudentRequest, response: HttpResponse) -> dict[str, Any]:
    """Have this browser keep the token in a cookie."""
    annotator = student(request)
    joining.sign_back_in(annotator)
    cookie.keep_token(response, annotator.study, request.auth)
    return {}


@router.get("/cookie/{key}", auth=None)
def read_cookie(request: HttpRequest, response: HttpResponse, key: str) -> dict[str, Any]:
    """Get the token that this browser keeps for a study, or null."""
    add_never_cache_headers(response)
    return {"token": cookie.read_token(request, key)}


@router.post("/signout")
def sign_out(request: StudentRequest, response: HttpResponse) -> dict[str, Any]:
    """Delete the cookie, give back the held text, and let the student number be claimed again."""
    annotator = student(request)
    joining.sign_out(annotator)
    cookie.forget_token(response, annotator.study)
    return {}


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
    return act(request, partial(ballots.cast, text_id=text_id, **vars(body)))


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
    return work.preview(study_for(request, name), index)
