"""Reading and writing the files that hold texts and ballots."""
# mypy: implicit-reexport
# ruff: noqa: F401

from typing import TYPE_CHECKING

from summarizer.runtime.exports import lazy_exports

if TYPE_CHECKING:
    from summarizer.formats.faults import MAX_FAULTS, AmbiguousError
    from summarizer.formats.jsonl import corpus_lines
    from summarizer.formats.limits import MAX_FILE_BYTES
    from summarizer.formats.options import CHOICES, ReadOptions
    from summarizer.formats.pseudonyms import repeats_under_pseudonym
    from summarizer.formats.reading import read_sources, reading_seconds
    from summarizer.formats.records import language_of, text_from_record
    from summarizer.formats.release.fields import (
        BUILT_IN,
        GENRE,
        INSTRUCTIONS,
        STUDY,
        TITLE,
        as_text,
        chosen_fields,
        field_name,
        other_keys,
    )
    from summarizer.formats.sources import Source, sources_at
    from summarizer.formats.writers.export import Export
    from summarizer.formats.writers.workbook import workbook_chunks
    from summarizer.formats.writing import FORMATS, XLSX
    from summarizer.text import DETAILS, EXCLUDED, SIMULATED
else:
    __getattr__, __dir__, __all__ = lazy_exports(__file__)
