"""A thread pool that uses the cores given to the process."""

import os
from collections.abc import Callable, Sequence
from concurrent.futures import ThreadPoolExecutor
from typing import TypeVar

from joblib import cpu_count  # unlike os.cpu_count, it heeds CPU affinity and a container's quota

from summarizer.runtime.checkpoints import counted

Item = TypeVar("Item")
Result = TypeVar("Result")


def default_threads() -> int:
    """Return the usable cores, or OMP_NUM_THREADS if that is fewer."""
    cores: int = cpu_count()
    limit = os.environ.get("OMP_NUM_THREADS", "").partition(",")[0].strip()  # "4,2" is for nesting
    return min(cores, int(limit) or cores) if limit.isdecimal() else cores


def in_threads(
    function: Callable[[Item], Result], items: Sequence[Item], threads: int | None, stage: str = ""
) -> list[Result]:
    """Return the results in the items' order. Once a checkpoint raises, no further item starts."""
    if len(items) == 1:
        return [function(items[0])]
    if (threads := threads or default_threads()) == 1:
        return list(counted(map(function, items), stage, len(items)))
    pool = ThreadPoolExecutor(threads)
    try:
        return list(counted(pool.map(function, items), stage, len(items)))
    finally:
        pool.shutdown(cancel_futures=True)
