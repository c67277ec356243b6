"""Plain text files."""

import sys
from pathlib import Path

from summarizer.corpus.decoding import decode
from summarizer.corpus.limits import MAX_FILE_BYTES, MAX_NAME
from summarizer.corpus.records import text_from_record
from summarizer.corpus.sources import read_bytes
from summarizer.corpus.text import CorpusError, Text


def read_plain(name: str, language: str | None = None) -> Text:
    """Read a file of running prose, or standard input if its name is "-"."""
    source = "standard input" if name == "-" else name
    content = sys.stdin.buffer.read(MAX_FILE_BYTES) if name == "-" else read_bytes(Path(name))
    printable = source.encode(errors="replace").decode()[-MAX_NAME:]
    try:
        return text_from_record({"id": printable, "text": decode(content), "language": language})
    except CorpusError as error:
        raise CorpusError(f"{source}: {error}") from None
