"""The files of an import, with ZIPs opened and nothing unpacked before it is needed."""

import os
import re
import unicodedata
from collections import Counter
from collections.abc import Callable, Iterable, Iterator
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
    named = zip(member_names(archive), members, strict=True)
    for name, info in sorted(named, key=lambda member: natural_order(member[0])):
        if not name.endswith(("/", "\\")):
            load = partial(read_member, archive, info)
            member = File(_path(name), info.file_size, load, file.place)
            yield from files_in(member, allowance, depth + 1)


def _path(name: str) -> PurePosixPath:
    """Spell a name one way: macOS parts が into two characters, and Windows writes backslashes."""
    printable = name.encode(errors="replace").decode()
    return PurePosixPath(unicodedata.normalize("NFC", printable).replace("\\", "/").strip())


def natural_order(name: str) -> list[tuple[str, int]]:
    """A sort key that puts 2.txt before 10.txt."""
    parts = re.findall(r"(\D*)(\d{0,18})", unicodedata.normalize("NFKC", name).casefold())
    return [(letters, int(digits or -1)) for letters, digits in parts]


def distinct_names(folders: Iterable[PurePosixPath]) -> dict[PurePosixPath, str]:
    """Name each folder by as many of its last parts as tell it from the others."""
    distinct = set(folders)
    ends = Counter(f.parts[-n:] for f in distinct for n in range(1, len(f.parts) + 1))
    names = {}
    for folder in distinct:
        unique = (n for n in range(1, len(folder.parts)) if ends[folder.parts[-n:]] == 1)
        last = folder.parts[-next(unique, 0) :]
        names[folder] = "/".join(filter(None, (part.strip("./ ") for part in last)))
    return names


def sources_at(*paths: str | os.PathLike[str]) -> Iterator[Source]:
    """Yield a file under its own name, or a folder's files under the folder's name."""
    given = [Path(path) for path in paths]
    # Unlike Path.is_dir, this raises nothing for a name that is too long.
    folders_given = list(filter(os.path.isdir, given))
    names = distinct_names(PurePosixPath(path.resolve()) for path in folders_given)
    for path in given:
        if path not in folders_given:
            yield Source(path.name, read_bytes(path))
            continue
        for folder, folders, files in os.walk(path, onerror=_refuse):
            folders[:] = sorted((f for f in sorted(folders) if not is_hidden(f)), key=natural_order)
            for file in (Path(folder, name) for name in sorted(sorted(files), key=natural_order)):
                if file.is_file() and not is_hidden(file.name):
                    name = names[PurePosixPath(path.resolve())] / file.relative_to(path)
                    yield Source(name.as_posix(), read_bytes(file))


def is_hidden(name: str) -> bool:
    """Whether a system or an editor, not a person, put this file or folder there."""
    return name.startswith((".", "~$")) or name.lower() in SYSTEM_NAMES


def read_bytes(path: Path) -> bytes:
    try:
        check_size(path.stat().st_size, MAX_FILE_BYTES, A_FILE)
        return path.read_bytes()
    except OSError as error:
        raise CorpusError(f"{str(path)[:300]}: {error.strerror}") from error
    except CorpusError as error:
        raise CorpusError(f"{path}: {error}") from None


def _refuse(error: OSError) -> None:
    raise CorpusError(f"{error.filename}: {error.strerror}") from error
