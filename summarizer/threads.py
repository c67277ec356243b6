"""Spreading work over the cores."""

from collections.abc import Callable, Sequence
from concurrent.futures import ThreadPoolExecutor
from typing import TypeVar

from joblib import cpu_count  # unlike os.cpu_count, it heeds a container's quota

from summarizer.checkpoints import counted

Item = TypeVar("Item")
Result = TypeVar("Result")


def in_threads(
    function: Callable[[Item], Result], items: Sequence[Item], threads: int | None, stage: str = ""
) -> list[Result]:
    """Return the results in the items' order. Once a checkpoint raises, no further item starts."""
    if len(items) == 1:
        return [function(items[0])]
    pool = ThreadPoolExecutor(threads or cpu_count())
    try:
        return list(counted(pool.map(function, items), stage, len(items)))
    finally:
        pool.shutdown(cancel_futures=True)
