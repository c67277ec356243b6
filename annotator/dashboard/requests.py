"""Leaving a task for the workers, who find it in the database."""

from typing import Any

from django.utils.translation import gettext as _

import summarizer
from annotator.errors import RefusalError
from annotator.models import Study, Task
from annotator.transactions import writing
from summarizer import Rate, select
from summarizer.corpus.records import text_from_record
from summarizer.methods import METHODS
from summarizer.text import record_from_text


def request_experiment(study: Study, settings: dict[str, Any]) -> Task:
    with writing():
        return Task.objects.create(study=study, kind=Task.Kind.EXPERIMENT, request=settings)


def cancel(task: Task) -> None:
    with writing():
        unfinished = Task.objects.filter(pk=task.pk, state__in=Task.UNFINISHED)
        unfinished.update(state=Task.State.CANCELLED)


def request_summary(study: Study, *, text: summarizer.Text, genre: str, method: str) -> Task:
    genres = list(study.genres.values_list("name", flat=True))
    genre = genre or (genres[0] if len(genres) == 1 else "")
    if genre not in genres:
        raise RefusalError(
            _("Choose one of these genres: %(names)s") % {"names": ", ".join(genres)}
        )
    if method not in METHODS:
        raise RefusalError(
            _("Choose one of these methods: %(names)s") % {"names": ", ".join(METHODS)}
        )
    record = record_from_text(text)
    kept = {
        key: record[key] for key in ("title", "language", "headings", "paragraphs") if key in record
    }
    Task.forget_old()
    with writing():
        request = {"text": kept, "genre": genre, "method": method}
        return Task.objects.create(study=study, kind=Task.Kind.SUMMARY, request=request)


def describe_summary(task: Task, rate: Rate) -> dict[str, Any]:
    scores = task.result and task.result["scores"]
    return {
        "id": task.pk,
        "state": task.state,
        "error": task.error,
        "genre": task.request["genre"],
        "method": task.request["method"],
        "sentences": text_from_record(task.request["text"]).sentences,
        "scores": scores,
        "summary": scores and select(scores, rate=rate),
    }
