"""Plain SQL, for the few queries that every ballot makes, and for an import's many small rows.

Building a query with the ORM takes many times as long as running it: see `benchmarks/queries.py`.
Everything else uses the ORM.
"""

from collections.abc import Sequence
from contextlib import closing
from datetime import datetime
from functools import cache
from typing import Any, TypeVar

from django.db import connections
from django.db.models import Model

Row = TypeVar("Row", bound=Model)


def run(statement: str, *values: object) -> list[Any]:
    """Run a statement, and return its rows if it has any."""
    database: Any = connections["default"]
    adapt = database.ops.adapt_datetimefield_value
    database.validate_no_broken_transaction()
    # A transaction has its connection, and Django's wrapper of a cursor costs a tenth of a ballot.
    open_cursor = database.create_cursor if database.in_atomic_block else database.cursor
    with database.wrap_database_errors, closing(open_cursor()) as cursor:
        cursor.execute(statement, [adapt(v) if isinstance(v, datetime) else v for v in values])
        return cursor.fetchall() if cursor.description else []


def insert(model: type[Model], **values: object) -> None:
    """Add a row. The columns that are not named get their defaults."""
    statement, others = _insertion(model, tuple(values))
    run(statement, *values.values(), *_defaults(model, others))


def insert_many(model: type[Model], columns: list[str], rows: Sequence[Sequence[Any]]) -> None:
    """Add rows of values that the database takes as they are."""
    statement, others = _insertion(model, tuple(columns))
    with connections["default"].cursor() as cursor:
        cursor.executemany(statement, [[*row, *_defaults(model, others)] for row in rows])


@cache
def _insertion(model: type[Model], named: tuple[str, ...]) -> tuple[str, list[Any]]:
    """Return the statement, and the fields whose defaults follow the named columns in it."""
    others = [
        field
        for field in model._meta.concrete_fields
        if not (field.column in named or field.primary_key or field.has_db_default())
    ]
    columns = [f'"{column}"' for column in [*named, *(field.column for field in others)]]
    marks = ", ".join(["%s"] * len(columns))
    return f"INSERT INTO {model._meta.db_table} ({', '.join(columns)}) VALUES ({marks})", others


def _defaults(model: type[Model], fields: list[Any]) -> list[Any]:
    if not fields:
        return []
    blank, database = model(), connections["default"]
    return [field.get_db_prep_save(field.pre_save(blank, add=True), database) for field in fields]


def first(model: type[Row], clauses: str, *values: object) -> Row | None:
    """Return the first of a model's rows under these clauses, in which its table is `this`."""
    select, names, converters = _reader(model)
    for found in run(f"{select} {clauses} LIMIT 1", *values):
        row, database = list(found), connections["default"]
        for index, convert, column in converters:
            row[index] = convert(row[index], column, database)
        return model.from_db("default", names, row)
    return None


@cache
def _reader(model: type[Model]) -> tuple[str, list[str], list[tuple[int, Any, Any]]]:
    """Work out once how a model is selected, and how the ORM would convert its columns."""
    database, table = connections["default"], model._meta.db_table
    columns: list[Any] = [field.get_col(table) for field in model._meta.concrete_fields]
    listed = ", ".join(f'this."{column.target.column}"' for column in columns)
    converters = [
        (index, convert, column)
        for index, column in enumerate(columns)
        for convert in database.ops.get_db_converters(column) + column.get_db_converters(database)
    ]
    return f"SELECT {listed} FROM {table} this", [c.target.attname for c in columns], converters
