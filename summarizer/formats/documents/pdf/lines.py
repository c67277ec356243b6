"""Gathering a page's glyphs into lines."""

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
CROWDED = 600  # lines on a page; more are a table or a map, and stay as they are drawn

KANA = regex.compile(r"[\p{Hiragana}\p{Katakana}ー・﹅﹆•\s]+")
LEFT_TO_RIGHT = regex.compile(r"\p{Latin}[\p{Latin}\d .,:/-]*[\p{Latin}\d]|\d+(?:[.,:/]\d+)*")
# Japanese may break after any letter, but not before a closing mark or a small kana.
UNBROKEN = regex.compile(
    rf"[\p{{Ps}}\p{{Pi}}]*(?:(?:(?!{UNSPACED.pattern})\S)+|\S)"
    r"[\p{lb=CL}\p{lb=CP}\p{lb=EX}\p{lb=NS}\p{lb=CJ}\p{lb=IN}\p{lb=IS}\p{lb=PO}\p{Pf}\p{Pd}]*"
)
MARKER = regex.compile(r"[•◦▪■●○‣・*–\p{Co}-]|[(（\[]?(?:[\d.]{1,8}|[a-zA-Z]|[ivx]{1,4})[.)）\]]?")


class Line(NamedTuple):
    text: str
    left: float
    right: float
    base: float
    size: float
    bold: bool
    first_word: float  # the room that it would have needed on the line before

    @property
    def ems(self) -> float:
        return (self.right - self.left) / self.size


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
    if len(runs) > CROWDED:
        return [_line(run, sheet) for run in runs]
    return _with_drop_caps([_line(run, sheet) for run in _merged(runs)])


def _runs(glyphs: Iterable[Glyph]) -> list[_Run]:
    runs: list[_Run] = []
    for glyph in glyphs:
        if not glyph.text.strip():
            if runs:
                runs[-1].glyphs.append(glyph)
        elif runs and runs[-1].is_beside(glyph, _widest_gap(runs[-1])):
            runs[-1].add(glyph)
        else:
            while runs and not runs[-1].glyphs[-1].text.strip():
                runs[-1].glyphs.pop()
            runs.append(_Run([glyph], glyph.left, glyph.right, glyph.base, glyph.size))
    return runs


def _widest_gap(run: _Run) -> float:
    if next(glyph.text for glyph in reversed(run.glyphs) if glyph.text).isspace():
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
        first.glyphs = list(_by_place(first.glyphs))
        merged = [other for other in merged if all(other is not gone for gone in others)]
    return merged


def _by_place(drawn: list[Glyph], space: float = 0.15) -> Iterator[Glyph]:
    glyphs = sorted((glyph for glyph in drawn if glyph.text), key=attrgetter("left"))
    reached = glyphs[0].left
    for glyph in glyphs:
        if glyph.left - reached > space * glyph.size:
            yield glyph._replace(text="")
        reached = max(reached, glyph.right)
        yield glyph


def _right_to_left(drawn: list[Glyph]) -> list[Glyph]:
    """Order a mirrored line by place, since PDFium's own order varies with the PDF's maker."""
    glyphs = list(_by_place([glyph for glyph in drawn if glyph.text.strip()], 0.24))
    for found in LEFT_TO_RIGHT.finditer("".join(glyph.text or " " for glyph in glyphs)):
        glyphs[found.start() : found.end()] = reversed(glyphs[found.start() : found.end()])
    return glyphs


def _line(run: _Run, sheet: Sheet) -> Line:
    if sheet.mirrored:
        run.glyphs = _right_to_left(run.glyphs)
    inked = [glyph for glyph in run.glyphs if glyph.text.strip()]
    size = mode(glyph.size for glyph in inked)
    size = run.size if size > 0.6 * run.size and len(inked) < 5 else size
    base = median_high(glyph.base for glyph in inked if glyph.size == size)

    def shift(glyph: Glyph) -> int:
        rise = 0 if sheet.vertical or glyph.size > 0.9 * size else (base - glyph.base) / size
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
    word = UNBROKEN.match("".join(glyph.text or " " for glyph in run.glyphs))
    return run.glyphs[word.end() - 1 if word else 0].right - run.left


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
