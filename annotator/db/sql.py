"""Plain SQL, for the queries that every ballot or poll makes, and for workers' many small rows.

Building a query with the ORM takes many times as long as running it: see `benchmarks/queries.py`.
Everything else uses the ORM.
"""

import time
from collections.abc import Sequence
from datetime import datetime
from functools import cache, lru_cache
from typing import Any, TypeVar

from django.db import connections
from django.db.models import Model
from django.db.models.base import ModelState

Row = TypeVar("Row", bound=Model)
Other = TypeVar("Other", bound=Model)

PLAN_SECONDS = 5  # for which PostgreSQL may reuse a plan, which suits a table's size at the time


def run(statement: str, *values: object) -> list[Any]:
    """Run a statement, and return its rows if it has any."""
    return _run(connections["default"], statement, values)


def run_many(statement: str, rows: Sequence[Sequence[Any]]) -> None:
    """Run a statement for each row of values, which the database takes as they are."""
    with connections["default"].cursor() as cursor:
        cursor.executemany(statement, rows)


def _run(database: Any, statement: str, values: Sequence[object]) -> list[Any]:
    """Go to the driver itself, since Django's cursors cost more than most of these queries."""
    database.validate_no_broken_transaction()
    if not database.in_atomic_block:  # a transaction has its connection
        database.close_if_health_check_failed()
        database.ensure_connection()
    with database.wrap_database_errors:
        if database.vendor == "sqlite":
            adapt = database.ops.adapt_datetimefield_value
            values = [adapt(v) if isinstance(v, datetime) else v for v in values]
            return list(database.connection.execute(_with_question_marks(statement), values))
        with database.Database.Cursor(database.connection) as cursor:
            if values and (now := time.monotonic()) > getattr(database, "plans_expire", 0):
                cursor.execute("DISCARD PLANS", prepare=False)
                database.plans_expire = now + PLAN_SECONDS
            cursor.execute(statement, values, prepare=None if values else False)
            return cursor.fetchall() if cursor.rownumber is not None else []


@lru_cache(maxsize=256)
def _with_question_marks(statement: str) -> str:
    return statement % (("?",) * statement.count("%s"))


def insert(model: type[Model], **values: object) -> None:
    """Add a row. The columns that are not named get their defaults."""
    _insert_one(model, values)


def insert_for_id(model: type[Model], **values: object) -> int:
    """Add a row likewise, and return its id."""
    if connections["default"].vendor == "sqlite":  # which has had RETURNING only since 3.35
        _insert_one(model, values)
        return int(run("SELECT last_insert_rowid()")[0][0])
    return int(_insert_one(model, values, "RETURNING id")[0][0])


def insert_many(model: type[Model], columns: list[str], rows: Sequence[Sequence[Any]]) -> None:
    """Add rows of values that the database takes as they are."""
    target, marks, others = _insertion(model, tuple(columns))
    whole, database = [[*row, *_defaults(model, others)] for row in rows], connections["default"]
    if database.vendor == "sqlite":
        run_many(f"INSERT INTO {target} VALUES ({marks})", whole)
        return
    with (
        database.cursor() as cursor,
        database.wrap_database_errors,
        cursor.copy(f"COPY {target} FROM STDIN") as copy,
    ):
        for row in whole:
            copy.write_row(row)


def _insert_one(model: type[Model], values: dict[str, object], clause: str = "") -> list[Any]:
    target, marks, others = _insertion(model, tuple(values))
    row = [*values.values(), *_defaults(model, others)]
    return run(f"INSERT INTO {target} VALUES ({marks}) {clause}", *row)


@cache
def _insertion(model: type[Model], named: tuple[str, ...]) -> tuple[str, str, list[Any]]:
    """Return the table with its columns, their placeholders, and the fields that follow `named`."""
    others = [
        field
        for field in model._meta.concrete_fields
        if not (field.column in named or field.primary_key or field.has_db_default())
    ]
    columns = [f'"{column}"' for column in [*named, *(field.column for field in others)]]
    marks = ", ".join(["%s"] * len(columns))
    return f"{model._meta.db_table} ({', '.join(columns)})", marks, others


def _defaults(model: type[Model], fields: list[Any]) -> list[Any]:
    if not fields:
        return []
    blank, database = model(), connections["default"]
    return [field.get_db_prep_save(field.pre_save(blank, add=True), database) for field in fields]


def first(model: type[Row], clauses: str, *values: object) -> Row | None:
    """Return the first of a model's rows under these clauses, in which its table is `this`."""
    database, this = connections["default"], _reader(model, "this")
    rows = _run(database, f"SELECT {this.columns} FROM {this.table} {clauses} LIMIT 1", values)
    found: Row | None = this.instance(rows[0], database) if rows else None
    return found


def first_with(
    model: type[Row], related: type[Other], clauses: str, *values: object
) -> tuple[Row, Other] | None:
    """Return such a row with the one that it refers to, by a key named after the related model."""
    database, this, that = connections["default"], _reader(model, "this"), _reader(related, "that")
    tables = f"{this.table} JOIN {that.table} ON that.id = this.{related._meta.model_name}_id"
    select = f"SELECT {this.columns}, {that.columns} FROM {tables} {clauses} LIMIT 1"
    for row in _run(database, select, values):
        split = len(this.names)
        return this.instance(row[:split], database), that.instance(row[split:], database)
    return None


class _Reader:
    """How a model is selected, and how the ORM would convert its columns."""

    def __init__(self, model: type[Model], alias: str) -> None:
        database, table = connections["default"], model._meta.db_table
        columns: list[Any] = [field.get_col(table) for field in model._meta.concrete_fields]
        self.model, self.table = model, f"{table} {alias}"
        self.columns = ", ".join(f'{alias}."{column.target.column}"' for column in columns)
        self.names = [column.target.attname for column in columns]
        self.converters = [
            (name, convert, column)
            for name, column in zip(self.names, columns, strict=True)
            for convert in database.ops.get_db_converters(column)
            + column.get_db_converters(database)
        ]

    def instance(self, row: Sequence[Any], database: Any) -> Any:
        """Make it as unpickling does, in a fraction of the time that `Model.from_db` takes."""
        instance = self.model.__new__(self.model)
        fields = vars(instance)
        fields.update(zip(self.names, row, strict=True), _state=ModelState())
        instance._state.adding, instance._state.db = False, "default"
        for name, convert, column in self.converters:
            fields[name] = convert(fields[name], column, database)
        return instance


_reader = cache(_Reader)
