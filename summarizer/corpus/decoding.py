"""Reading a file as text, whatever its encoding and line ends."""

import io
from pathlib import Path

import chardet

from summarizer.corpus.text import CorpusError

MAX_FILE_BYTES = 500_000_000


def read_bytes(path: Path) -> bytes:
    try:
        if path.stat().st_size > MAX_FILE_BYTES:
            raise CorpusError(f"{path}: the limit for a file is {MAX_FILE_BYTES // 10**6} MB")
        return path.read_bytes()
    except OSError as error:
        raise CorpusError(f"{path}: {error.strerror}") from error


def decode(content: bytes, source: str) -> str:
    encoding = chardet.detect(content, max_bytes=len(content) + 1, prefer_superset=True)["encoding"]
    if encoding is None:
        raise CorpusError(f"{source}: this is not a text file")
    try:
        return io.TextIOWrapper(io.BytesIO(content), encoding).read()
    except UnicodeError as error:
        raise CorpusError(f"{source}: the file is damaged, or mixes encodings ({error})") from error
