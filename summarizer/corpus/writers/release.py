"""The release: a study as it can be published."""

import hashlib
import json
from collections.abc import Callable, Iterable, Iterator
from dataclasses import replace

from summarizer.corpus.jsonl import corpus_lines
from summarizer.corpus.pseudonyms import with_pseudonyms
from summarizer.corpus.readers.release import CHECKSUMS, WITHHELD, WORDED
from summarizer.corpus.writers.card import card_lines
from summarizer.corpus.writers.delimited import csv_chunks
from summarizer.corpus.writers.export import Export, encoded
from summarizer.corpus.writers.features import feature_rows
from summarizer.corpus.writers.rows import vote_rows
from summarizer.corpus.writers.spooling import spooled
from summarizer.corpus.writers.withholding import with_public_id, withheld_record
from summarizer.corpus.writers.zipping import Member, zip_chunks


def release_chunks(export: Export) -> Iterator[bytes]:
    with spooled(with_pseudonyms(export.texts())) as texts:  # a database is slower to read again
        yield from zip_chunks(_with_checksums(_members(replace(export, texts=texts))))


def _members(export: Export) -> Iterator[Member]:
    if export.with_wording:
        public = export
        yield WORDED, encoded(corpus_lines(export.texts()))
    else:
        public = replace(export, texts=lambda: map(with_public_id, export.texts()))
        records = map(withheld_record, export.texts())
        yield WITHHELD, encoded(json.dumps(record, ensure_ascii=False) + "\n" for record in records)
    yield "votes.csv", csv_chunks(vote_rows(public.texts(), with_wording=export.with_wording))
    yield "features.csv", csv_chunks(feature_rows(public))
    yield "README.md", encoded(card_lines(public))


def _with_checksums(members: Iterable[Member]) -> Iterator[Member]:
    lines = []
    for name, chunks in members:
        checksum = hashlib.sha256()
        yield name, _shown_to(checksum.update, chunks)
        lines.append(f"{checksum.hexdigest()}  {name}\n")
    yield CHECKSUMS, encoded(lines)


def _shown_to(watch: Callable[[bytes], None], chunks: Iterable[bytes]) -> Iterator[bytes]:
    for chunk in chunks:
        watch(chunk)
        yield chunk
