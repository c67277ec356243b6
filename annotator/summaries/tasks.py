from functools import lru_cache

from django.utils.translation import gettext as _

import summarizer
from annotator.db.transactions import snapshot
from annotator.errors import RefusalError
from annotator.models import Changes, Task
from annotator.models.corpus import load_texts
from annotator.rankings.jobs import DRAWS, SEED
from annotator.summaries.requests import record_of
from annotator.workers import claims, files
from annotator.workers.app import celery_task
from summarizer import evaluation
from summarizer.formats import Source, read_sources, text_from_record


@celery_task(Task.Kind.SUMMARY)
def summarize(task_id: int) -> None:
    claims.run(Task, task_id, _summarize)


def _summarize(task: Task) -> Changes:
    text, method = _read(task), task.request["method"]
    with snapshot():
        if (genre := task.study.genres.filter(name=task.request["genre"]).first()) is None:
            raise RefusalError(_("This genre no longer has any texts."))
        cache = _model_cache(task.study.key, genre.pk, method)
        if genre.revision not in cache:
            cache.clear()
            training = [other for _row, other in load_texts(genre.texts.all())]
            cache[genre.revision] = evaluation.Scorer(training, method, seed=SEED, draws=DRAWS)
    with claims.following_stages():
        (scores,) = cache[genre.revision].score_all([text])
    return Task.done({"scores": scores.tolist()}, request=task.request | {"text": record_of(text)})


def _read(task: Task) -> summarizer.Text:
    if "text" in task.request:
        return text_from_record(task.request["text"])
    first, *others = read_sources([Source(task.request["file"], *files.read_files(task))])
    if others:
        raise RefusalError(_("This file holds several texts. Choose a file of one."))
    return first


@lru_cache(maxsize=4)
def _model_cache(study_key: str, genre_id: int, method: str) -> dict[int, evaluation.Scorer]:
    """By revision. It keeps only the latest, since a large genre's model takes much memory."""
    return {}
