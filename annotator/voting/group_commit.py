"""Students' requests that arrive together share one commit, and so one wait for the disk.

Each request's thread queues its work. Whichever has the turn does all that is queued, and nobody
is answered before the commit.
"""

import threading
from collections import deque
from collections.abc import Callable
from dataclasses import dataclass, field
from typing import Any, TypeVar, cast

from django.db import transaction
from django.utils import translation

from annotator.db.transactions import is_outage, writing

Result = TypeVar("Result")


@dataclass
class _Queued:
    action: Callable[[], Any]
    language: str | None = field(default_factory=translation.get_language)
    settled: bool = False
    result: Any = None
    error: Exception | None = None


_queue: deque[_Queued] = deque()
_turn = threading.Lock()


def commit(action: Callable[[], Result]) -> Result:
    """Do an action in a write transaction, perhaps on another thread. One that raises is undone."""
    _queue.append(own := _Queued(action))
    with _turn:
        if not own.settled:
            _commit_queue()
    if own.error:
        raise own.error
    return cast(Result, own.result)


def _commit_queue() -> None:
    batch: list[_Queued] = []
    try:
        with writing():
            while _queue:  # no longer than the server has threads, since each waits for its own
                batch.append(queued := _queue.popleft())
                _do(queued)
    except Exception as error:  # nothing was stored, so nobody is told that it was
        while _queue:
            batch.append(_queue.popleft())
        for queued in batch:
            queued.error = error
    for queued in batch:
        queued.settled = True


def _do(queued: _Queued) -> None:
    try:
        with transaction.atomic(), translation.override(queued.language):
            queued.result = queued.action()
    except Exception as error:
        if is_outage(error) or transaction.get_rollback():
            raise
        queued.error = error
