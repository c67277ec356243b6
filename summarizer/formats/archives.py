"""ZIP files, which .docx and .xlsx files are too: opened within limits, and written as a stream."""

import io
import re
import zlib
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from copy import copy
from typing import Any
from zipfile import ZIP_DEFLATED, ZIP_STORED, BadZipFile, ZipFile, ZipInfo

from summarizer.formats.decoding import decode
from summarizer.formats.limits import (
    MAX_FILES,
    MAX_UNPACKED_BYTES,
    MB,
    Unit,
    check_count,
    check_size,
)
from summarizer.messages import _, gettext_noop
from summarizer.text import CorpusError

ENCRYPTED, UTF8_NAME = 0x1, 0x800  # flags, from section 4.4.4 of PKWARE's APPNOTE
DIRECTORY_ENTRY = b"PK\x01\x02"
NON_ASCII_WORD = re.compile(r"[A-Za-z]{0,2}[^\0-\x7f][^\0-/]*")
OLD_OFFICE = b"\xd0\xcf\x11\xe0"
Member = tuple[str, Iterable[bytes]]


class Allowance:
    """What an import has unpacked so far."""

    def __init__(self) -> None:
        self._bytes = self._files = 0

    def spend(self, size: int, files: int = 0) -> None:
        self._bytes += size
        self._files += files
        check_size(self._bytes, MAX_UNPACKED_BYTES, gettext_noop("what an import unpacks"))
        check_count(self._files, MAX_FILES, Unit.FILES)


def damaged() -> CorpusError:
    return CorpusError(
        _("the file is damaged, or is not what its name says; save or download it again")
    )


def open_archive(content: bytes) -> ZipFile:
    if content.startswith(OLD_OFFICE):
        raise CorpusError(
            _(
                "it has a password or is in an old Office format; save it as .docx or "
                ".xlsx without a password"
            )
        )
    # Counted first, since zipfile would build an object for each.
    check_count(content.count(DIRECTORY_ENTRY), MAX_FILES, Unit.FILES)
    with _refusing_damage():
        return ZipFile(io.BytesIO(content))


def member_names(archive: ZipFile) -> list[str]:
    """Return the members' names, decoding together those that state no encoding.

    Only their words outside ASCII are decoded, since the rest would drown them.
    """
    members = archive.infolist()
    unstated = [info.orig_filename for info in members if not info.flag_bits & UTF8_NAME]
    words = list(dict.fromkeys(NON_ASCII_WORD.findall("/".join(unstated))))
    try:
        decoded = decode("\n".join(words).encode("cp437"), names=True)
    except CorpusError:
        raise CorpusError(
            _("its file names cannot be read, as their encoding is unclear; unpack it first")
        ) from None
    spelt = dict(zip(words, decoded.split("\n"), strict=False))
    return [
        info.filename
        if info.flag_bits & UTF8_NAME
        else NON_ASCII_WORD.sub(lambda word: spelt[word[0]], info.orig_filename)
        for info in members
    ]


def member_chunks(archive: ZipFile, info: ZipInfo) -> Iterator[bytes]:
    """Unpack a member, never further than the size that it declares."""
    if info.flag_bits & ENCRYPTED:
        raise CorpusError(_("it has a password; unpack it and import the folder"))
    # zipfile cannot bound the output of the other methods.
    if info.compress_type not in (ZIP_STORED, ZIP_DEFLATED):
        raise CorpusError(_("its compression method is not read; unpack it and import the folder"))
    longer = copy(info)
    longer.file_size += 1  # so that a member which understates its size shows it
    with _refusing_damage(), archive.open(longer) as member:
        size = 0
        while chunk := member.read(MB):
            size += len(chunk)
            yield chunk
    if size != info.file_size:
        raise damaged()


def read_member(archive: ZipFile, info: ZipInfo) -> bytes:
    buffer = io.BytesIO()
    buffer.writelines(member_chunks(archive, info))
    return buffer.getvalue()


@contextmanager
def _refusing_damage() -> Iterator[None]:
    try:
        yield
    except (BadZipFile, EOFError, NotImplementedError, OverflowError, ValueError, zlib.error):
        raise damaged() from None


class _Pipe(io.RawIOBase):
    """Cannot seek, so zipfile writes each size after its member and never goes back."""

    def __init__(self) -> None:
        self.written: list[bytes] = []

    def write(self, data: Any) -> int:
        self.written.append(bytes(data))
        return len(data)

    def drain(self) -> bytes:
        written, self.written = self.written, []
        return b"".join(written)


def zip_chunks(members: Iterable[Member]) -> Iterator[bytes]:
    """Each member is written to its end before the next is asked for."""
    pipe = _Pipe()
    with ZipFile(pipe, "w", ZIP_DEFLATED, compresslevel=1) as archive:
        for name, chunks in members:
            with archive.open(name, "w") as member:
                for chunk in chunks:
                    member.write(chunk)
                    if pipe.written:
                        yield pipe.drain()
    yield pipe.drain()
