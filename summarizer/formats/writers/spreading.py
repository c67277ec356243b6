"""Working through a long stream on two cores."""

import multiprocessing
import os
import signal
from collections import deque
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import Future, ProcessPoolExecutor
from itertools import chain, islice
from threading import Thread
from typing import TypeVar

Item = TypeVar("Item")
Result = TypeVar("Result")

PROCESSES = 2
BATCH = 100  # items sent at once
SHORT = 1000  # fewer items do not repay starting the processes


def spread(function: Callable[[Item], Result], items: Iterable[Item]) -> Iterator[Result]:
    """Like `map`. Unlike an executor's, it reads only a little ahead, and in the calling thread."""
    rest = iter(items)
    head = list(islice(rest, SHORT))
    if len(head) < SHORT:
        yield from map(function, head)
        return
    rest = chain(head, rest)
    fresh = multiprocessing.get_context("spawn")  # a fork would share the database's connection
    with ProcessPoolExecutor(PROCESSES, fresh, initializer=_follow_parent) as pool:
        waiting = deque[Future[list[Result]]]()
        while batch := list(islice(rest, BATCH)):
            waiting.append(pool.submit(_each, function, batch))
            if len(waiting) > 4 * PROCESSES:
                yield from waiting.popleft().result()
        for future in waiting:
            yield from future.result()


def _each(function: Callable[[Item], Result], batch: list[Item]) -> list[Result]:
    return list(map(function, batch))


def _follow_parent() -> None:
    """End when the parent does: an export is killed if its download is cancelled."""

    def wait() -> None:
        if parent := multiprocessing.parent_process():
            parent.join()
            os._exit(1)

    signal.signal(signal.SIGINT, signal.SIG_IGN)
    Thread(target=wait, daemon=True).start()
