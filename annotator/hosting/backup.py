"""A backup is a copy of the database in one SQLite file. It holds every study and account."""

import sqlite3
import tempfile
from contextlib import closing
from pathlib import Path

from django.conf import settings
from django.contrib.auth.models import User
from django.db import DatabaseError, connection
from django.db.migrations.loader import MigrationLoader

from annotator.errors import RefusalError
from annotator.hosting.folder import prepare_data_folder, sole_user
from annotator.models import Study


def back_up(target: Path) -> None:
    """Copy the database as it stands at one moment, without holding up voting."""
    if target.resolve().parent == settings.DATA_DIR:
        raise RefusalError("Keep a backup outside the data folder.")
    try:
        with tempfile.TemporaryDirectory(dir=target.parent, prefix=".sumvote-") as folder:
            draft = Path(folder, "backup")
            with connection.cursor() as cursor:
                cursor.execute("VACUUM INTO %s", [str(draft)])
            draft.chmod(0o600)
            draft.replace(target)
    except (OSError, DatabaseError) as error:
        raise RefusalError(
            f"Cannot write {target}: {getattr(error, 'strerror', error)}."
        ) from error


def restore(source: Path, *, overwrite: bool) -> None:
    """Replace everything by a backup's contents, in one transaction."""
    with sole_user(), closing(_open_backup(source)) as backup:
        if not overwrite and (Study.objects.exists() or User.objects.count() > 1):
            raise RefusalError(
                f"{settings.DATA_DIR} already holds data. Set SUMVOTE_DATA to a new folder, or "
                "give --overwrite to replace it all."
            )
        connection.ensure_connection()
        backup.backup(connection.connection)
        connection.close()
        prepare_data_folder()  # migrates a backup from an earlier release


def _open_backup(source: Path) -> sqlite3.Connection:
    if not source.is_file():
        raise RefusalError(f"{source}: there is no such file.")
    backup = sqlite3.connect(f"{source.resolve().as_uri()}?mode=ro", uri=True)
    try:
        whole = backup.execute("PRAGMA integrity_check").fetchall() == [("ok",)]
        applied = set(backup.execute("SELECT app, name FROM django_migrations"))
    except sqlite3.Error:
        whole, applied = False, set()
    ours = {migration for migration in applied if migration[0] == "annotator"}
    if whole and ours and ours <= MigrationLoader(None).graph.nodes.keys():
        return backup
    backup.close()
    if whole and ours:
        raise RefusalError(f"{source} was made by a later sumvote. Upgrade this one first.")
    raise RefusalError(f"{source} is damaged, or is not a backup of sumvote.")
