"""Students' requests that arrive together share one commit, and so one wait for the disk.

Each request's thread queues its work. Whichever has the turn does all that is queued, and nobody
is answered before the commit. On PostgreSQL each study has its own queue, as it has its own lock.
"""

import threading
from collections import deque
from collections.abc import Callable
from contextlib import nullcontext
from dataclasses import dataclass, field
from functools import cache
from typing import Any, TypeVar, cast

from django.db import transaction
from django.utils import translation

from annotator.db.transactions import WHOLE_SITE, is_outage, uses_sqlite, writing

Result = TypeVar("Result")


@dataclass
class _Queued:
    action: Callable[[], Any]
    language: str | None = field(default_factory=translation.get_language)
    settled: bool = False
    result: Any = None
    error: Exception | None = None


@dataclass
class _Queue:
    study_id: int
    waiting: deque[_Queued] = field(default_factory=deque)
    turn: threading.Lock = field(default_factory=threading.Lock)


_queue_for = cache(_Queue)


def commit(study_id: int, action: Callable[[], Result]) -> Result:
    """Do an action in a write to a study, perhaps on another thread. One that raises is undone."""
    queue = _queue_for(WHOLE_SITE if uses_sqlite() else study_id)
    queue.waiting.append(own := _Queued(action))
    with queue.turn:
        while not own.settled:
            _commit_queue(queue)
    if own.error:
        raise own.error
    return cast(Result, own.result)


def _commit_queue(queue: _Queue) -> None:
    batch, waiting = [first := queue.waiting.popleft()], queue.waiting
    try:
        with writing(queue.study_id):
            _do(first)  # it needs no savepoint, as undoing it undoes nobody else
            while waiting:  # no longer than the server has threads, since each waits for its own
                batch.append(queued := waiting.popleft())
                _do_or_undo(queued)
    except Exception as error:  # nothing was stored, so nobody is told that it was
        while waiting and is_outage(error):
            batch.append(waiting.popleft())
        for queued in batch:
            queued.error = error
    for queued in batch:
        queued.settled = True


def _do(queued: _Queued) -> None:
    same = queued.language == translation.get_language()
    with nullcontext() if same else translation.override(queued.language):
        queued.result = queued.action()
    if transaction.get_rollback():
        raise transaction.TransactionManagementError("An action hid a database error.")


def _do_or_undo(queued: _Queued) -> None:
    try:
        with transaction.atomic():
            _do(queued)
    except Exception as error:
        if is_outage(error) or transaction.get_rollback():
            raise
        queued.error = error
