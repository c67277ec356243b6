from typing import Annotated, Any

from django.http import HttpRequest, StreamingHttpResponse
from django.shortcuts import get_object_or_404
from ninja import Query, Router, Schema, Status
from pydantic import ConfigDict, Field

from annotator.accounts.access import STAFF, study_for
from annotator.models import Task
from annotator.pages.downloads import task_download
from annotator.summaries import requests

router = Router(auth=STAFF, tags=["Summaries"])

Amount = Annotated[int, Field(gt=0, le=10**9)]


class SizeIn(Schema):
    """At most one of these. A budget of words or characters is never exceeded."""

    rate: Annotated[float, Field(gt=0, le=1)] | None = None
    count: Amount | None = None
    words: Amount | None = None
    characters: Amount | None = None

    def size(self) -> dict[str, Any]:
        return self.model_dump(include=set(SizeIn.model_fields), exclude_none=True)


class SummaryIn(SizeIn):
    model_config = ConfigDict(extra="forbid")  # a misspelt size would give another in silence

    text: str
    title: str = ""
    language: str | None = None
    genre: str = ""
    method: str = ""
    wait: bool = False


@router.post("/{name}/summaries", response={200: dict, 202: dict})
def request_summary(request: HttpRequest, name: str, body: SummaryIn) -> Status[dict[str, Any]]:
    """Ask a worker to summarize a text, by default with the best method that the genre can train.

    With `wait`, the answer is a 200 with the result if that takes no more than a few seconds.
    After a 202, fetch the result by its `id`.
    """
    study, text = study_for(request, name), body.model_dump(include={"text", "title", "language"})
    options = body.model_dump(include={"genre", "method"})
    task = requests.request_summary(study, text, size=body.size(), **options)
    if not body.wait:
        return Status(202, {"id": task.pk, "state": task.state})
    requests.wait_for(task)
    return Status(202 if task.is_unfinished else 200, requests.describe_summary(task))


@router.get("/{name}/summaries/{id:task_id}")
def summary(request: HttpRequest, name: str, task_id: int, size: Query[SizeIn]) -> dict[str, Any]:
    """Get a summary once its `state` is done, at the size that was asked for or at another."""
    task = get_object_or_404(study_for(request, name).tasks, pk=task_id, kind=Task.Kind.SUMMARY)
    return requests.describe_summary(task, size.size())


@router.get("/{name}/model")
def model(
    request: HttpRequest, name: str, genre: str = "", method: str = ""
) -> StreamingHttpResponse:
    """Get a genre's model, for `sumvote summarize --model`. It waits for a worker to write it."""
    study = study_for(request, name)
    return task_download(requests.request_model(study, genre=genre, method=method))
