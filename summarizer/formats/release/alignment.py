"""Finding the sentences of a release's text in a copy, however the copy is split.

A long sentence is found by its hash. The short ones between two long ones are placed by their
lengths and punctuation, and only if there is one way to do so.
"""

import re
from bisect import bisect_left, bisect_right
from collections import defaultdict
from collections.abc import Iterator
from difflib import SequenceMatcher
from functools import cached_property
from itertools import accumulate, chain, islice, pairwise
from typing import Any, NamedTuple

from summarizer.formats.release.outlines import WIDE, punctuation
from summarizer.language.fingerprints import digest, squeezed
from summarizer.text import Text

# A copy may hold bylines and headings that the study left out. Looking past them costs a hash
# for each character, so the distance and the number of vain searches are bounded.
LOOK_AHEAD = 5000
VAIN_SEARCHES = 10
MAX_TRIALS = 200_000  # of a place for a short sentence, between two long ones
STOP = re.compile("[.!?…。．！？]+[\"'”’)）」』]*")


def split_at_stops(letters: str) -> list[str]:
    """Split by punctuation alone, which every copy of a text has alike."""
    cuts = sorted({0, len(letters), *(stop.end() for stop in STOP.finditer(letters))})
    return [letters[start:end] for start, end in pairwise(cuts)]


class Copy:
    """A reader's copy of a text. Offsets count its characters other than white space."""

    def __init__(self, text: Text) -> None:
        self._sentences = text.sentences
        pieces = list(map(squeezed, self._sentences))
        self.letters = "".join(pieces)
        self.bounds = list(accumulate(map(len, pieces), initial=0))  # of its own sentences
        self._own = dict(zip(pairwise(self.bounds), self._sentences, strict=True))

    @cached_property
    def stops(self) -> list[int]:
        """Where a sentence may end, by the copy's split or by another."""
        return sorted({*self.bounds, *accumulate(map(len, split_at_stops(self.letters)))})

    @cached_property
    def _starts(self) -> dict[str, list[int]]:
        starts = defaultdict(list)
        for start, end in self._own:
            starts[digest(self.letters[start:end])].append(start)
        return starts

    @cached_property
    def _prose(self) -> tuple[str, list[int]]:
        prose = "\0".join(self._sentences)  # no text holds a NUL, so it can mark the boundaries
        return prose, [at for at, mark in enumerate(prose) if mark != "\0" and not mark.isspace()]

    def wording(self, start: int, end: int) -> str:
        """Return a stretch with its white space, and a NUL where the copy splits it."""
        if own := self._own.get((start, end)):
            return own.strip()
        prose, offsets = self._prose
        return prose[offsets[start] : offsets[end - 1] + 1]

    def occurrences(self, key: str, length: int, first: int, reach: int) -> Iterator[int]:
        """Yield the starts of a hashed sentence: near `first`, or as a later sentence."""
        near = range(first, min(first + reach, len(self.letters) - length + 1))
        yield from (at for at in near if digest(self.letters[at : at + length]) == key)
        later = self._starts.get(key, [])
        for at in islice(later, bisect_left(later, first + reach), None):
            if (at, at + length) in self._own:
                yield at

    def fits(self, start: int, end: int, marks: str) -> bool:
        """Whether a stretch could be a short sentence with this punctuation."""
        return punctuation(self.letters[start:end]) == marks and not self._is_inside_word(end)

    def _is_inside_word(self, at: int) -> bool:
        pair = self.letters[at - 1 : at + 1]
        if not pair.isalnum() or WIDE.search(pair) or _holds(self.bounds, at):
            return False
        return self.wording(at - 1, at + 1) == pair

    def is_reordered(self, cuts: list[int]) -> bool:
        """Whether the copy's own sentences have the lengths between these cuts in another order.

        Lines without punctuation that changed places would otherwise be cut in the wrong places.
        """
        shared = [at for at in cuts if _holds(self.bounds, at)]
        for low, high in pairwise(shared):
            wanted, own = (
                sorted(end - start for start, end in pairwise(_between(offsets, low, high)))
                for offsets in (cuts, self.bounds)
            )
            if len(wanted) > 1 and wanted == own:
                return True
        return False


def _between(ordered: list[int], low: int, high: int) -> list[int]:
    return ordered[bisect_left(ordered, low) : bisect_right(ordered, high)]


def _holds(ordered: list[int], value: int) -> bool:
    return bisect_left(ordered, value) < bisect_right(ordered, value)


class _Path(NamedTuple):
    """A way to place the short sentences so far."""

    start: int
    before: "_Path | None"
    wording: int  # a hash of what it has placed
    tied: bool = False  # with a way that gives other wording


