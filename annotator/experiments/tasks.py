"""Experiments, and the reading of outside systems' files.

An experiment runs twice: to split itself into pieces, and at the end to combine them.
"""

import json
from dataclasses import asdict
from datetime import datetime
from functools import lru_cache

import summarizer
from annotator.db.transactions import batches, snapshot, writing
from annotator.errors import RefusalError
from annotator.experiments.systems import import_system
from annotator.models import Changes, Task
from annotator.models.corpus import load_whole_texts
from annotator.workers import claims, files
from annotator.workers.app import celery_task
from summarizer import evaluation
from summarizer.formats import corpus_lines, text_from_record

TREES = -1  # the piece that grows each genre's example trees


@celery_task(Task.Kind.EXPERIMENT)
def run_experiment(task_id: int) -> None:
    claims.run(Task, task_id, _split_or_combine)


@celery_task(Task.Kind.PIECE)
def run_piece(task_id: int) -> None:
    claims.run(Task, task_id, _run_piece)


@celery_task(Task.Kind.SYSTEM)
def read_system(task_id: int) -> None:
    claims.run(Task, task_id, import_system)


def _split_or_combine(task: Task) -> Changes:
    if failed := task.pieces.filter(state=Task.State.FAILED).first():
        raise RefusalError(failed.error)
    if not (values := dict(task.pieces.values_list("request", "result"))):
        _save_corpus(task)
    _texts, experiment = _load(task.pk, task.created, task.revision)
    if missing := [index for index in range(TREES, len(experiment)) if index not in values]:
        for batch in batches(missing, 200):
            like = {"study": task.study, "seconds": task.seconds, "language": task.language}
            pieces = [Task(kind=Task.Kind.PIECE, parent=task, request=n, **like) for n in batch]
            with writing():
                Task.objects.bulk_create(pieces)
        return {}
    results = experiment.combine([values[index] for index in range(len(experiment))])
    return Task.done({"results": asdict(results), "trees": values[TREES]})


def _save_corpus(task: Task) -> None:
    """Keep the study as it stands, so that every piece sees the same votes."""
    with snapshot():
        task.revision = task.study.revision
        texts = [text for _row, text in load_whole_texts(task.study.texts.all())]
    files.store_output(task, (line.encode() for line in corpus_lines(texts)))
    with writing():
        task.save(update_fields=["revision"])


@lru_cache(maxsize=4)
def _load(
    task_id: int, created: datetime, revision: int
) -> tuple[list[summarizer.Text], evaluation.Experiment]:
    """The time and the revision are part of the cache's key, as the corpus may be saved again."""
    task = Task.objects.get(pk=task_id)
    (corpus,) = files.read_files(task)
    texts = [text_from_record(json.loads(line)) for line in corpus.splitlines()]
    return texts, evaluation.Experiment(texts, evaluation.Settings(**task.request))


def _run_piece(piece: Task) -> Changes:
    parent = Task.objects.get(pieces=piece)
    texts, experiment = _load(parent.pk, parent.created, parent.revision)
    value: object
    if piece.request == TREES:
        grown = evaluation.example_trees(texts, evaluation.Settings(**parent.request).seed)
        value = {genre: [asdict(tree) for tree in trees] for genre, trees in grown.items()}
    else:
        value = experiment.run(piece.request)
    if (percent := 99 * (piece.request + 1) // len(experiment)) > parent.percent:
        with writing():
            Task.pending().filter(pk=parent.pk, percent__lt=percent).update(percent=percent)
    return Task.done(value)
