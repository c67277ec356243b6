"""Locks and the two kinds of transaction: a short write, and a read that blocks nobody.

This is where SQLite and PostgreSQL differ. On both, a study's writers take turns, so what a write
transaction has read of its study stays true until it commits.
"""

import fcntl
import sqlite3
import zlib
from collections import defaultdict
from collections.abc import Iterable, Iterator
from contextlib import contextmanager, suppress
from contextvars import ContextVar
from itertools import islice
from typing import Any, TypeVar

from django.conf import settings
from django.db import InterfaceError, OperationalError, connection, transaction
from django.db.models import QuerySet, Value

from annotator.db import sql

Item = TypeVar("Item")

WHOLE_SITE = 0  # in place of a study's id
_locked = ContextVar[int | None]("locked", default=None)

# A writer whose machine hangs or vanishes is cut off, so that it cannot stop the voting.
TIME_LIMIT = "SELECT set_config('idle_in_transaction_session_timeout', '10s', true)"
LOCK_SITE = f"{TIME_LIMIT}, pg_advisory_xact_lock(%s)"
LOCK_STUDY = f"{TIME_LIMIT}, pg_advisory_xact_lock_shared(%s), pg_advisory_xact_lock(%s)"


def uses_sqlite() -> bool:
    return bool(settings.DATABASES["default"]["ENGINE"] == "django.db.backends.sqlite3")


def is_outage(error: BaseException) -> bool:
    """Whether the database is unreachable, full or too busy, so that a later try may succeed."""
    if getattr(error.__cause__, "sqlite_errorcode", None) == sqlite3.SQLITE_ERROR:
        return False  # a faulty statement, which SQLite reports under the same class
    return isinstance(error, OperationalError | InterfaceError)


@contextmanager
def file_lock(name: str, *, wait: bool = True) -> Iterator[None]:
    """Exclude the other threads and processes that use this data folder. Dying releases it."""
    with open(f"{settings.DATA_DIR}/{name}.lock", "ab", buffering=0) as file:  # noqa: PTH123
        fcntl.flock(file, fcntl.LOCK_EX if wait else fcntl.LOCK_EX | fcntl.LOCK_NB)
        yield


@contextmanager
def site_lock(name: str) -> Iterator[None]:
    """Exclude the others that use this database, on whichever machine. Dying releases it."""
    if uses_sqlite():
        with file_lock(name):
            yield
        return
    sql.run("SELECT pg_advisory_lock(%s)", lock_number(name))
    try:
        yield
    finally:
        with suppress(OperationalError, InterfaceError):  # it went with the connection
            sql.run("SELECT pg_advisory_unlock(%s)", lock_number(name))


def lock_number(name: str) -> int:
    return zlib.crc32(f"sumvote {name}".encode())


@contextmanager
def writing(study_id: int = WHOLE_SITE) -> Iterator[None]:
    """A write transaction. Keep it to about 50 ms, as ballots wait for it. An inner one joins.

    On PostgreSQL, one that names a study excludes only that study's writers.
    """
    if (outer := _locked.get()) is not None:
        if outer and study_id and outer != study_id:
            raise RuntimeError(f"A write to study {outer} cannot include study {study_id}.")
        yield
        return
    token = _locked.set(study_id)
    try:
        if uses_sqlite():
            # A file lock wakes the next writer the moment it is free. SQLite's own makes writers
            # sleep and retry, and a busy one can then keep the others out for seconds.
            with file_lock("write"), transaction.atomic():
                yield
        else:
            with transaction.atomic():
                if study_id:  # negative, unlike any `lock_number`
                    sql.run(LOCK_STUDY, lock_number("write"), -study_id)
                else:
                    sql.run(LOCK_SITE, lock_number("write"))
                yield
    finally:
        _locked.reset(token)


@contextmanager
def writing_rows() -> Iterator[None]:
    """A write for which PostgreSQL's row locks are enough: of hidden rows, or of a single one.

    There it does not wait for the disk, which ballots need. It is on disk with the next `writing`.
    """
    if uses_sqlite():
        with writing():
            yield
    else:
        with transaction.atomic():
            sql.run(f"{TIME_LIMIT}, set_config('synchronous_commit', 'off', true)")
            yield


def study_of(rows: QuerySet[Any]) -> int:
    """Return what to lock for these rows: their study, if they have just one."""
    studies = set(rows.values_list("study", flat=True))
    return studies.pop() if len(studies) == 1 else WHOLE_SITE


@contextmanager
def snapshot() -> Iterator[None]:
    """Read the database as it stands at the first query, without taking the write lock."""
    database: Any = connection
    if database.in_atomic_block:
        yield
    elif uses_sqlite():
        database.ensure_connection()
        mode, database.transaction_mode = database.transaction_mode, "DEFERRED"
        try:
            with transaction.atomic():
                yield
        finally:
            database.transaction_mode = mode
    else:
        with transaction.atomic():
            # Compiling a query that was estimated to be large takes longer than running it.
            sql.run("SET TRANSACTION ISOLATION LEVEL REPEATABLE READ; SET LOCAL jit = off")
            yield


def batches(items: Iterable[Item], size: int) -> Iterator[list[Item]]:
    remaining = iter(items)
    while batch := list(islice(remaining, size)):
        yield batch


def update_statistics() -> None:
    """After a large import, PostgreSQL would choose slow plans until autovacuum came by."""
    if not uses_sqlite():
        sql.run("ANALYZE (SKIP_LOCKED) annotator_text, annotator_ballot, annotator_vote")


def flush_log() -> None:
    """Move SQLite's write-ahead log into the database, so that deleted rows leave no copy there.

    It gives up at once if an export is reading. The log is then reused as voting goes on.
    """
    if uses_sqlite() and not connection.in_atomic_block:
        with file_lock("write"):
            ((timeout,),) = sql.run("PRAGMA busy_timeout")
            sql.run("PRAGMA busy_timeout=50")
            sql.run("PRAGMA wal_checkpoint(TRUNCATE)")
            sql.run(f"PRAGMA busy_timeout={timeout}")


def delete_gradually(rows: QuerySet[Any], size: int = 50, *, study: str = "") -> None:
    """Delete rows, with all that hangs on them, in transactions short enough for voting.

    `study` is the lookup from a row to its study. Without it, each locks the whole site.
    """
    by_study = defaultdict(list)
    for pk, study_id in rows.values_list("pk", study or Value(WHOLE_SITE)):
        by_study[study_id].append(pk)
    for study_id, all_ids in by_study.items():
        for ids in batches(all_ids, size):
            with writing(study_id):
                rows.filter(pk__in=ids).delete()
