"""Finding what stands in a page's margins: running heads and feet, and page numbers."""

from collections import defaultdict
from collections.abc import Iterator
from typing import NamedTuple

import regex

from summarizer.formats.documents.pdf.glyphs import Box
from summarizer.formats.documents.pdf.lines import Line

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


def marginal_lines(pages: list[Page], size: float, leading: float) -> list[set[Line]]:
    """Return each page's, given the body's font size and the distance between its lines."""
    edges = [[list(_rows(page, side, size, leading)) for side in (1, -1)] for page in pages]
    places: dict[str, list[tuple[int, float]]] = defaultdict(list)
    for number, sides in enumerate(edges):
        for line in (line for rows in sides for row in rows for line in row):
            places[_wording(line)].append((number, line.base))

    def is_marginal(line: Line, number: int) -> bool:
        box = pages[number].box
        outermost = min(line.base - box.top, box.bottom - line.base) < EDGE * (box.bottom - box.top)
        # Left and right pages may have a head each, and chapters their own.
        repeats = any(
            0 < abs(other - number) <= 2 and abs(base - line.base) < 2
            for other, base in places[_wording(line)]
        )
        is_number = bool(PAGE_NUMBER.fullmatch(line.text))
        small = line.size < 0.9 * size
        return line.size < 1.25 * size and (is_number or repeats or (small and outermost))

    found = [_beside_columns(page) if page.vertical else set() for page in pages]
    for number, sides in enumerate(edges):
        for rows in sides:
            for row in rows:
                if not any(is_marginal(line, number) for line in row):
                    break
                found[number].update(row)
    return found


def _wording(line: Line) -> str:
    return regex.sub(r"[\d\s]+", "", line.text)


def _rows(page: Page, side: int, size: float, leading: float) -> Iterator[list[Line]]:
    """Yield the rows at the top (1) or bottom (-1) that their size or a gap sets off."""
    edge = page.box.top if side == 1 else page.box.bottom
    rest = [] if page.vertical else sorted(page.lines, key=lambda line: side * line.base)
    rows: list[list[Line]] = []
    for _ in range(ROWS):
        if not rest or abs(rest[0].base - edge) > MARGIN * (page.box.bottom - page.box.top):
            return
        row = [line for line in rest if abs(line.base - rest[0].base) < 0.5 * size]
        rest = rest[len(row) :]
        rows.append(row)
        apart = not rest or abs(rest[0].base - row[0].base) > 1.3 * leading
        if apart or all(line.size < 0.95 * size for line in row):
            yield from rows
            rows = []


def _beside_columns(page: Page) -> set[Line]:
    """Above and below vertical text, each glyph of a running head makes a line of its own."""
    columns = [line for line in page.lines if line.right - line.left > 4 * line.size]
    margin = MARGIN * (page.box.right - page.box.left)
    start = min([page.box.left + margin, *(line.left for line in columns)])
    end = max([page.box.right - margin, *(line.right for line in columns)])
    beside = {line for line in page.lines if line.right < start or line.left > end}
    return beside if columns else set()
