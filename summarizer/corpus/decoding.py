"""Bytes to text, whatever their encoding."""

import chardet

from summarizer.corpus.text import CorpusError


def decode(content: bytes) -> str:
    encoding = chardet.detect(content, max_bytes=len(content) + 1, prefer_superset=True)["encoding"]
    if encoding is None:
        raise CorpusError("this is not a text file, or it is damaged; save it again as UTF-8 text")
    try:
        return content.decode(encoding)
    except UnicodeError as error:
        raise CorpusError(
            f"the file is damaged, or mixes encodings ({error}); save it again as UTF-8"
        ) from error


def decode_names(names: bytes) -> str:
    """Decode file names from macOS or Japanese Windows, which are too short for an open guess."""
    found = chardet.detect(
        names,
        max_bytes=len(names) + 1,
        include_encodings=["utf-8", "cp932"],
        no_match_encoding="cp932",
    )
    try:
        return names.decode(str(found["encoding"]))
    except UnicodeError:
        raise CorpusError(
            "its file names cannot be read; unpack it and import the folder"
        ) from None
