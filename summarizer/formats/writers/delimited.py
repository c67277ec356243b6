"""CSV that Excel opens as it should."""

import codecs
import csv
from collections.abc import Iterable, Iterator
from types import SimpleNamespace

from summarizer.formats.writers.export import Row, encoded
from summarizer.tables import for_spreadsheet


def csv_chunks(rows: Iterable[Row]) -> Iterator[bytes]:
    yield codecs.BOM_UTF8  # without it, Japanese Excel reads CP932
    # writerow returns what write returns, which here is the line.
    writer = csv.writer(SimpleNamespace(write=str), quoting=csv.QUOTE_NONNUMERIC)
    yield from encoded(
        writer.writerow([for_spreadsheet(cell) if isinstance(cell, str) else cell for cell in row])
        for row in rows
    )
