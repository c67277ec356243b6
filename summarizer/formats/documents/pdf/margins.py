"""Finding what stands in a page's margins: running heads and feet, and page numbers."""

from collections import Counter, defaultdict
from collections.abc import Iterator
from typing import NamedTuple

import regex

from summarizer.formats.documents.pdf.glyphs import Box
from summarizer.formats.documents.pdf.lines import Line
from summarizer.formats.documents.pdf.paragraphs import body_style
from summarizer.language.lines import ends_sentence

MARGIN = 0.18  # of a page's height; nothing further in is a running head
EDGE = 0.04  # where a browser puts the date and the address, and no text stands
ROWS = 3  # of a head or a foot, at most
PAGE_NUMBER = regex.compile(
    r"[-–—‐−－(（\[ ]*(?:(?:page|p\.) ?)?(?:\d{1,4}|[ivx]{1,6})"
    r"(?: ?(?:/|／|of) ?\d{1,4})? ?(?:ページ|頁)?[-–—‐−－)）\] ]*",
    regex.IGNORECASE,
)


class Page(NamedTuple):
    lines: list[Line]
    box: Box
    vertical: bool

    def is_at_edge(self, line: Line) -> bool:
        top, bottom = self.box.top, self.box.bottom
        return min(line.base - top, bottom - line.base) < EDGE * (bottom - top)


def marginal_lines(pages: list[Page]) -> list[set[Line]]:
    """Return each page's."""
    size, leading = body_style([line for line in p.lines if not p.is_at_edge(line)] for p in pages)
    edges = [
        (number, list(_bands(page, side, size, leading)))
        for number, page in enumerate(pages)
        for side in (1, -1)
    ]
    places: dict[str, list[tuple[int, float]]] = defaultdict(list)
    for number, bands in edges:
        for line in (line for band in bands for row in band for line in row):
            places[_wording(line)].append((number, line.base))

    def is_marginal(line: Line, number: int) -> bool:
        # Left and right pages may have a head each, and chapters their own.
        repeats = any(
            0 < abs(other - number) <= 2 and abs(base - line.base) < 2
            for other, base in places[_wording(line)]
        )
        is_number = bool(PAGE_NUMBER.fullmatch(line.text))
        if line.size < 0.95 * size:
            return is_number or repeats or pages[number].is_at_edge(line)
        return line.size < 1.25 * size and (is_number or (repeats and not ends_sentence(line.text)))

    found = [_beside_columns(page) if page.vertical else set() for page in pages]
    for number, bands in edges:
        for band in bands:
            if not all(any(is_marginal(line, number) for line in row) for row in band):
                break
            found[number].update(*band)
    # The first page often has other words where the rest have their running head.
    usual = Counter(base for lines in found for base in {round(line.base) for line in lines})
    for number, row in ((number, bands[0][0]) for number, bands in edges if bands):
        if usual[round(row[0].base)] > max(1, len(pages) / 2) and row[0].size < 0.95 * size:
            found[number].update(row)
    return found


def _wording(line: Line) -> str:
    return regex.sub(r"[\d\s]+", "", line.text)


def _bands(page: Page, side: int, size: float, leading: float) -> Iterator[list[list[Line]]]:
    """Yield the groups of rows at the top (1) or bottom (-1) that their size or a gap sets off."""
    edge = page.box.top if side == 1 else page.box.bottom
    rest = [] if page.vertical else sorted(page.lines, key=lambda line: side * line.base)
    band: list[list[Line]] = []
    for _ in range(ROWS):
        if not rest or abs(rest[0].base - edge) > MARGIN * (page.box.bottom - page.box.top):
            return
        row = [line for line in rest if abs(line.base - rest[0].base) < 0.5 * size]
        rest = rest[len(row) :]
        band.append(row)
        apart = not rest or abs(rest[0].base - row[0].base) > leading + 0.8 * size
        if apart or all(line.size < 0.95 * size for line in row):
            yield band
            band = []


def _beside_columns(page: Page) -> set[Line]:
    """Above and below vertical text, each glyph of a running head makes a line of its own."""
    columns = [line for line in page.lines if line.ems > 4]
    margin = MARGIN * (page.box.right - page.box.left)
    start = min([page.box.left + margin, *(line.left for line in columns)])
    end = max([page.box.right - margin, *(line.right for line in columns)])
    beside = {line for line in page.lines if line.right < start or line.left > end}
    return beside if columns else set()
