"""From sources to the files in them, with ZIPs opened and nothing unpacked before it is needed."""

import unicodedata
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from functools import partial
from pathlib import PurePosixPath

from summarizer.formats.archives import Allowance, member_names, open_archive, read_member
from summarizer.formats.limits import A_FILE, MAX_FILE_BYTES, MAX_NESTING, check_size
from summarizer.formats.sources import Source, is_hidden
from summarizer.messages import _
from summarizer.text import CorpusError


@dataclass(frozen=True)
class File:
    path: PurePosixPath  # inside its archive, if it has one
    size: int
    load: Callable[[], bytes]
    archive: str = ""  # that archive's place

    @property
    def place(self) -> str:
        name = str(self.path) if self.path.name else _("pasted text")
        return f"{self.archive}/{name}" if self.archive else name

    @property
    def extension(self) -> str:
        return self.path.suffix.strip().lower()

    @property
    def folder(self) -> str:
        return self.path.parent.name.strip(". ")

    def read(self, limit: int = MAX_FILE_BYTES, what: str = A_FILE) -> bytes:
        check_size(self.size, limit, what)
        return self.load()


def file_of(source: Source) -> File:
    return File(_path(source.name), len(source.content), lambda: source.content)


def files_in(file: File, allowance: Allowance, depth: int = 0) -> Iterator[File]:
    if any(is_hidden(part) for part in file.path.parts if part != ".."):
        return
    if file.extension != ".zip":
        yield file
        return
    if depth == MAX_NESTING:
        raise CorpusError(
            _("ZIPs may lie %(limit)s deep at most; unpack %(name)s first")
            % {"limit": MAX_NESTING, "name": file.path.name}
        )
    archive = open_archive(file.read())
    members = archive.infolist()
    allowance.spend(sum(info.file_size for info in members), len(members))
    for name, info in sorted(zip(member_names(archive), members, strict=True), key=lambda m: m[0]):
        if not name.endswith(("/", "\\")):
            load = partial(read_member, archive, info)
            member = File(_path(name), info.file_size, load, file.place)
            yield from files_in(member, allowance, depth + 1)


def _path(name: str) -> PurePosixPath:
    """Spell a name one way: macOS parts が into two characters, and Windows writes backslashes."""
    printable = name.encode(errors="replace").decode()
    return PurePosixPath(unicodedata.normalize("NFC", printable).replace("\\", "/").strip())
