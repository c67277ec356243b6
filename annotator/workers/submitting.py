"""Leaving a task for the workers, who find it in the database, and taking it back."""

from collections.abc import Sequence
from datetime import timedelta
from io import BytesIO
from typing import Any

from django.db.models import Q, QuerySet
from django.utils import timezone

from annotator.db.transactions import delete_gradually, writing
from annotator.models import FileChunk, Study, Task
from annotator.workers.files import discard, store_files

KEPT = timedelta(days=1)  # all but experiments, with their files


def submit(
    study: Study, kind: Task.Kind, request: Any, *, seconds: float, files: Sequence[bytes] = ()
) -> Task:
    held_back = timezone.now() + KEPT * bool(files)  # until its files are there
    with writing(study.pk):
        task = study.tasks.create(kind=kind, request=request, seconds=seconds, not_before=held_back)
    if files:
        store_files(task, map(BytesIO, files))
        restart(task)
    return task


def restart(task: Task) -> None:
    task.state, task.result, task.error, task.percent = Task.State.WAITING, None, "", 0
    task.not_before = timezone.now()
    with writing(task.study_id):
        task.save()


def cancel(task: Task) -> None:
    with writing(task.study_id):
        Task.pending().filter(pk=task.pk).update(state=Task.State.CANCELLED)


def delete(tasks: QuerySet[Task]) -> None:
    discard(FileChunk.objects.filter(task__in=tasks))
    delete_gradually(tasks, study="study")


def clean_up() -> None:
    """Delete old tasks, and the files and pieces that finished ones no longer need."""
    tasks = Task.objects.filter(parent=None)
    old = tasks.filter(created__lt=timezone.now() - KEPT).exclude(kind=Task.Kind.EXPERIMENT)
    stopped = Q(state__in=[Task.State.FAILED, Task.State.CANCELLED])
    spent = tasks.filter(stopped | Q(kind=Task.Kind.EXPERIMENT, state=Task.State.DONE))
    discard(FileChunk.objects.filter(task__in=spent))
    delete_gradually(Task.objects.filter(parent__in=spent), study="study")
    delete(old)
