"""Writing a table as Parquet. pyarrow is large, so only the extra "parquet" installs it."""

from collections.abc import Iterable, Iterator
from importlib.util import find_spec
from itertools import islice
from tempfile import TemporaryFile

from summarizer.errors import InputError
from summarizer.formats.export import CHUNK, Row
from summarizer.formats.tables.exports import column_type
from summarizer.messages import _

ROW_GROUP = 50_000


def check_parquet() -> None:
    if not find_spec("pyarrow"):
        raise InputError(
            _("Parquet needs pyarrow. Choose CSV, or run this where sumvote is installed: %(line)s")
            % {"line": ".venv/bin/pip install pyarrow"}
        )


def parquet_chunks(table: Iterable[Row]) -> Iterator[bytes]:
    check_parquet()
    import pyarrow
    from pyarrow.parquet import ParquetWriter

    rows = iter(table)
    schema = pyarrow.schema((name, column_type(str(name))) for name in next(rows))
    with TemporaryFile() as file:
        with ParquetWriter(file, schema) as writer:
            while batch := list(islice(rows, ROW_GROUP)):
                writer.write_table(pyarrow.table(list(zip(*batch, strict=True)), schema=schema))
        file.seek(0)
        yield from iter(lambda: file.read(CHUNK), b"")
