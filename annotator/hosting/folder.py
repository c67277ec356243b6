"""Setting up the data folder and the database, which every command does for itself."""

import sys
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager

from django.conf import settings
from django.core.management import call_command
from django.db import DatabaseError, connection
from django.db.migrations.executor import MigrationExecutor
from django.utils import timezone

from annotator.errors import RefusalError
from annotator.hosting.address import origin
from annotator.hosting.backup import back_up, is_from_later_release
from annotator.transactions import file_lock, site_lock, uses_sqlite


def prepare_site() -> None:
    try:
        settings.DATA_DIR.mkdir(mode=0o700, parents=True, exist_ok=True)
        with file_lock("folder"):
            str(settings.SECRET_KEY)  # generates it
            if uses_sqlite() and not (file := connection.settings_dict["NAME"]).exists():
                file.touch(0o600)
        with site_lock("migration"):
            _migrate()
    except (OSError, DatabaseError) as error:
        cause = str(getattr(error, "strerror", None) or error).partition("\n")[0]
        if isinstance(error, DatabaseError) and not uses_sqlite():
            raise RefusalError(f"The database at DATABASE_URL cannot be used ({cause}).") from error
        raise RefusalError(
            f"The data folder {settings.DATA_DIR} cannot be used ({cause}); "
            "set SUMVOTE_DATA to another."
        ) from error


def _migrate() -> None:
    executor = MigrationExecutor(connection)
    if is_from_later_release(executor.loader):
        raise RefusalError("This data was stored by a later sumvote. Upgrade this one first.")
    if not executor.migration_plan(executor.loader.graph.leaf_nodes()):
        return
    if any(app == "annotator" for app, _ in executor.loader.applied_migrations):
        folder = settings.DATA_DIR / "backups"
        folder.mkdir(exist_ok=True)
        file = folder / f"before-upgrade-{timezone.now():%Y%m%d-%H%M%S}.sqlite3"
        print(f"Upgrading the database, after a backup to {file}", file=sys.stderr)
        back_up(file)
    call_command("migrate", verbosity=0, interactive=False)


@contextmanager
def sole_user() -> Iterator[None]:
    """Keep a second `serve`, or a restore, away from this data folder."""
    with ExitStack() as stack:
        try:
            stack.enter_context(file_lock("serve", wait=False))
        except BlockingIOError:
            message = (
                f"sumvote is already serving {settings.DATA_DIR}, at {origin()}. Stop it first."
            )
            raise RefusalError(message) from None
        yield
