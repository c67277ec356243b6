from typing import Annotated, Any

from django.http import HttpRequest
from django.shortcuts import get_object_or_404
from ninja import Router, Schema, Status
from pydantic import Field

from annotator.accounts.access import STAFF, study_for
from annotator.models import Task
from annotator.rankings.scores import ESTIMATOR
from annotator.summaries import requests
from summarizer import DEFAULT_RATE

router = Router(auth=STAFF, tags=["Summaries"])


class SummaryIn(Schema):
    text: str
    title: str = ""
    language: str | None = None
    genre: str = ""
    method: str = ESTIMATOR


@router.post("/{name}/summaries", response={202: dict})
def request_summary(request: HttpRequest, name: str, body: SummaryIn) -> Status[dict[str, Any]]:
    """Ask a worker to score a new text. Fetch the result by the id in the answer."""
    study, text = study_for(request, name), body.model_dump(include={"text", "title", "language"})
    task = requests.request_summary(study, text, genre=body.genre, method=body.method)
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
