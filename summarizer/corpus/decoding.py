"""Bytes to text, whatever their encoding."""

from collections.abc import Sequence

import chardet

from summarizer.corpus.text import CorpusError


def decode(content: bytes, encodings: Sequence[str] | None = None) -> str:
    encoding = chardet.detect(
        content, max_bytes=len(content) + 1, prefer_superset=True, include_encodings=encodings
    )["encoding"]
    if encoding is None:
        raise CorpusError("this is not a text file, or it is damaged; save it again as UTF-8 text")
    try:
        return content.decode(encoding)
    except UnicodeError as error:
        raise CorpusError(
            f"the file is damaged, or mixes encodings ({error}); save it again as UTF-8"
        ) from error
