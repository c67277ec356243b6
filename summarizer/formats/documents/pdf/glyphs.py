"""A page's glyphs from PDFium, turned so that every line runs across and the next lies below."""

import math
import re
from collections import Counter
from collections.abc import Iterator
from ctypes import addressof, c_double, create_string_buffer
from itertools import pairwise
from typing import Any, NamedTuple

import pypdfium2.raw as pdfium

from summarizer.language.lines import UNSPACED

BOLD = re.compile(rb"bold|black|heavy|demi|-medi|cmbx|-W[6-9]", re.IGNORECASE)
RIGHT_TO_LEFT = re.compile("[\u0590-\u065f\u066e-\u06ef\u06fa-\u08ff\ufb1d-\ufdff\ufe70-\ufefc]")
LINE_END_HYPHEN = "\x02"  # PDFium's code for one


class Glyph(NamedTuple):
    text: str  # empty for a space that PDFium infers from a gap
    left: float
    right: float
    base: float  # grows down the page
    size: float
    bold: bool


class Sheet(NamedTuple):
    glyphs: list[Glyph]  # in the order in which they are drawn
    box: "Box"
    vertical: bool = False
    mirrored: bool = False  # as for Arabic and Hebrew


class Box(NamedTuple):
    left: float
    top: float
    right: float
    bottom: float

    def turned(self, quarters: int) -> "Box":
        """Turn the page anticlockwise."""
        box = self
        for _ in range(quarters % 4):
            box = Box(box.top, -box.right, box.bottom, -box.left)
        return box

    def gap(self, other: "Box") -> float:
        across = max(other.left - self.right, self.left - other.right)
        return max(across, other.top - self.bottom, self.top - other.bottom)


class _Style(NamedTuple):
    size: float
    bold: bool
    angle: int  # clockwise, in degrees


class _Drawn(NamedTuple):
    text: str
    box: Box
    origin: Box  # a point
    style: _Style


def read_sheet(page: Any) -> Sheet:
    left, bottom, right, top = page.get_bbox()
    box = Box(left, -top, right, -bottom)
    drawn = [item for item in _drawn(page) if item.box.gap(box) <= 0]
    angles = Counter(item.style.angle for item in drawn if item.text)
    quarters = round(max(angles, key=angles.__getitem__, default=0) / 90)
    if _is_vertical(drawn):
        return Sheet(list(map(_in_column, drawn)), box.turned(1), vertical=True)
    glyphs = []
    for text, extent, origin, style in drawn:
        # Watermarks, stamps in the margin and the labels of axes stand at another angle.
        if abs((style.angle - 90 * quarters + 180) % 360 - 180) < 10:
            extent, base = extent.turned(quarters), origin.turned(quarters).top
            glyphs.append(Glyph(text, extent.left, extent.right, base, style.size, style.bold))
    letters = "".join(glyph.text for glyph in glyphs if glyph.text.isalpha())
    if mirrored := 2 * len(RIGHT_TO_LEFT.findall(letters)) > len(letters):
        glyphs = [glyph._replace(left=-glyph.right, right=-glyph.left) for glyph in glyphs]
    return Sheet(glyphs, box.turned(quarters), mirrored=mirrored)


def _is_vertical(drawn: list[_Drawn]) -> bool:
    upright = (item.box for item in drawn if item.style.angle == 0 and UNSPACED.match(item.text))
    down = sum(b.top - a.top > abs(b.left - a.left) for a, b in pairwise(upright))
    return 2 * down > sum(bool(item.text.strip()) and not item.text.isascii() for item in drawn) > 9


def _in_column(item: _Drawn) -> Glyph:
    left, top, right, bottom = item.box.turned(1)
    size, bold, angle = item.style
    if angle == 0:  # the box is a line's height, and the glyph a square
        left, right = (left + right - size) / 2, (left + right + size) / 2
    return Glyph(item.text, left, right, (top + bottom) / 2, size, bold)


def _drawn(page: Any) -> Iterator[_Drawn]:
    textpage, after_space = page.get_textpage(), _after_spaces(page)
    handle, rectangle, x, y = textpage.raw, pdfium.FS_RECTF(), c_double(), c_double()
    styles: dict[int, _Style] = {}
    last, inferred = None, ""
    for index in range(textpage.count_chars()):
        text = chr(min(pdfium.FPDFText_GetUnicode(handle, index), 0x10FFFF))
        if text in " \r\n" and pdfium.FPDFText_IsGenerated(handle, index):
            inferred += text
            continue
        if text == LINE_END_HYPHEN and pdfium.FPDFText_IsHyphen(handle, index):
            text = "-"
        run = pdfium.FPDFText_GetTextObject(handle, index)
        key = addressof(run.contents) if run else 0
        spaced = key in after_space and key not in styles
        style = styles[key] = styles.get(key) or _style(handle, index)
        pdfium.FPDFText_GetLooseCharBox(handle, index, rectangle)
        pdfium.FPDFText_GetCharOrigin(handle, index, x, y)
        box = Box(rectangle.left, -rectangle.top, rectangle.right, -rectangle.bottom)
        glyph = _Drawn(text, box, Box(x.value, -y.value, x.value, -y.value), style)
        # PDFium sees a line's end after a raised number too.
        apart = last and inferred and box.gap(last.box) > style.size / 7
        if spaced or apart or " " in inferred:
            yield glyph._replace(text=" " * spaced)
        yield (last := glyph)
        inferred = ""


def _after_spaces(page: Any) -> set[int]:
    """Find the runs that follow a space drawn by itself, which PDFium's text leaves out."""
    found, blank = set(), None
    for run in page.get_objects([pdfium.FPDF_PAGEOBJ_TEXT]):
        left, bottom, right, _top = run.get_bounds()
        if right - left < 0.01:
            blank = blank or (left, bottom)
        elif blank:
            # A soft hyphen is drawn as a space without width.
            if math.dist(blank, run.get_matrix().on_point(0, 0)) > 0.3:
                found.add(addressof(run.raw.contents))
            blank = None
    return found


def _style(handle: Any, index: int) -> _Style:
    matrix, name = pdfium.FS_MATRIX(), create_string_buffer(256)
    pdfium.FPDFText_GetMatrix(handle, index, matrix)
    pdfium.FPDFText_GetFontInfo(handle, index, name, len(name), None)
    width = math.hypot(matrix.a, matrix.b) or 1
    height = abs(matrix.a * matrix.d - matrix.b * matrix.c) / width  # whatever the slant
    size = abs(pdfium.FPDFText_GetFontSize(handle, index)) * height
    angle = round(-math.degrees(math.atan2(matrix.b, matrix.a))) % 360
    # TeX's bitmap fonts state a pixel as their size.
    return _Style(round(size, 1) if size > 1 else 10, bool(BOLD.search(name.value)), angle)
