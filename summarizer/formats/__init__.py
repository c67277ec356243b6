"""Reading and writing the files that hold texts and ballots."""
# mypy: implicit-reexport
# ruff: noqa: F401

from typing import TYPE_CHECKING

from summarizer.runtime.exports import lazy_exports

if TYPE_CHECKING:
    from summarizer.formats.export import Export
    from summarizer.formats.faults import MAX_FAULTS, AmbiguousError
    from summarizer.formats.files import Source, natural_order, sources_at
    from summarizer.formats.jsonl import corpus_lines
    from summarizer.formats.limits import MAX_FILE_BYTES
    from summarizer.formats.options import CHOICES, MEANINGS, ReadOptions
    from summarizer.formats.reading import read_sources, reading_seconds
    from summarizer.formats.records import language_of, text_from_record
    from summarizer.formats.release.fields import (
        BUILT_IN,
        GENRE,
        GROUPS,
        INSTRUCTIONS,
        STUDY,
        TITLE,
        as_text,
        chosen_fields,
        offered_keys,
    )
    from summarizer.formats.release.version1 import repeats_under_pseudonym
    from summarizer.formats.report import ROWS, Report
    from summarizer.formats.systems.reading import read_system
    from summarizer.formats.tables.delimited import pasted_grid
    from summarizer.formats.tables.parquet import check_parquet
    from summarizer.formats.tables.workbook import as_pasted
    from summarizer.formats.tables.workbook_writer import workbook_chunks
    from summarizer.formats.writing import FORMATS, XLSX
else:
    __getattr__, __dir__, __all__ = lazy_exports(__file__)
