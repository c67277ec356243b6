"""Writing a ZIP as a stream."""

import io
from collections.abc import Iterable, Iterator
from typing import Any
from zipfile import ZIP_DEFLATED, ZipFile

Member = tuple[str, Iterable[bytes]]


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
