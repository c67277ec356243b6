"""Bytes to text, whatever their encoding."""

import chardet

from summarizer.corpus.text import CorpusError
from summarizer.messages import _

# Among all that chardet knows, a rare one wins on a file with little Japanese. So do
# GB18030, Big5, CP949 and the Thai CP874, which must therefore be named.
USUAL = "ascii utf-8 utf-8-sig utf-16 utf-16-le utf-16-be utf-32 cp932 euc-jp iso-2022-jp cp1252"
# Nearly any bytes fit these, so chardet names one for want of better. Real prose scores higher.
OTHERS = [f"Windows-{number}" for number in (1250, 1251, 1253, 1254, 1255, 1256)]
UNSURE = 0.15


def decode(content: bytes, encoding: str | None = None) -> str:
    encoding = encoding or _encoding_of(content)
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


def _encoding_of(content: bytes) -> str:
    found = chardet.detect(
        content,
        max_bytes=len(content) + 1,
        prefer_superset=True,
        include_encodings=[*USUAL.split(), *OTHERS],
    )
    if found["encoding"] is None:
        raise CorpusError(
            _("this is not a text file, or it is damaged; save it again as UTF-8 text")
        )
    if found["encoding"] in OTHERS and found["confidence"] < UNSURE:
        raise CorpusError(
            _("its encoding is unclear; save it as UTF-8, or name the encoding, such as cp932")
        )
    return found["encoding"]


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
