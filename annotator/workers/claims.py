"""Running a job or a task under a claim, which expires unless its worker keeps renewing it."""

import logging
import secrets
import time
from collections.abc import Callable
from contextlib import AbstractContextManager
from dataclasses import dataclass, field
from datetime import timedelta
from typing import Any, TypeVar

from django.db import InterfaceError, OperationalError, connection
from django.db.models import QuerySet
from django.utils import timezone, translation
from django.utils.translation import gettext_noop

from annotator.db.transactions import is_outage, writing_rows
from annotator.errors import RefusalError
from annotator.models import Changes, Work
from summarizer import InputError, at_checkpoints, checkpoint, watching

Row = TypeVar("Row", bound=Work)

LIFETIME = timedelta(seconds=15)
OUTAGE_PAUSE = timedelta(seconds=2)
DIED = gettext_noop("The worker stopped in the middle of it, perhaps for lack of memory.")

logger = logging.getLogger(__name__)


class CancelledError(Exception):
    pass


@dataclass
class _Running:
    """What the working thread and the sweep's tell each other. The former may be in a snapshot."""

    work: Work
    progress: Changes = field(default_factory=dict)
    cancelled: bool = False

    def stop_if_cancelled(self) -> None:
        if self.cancelled:
            raise CancelledError


_running: list[_Running] = []  # at most one, as a worker runs one thing at a time


def run(model: type[Row], pk: int, action: Callable[[Row], Changes]) -> None:
    """Claim a row if it is due, run the action, and store the changes that it returns."""
    try:
        work = _claim(model, pk)
    except (OperationalError, InterfaceError) as error:  # the sweep will send it again
        logger.error("The database is unavailable: %s", error)
        return connection.close()
    if work is None:
        return None
    _running.append(running := _Running(work))
    try:
        language = getattr(work, "language", "en")
        with translation.override(language), at_checkpoints(running.stop_if_cancelled):
            changes = {"attempts": 0, "error": "", **action(work)}
    except Exception as error:
        changes = _after_error(work, error)
    finally:
        _running.remove(running)
    return _release(work, changes)


def report_progress(percent: int) -> None:
    """Say how far the running task is. Raises CancelledError if it is no longer wanted."""
    for running in _running:
        running.progress = {"percent": percent}
    checkpoint()


def following_stages(start: int = 0) -> AbstractContextManager[None]:
    """Report the library's own progress, as the part from `start` percent on."""
    return watching(lambda _stage, share: report_progress(start + round((99 - start) * share)))


def renew() -> None:
    """Extend this worker's claim, store its progress, and notice if its work was cancelled."""
    for running in _running.copy():
        work, now = running.work, timezone.now()
        running.cancelled = not type(work).pending().filter(pk=work.pk, claim=work.claim).exists()
        has_moved = any(getattr(work, name) != value for name, value in running.progress.items())
        if has_moved or work.not_before < now + LIFETIME * 2 / 3:
            _update(work, {"not_before": now + LIFETIME, **running.progress})


def describe(error: Exception) -> str:
    return f"{type(error).__name__}: {error}".replace("\0", "")[:500]


def _claim(model: type[Row], pk: int) -> Row | None:
    """Only the row is locked, so of two workers the second finds that it is no longer due."""
    due = model.due().filter(pk=pk)
    with writing_rows():
        model._default_manager.select_for_update(no_key=True).filter(pk=pk).values("pk").first()
        if (work := due.first()) is None:
            return None
        died = {"error": DIED} if work.claim else {}
        if died and work.attempts >= work.MAX_ATTEMPTS:
            _update(work, {"claim": "", **died, **work.on_failure()})
            return None
        claim = {"claim": secrets.token_hex(16), "not_before": timezone.now() + LIFETIME}
        # The attempt is counted now, so that work which kills its worker is counted too.
        _update(work, {**claim, "attempts": work.attempts + 1, **died, **work.on_claim()})
        return work


def _after_error(work: Work, error: Exception) -> Changes:
    if isinstance(error, CancelledError):
        return {}
    if is_outage(error):  # it costs the work no attempt
        logger.error("The database is unavailable: %s", error)
        return {"not_before": timezone.now() + OUTAGE_PAUSE, "attempts": work.attempts - 1}
    if isinstance(error, InputError | RefusalError):
        return {"error": str(error).replace("\0", "")[:5000], **work.on_failure()}
    logger.error("Failed: %s", work, exc_info=error)
    return {"error": describe(error), **work.on_failure()}


def _release(work: Work, changes: Changes) -> None:
    """Wait out an outage, since nothing else can be done without the database either."""
    while True:
        try:
            return _update(work, {"claim": "", "not_before": timezone.now(), **changes})
        except Exception as error:
            if not is_outage(error):
                raise
            connection.close_if_unusable_or_obsolete()
            time.sleep(OUTAGE_PAUSE.total_seconds())


def _update(work: Work, changes: Changes) -> None:
    """Change the row, unless another worker has claimed it since."""
    rows: QuerySet[Any] = type(work)._default_manager.filter(pk=work.pk, claim=work.claim)
    with writing_rows():
        rows.update(**changes)
    vars(work).update(changes)
