"""The students' endpoints."""

from collections.abc import Callable
from functools import partial
from typing import Annotated, Any, NamedTuple

from django.http import Http404, HttpRequest, HttpResponse
from django.utils.cache import add_never_cache_headers
from ninja import Query, Router, Schema
from ninja.errors import AuthenticationError
from ninja.security import HttpBearer
from pydantic import BaseModel, Field, StrictBool, StrictInt

from annotator.accounts.access import STAFF, study_for
from annotator.db import sql
from annotator.models import Annotator, Study
from annotator.participants.questions import MAX_ANSWER, record_answers
from annotator.studies.lookup import place_with_code
from annotator.voting import ballots, comparison, cookie, joining, leases, pulse, work
from annotator.voting.group_commit import commit


class Bearer(NamedTuple):
    token: str
    study_id: int


def bearer_of(token: str) -> Bearer | None:
    study_id = joining.study_with_token(token)
    return Bearer(token, study_id) if study_id else None


class StudentToken(HttpBearer):
    def authenticate(self, request: HttpRequest, token: str) -> Bearer | None:
        return bearer_of(token)


class StudentRequest(HttpRequest):
    auth: Bearer


class JoinIn(Schema):
    code: str
    number: str = ""
    token: Annotated[str, Field(pattern="^[0-9a-f]{40}$")] | None = None


Id = Annotated[int, Field(ge=0, lt=2**63)]


class NextIn(BaseModel):
    begun: Id = 0
    seen: Id | None = None


class LastIn(BaseModel):
    text: Id | None = None


class NumberIn(Schema):
    number: str


class ConsentIn(Schema):
    agree: StrictBool
    wording: str


class AnswersIn(Schema):
    answers: dict[str, Annotated[str, Field(max_length=MAX_ANSWER)]]


class BallotIn(BaseModel):  # ninja's Schema would read each field through a slower wrapper
    positions: Annotated[list[StrictInt], Field(fail_fast=True)]
    version: Annotated[StrictInt, Field(ge=0, lt=2**31)] = 0
    text_version: StrictInt | None = None


class FlagIn(Schema):
    reason: Annotated[str, Field(max_length=500, pattern=r"^[^\x00]*$")] = ""


router = Router(auth=StudentToken(), tags=["Voting"])


def act(request: StudentRequest, action: Callable[[Annotator], object]) -> dict[str, Any]:
    return commit(request.auth.study_id, partial(next_work_after, request.auth, action))


def next_work_after(bearer: Bearer, action: Callable[[Annotator], object]) -> dict[str, Any]:
    """Do something as the student, and get their next work. Call it in a write transaction.

    The student is read inside that: the teacher may just have changed them or their study.
    """
    annotator = student(bearer)
    stored = action(annotator)
    return ({} if stored is None else {"stored": stored}) | work.next_work(annotator)


def vote(bearer: Bearer, text_id: int, ballot: BallotIn) -> dict[str, Any]:
    return next_work_after(bearer, partial(ballots.cast, text_id=text_id, **vars(ballot)))


def resume(bearer: Bearer, query: NextIn) -> dict[str, Any]:
    return work.resumed_work(student(bearer), query.begun, query.seen)


def student(bearer: Bearer) -> Annotator:
    annotator = joining.annotator_with_token(bearer.token)
    if annotator is None or annotator.study_id != bearer.study_id:
        raise AuthenticationError
    return annotator


@router.post("/join", auth=None)
def join(request: HttpRequest, body: JoinIn) -> dict[str, Any]:
    """Become a student of a study, and get the first text. `token` is the bearer token."""

    def admit() -> dict[str, Any]:
        study, group = place_with_code(body.code)  # again, now that nobody can change them
        annotator, token = joining.join(study, group=group, number=body.number, token=body.token)
        elsewhere = group is not None and annotator.group_id != group.pk
        return {"token": token, "in_another_group": elsewhere, **work.resumed_work(annotator)}

    return commit(place_with_code(body.code)[0].pk, admit)


@router.get("/next")
def next_text(request: StudentRequest, query: Query[NextIn]) -> dict[str, Any]:
    """Get the text to vote on. Where `text` is null, `status` says why.

    `begun` is the id of a text that the student is reading, which they keep if they still can.
    `revealed` is a round that was just revealed. If `seen` is another id, `comparison` holds it.
    """
    return commit(request.auth.study_id, partial(resume, request.auth, query))


