"""Asking a worker for a summary. The worker also reads the file and splits the text."""

from typing import Any

from django.db.models import Sum
from django.utils.translation import gettext as _

import summarizer
from annotator.errors import RefusalError
from annotator.models import Study, Task
from annotator.rankings.jobs import DRAWS
from annotator.workers.api import describe_task
from annotator.workers.submitting import submit
from summarizer import Rate, select
from summarizer.formats import Source, language_of, reading_seconds, text_from_record
from summarizer.methods import METHODS


def request_summary(
    study: Study, text: dict[str, Any] | Source, *, genre: str, method: str
) -> Task:
    """`text` is a file, or a record as in a corpus file."""
    sizes = dict(study.texts.values_list("genre__name").annotate(Sum("length")))
    genre = genre or (next(iter(sizes)) if len(sizes) == 1 else "")
    if genre not in sizes:
        raise RefusalError(_("Choose one of these genres: %(names)s") % {"names": ", ".join(sizes)})
    if method not in METHODS:
        raise RefusalError(
            _("Choose one of these methods: %(names)s") % {"names": ", ".join(METHODS)}
        )
    request: dict[str, Any] = {"genre": genre, "method": method}
    seconds = METHODS[method].training_seconds(sizes[genre], DRAWS)
    if isinstance(text, Source):
        request["file"], seconds = text.name, seconds + reading_seconds([text])
        return submit(study, Task.Kind.SUMMARY, request, seconds=seconds, files=[text.content])
    if "text" in text:  # what can be refused without loading the language detector
        language_of(text["text"], text.get("language") or "en")
        seconds += reading_seconds([Source("", text["text"].encode())])
    return submit(study, Task.Kind.SUMMARY, request | {"text": text}, seconds=seconds)


def describe_summary(task: Task, rate: Rate) -> dict[str, Any]:
    scores = task.result and task.result["scores"]
    return describe_task(task) | {
        "genre": task.request["genre"],
        "method": task.request["method"],
        "sentences": scores and text_from_record(task.request["text"]).sentences,
        "scores": scores,
        "summary": scores and select(scores, rate=rate),
    }


def record_of(text: summarizer.Text) -> dict[str, Any]:
    """Return what a summary needs of a text, which is neither its ballots nor its abstract."""
    return {key: getattr(text, key) for key in ("title", "language", "headings", "paragraphs")}
