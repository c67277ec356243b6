"""The files that an import is given."""

import os
from collections.abc import Iterator
from dataclasses import dataclass, field
from pathlib import Path

from summarizer.formats.limits import A_FILE, MAX_FILE_BYTES, check_size
from summarizer.text import CorpusError

SYSTEM_NAMES = frozenset({"__macosx", "thumbs.db", "desktop.ini", "icon\r"})


@dataclass(frozen=True)
class Source:
    name: str  # may hold folders; empty for pasted text
    content: bytes = field(repr=False)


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
