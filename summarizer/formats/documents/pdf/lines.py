"""Gathering a page's glyphs into lines, in the order in which they are read."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from itertools import groupby
from operator import attrgetter
from statistics import median_high, mode
from typing import NamedTuple

import regex

from summarizer.formats.documents.notation import lowered, raised
from summarizer.formats.documents.pdf.glyphs import Glyph, Sheet
from summarizer.formats.documents.pdf.spelling import spelt
from summarizer.language.lines import UNSPACED

# Distances are in ems.
TOUCHING = 0.45  # more than a space, and less than the gap between columns
WORD_GAP = 1.6  # the widest in a justified line that draws no spaces
SPACE_GAP = 8  # the widest that a space is stretched to
PROSE_WIDTH = 10  # a narrower line may be a table's cell
MAX_ORDERED = 600  # lines on a page; more are a table or a map, and stay as they are drawn

KANA = regex.compile(r"[\p{Hiragana}\p{Katakana}ー・﹅﹆•\s]+")
MARKER = regex.compile(r"[•◦▪■●○‣・*–\p{Co}-]|[(（\[]?(?:[\d.]{1,8}|[a-zA-Z]|[ivx]{1,4})[.)）\]]?")


class Line(NamedTuple):
    text: str
    left: float
    right: float
    base: float
    size: float
    bold: bool
    first_word: float  # the room that it would have needed on the line before

    def overlaps(self, other: "Line") -> bool:
        """Whether one stands above the other, however far."""
        return min(self.right, other.right) - max(self.left, other.left) > 0.2 * self.size


@dataclass
class _Run:
    """Glyphs that stand side by side."""

    glyphs: list[Glyph]
    left: float
    right: float
    base: float
    size: float

    @property
    def text(self) -> str:
        return "".join(glyph.text for glyph in self.glyphs)

    def is_beside(self, other: "_Run | Glyph", gap: float) -> bool:
        size = max(self.size, other.size)
        distance = max(other.left - self.right, self.left - other.right)
        alike = size < 2.1 * min(self.size, other.size)
        return alike and abs(self.base - other.base) < 0.55 * size and distance < gap * size

    def add(self, other: "_Run | Glyph") -> None:
        self.glyphs += other.glyphs if isinstance(other, _Run) else [other]
        self.left, self.right = min(self.left, other.left), max(self.right, other.right)
        if other.size > self.size:
            self.base, self.size = other.base, other.size


def lines_of(sheet: Sheet) -> list[Line]:
    runs = _runs(sheet.glyphs)
    if not runs:
        return []
    usual = median_high(glyph.size for run in runs for glyph in run.glyphs)
    unread = (run for run in runs if run.size > 0.62 * usual or not KANA.fullmatch(run.text))
    runs = _runs(glyph for run in unread for glyph in run.glyphs)  # again, without the ruby
    if len(runs) > MAX_ORDERED:
        return [_line(run, sheet.vertical) for run in runs]
    lines = [_line(run, sheet.vertical) for run in _merged(runs)]
    return _with_drop_caps(_in_reading_order(lines))


def _runs(glyphs: Iterable[Glyph]) -> list[_Run]:
    runs: list[_Run] = []
    for glyph in glyphs:
        if runs and (not glyph.text or runs[-1].is_beside(glyph, _widest_gap(runs[-1]))):
            if glyph.text.strip():
                runs[-1].add(glyph)
            else:
                runs[-1].glyphs.append(glyph)
        elif glyph.text.strip():
            runs.append(_Run([glyph], glyph.left, glyph.right, glyph.base, glyph.size))
    return runs


def _widest_gap(run: _Run) -> float:
    if any(glyph.text.isspace() for glyph in run.glyphs[-2:]):
        return SPACE_GAP
    return 2 * WORD_GAP if len(run.glyphs) < 9 and MARKER.fullmatch(run.text) else WORD_GAP


def _merged(runs: list[_Run]) -> list[_Run]:
    """Put into its line what is drawn out of turn, as a browser draws a raised number."""
    merged: list[_Run] = []
    for run in runs:
        touching = [other for other in merged if other.is_beside(run, TOUCHING)]
        if not touching:
            merged.append(run)
            continue
        first, *others = touching
        for other in [*others, run]:
            first.add(other)
        first.glyphs = [glyph for glyph in first.glyphs if glyph.text]
        first.glyphs = list(_spaced(sorted(first.glyphs, key=attrgetter("left"))))
        merged = [other for other in merged if all(other is not gone for gone in others)]
    return merged


def _spaced(glyphs: list[Glyph]) -> Iterator[Glyph]:
    for before, glyph in zip([glyphs[0], *glyphs], glyphs, strict=False):
        if glyph.left - before.right > 0.15 * glyph.size:
            yield before._replace(text="")
        yield glyph


def _line(run: _Run, vertical: bool) -> Line:
    inked = [glyph for glyph in run.glyphs if glyph.text.strip()]
    size = mode(glyph.size for glyph in inked)
    size = run.size if size > 0.6 * run.size and len(inked) < 5 else size
    base = median_high(glyph.base for glyph in inked if glyph.size == size)

    def shift(glyph: Glyph) -> int:
        rise = 0 if vertical or glyph.size > 0.9 * size else (base - glyph.base) / size
        return (rise > 0.2) - (rise < -0.1)

    parts = (
        (str, raised, lowered)[level](spelt("".join(glyph.text or "\n" for glyph in glyphs)))
        for level, glyphs in groupby(run.glyphs, shift)
    )
    # Justified Japanese has gaps that are no spaces.
    text = regex.sub(rf"(?<={UNSPACED.pattern})\n+|\n+(?={UNSPACED.pattern})", "", "".join(parts))
    text = regex.sub(r"[ \t\n\xa0]+", " ", text).strip()
    bold = all(glyph.bold for glyph in inked if glyph.text.isalpha()) and inked[0].bold
    return Line(text, run.left, run.right, base, size, bold, _first_word(run))


def _first_word(run: _Run) -> float:
    width = 0.0
    for glyph in run.glyphs:
        if UNSPACED.match(glyph.text):  # closing marks and small kana take the one before along
            return width + 3 * run.size
        if not glyph.text.strip():
            break
        width += glyph.right - glyph.left
    return width


def _in_reading_order(lines: list[Line]) -> list[Line]:
    """Keep the order of drawing, except that a column is read from its top and to its end.

    The first is rule 1 of Breuel, "High Performance Document Layout Analysis", 2003.
    """
    below = [
        [n for n, other in enumerate(lines) if other.base > line.base and line.overlaps(other)]
        for line in lines
    ]
    waiting = [0] * len(lines)
    for number in (number for numbers in below for number in numbers):
        waiting[number] += 1
    ready = {number for number, count in enumerate(waiting) if not count}
    ordered: list[Line] = []
    while ready:
        following = (n for n in ready if ordered and _is_next_in_column(ordered[-1], lines[n]))
        number = min(following, default=min(ready))
        ready.remove(number)
        ordered.append(lines[number])
        for other in below[number]:
            waiting[other] -= 1
            if not waiting[other]:
                ready.add(other)
    return ordered


def _is_next_in_column(line: Line, other: Line) -> bool:
    wide = max(line.right - line.left, other.right - other.left) > PROSE_WIDTH * line.size
    return wide and line.overlaps(other) and 0 < other.base - line.base < 4 * line.size


def _with_drop_caps(lines: list[Line]) -> list[Line]:
    for cap in [line for line in lines if regex.fullmatch(r"\p{P}?\p{L}", line.text)]:
        beside = [
            line
            for line in lines
            if cap.size > 2 * line.size
            and -line.size < cap.base - line.base < cap.size
            and -0.5 * line.size < line.left - cap.right < line.size
        ]
        if beside:
            first = min(beside, key=attrgetter("base"))
            whole = {line: line._replace(left=cap.left) for line in beside}
            whole[first] = whole[first]._replace(text=cap.text + first.text)
            lines = [whole.get(line, line) for line in lines if line is not cap]
    return lines
