"""Bringing a backup back, into either kind of database."""

import shutil
import tempfile
from pathlib import Path

from django.apps import apps
from django.conf import settings
from django.contrib.auth.models import User
from django.core.management.color import no_style
from django.db import DatabaseError, connection
from django.db.backends.base.base import BaseDatabaseWrapper
from django.db.migrations.executor import MigrationExecutor

from annotator.db import sql
from annotator.db.transactions import uses_sqlite, writing
from annotator.errors import RefusalError
from annotator.models import Study
from annotator.server.backup import copy_rows, is_from_later_release, keep_backup, opened
from annotator.server.restore_lock import exclude_others
from annotator.server.setup import prepare_site


def restore(source: Path, *, overwrite: bool) -> Path | None:
    """Replace everything by a backup's contents, in one transaction.

    With `overwrite`, return a backup of what was replaced.
    """
    exclude_others()
    if not overwrite and (Study.objects.exists() or User.objects.count() > 1):
        place = settings.DATA_DIR if uses_sqlite() else "The database"
        raise RefusalError(f"{place} already holds data. Give --overwrite to replace it all.")
    try:
        with tempfile.TemporaryDirectory(dir=settings.DATA_DIR) as folder:
            file = Path(shutil.copyfile(source, Path(folder, "backup")))
            _upgrade(file, name=source)
            replaced = keep_backup("before-restore") if overwrite else None
            with opened(file) as backup:
                if uses_sqlite():
                    backup.ensure_connection()
                    backup.connection.backup(connection.connection)
                else:
                    _load(backup)
    except (OSError, DatabaseError) as error:
        cause = getattr(error, "strerror", error)
        raise RefusalError(f"Cannot restore {source}: {cause}.") from error
    connection.close()
    prepare_site()
    return replaced


def _upgrade(copy: Path, *, name: Path) -> None:
    """Check a copy of a backup, and bring it to today's tables."""
    with opened(copy) as backup:
        try:
            with backup.cursor() as cursor:
                whole = cursor.execute("PRAGMA integrity_check").fetchall() == [("ok",)]
            executor = MigrationExecutor(backup)
        except DatabaseError:
            whole = False
        if not whole or ("annotator", "0001_initial") not in executor.loader.applied_migrations:
            raise RefusalError(f"{name} is damaged, or is not a backup of sumvote.")
        if is_from_later_release(executor.loader):
            raise RefusalError(f"{name} was made by a later sumvote. Upgrade this one first.")
        executor.migrate(executor.loader.graph.leaf_nodes())


def _load(backup: BaseDatabaseWrapper) -> None:
    models = apps.get_models(include_auto_created=True)
    with writing():
        sql.run("SET LOCAL idle_in_transaction_session_timeout = 0")  # nobody is waiting
        for statement in connection.ops.sql_flush(no_style(), [m._meta.db_table for m in models]):
            sql.run(statement)
        for model in models:
            copy_rows(model, source=backup.alias, target=connection)
        for statement in connection.ops.sequence_reset_sql(no_style(), models):
            sql.run(statement)
    sql.run("ANALYZE")
