"""The release: a study as it can be published."""

import hashlib
import json
from collections.abc import Callable, Iterable, Iterator

from summarizer.formats.archives import Member, zip_chunks
from summarizer.formats.arff import feature_rows, withheld_feature_rows
from summarizer.formats.export import Export, encoded
from summarizer.formats.jsonl import corpus_lines
from summarizer.formats.release.card import card_lines
from summarizer.formats.release.outlines import withheld_record
from summarizer.formats.release.publishing import published
from summarizer.formats.release.reading import CHECKSUMS, WITHHELD, WORDED
from summarizer.formats.tables.delimited import csv_chunks
from summarizer.formats.tables.exports import vote_rows


def release_chunks(export: Export) -> Iterator[bytes]:
    with published(export) as public:
        yield from zip_chunks(_with_checksums(_members(public)))


def _members(public: Export) -> Iterator[Member]:
    if public.with_wording:
        yield WORDED, encoded(corpus_lines(public.texts()))
    else:
        records = map(withheld_record, public.texts())
        yield WITHHELD, encoded(json.dumps(record, ensure_ascii=False) + "\n" for record in records)
    yield "votes.csv", csv_chunks(vote_rows(public, with_wording=public.with_wording))
    features = feature_rows if public.with_wording else withheld_feature_rows
    yield "features.csv", csv_chunks(features(public))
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
