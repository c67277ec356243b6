"""Locks that every process shares and a restore takes alone, so that it runs beside nothing.

A process holds one on its data folder for as long as it lives. On PostgreSQL, which other machines
may use, each connection holds one too.
"""

import fcntl
from contextlib import closing
from functools import cache
from typing import IO, Any

from django.conf import settings
from django.db import OperationalError
from django.db.backends.signals import connection_created
from django.dispatch import receiver

from annotator.db import sql
from annotator.db.transactions import lock_number, uses_sqlite
from annotator.errors import RefusalError

LOCK = lock_number("presence")
POOLED = (
    "it is behind a pooler that shares sessions among clients; "
    "connect directly, or set PgBouncer's pool_mode to session"
)


def enter_folder() -> None:
    if not _lock_folder(fcntl.LOCK_SH):
        raise RefusalError("A restore is in progress. Try again when it has finished.")


def exclude_others() -> None:
    """Keep everything else out, until the connection is closed and `enter_folder` called again."""
    if not _lock_folder(fcntl.LOCK_EX) or not (
        uses_sqlite() or sql.run("SELECT pg_try_advisory_lock(%s)", LOCK)[0][0]
    ):
        raise RefusalError("A site, a worker or a command is using this data. Stop it first.")


def _lock_folder(mode: int) -> bool:
    try:
        fcntl.flock(_lock_file(), mode | fcntl.LOCK_NB)
    except BlockingIOError:
        return False
    return True


@cache
def _lock_file() -> IO[bytes]:
    file: IO[bytes] = (settings.DATA_DIR / "presence.lock").open("ab")
    return file


@receiver(connection_created)
def _enter_database(connection: Any, **_: Any) -> None:
    if connection.vendor != "postgresql":
        return
    session = connection.connection
    if _shares_sessions(connection):
        cause = POOLED
    elif not session.execute("SELECT pg_try_advisory_lock_shared(%s)", [LOCK]).fetchone()[0]:
        cause = "a restore is in progress"
    else:
        return
    connection.close()
    raise OperationalError(cause)


def _shares_sessions(connection: Any) -> bool:
    """Whether a pooler in transaction mode is in between, through which session locks would leak.

    Its clients change server processes, or have the same one.
    """

    def process(session: Any) -> int:
        return int(session.execute("SELECT pg_backend_pid()").fetchone()[0])

    ours = connection.connection
    if (first := process(ours)) == ours.info.backend_pid:  # a pooler announces a made-up number
        return False
    parameters = connection.get_connection_params()
    with closing(connection.Database.connect(**parameters, autocommit=True)) as other:
        return any(process(ours) != first or process(other) == first for _ in range(5))