def _merged(first: _Path | None, second: _Path) -> _Path:
    if first is None:
        return second
    return first._replace(tied=first.tied or second.tied or first.wording != second.wording)


class Alignment:
    """Where one withheld record's sentences are in one copy."""

    def __init__(self, record: dict[str, Any], copy: Copy, *, thorough: bool = False) -> None:
        """Unless it is `thorough`, it stops at the first long sentence that the copy lacks."""
        self._copy, self._record = copy, record
        self._lengths: list[int] = record["lengths"]
        self._starts: dict[int, int] = {}
        self.missing: list[int] = []  # the positions at which the copy differs, or leaves a doubt
        cursor = first = vain = 0  # where the last long sentence ended, and the position after it
        expected = 0  # where the next one starts, if the copy holds nothing more
        for position, key in enumerate(record["hashes"]):
            length = self._lengths[position]
            if key is None:
                expected += length
                continue
            reach = LOOK_AHEAD if vain < VAIN_SEARCHES else 1
            found = chain(
                copy.occurrences(key, length, expected, reach),
                copy.occurrences(key, length, cursor, min(reach, expected - cursor)),
            )
            if (start := self._place_with(range(first, position), cursor, found)) is None:
                if not thorough:
                    self.missing.append(position)
                    return
                vain += 1
                continue
            self._starts[position] = start
            cursor = expected = start + length
            first = position + 1
        self._place_with(range(first, len(self._lengths)), cursor, iter([len(copy.letters)]))

    @property
    def spans(self) -> list[tuple[int, int]]:
        starts = (self._starts[position] for position in range(len(self._lengths)))
        return [(at, at + length) for at, length in zip(starts, self._lengths, strict=True)]

    def _place_with(self, run: range, low: int, highs: Iterator[int]) -> int | None:
        """Place the sentences before a long one, and return where that one starts, if anywhere.

        It may stand in the copy more than once, as a pull quote does.
        """
        tried = []
        for high in islice(highs, 3):
            if (starts := self._place(run, low, high)) is not None:
                self._starts.update(zip(run, starts, strict=True))
                return high
            tried.append(high)
        if tried:
            self.missing += self._unlike(run, low, tried[0])
        return next(iter(tried), None)

    def _place(self, run: range, low: int, high: int) -> list[int] | None:
        """Return the starts of short sentences that lie between two offsets, in order.

        What the copy holds besides is skipped, from one of its stops to another.
        """
        if not run:
            return []
        copy, marks = self._copy, self._record["punctuation"]
        slack = high - low - sum(self._lengths[run.start : run.stop])
        if slack < 0 or any(self._record["hashes"][run.start : run.stop]):
            return None
        stops = copy.stops if slack else []
        paths, earliest = {low: _Path(low, None, 0)}, low  # by where they end
        for position in run:
            length = self._lengths[position]
            at = bisect_left(stops, earliest)
            near = stops[at : at + max(MAX_TRIALS // len(run), 10)]
            following, skipping = {}, None
            for start in sorted({*paths, *near[: bisect_right(near, earliest + slack)]}):
                path, at_stop = paths.get(start), _holds(stops, start)
                way = _merged(path, skipping) if skipping and at_stop else path
                end = start + length
                if way and copy.fits(start, end, marks[position]):
                    wording = hash((way.wording, copy.letters[start:end]))
                    following[end] = _Path(start, way, wording, way.tied)
                if path and (at_stop or start == low):
                    skipping = _merged(skipping, path)
            paths, earliest = following, earliest + length
        way = None
        for end, path in paths.items():
            if end == high or _holds(stops, end):
                way = _merged(way, path)
        if way is None or way.tied:
            return None
        starts = []
        while way.before:
            starts.append(way.start)
            way = way.before
        starts.reverse()
        ends = (at + self._lengths[position] for at, position in zip(starts, run, strict=True))
        return None if copy.is_reordered(sorted({*starts, *ends})) else starts

    def _unlike(self, run: range, low: int, high: int) -> list[int]:
        """Of sentences that could not be placed, name those that look like none of the copy's."""
        copy, marks = self._copy, self._record["punctuation"]
        wanted, unlike = [(self._lengths[at], marks[at]) for at in run], set(run)
        bounds = _between(copy.bounds, low, high)
        own = [copy.letters[start:end] for start, end in pairwise(bounds)]
        for pieces in (own, split_at_stops(copy.letters[low:high])):
            held = [(len(piece), punctuation(piece)) for piece in pieces]
            for at, _, size in SequenceMatcher(None, wanted, held).get_matching_blocks():
                unlike -= set(run[at : at + size])
        return sorted(unlike or run)
