"""The students' endpoints. Nothing that they answer holds a score or another person's votes."""

from typing import Annotated, Any

from django.http import HttpRequest
from ninja import Router, Schema
from ninja.security import HttpBearer
from pydantic import Field, StrictInt

from annotator.models import Annotator, Study, Text
from annotator.studies.corpus import load_paragraphs
from annotator.studies.lookup import study_with_code
from annotator.transactions import writing
from annotator.voting import ballots, joining, leases
from summarizer.language.identify import sentence_gap


class StudentToken(HttpBearer):
    def authenticate(self, request: HttpRequest, token: str) -> Annotator | None:
        return joining.annotator_with_token(token)


class StudentRequest(HttpRequest):
    auth: Annotator


class JoinIn(Schema):
    code: str


class BallotIn(Schema):
    positions: list[StrictInt]
    version: Annotated[StrictInt, Field(ge=0, lt=2**31)] = 0


router = Router(auth=StudentToken())


@router.post("/join", auth=None)
def join(request: HttpRequest, body: JoinIn) -> dict[str, Any]:
    study = study_with_code(body.code)
    with writing():
        annotator, token = joining.join(study)
        text = leases.next_text(annotator)
    return {"token": token, **_work(annotator, text)}


@router.get("/next")
def next_text(request: StudentRequest) -> dict[str, Any]:
    return _work(request.auth, leases.next_text(request.auth))


@router.put("/ballots/{id:text_id}")
def put_ballot(request: StudentRequest, text_id: int, body: BallotIn) -> dict[str, Any]:
    annotator = request.auth
    with writing():  # one commit for both, since the wait for the disk is the dearest part
        ballots.cast(
            annotator=annotator, text_id=text_id, positions=body.positions, version=body.version
        )
        text = leases.next_text(annotator)
    return _work(annotator, text)


def _work(annotator: Annotator, text: Text | None) -> dict[str, Any]:
    return {
        "text": text and describe_text(annotator.study, text),
        "waiting": text is None and leases.may_free_up(annotator),
        "done": annotator.ballots.count(),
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
