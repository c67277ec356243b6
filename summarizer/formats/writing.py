"""The formats that a study can be exported in. Each is written as a stream of bytes."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass

from summarizer.formats.arff import arff_lines
from summarizer.formats.export import Export, encoded
from summarizer.formats.jsonl import corpus_lines
from summarizer.formats.release.writing import release_chunks
from summarizer.formats.tables.delimited import csv_chunks
from summarizer.formats.tables.exports import score_rows, sentence_rows, tidy_rows, vote_rows
from summarizer.formats.tables.parquet import parquet_chunks
from summarizer.formats.tables.workbook_writer import workbook_chunks

__all__ = ["FORMATS", "Export", "Format"]

CSV = "text/csv; charset=utf-8"
PARQUET = "application/vnd.apache.parquet"
XLSX = "application/vnd.openxmlformats-officedocument.spreadsheetml.sheet"


@dataclass(frozen=True)
class Format:
    extension: str  # with its dot
    media_type: str
    write: Callable[[Export], Iterator[bytes]]


FORMATS = {
    "jsonl": Format(".jsonl", "application/jsonl", lambda e: encoded(corpus_lines(e.texts()))),
    "csv": Format(".csv", CSV, lambda e: csv_chunks(sentence_rows(e.texts()))),
    "xlsx": Format(".xlsx", XLSX, lambda e: workbook_chunks(sentence_rows(e.texts()))),
    "votes-csv": Format(".csv", CSV, lambda e: csv_chunks(vote_rows(e))),
    "votes-xlsx": Format(".xlsx", XLSX, lambda e: workbook_chunks(vote_rows(e))),
    "tidy-csv": Format(".csv", CSV, lambda e: csv_chunks(tidy_rows(e))),
    "tidy-parquet": Format(".parquet", PARQUET, lambda e: parquet_chunks(tidy_rows(e))),
    "scores-csv": Format(".csv", CSV, lambda e: csv_chunks(score_rows(e))),
    "scores-parquet": Format(".parquet", PARQUET, lambda e: parquet_chunks(score_rows(e))),
    "arff": Format(".arff", "text/plain; charset=utf-8", lambda e: encoded(arff_lines(e))),
    "release": Format(".zip", "application/zip", release_chunks),
}
