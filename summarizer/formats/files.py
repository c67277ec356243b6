"""The files of an import, with ZIPs opened and nothing unpacked before it is needed."""

import os
import unicodedata
from collections.abc import Callable, Iterator
from dataclasses import dataclass, field
from functools import partial
from pathlib import Path, PurePosixPath

from summarizer.formats.archives import Allowance, member_names, open_archive, read_member
from summarizer.formats.limits import A_FILE, MAX_FILE_BYTES, MAX_NESTING, check_size
from summarizer.messages import _
from summarizer.text import CorpusError

SYSTEM_NAMES = frozenset({"__macosx", "thumbs.db", "desktop.ini", "icon\r"})


@dataclass(frozen=True)
class Source:
    name: str  # may hold folders; empty for pasted text
    content: bytes = field(repr=False)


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


def sources_at(path: str | os.PathLike[str]) -> Iterator[Source]:
    """Yield a file under its own name, or a folder's files under the folder's name."""
    path = Path(path)
    if not path.is_dir():
        yield Source(path.name, read_bytes(path))
        return
    for folder, folders, files in os.walk(path, onerror=_refuse):
        folders[:] = sorted(name for name in folders if not is_hidden(name))
        for file in (Path(folder, name) for name in sorted(files) if not is_hidden(name)):
            if file.is_file():
                name = path.resolve().name / file.relative_to(path)
                yield Source(name.as_posix(), read_bytes(file))


def is_hidden(name: str) -> bool:
    """Whether a system or an editor, not a person, put this file or folder there."""
    return name.startswith((".", "~$")) or name.lower() in SYSTEM_NAMES


def read_bytes(path: Path) -> bytes:
    try:
        check_size(path.stat().st_size, MAX_FILE_BYTES, A_FILE)
        return path.read_bytes()
    except OSError as error:
        raise CorpusError(f"{path}: {error.strerror}") from error
    except CorpusError as error:
        raise CorpusError(f"{path}: {error}") from None


def _refuse(error: OSError) -> None:
    raise CorpusError(f"{error.filename}: {error.strerror}") from error
