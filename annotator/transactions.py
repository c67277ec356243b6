"""The two kinds of transaction: a short write, and a read that blocks nobody."""

import fcntl
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from itertools import islice
from typing import Any, TypeVar

from django.conf import settings
from django.db import connection, transaction
from django.db.models import QuerySet

Item = TypeVar("Item")

_inside_write = ContextVar("inside_write", default=False)


@contextmanager
def file_lock(name: str, *, wait: bool = True) -> Iterator[None]:
    """Exclude the other threads and processes that use this data folder. Dying releases it."""
    with (settings.DATA_DIR / f"{name}.lock").open("ab", buffering=0) as file:
        fcntl.flock(file, fcntl.LOCK_EX if wait else fcntl.LOCK_EX | fcntl.LOCK_NB)
        yield


@contextmanager
def writing() -> Iterator[None]:
    """A write transaction. Keep it to about 50 ms: ballots wait behind it. An inner one joins it.

    Writers queue on a file lock, which wakes them the moment it is free. SQLite's own lock makes
    them sleep and retry, and a busy writer can then keep the others out for seconds.
    """
    if _inside_write.get():
        yield
        return
    with file_lock("write"), transaction.atomic():
        token = _inside_write.set(True)
        try:
            yield
        finally:
            _inside_write.reset(token)


@contextmanager
def snapshot() -> Iterator[None]:
    """Read the database as it stands at the first query, without taking the write lock."""
    database: Any = connection
    database.ensure_connection()
    mode, database.transaction_mode = database.transaction_mode, "DEFERRED"
    try:
        with transaction.atomic():
            yield
    finally:
        database.transaction_mode = mode


def batches(items: Iterable[Item], size: int) -> Iterator[list[Item]]:
    remaining = iter(items)
    while batch := list(islice(remaining, size)):
        yield batch


def flush_log() -> None:
    """Move SQLite's write-ahead log into the database, so that deleted rows leave no copy there.

    It gives up at once if an export is reading. The log is then reused as voting goes on.
    """
    if not connection.in_atomic_block:
        with file_lock("write"), connection.cursor() as cursor:
            (timeout,) = cursor.execute("PRAGMA busy_timeout").fetchone()
            cursor.execute("PRAGMA busy_timeout=50")
            cursor.execute("PRAGMA wal_checkpoint(TRUNCATE)")
            cursor.execute(f"PRAGMA busy_timeout={timeout}")


def delete_gradually(rows: QuerySet[Any], size: int = 50) -> None:
    """Delete rows, with all that hangs on them, in transactions short enough for voting."""
    for ids in batches(list(rows.values_list("pk", flat=True)), size):
        with writing():
            rows.filter(pk__in=ids).delete()
