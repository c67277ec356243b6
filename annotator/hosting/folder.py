"""Setting up the data folder, which every command does for itself."""

import secrets
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager

from django.conf import settings
from django.core.management import call_command
from django.db import DatabaseError, connection
from django.db.migrations.executor import MigrationExecutor

from annotator.errors import RefusalError
from annotator.hosting.address import origin
from annotator.transactions import file_lock


def prepare_data_folder() -> None:
    try:
        settings.DATA_DIR.mkdir(mode=0o700, parents=True, exist_ok=True)
        with file_lock("setup"):
            _create_private("secret", secrets.token_urlsafe(50))
            _create_private("sumvote.sqlite3", "")
            executor = MigrationExecutor(connection)
            if executor.migration_plan(executor.loader.graph.leaf_nodes()):
                call_command("migrate", verbosity=0, interactive=False)
    except (OSError, DatabaseError) as error:
        cause = getattr(error, "strerror", None) or error
        raise RefusalError(
            f"The data folder {settings.DATA_DIR} cannot be used ({cause}); "
            "set SUMVOTE_DATA to another."
        ) from error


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


def _create_private(name: str, content: str) -> None:
    path = settings.DATA_DIR / name
    if not path.exists():
        draft = path.with_suffix(".draft")
        draft.touch(0o600)
        draft.write_text(content)
        draft.rename(path)
