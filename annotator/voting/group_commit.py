"""Students' requests that arrive together share one commit, and so one wait for the disk.

Each request queues its action. Whichever thread has the turn does what is queued, and nobody is
answered before the commit. On PostgreSQL each study has its own queue, as it has its own lock.
"""

import threading
import time
from collections import deque
from collections.abc import Callable
from concurrent.futures import Executor, Future
from contextlib import nullcontext
from dataclasses import dataclass, field
from functools import cache
from typing import Any, NamedTuple, TypeVar

from django.db import close_old_connections, transaction
from django.utils import translation

from annotator.db.transactions import WHOLE_SITE, is_outage, uses_sqlite, writing

Result = TypeVar("Result")

BATCH_SECONDS = 0.02  # after which a transaction takes no further action


class _Queued(NamedTuple):
    action: Callable[[], Any]
    language: str | None
    outcome: Future[Any]


@dataclass
class _Queue:
    study_id: int
    waiting: deque[_Queued] = field(default_factory=deque)
    turn: threading.Lock = field(default_factory=threading.Lock)
    scheduled: threading.Lock = field(default_factory=threading.Lock)  # while a thread is coming


_queue_for = cache(_Queue)


def commit(study_id: int, action: Callable[[], Result]) -> Result:
    """Do an action in a write to a study, perhaps on another thread. One that raises is undone.

    It may be undone and run again, so it must change nothing outside the database.
    """
    queue, outcome = _enqueue(study_id, action, translation.get_language())
    with queue.turn:
        while not outcome.done():
            _commit_batch(queue)
    return outcome.result()


def submit(
    study_id: int, action: Callable[[], Result], language: str, threads: Executor
) -> Future[Result]:
    """Have one of these threads `commit` an action, so that the caller need not wait for it."""
    queue, outcome = _enqueue(study_id, action, language)
    _schedule(queue, threads)
    return outcome


def _enqueue(
    study_id: int, action: Callable[[], Result], language: str | None
) -> tuple[_Queue, Future[Result]]:
    queue, outcome = _queue_for(WHOLE_SITE if uses_sqlite() else study_id), Future[Result]()
    outcome.set_running_or_notify_cancel()  # so that it cannot be cancelled
    queue.waiting.append(_Queued(action, language, outcome))
    return queue, outcome


def _schedule(queue: _Queue, threads: Executor) -> None:
    """Take one thread for one batch, and then let the other studies' requests go first."""

    def take_turn() -> None:
        try:
            close_old_connections()  # as Django does for each request
            with queue.turn:
                _commit_batch(queue)
        finally:
            queue.scheduled.release()
            _schedule(queue, threads)

    if queue.waiting and queue.scheduled.acquire(blocking=False):
        threads.submit(take_turn)


def _commit_batch(queue: _Queue, most: int = 1000) -> None:
    """Commit the first actions in the queue together.

    If one fails, those before it are committed without it, and it is tried again as the first. So
    an action needs no savepoint, which on PostgreSQL costs two round trips.
    """
    if not (waiting := queue.waiting):
        return
    batch, results = [waiting.popleft()], []
    try:
        with writing(queue.study_id), translation.override(batch[0].language):
            deadline = time.monotonic() + BATCH_SECONDS
            results.append(_do(batch[0]))
            while waiting and len(batch) < most and time.monotonic() < deadline:
                batch.append(waiting.popleft())
                results.append(_do(batch[-1]))
    except Exception as error:  # nothing was stored, so nobody is told that it was
        if 0 < len(results) < len(batch) and not is_outage(error):
            waiting.extendleft(reversed(batch))
            _commit_batch(queue, len(results))
            return
        while waiting and is_outage(error):
            batch.append(waiting.popleft())
        for queued in batch:
            queued.outcome.set_exception(error)
    else:
        for queued, result in zip(batch, results, strict=True):
            queued.outcome.set_result(result)


def _do(queued: _Queued) -> Any:
    same = queued.language == translation.get_language()
    with nullcontext() if same else translation.override(queued.language):
        result = queued.action()
    if transaction.get_rollback():
        raise transaction.TransactionManagementError("An action hid a database error.")
    return result
