"""CSV and TSV."""

import codecs
import csv
import re
from collections import Counter
from collections.abc import Iterable, Iterator
from contextlib import suppress
from itertools import chain, islice
from types import SimpleNamespace

from summarizer.formats.decoding import decoded
from summarizer.formats.entries import Context, Entry
from summarizer.formats.export import Row, encoded
from summarizer.formats.files import File
from summarizer.formats.limits import (
    MAX_CHARACTERS,
    MAX_COLUMNS,
    MAX_ROWS,
    Unit,
    check_count,
    check_lines,
)
from summarizer.formats.tables.reader import read_table
from summarizer.formats.tables.rows import Rows
from summarizer.formats.tables.table import HEAD, find_table, header_score
from summarizer.messages import _
from summarizer.tables import for_spreadsheet
from summarizer.text import CorpusError

LINE = re.compile(r"[^\r\n]*+(?:\r\n?|\n)|[^\r\n]+")
SAMPLE = 500_000

csv.field_size_limit(max(csv.field_size_limit(), MAX_CHARACTERS))


def read_delimited(file: File, context: Context) -> Iterator[Entry]:
    content, encoding = decoded(file.read(), context.options.encoding)
    check_lines(content, MAX_ROWS)
    text_column = context.options.text_column
    # csv.Sniffer counts characters, and so is misled by the commas of prose.
    usual_first = ",;\t|" if file.extension == ".csv" else "\t,;|"
    separator = max(usual_first, key=lambda mark: _fit(content[:SAMPLE], mark, text_column))
    grid = _grid(content, separator, quoted=separator != "\t" or _is_quoted(content))
    if table := find_table(Rows.of(grid, file.place), text_column):
        table.encoding = encoding
        yield from read_table(table, file, context)


def pasted_grid(content: str) -> list[list[str]]:
    """Part lines into cells at the separator that the most of them hold."""
    lines = content.splitlines()[:HEAD]
    separator = max("\t,;", key=lambda mark: sum(mark in line for line in lines))
    grid = _grid(content, separator, quoted=_is_quoted(content, separator))
    return [[cell.strip() for cell in row.cells] for row in Rows.of(grid, "")]


def is_tabbed_table(content: str) -> bool:
    known, is_even = _fit(content[:5000], "\t", None) if "\t" in content[:1000] else (0, False)
    return known >= 2 or (known >= 1 and is_even)


def _grid(content: str, separator: str, *, quoted: bool = True) -> Iterator[list[str]]:
    rows = csv.reader(
        chain.from_iterable(_lines(content)),
        delimiter=separator,
        quoting=csv.QUOTE_MINIMAL if quoted else csv.QUOTE_NONE,
        skipinitialspace=True,
        strict=True,
    )
    number = 0
    try:
        for row in rows:
            number += 1
            yield row
    except csv.Error as error:
        number += 1
        if "field limit" in str(error):
            raise CorpusError(
                _("a cell in row %(number)s has too many characters; the limit is %(limit)s")
                % {"number": number, "limit": f"{MAX_CHARACTERS:,}"}
            ) from None
        raise CorpusError(
            _(
                "a cell in row %(number)s has a quote that is not closed or not doubled "
                '(write " as "")'
            )
            % {"number": number}
        ) from None


def _lines(content: str) -> Iterator[list[str]]:
    """Yield them many at a time, which is three times as fast."""
    start = 0
    while start < len(content):
        last = LINE.search(content, start + 10_000)
        end = last.end() if last else len(content)
        lines = LINE.findall(content, start, end)
        check_count(len(lines[-1]), 2 * MAX_CHARACTERS, Unit.CHARACTERS_ON_ONE_LINE)
        if (start := end) == len(content):
            lines[-1] = lines[-1].rstrip(" ")
        yield lines


def _is_quoted(content: str, separator: str = "\t") -> bool:
    """Spreadsheets quote a TSV's cells. Scripts do not, and there a quote is part of the text."""
    try:
        return '"' in content and all(len(row) <= MAX_COLUMNS for row in _grid(content, separator))
    except CorpusError:
        return False


def _fit(sample: str, separator: str, text_column: str | None) -> tuple[float, bool]:
    """Say how many known headers a separator gives, and whether most rows get the same width."""
    head: list[list[str]] = []
    with suppress(CorpusError):
        for row in islice(filter(any, _grid(sample, separator)), HEAD):
            head.append(row[:MAX_COLUMNS])
    if not head:
        return 0, False
    ((width, rows),) = Counter(map(len, head)).most_common(1)
    known = max(header_score(row, text_column)[0] for row in head)
    return known, width > 1 and 2 * rows > len(head)


def csv_chunks(rows: Iterable[Row]) -> Iterator[bytes]:
    yield codecs.BOM_UTF8  # without it, Japanese Excel reads CP932
    # writerow returns what write returns, which here is the line.
    writer = csv.writer(SimpleNamespace(write=str), quoting=csv.QUOTE_NONNUMERIC)
    yield from encoded(
        writer.writerow([for_spreadsheet(cell) if isinstance(cell, str) else cell for cell in row])
        for row in rows
    )
