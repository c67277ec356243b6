"""What every writer is given, and the chunks of bytes that it gives back."""

import pickle
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, field
from tempfile import TemporaryFile
from typing import Any, TypeVar

from summarizer.text import Text

CHUNK = 2**16  # characters

Row = Sequence[str | int | float | None]
Item = TypeVar("Item")


@dataclass(frozen=True, kw_only=True)
class Export:
    name: str
    texts: Callable[[], Iterable[Text]]  # may be called several times, and must agree with itself
    # The rest is for a release.
    settings: dict[str, Any] = field(default_factory=dict)  # always published, so no free text
    instructions: str = ""
    # For tables of votes: by text and annotator, a ballot's place among theirs and its seconds
    details: Mapping[tuple[str, str], tuple[int, float | None]] = field(default_factory=dict)
    # For the table of scores: by text and model, those of a model that never saw the text's votes
    scores: Mapping[str, Mapping[str, Sequence[float] | None]] = field(default_factory=dict)
    with_wording: bool = False
    include: Sequence[str] = ()  # the optional fields that go in


def encoded(pieces: Iterable[str]) -> Iterator[bytes]:
    """Gather small strings into chunks of UTF-8 that are worth sending."""
    waiting, size = [], 0
    for piece in pieces:
        waiting.append(piece)
        size += len(piece)
        if size >= CHUNK:
            yield "".join(waiting).encode()
            waiting, size = [], 0
    if waiting:
        yield "".join(waiting).encode()


@contextmanager
def spooled(items: Iterable[Item]) -> Iterator[Callable[[], Iterator[Item]]]:
    """Write the items to a nameless file, and give a function that reads them, a pass at a time."""
    with TemporaryFile() as file:
        count = 0
        for item in items:
            pickle.dump(item, file, pickle.HIGHEST_PROTOCOL)
            count += 1

        def again() -> Iterator[Item]:
            file.seek(0)
            for _ in range(count):
                yield pickle.load(file)

        yield again
