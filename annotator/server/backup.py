"""A backup is one SQLite file with every study and account, whichever database the site uses."""

import secrets
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from django.conf import settings
from django.db import DatabaseError, connection, connections, transaction
from django.db.backends.base.base import BaseDatabaseWrapper
from django.db.backends.sqlite3.base import DatabaseWrapper
from django.db.migrations.executor import MigrationExecutor
from django.db.migrations.loader import MigrationLoader
from django.db.models import BinaryField, Model
from django.utils import timezone
from tqdm import tqdm

from annotator.db import sql
from annotator.db.transactions import batches, snapshot, uses_sqlite
from annotator.errors import RefusalError

ALIAS = "backup"


def back_up(target: Path) -> None:
    """Copy the database as it stands at one moment, without holding up voting."""
    if target.resolve().parent == settings.DATA_DIR:
        raise RefusalError("Keep a backup outside the data folder.")
    try:
        with tempfile.TemporaryDirectory(dir=target.parent, prefix=".sumvote-") as folder:
            draft = Path(folder, "backup")
            if uses_sqlite():
                sql.run("VACUUM INTO %s", str(draft))
            with opened(draft) as backup:
                if not uses_sqlite():
                    _fill(backup)
                with backup.cursor() as cursor:  # a session would sign in whoever has the file
                    cursor.execute("PRAGMA secure_delete=ON")
                    cursor.execute("DELETE FROM django_session")
            draft.chmod(0o600)
            draft.replace(target)
    except (OSError, DatabaseError) as error:
        cause = getattr(error, "strerror", error)
        raise RefusalError(f"Cannot write {target}: {cause}.") from error


def keep_backup(occasion: str) -> Path:
    """Back up into the data folder, under a new name, before something replaces the data."""
    folder = settings.DATA_DIR / "backups"
    folder.mkdir(exist_ok=True)
    file = Path(folder, f"{occasion}-{timezone.now():%Y%m%d-%H%M%S}-{secrets.token_hex(2)}.sqlite3")
    back_up(file)
    return file


def _fill(backup: BaseDatabaseWrapper) -> None:
    """Give an empty file the database's tables as they are, perhaps before an upgrade, and rows."""
    loader = MigrationLoader(connection)
    applied = [key for key in loader.applied_migrations if key in loader.graph.nodes]
    executor = MigrationExecutor(backup)
    executor.migrate(applied, executor.migration_plan(applied, clean_start=True))
    with snapshot(), transaction.atomic(ALIAS):
        for model in loader.project_state(applied).apps.get_models(include_auto_created=True):
            copy_rows(model, source=connection.alias, target=backup)


@contextmanager
def opened(file: Path) -> Iterator[BaseDatabaseWrapper]:
    """Connect to an SQLite file, beside the site's own database."""
    described = {"ENGINE": "django.db.backends.sqlite3", "NAME": file}
    config = connections.configure_settings({"default": described})["default"]
    connections[ALIAS] = backup = DatabaseWrapper(config, ALIAS)
    try:
        yield backup
    finally:
        backup.close()
        del connections[ALIAS]


def copy_rows(model: type[Model], *, source: str, target: BaseDatabaseWrapper) -> None:
    """Copy a table's rows unchanged. The ORM's own inserts would stamp them with today's date."""
    fields, quote = model._meta.concrete_fields, target.ops.quote_name
    columns = ", ".join(quote(str(field.column)) for field in fields)
    marks = ", ".join(["%s"] * len(fields))
    insert = f"INSERT INTO {quote(model._meta.db_table)} ({columns}) VALUES ({marks})"
    rows = model._base_manager.using(source).values_list(*(field.attname for field in fields))
    size = 5 if any(isinstance(f, BinaryField) for f in fields) else 1000  # of a megabyte each
    shown = tqdm(rows.iterator(size), model.__name__, unit=" rows", delay=1, leave=False)
    with target.cursor() as cursor:
        for batch in batches(shown, size):
            prepared = [
                [f.get_db_prep_save(value, target) for f, value in zip(fields, row, strict=True)]
                for row in batch
            ]
            cursor.executemany(insert, prepared)


def is_from_later_release(loader: MigrationLoader) -> bool:
    ours = {key for key in loader.applied_migrations if key[0] == "annotator"}
    return not ours <= loader.disk_migrations.keys()
