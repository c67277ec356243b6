"""What every format is given, and the chunks that it gives back."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from typing import Any

from summarizer.text import Text

CHUNK = 2**16  # characters

Row = Sequence[str | int | float | None]


@dataclass(frozen=True, kw_only=True)
class Export:
    name: str
    texts: Callable[[], Iterable[Text]]  # may be called several times, and must agree with itself
    # The rest is for a release.
    settings: dict[str, Any] = field(default_factory=dict)  # always published, so no free text
    instructions: str = ""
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
