from functools import lru_cache
from io import BytesIO

from django.db.models import Exists, OuterRef, Q
from django.utils.translation import gettext as _

import summarizer
from annotator.db.transactions import snapshot
from annotator.errors import RefusalError
from annotator.models import Ballot, Changes, Genre, SavedModel, Task
from annotator.models.corpus import load_texts
from annotator.rankings import saved_models
from annotator.rankings.jobs import DRAWS, SEED
from annotator.summaries.requests import record_of, training_seconds
from annotator.workers import claims, files
from annotator.workers.app import celery_task
from summarizer import NothingToLearnError, evaluation
from summarizer.formats import AmbiguousError, ReadOptions, Source, read_sources, text_from_record
from summarizer.language import base_language, fingerprint
from summarizer.methods import METHODS, UNTRAINED, Model


@celery_task(Task.Kind.SUMMARY)
def summarize(task_id: int) -> None:
    claims.run(Task, task_id, _summarize)


@celery_task(Task.Kind.MODEL)
def write_model(task_id: int) -> None:
    claims.run(Task, task_id, _write_model)


def _summarize(task: Task) -> Changes:
    try:
        text = _read(task)
    except AmbiguousError as error:
        message = str(error).replace("\0", "")[:5000]
        question = {"option": error.option, "choices": error.choices}
        return {"state": Task.State.ASKING, "error": message, "result": question}
    method, is_current = task.request["method"], True
    scorer: Model | evaluation.Scorer
    with snapshot():
        is_foreign = METHODS[method].needs_training and _is_foreign(text, _genre(task))
        if is_foreign and task.request.get("automatic"):
            method = UNTRAINED
        if not METHODS[method].needs_training:
            scorer = summarizer.train([], method)
        else:
            genre = _genre(task)
            saved = saved_models.latest(genre, method)
            if saved and fingerprint(*text.sentences) not in saved.wordings:
                scorer, is_current = _load(task.study.key, saved), saved.is_current
            elif saved and task.seconds < (seconds := training_seconds(genre, method)):
                return {"seconds": seconds}  # it must train after all, so it changes queues
            else:
                scorer = _scorer(task.study.key, genre, method)
    try:
        with claims.following_stages():
            (scores,) = scorer.score_all([text])
    except NothingToLearnError:  # as when the only votes are this text's own
        if not task.request.get("automatic"):
            raise
        method, scores = UNTRAINED, summarizer.train([], UNTRAINED).score(text)
    request = task.request | {"text": record_of(text), "method": method}
    result = {"scores": scores.tolist(), "current": is_current, "other_language": is_foreign}
    return Task.done(result, request=request)


def _write_model(task: Task) -> Changes:
    method = task.request["method"]
    with snapshot():
        saved = saved_models.for_download(genre := _genre(task), method)
        content = saved_models.content_of(saved) if saved else b""
        texts = [] if content else [text for _row, text in load_texts(genre.texts.all())]
    content = content or saved_models.train_as_file(texts, method)
    return Task.done({"size": files.store_output(task, [content])})


def _genre(task: Task) -> Genre:
    if (genre := task.study.genres.filter(name=task.request["genre"]).first()) is None:
        raise RefusalError(_("This genre no longer has any texts."))
    return genre


def _is_foreign(text: summarizer.Text, genre: Genre) -> bool:
    """Whether all of a genre's votes and abstracts are in other languages than the text."""
    voted = Exists(Ballot.objects.counted().filter(text=OuterRef("pk")))
    tags = set(genre.texts.filter(voted | ~Q(abstract="")).values_list("language", flat=True))
    return bool(tags) and base_language(text.language) not in map(base_language, tags)


def _read(task: Task) -> summarizer.Text:
    if "text" in task.request:
        return text_from_record(task.request["text"])
    source = Source(task.request["file"], *files.read_files(task))
    first, *others = read_sources([source], ReadOptions(**task.request.get("options", {})))
    if others:
        raise RefusalError(_("This file holds several texts. Choose a file of one."))
    return first


@lru_cache(maxsize=1)
def _load(study_key: str, saved: SavedModel) -> Model:
    return summarizer.load_model(BytesIO(saved_models.content_of(saved)))


def _scorer(study_key: str, genre: Genre, method: str) -> evaluation.Scorer:
    cache = _scorer_cache(study_key, genre.pk, method)
    if genre.revision not in cache:
        cache.clear()
        training = [text for _row, text in load_texts(genre.texts.all())]
        cache[genre.revision] = evaluation.Scorer(training, method, seed=SEED, draws=DRAWS)
    return cache[genre.revision]


@lru_cache(maxsize=4)
def _scorer_cache(study_key: str, genre_id: int, method: str) -> dict[int, evaluation.Scorer]:
    """By revision. It keeps only the latest, since a large genre's model takes much memory."""
    return {}