@router.get("/pulse/{key}", auth=None)
def read_pulse(request: HttpRequest, response: HttpResponse, key: str) -> dict[str, Any]:
    """Poll a study cheaply. When `rounds` differs from the `pulse` of `/next`, ask that again.

    `activity` changes with anything else that could give a waiting student a text.
    """
    add_never_cache_headers(response)
    if not (study := sql.first(Study, 'WHERE "key" = %s', key)):
        raise Http404
    return {"rounds": pulse.rounds_stamp(study), "activity": pulse.activity_stamp(study)}


@router.get("/student")
def identify(request: StudentRequest) -> dict[str, Any]:
    """Get whose token this is, and the key of their study, without being handed a text."""
    annotator = student(request.auth)
    return {"study": annotator.study.key, **work.describe_student(annotator)}


@router.put("/cookie")
def set_cookie(request: StudentRequest, response: HttpResponse) -> dict[str, Any]:
    """Have this browser keep the token in a cookie."""
    annotator = student(request.auth)
    joining.sign_back_in(annotator)
    cookie.keep_token(response, annotator.study, request.auth.token)
    return {}


@router.get("/cookie/{key}", auth=None)
def read_cookie(request: HttpRequest, response: HttpResponse, key: str) -> dict[str, Any]:
    """Get the token that this browser keeps for a study, or null."""
    add_never_cache_headers(response)
    return {"token": cookie.read_token(request, key)}


@router.post("/signout")
def sign_out(request: StudentRequest, response: HttpResponse) -> dict[str, Any]:
    """Delete the cookie, give back the held text, and let the student number be claimed again."""
    annotator = student(request.auth)
    joining.sign_out(annotator)
    cookie.forget_token(response, annotator.study)
    return {}


@router.post("/number")
def claim_number(request: StudentRequest, body: NumberIn) -> dict[str, Any]:
    """Give the student number that the status `number` asks for, and get the next text."""

    def claim() -> dict[str, Any]:
        joining.claim_number(student(request.auth), number=body.number)
        return work.next_work(student(request.auth))

    return commit(request.auth.study_id, claim)


@router.get("/consent", url_name="consent")
def consent_answer(request: StudentRequest) -> dict[str, Any]:
    """Get the consent text and the student's answer, which is null until they give one."""
    annotator = student(request.auth)
    return {"wording": joining.consent_wording(annotator), "agree": annotator.consented}


@router.post("/consent")
def consent(request: StudentRequest, body: ConsentIn) -> dict[str, Any]:
    """Agree to or decline the wording. A later answer replaces it, even after the study closes."""
    return act(request, partial(joining.record_consent, agreed=body.agree, wording=body.wording))


@router.post("/answers")
def answer_questions(request: StudentRequest, body: AnswersIn) -> dict[str, Any]:
    """Answer the `questions` of that status, each by its `name`. An answer may be empty."""
    return act(request, partial(record_answers, answers=body.answers))


@router.put("/ballots/{id:text_id}")
def put_ballot(request: StudentRequest, text_id: int, body: BallotIn) -> dict[str, Any]:
    """Vote, with positions from 0, and get the next text. Only a higher `version` replaces it."""
    return commit(request.auth.study_id, partial(vote, request.auth, text_id, body))


@router.get("/ballots/last")
def last_ballot(request: StudentRequest, query: Query[LastIn]) -> dict[str, Any]:
    """Get the student's last ballot, or the one on `text`, with its text, to correct it."""
    return work.last_ballot(student(request.auth), query.text)


@router.put("/flags/{id:text_id}")
def flag(request: StudentRequest, text_id: int, body: FlagIn) -> dict[str, Any]:
    """Report a text as broken, and get another."""
    return act(request, partial(leases.skip, text_id=text_id, reason=body.reason))


@router.get("/comparison")
def compare(request: StudentRequest) -> list[dict[str, Any]]:
    """Get the texts revealed to the student, with their `positions` and their class's `votes`."""

    def record() -> Annotator:
        annotator = student(request.auth)
        comparison.record_viewer(annotator)
        comparison.record_first_round(annotator)
        return annotator

    return comparison.comparison(commit(request.auth.study_id, record))


@router.get("/studies/{name}/preview/{id:index}", auth=STAFF)
def preview(request: HttpRequest, name: str, index: int) -> dict[str, Any]:
    """Answer as `/next` would for a student who has done `index` texts, storing nothing."""
    return work.preview(study_for(request, name), index)
