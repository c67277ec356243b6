"""The researchers' endpoints."""

from typing import Annotated, Any

from django.http import HttpRequest
from django.shortcuts import get_object_or_404
from ninja import Router, Schema, Status
from pydantic import Field

from annotator.accounts.access import STAFF, study_for
from annotator.dashboard import requests
from annotator.dashboard.genres import genre_results
from annotator.dashboard.texts import listed_texts, ranking_of, text_in
from annotator.models import Task
from annotator.transactions import snapshot
from summarizer import DEFAULT_RATE
from summarizer.corpus.records import text_from_record

router = Router(auth=STAFF, tags=["Results"])


@router.get("/{name}/dov")
def dov(request: HttpRequest, name: str) -> dict[str, Any]:
    """Get each genre's votes by position, counting from 0."""
    with snapshot():
        genres = genre_results(study_for(request, name))
    return {
        genre.name: {
            "votes": genre.tallies.dov.tolist(),
            "texts": genre.texts,
            "ballots": genre.ballots,
            "agreement": genre.tallies.agreement,
            "current": genre.current,
            "stale": genre.stale,
        }
        for genre in genres
    }


@router.get("/{name}/texts")
def texts(request: HttpRequest, name: str) -> list[dict[str, Any]]:
    """List the texts. `id` is the server's, and `key` the corpus file's."""
    rows = listed_texts(study_for(request, name)).values_list(
        "pk", "key", "title", "genre__name", "length", "ballot_count"
    )
    keys = ("id", "key", "title", "genre", "sentences", "ballots")
    return [dict(zip(keys, row, strict=True)) for row in rows]


@router.get("/{name}/texts/{id:text_id}/ranking")
def ranking(request: HttpRequest, name: str, text_id: int, method: str = "mc") -> dict[str, Any]:
    """Get a text's scores by mc, crowd or lead. They are null until there is enough to learn."""
    with snapshot():
        found = ranking_of(text_in(study_for(request, name), text_id), method)
    posterior = {"posterior": found.posterior} if method == "crowd" else {}
    return {"scores": found.scores, "current": found.current, **posterior}


class SummaryIn(Schema):
    text: str
    title: str = ""
    language: str | None = None
    genre: str = ""
    method: str = "crowd"


@router.post("/{name}/summaries", response={202: dict})
def request_summary(request: HttpRequest, name: str, body: SummaryIn) -> Status[dict[str, Any]]:
    """Ask a worker to score a new text. Fetch the result by the id in the answer."""
    study = study_for(request, name)
    text = text_from_record(body.model_dump(include={"text", "title", "language"}))
    task = requests.request_summary(study, text=text, genre=body.genre, method=body.method)
    return Status(202, {"id": task.pk, "state": task.state})


@router.get("/{name}/summaries/{id:task_id}")
def summary(
    request: HttpRequest,
    name: str,
    task_id: int,
    rate: Annotated[float, Field(gt=0, le=1)] = DEFAULT_RATE,
) -> dict[str, Any]:
    """Get a summary once its `state` is done."""
    task = get_object_or_404(study_for(request, name).tasks, pk=task_id, kind=Task.Kind.SUMMARY)
    return requests.describe_summary(task, rate)
