"""Bytes to text, whatever their encoding."""

import chardet

from summarizer.corpus.text import CorpusError
from summarizer.messages import _

# Among all that chardet knows, a rare one wins on a file with little Japanese. So do
# GB18030, Big5, CP949 and the Thai CP874, which must therefore be named.
ENCODINGS = (
    "ascii utf-8 utf-8-sig utf-16 utf-16-le utf-16-be utf-32 cp932 euc-jp iso-2022-jp cp1252 "
    "cp1250 cp1251 cp1253 cp1254 cp1255 cp1256"
).split()


def decode(content: bytes, encoding: str | None = None) -> str:
    encoding = (
        encoding
        or chardet.detect(
            content, max_bytes=len(content) + 1, prefer_superset=True, include_encodings=ENCODINGS
        )["encoding"]
    )
    if encoding is None:
        raise CorpusError(
            _("this is not a text file, or it is damaged; save it again as UTF-8 text")
        )
    try:
        return content.decode(encoding).removeprefix("\ufeff")
    except UnicodeError as error:
        raise CorpusError(
            _(
                "the file is damaged, mixes encodings, or is not %(encoding)s "
                "(%(error)s); save it again as UTF-8"
            )
            % {"encoding": encoding, "error": error}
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
        return names.decode(found["encoding"] or "")
    except (LookupError, UnicodeError):  # no encoding is found for control characters
        raise CorpusError(
            _("its file names cannot be read; unpack it and import the folder")
        ) from None
