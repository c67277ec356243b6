"""Narrowing a reader's copies down to the few that could be one text of a release."""

from collections import Counter, defaultdict
from collections.abc import Iterator
from functools import cached_property
from typing import Any

from summarizer.formats.entries import Found
from summarizer.formats.release.alignment import split_at_stops
from summarizer.formats.release.outlines import Outline, outline, outline_in
from summarizer.language.fingerprints import squeezed

MOST = 20  # copies that are taken from one list


class OutlineIndex:
    """Knows copies by their numbers. Keys are hashed, since only equality matters."""

    def __init__(self, copies: list[Found]) -> None:
        self._copies = copies
        self._outlined: dict[int, list[int]] = defaultdict(list)
        self._titled: dict[str, list[int]] = defaultdict(list)
        for number, copy in enumerate(copies):
            self._outlined[hash(outline(copy.text.sentences))].append(number)
            self._titled[squeezed(copy.text.title)].append(number)

    def identical(self, record: dict[str, Any]) -> list[int]:
        """Return the copies that are split as the text is, and hold no more."""
        return self._outlined.get(hash(outline_in(record)), [])

    def titled(self, record: dict[str, Any]) -> list[int]:
        return self._titled.get(squeezed(record["title"]), [])[:MOST] if record["title"] else []

    def similar(self, record: dict[str, Any]) -> list[int]:
        """Return the copies that share the most with the text, the likeliest first."""
        lists = (self._sharing.get(key, []) for key in _keys(outline_in(record)))
        shared = Counter(number for numbers in lists for number in numbers[:MOST])
        ranked = shared.most_common(MOST)
        return [number for number, count in ranked if 2 * count > ranked[0][1]]

    @cached_property
    def _sharing(self) -> dict[int, list[int]]:
        sharing = defaultdict(list)
        for number, found in enumerate(self._copies):
            own = tuple(map(squeezed, found.text.sentences))
            splits = {own, tuple(split_at_stops("".join(own)))}
            for key in {key for split in splits for key in _keys(outline(split))}:
                sharing[key].append(number)
        return sharing


def _keys(shape: Outline) -> Iterator[int]:
    """Yield a key for each long sentence, and for each short one with the two after it."""
    lengths, hashes, marks = shape
    for at, key in enumerate(hashes):
        if key or at + 3 <= len(lengths):
            yield hash(key or (lengths[at : at + 3], marks[at : at + 3]))
