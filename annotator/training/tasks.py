"""Claiming and running what researchers ask for: experiments, and summaries of new texts."""

import logging
import time
from collections.abc import Callable
from typing import Any

from django.db.models import QuerySet
from django.utils import timezone

from annotator.models import Task
from annotator.training import jobs
from annotator.training.experiments import run_experiment
from annotator.training.new_texts import summarize
from annotator.transactions import writing

MAX_ATTEMPTS = 3
CHECK_SECONDS = 0.2

logger = logging.getLogger(__name__)


class CancelledError(Exception):
    pass


def due() -> QuerySet[Task]:
    """Return the tasks that are waiting, or whose worker has died."""
    return Task.objects.filter(state__in=Task.UNFINISHED, not_before__lte=timezone.now())


def claim(worker: str, kind: Task.Kind) -> Task | None:
    waiting = due().filter(kind=kind).select_related("study").order_by("pk")
    if not waiting.exists():  # spares the write lock
        return None
    with writing():
        waiting.filter(attempts__gte=MAX_ATTEMPTS).update(state=Task.State.FAILED, error=jobs.DIED)
        if task := waiting.first():
            task.state, task.attempts = Task.State.RUNNING, task.attempts + 1
            task.claim, task.not_before = worker, timezone.now() + jobs.CLAIM
            task.save(update_fields=["state", "attempts", "claim", "not_before"])
        return task


def run(task: Task, give_way: Callable[[], object] = lambda: None) -> None:
    """Run a claimed task. An experiment calls `give_way` several times a second."""
    ours = Task.objects.filter(pk=task.pk, claim=task.claim, state=Task.State.RUNNING)
    next_check = 0.0

    def update(**fields: Any) -> None:
        with writing():
            ours.update(**fields)

    def checkpoint(percent: int) -> None:
        nonlocal next_check
        if time.monotonic() >= next_check:
            if percent != task.percent:
                task.percent = percent
                update(percent=percent)
            if not ours.exists():
                raise CancelledError
            give_way()
            next_check = time.monotonic() + CHECK_SECONDS

    try:
        experiment = task.kind == Task.Kind.EXPERIMENT
        revision, result = run_experiment(task, checkpoint) if experiment else summarize(task)
    except CancelledError:
        pass
    except ValueError as error:  # how the library refuses options and data
        update(state=Task.State.FAILED, error=str(error)[:2000])
    except Exception as error:
        logger.exception("Failed: %s", task)
        update(state=Task.State.FAILED, error=jobs.describe(error))
    else:
        update(state=Task.State.DONE, percent=100, revision=revision, result=result)
