"""Claiming and running what researchers ask for: experiments, imports and summaries."""

import logging
import time
from collections.abc import Callable
from typing import Any

from django.db.models import QuerySet
from django.utils import timezone, translation

from annotator.errors import RefusalError
from annotator.exchange.uploads import run_import
from annotator.models import Task, Upload
from annotator.training import claims
from annotator.training.experiments import run_experiment
from annotator.training.new_texts import summarize
from annotator.transactions import delete_gradually, is_outage, writing

MAX_ATTEMPTS = 3
CHECK_SECONDS = 0.2
# Each reports its progress in percent, and returns the task's fields to store.
RUNNERS: dict[str, Callable[[Task, Callable[[int], object]], dict[str, Any]]] = {
    Task.Kind.EXPERIMENT: run_experiment,
    Task.Kind.IMPORT: run_import,
    Task.Kind.SUMMARY: lambda task, _: summarize(task),
}

logger = logging.getLogger(__name__)


class CancelledError(Exception):
    pass


def throttled(seconds: float, action: Callable[[], object]) -> Callable[[], None]:
    """Return a function that does the action if that long has passed since it last did."""
    when = time.monotonic() + seconds

    def maybe() -> None:
        nonlocal when
        if (start := time.monotonic()) >= when:
            action()
            # After a long action the caller gets up to a second, so that it is never starved.
            when = time.monotonic() + max(seconds, min(time.monotonic() - start, 1))

    return maybe


def due() -> QuerySet[Task]:
    """Return the tasks that are waiting, or whose worker has died."""
    return Task.objects.filter(state__in=Task.UNFINISHED, not_before__lte=timezone.now())


def claim(kind: Task.Kind) -> Task | None:
    waiting = due().filter(kind=kind).select_related("study").order_by("pk")
    if not waiting.exists():  # spares the write lock
        return None
    with writing():
        hopeless = waiting.filter(attempts__gte=MAX_ATTEMPTS)
        hopeless.update(state=Task.State.FAILED, error=claims.DIED)
        if task := waiting.first():
            task.state = Task.State.RUNNING
            claims.take(task)
        return task


def run(task: Task, give_way: Callable[[], object] = lambda: None) -> None:
    """Run a claimed task. A long one calls `give_way` several times a second."""
    with claims.holding(task), translation.override(task.language):
        _run(task, give_way)


def _run(task: Task, give_way: Callable[[], object]) -> None:
    ours = claims.ours(task).filter(state=Task.State.RUNNING)

    def update(**fields: Any) -> bool:
        with writing():
            return bool(ours.update(**fields))

    def look_up() -> None:
        if not ours.exists():
            raise CancelledError
        give_way()

    look_up_if_due = throttled(CHECK_SECONDS, look_up)

    def checkpoint(percent: int) -> None:
        if percent != task.percent:
            task.percent = percent
            update(percent=percent)
        look_up_if_due()

    outcome: dict[str, Any] = {"state": Task.State.DONE, "percent": 100}
    try:
        outcome |= RUNNERS[task.kind](task, checkpoint)
    except CancelledError:
        outcome = {"state": Task.State.CANCELLED}
    except (ValueError, RefusalError) as error:  # the library refuses by ValueError
        outcome = {"state": Task.State.FAILED, "error": str(error).replace("\0", "")[:5000]}
    except Exception as error:
        if is_outage(error):
            raise
        logger.exception("Failed: %s", task)
        outcome = {"state": Task.State.FAILED, "error": claims.describe(error)}
    # If the claim was lost, whoever has it now needs the files.
    if update(**outcome) and "choices" not in (outcome.get("result") or {}):
        delete_gradually(Upload.objects.filter(task=task.pk), size=2)
