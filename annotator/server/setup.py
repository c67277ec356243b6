"""Setting up the data folder and the database, which every command does for itself."""

import sys
import time
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from pathlib import Path

from django.conf import settings
from django.core.management import call_command
from django.db import DatabaseError, connection
from django.db.migrations.executor import MigrationExecutor

from annotator.db.transactions import file_lock, site_lock, uses_sqlite
from annotator.errors import RefusalError
from annotator.server.address import origin
from annotator.server.backup import is_from_later_release, keep_backup
from annotator.server.restore_lock import enter_folder


def prepare_site(*, migrate: bool = True) -> None:
    """Without `migrate`, wait until another process has brought the tables up to date."""
    try:
        settings.DATA_DIR.mkdir(mode=0o700, parents=True, exist_ok=True)
        enter_folder()
        with file_lock("folder"):
            str(settings.SECRET_KEY)  # generates it
            if uses_sqlite() and not (file := Path(connection.settings_dict["NAME"])).exists():
                file.touch(0o600)
        if not _ensure_tables(migrate=migrate):
            print("Waiting for `sumvote serve` to set up or upgrade the database.", file=sys.stderr)
            while not _ensure_tables(migrate=migrate):
                time.sleep(1)
    except (OSError, DatabaseError) as error:
        cause = str(getattr(error, "strerror", None) or error).partition("\n")[0]
        if isinstance(error, DatabaseError) and not uses_sqlite():
            raise RefusalError(f"The database at DATABASE_URL cannot be used ({cause}).") from error
        raise RefusalError(
            f"The data folder {settings.DATA_DIR} cannot be used ({cause}); "
            "set SUMVOTE_DATA to another."
        ) from error


def _ensure_tables(*, migrate: bool) -> bool:
    """Return whether the tables are up to date, having migrated them if allowed."""
    with site_lock("migration"):
        executor = MigrationExecutor(connection)
        if is_from_later_release(executor.loader):
            raise RefusalError("This data was stored by a later sumvote. Upgrade this one first.")
        if not executor.migration_plan(executor.loader.graph.leaf_nodes()):
            return True
        if migrate:
            if any(app == "annotator" for app, _ in executor.loader.applied_migrations):
                file = keep_backup("before-upgrade")
                print(f"Upgrading the database, after a backup to {file}", file=sys.stderr)
            call_command("migrate", verbosity=0, interactive=False)
        return migrate


@contextmanager
def sole_server() -> Iterator[None]:
    """Keep a second `serve` away from this data folder."""
    with ExitStack() as stack:
        try:
            stack.enter_context(file_lock("serve", wait=False))
        except BlockingIOError:
            message = (
                f"sumvote is already serving {settings.DATA_DIR}, at {origin()}. Stop it first."
            )
            raise RefusalError(message) from None
        yield
