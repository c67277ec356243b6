"""Asking a worker for a summary or a model. The worker also reads the file and splits the text."""

import time
from collections.abc import Collection, Mapping
from typing import Any

from django.db.models import Exists, OuterRef, Sum
from django.utils.text import slugify
from django.utils.translation import gettext as _

import summarizer
from annotator.db.transactions import writing
from annotator.errors import RefusalError
from annotator.models import Ballot, Genre, Queue, Study, Task, Text
from annotator.rankings import saved_models
from annotator.rankings.jobs import DRAWS
from annotator.rankings.scores import ESTIMATOR
from annotator.workers.api import describe_task
from annotator.workers.status import worker_trouble
from annotator.workers.submitting import restart, submit
from summarizer import Size
from summarizer.formats import Source, language_of, reading_seconds, text_from_record
from summarizer.methods import METHODS, UNTRAINED

LONGEST_WAIT = 5  # seconds; a request that waits holds one of the few threads for staff


def request_summary(
    study: Study,
    text: dict[str, Any] | Source,
    *,
    genre: str,
    method: str,
    size: Mapping[str, Any] = {},
) -> Task:
    """`text` is a file, or a record as in a corpus file. Without a method, the best is used."""
    request: dict[str, Any] = {"automatic": not method, "size": Size(**size).given}
    found, method = _choose(study, genre, method)
    request |= {"genre": found.name if found else "", "method": method}
    seconds = 0.0
    if found and METHODS[method].needs_training and not saved_models.latest(found, method):
        seconds = training_seconds(found, method)
    if isinstance(text, Source):
        request["file"], seconds = text.name, seconds + reading_seconds([text])
        return submit(study, Task.Kind.SUMMARY, request, seconds=seconds, files=[text.content])
    if "text" in text:  # what can be refused without loading the language detector
        summarizer.require_prose(text["text"])
        language_of(text["text"], text.get("language") or "en")
        seconds += reading_seconds([Source("", text["text"].encode())])
    return submit(study, Task.Kind.SUMMARY, request | {"text": text}, seconds=seconds)


def answer_question(task: Task, choice: str) -> None:
    """Have a file read again, with the answer to the worker's question about it."""
    with writing(task.study_id):
        task.refresh_from_db()
        question, options = task.result or {}, task.request.setdefault("options", {})
        if task.state == Task.State.ASKING and choice in question["choices"]:
            option = question["option"]
            options[option] = [*options.get(option, ()), choice] if option == "column" else choice
            restart(task)


def request_model(study: Study, *, genre: str, method: str) -> Task:
    """Ask for a file of a genre's model, trained on every vote so far."""
    found, chosen = _choose(study, genre, method)
    # A download that fails can only break off, so what is known is refused here.
    if not (found and can_train(found, chosen)):
        raise RefusalError(_("This genre has nothing to train this model on yet."))
    request = {
        "genre": found.name,
        "method": chosen,
        "name": f"{study.name}-{slugify(found.name, allow_unicode=True)[:40]}-{chosen}.model",
        "media_type": "application/octet-stream",
    }
    seconds = 0 if saved_models.for_download(found, chosen) else training_seconds(found, chosen)
    return submit(study, Task.Kind.MODEL, request, seconds=seconds)


def _choose(study: Study, name: str, method: str) -> tuple[Genre | None, str]:
    """Return the genre and the method. A method that learns nothing needs no genre."""
    if method and method not in METHODS:
        raise RefusalError(
            _("Choose one of these methods: %(names)s") % {"names": ", ".join(METHODS)}
        )
    genres = {genre.name: genre for genre in genres_in_use(study)}
    genre = genres.get(name or (next(iter(genres)) if len(genres) == 1 else ""))
    method = method or best_method([genre] if genre else genres.values())
    if genre is None and (name or METHODS[method].needs_training):
        raise RefusalError(
            _("Choose one of these genres: %(names)s") % {"names": ", ".join(genres)}
        )
    return genre, method


def genres_in_use(study: Study) -> list[Genre]:
    """Return the genres that have texts, each marked with what it holds to learn from."""
    votes = Ballot.objects.counted().filter(text__genre=OuterRef("pk"), votes__isnull=False)
    abstracts = Text.objects.filter(genre=OuterRef("pk")).exclude(abstract="")
    genres = study.genres.filter(pk__in=study.texts.values("genre")).order_by("pk")
    return list(genres.annotate(votes=Exists(votes), abstracts=Exists(abstracts)))


def can_train(genre: Genre, method: str) -> bool:
    sources = METHODS[method].learns_from
    return not sources or any(getattr(genre, source) for source in sources)


def best_method(genres: Collection[Genre]) -> str:
    trainable = (m for m in (ESTIMATOR, "kupiec") if any(can_train(genre, m) for genre in genres))
    return next(trainable, UNTRAINED)


def training_seconds(genre: Genre, method: str) -> float:
    sentences = genre.texts.aggregate(total=Sum("length"))["total"] or 0
    return METHODS[method].training_seconds(sentences, DRAWS)


def wait_for(task: Task) -> None:
    """Wait a little for a task that is expected to be quick."""
    end = time.monotonic() + (0 if worker_trouble() else LONGEST_WAIT)
    while task.is_unfinished and task.queue == Queue.QUICK and time.monotonic() < end:
        time.sleep(0.03)
        task.refresh_from_db(fields=["state", "seconds"])
    task.refresh_from_db()


def describe_summary(task: Task, size: Mapping[str, Any] = {}) -> dict[str, Any]:
    """Without a size, it is the one that was asked for. Raises NothingFitsError."""
    chosen = Size(**(size or task.request.get("size", {})))
    answer = describe_task(task) | {key: task.request[key] for key in ("genre", "method")}
    if task.state != Task.State.DONE or not task.result:
        return answer | dict.fromkeys(
            ("current", "other_language", "sentences", "scores", "summary", "text")
        )
    text, scores = text_from_record(task.request["text"]), task.result["scores"]
    summary = summarizer.Summary.of(text, scores, chosen, answer["method"])
    return answer | {
        "current": task.result.get("current", True),
        "other_language": task.result.get("other_language", False),
        "sentences": text.sentences,
        "scores": scores,
        "summary": summary.positions,
        "text": str(summary),
    }


def record_of(text: summarizer.Text) -> dict[str, Any]:
    """Return what a summary needs of a text, which is neither its ballots nor its abstract."""
    return {key: getattr(text, key) for key in ("title", "language", "headings", "paragraphs")}
