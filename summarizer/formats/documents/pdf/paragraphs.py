"""Joining a PDF's lines into paragraphs and headings, across columns, pages and footnotes."""

from collections import Counter
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from itertools import pairwise

import regex

from summarizer.formats.documents.pdf.lines import PROSE_WIDTH, Line
from summarizer.formats.documents.pdf.spelling import Hyphenation
from summarizer.language.lines import ends_sentence

BULLET = regex.compile(r"[•◦▪‣\p{Co}]\s*")
CAPTION = regex.compile(r"(?:Figure|Fig\.|Table|図|表) ?\d+(?:[.:：] ?\D|\s+[^\p{Ll}\d])")
CITATIONS = regex.compile(r"(?r)(?:\[[^\[\]]{1,20}\]|[⁰¹²³⁴-⁹])+$")
TITLE = regex.compile(r"(?=.*\w).{1,150}(?<![.。．][\"”」]?)")
MAX_ASIDES = 100  # footnotes, captions and cells, between the two parts of a paragraph


@dataclass
class _Paragraph:
    lines: list[Line]
    opens_column: bool
    indented: bool
    room: float = 0  # that is left on its last line


def body_style(pages: Iterable[list[Line]]) -> tuple[float, float]:
    """Return the font size that most of the text has, and the distance between its lines."""
    sizes: Counter[float] = Counter()
    steps: Counter[tuple[float, float]] = Counter()
    for lines in pages:
        for line in lines:
            sizes[line.size] += len(line.text)
        for line, following in pairwise(lines):
            if _is_below(line, following) and not _is_finished(line):
                steps[line.size, round(following.base - line.base, 1)] += len(line.text)
    size = max(sizes, key=sizes.__getitem__, default=10)
    return size, next((step for (of, step), _ in steps.most_common() if of == size), 1.2 * size)


def blocks_of(pages: list[list[Line]]) -> list[tuple[str, bool]]:
    """Return each paragraph's text, and whether it is a heading."""
    size, leading = body_style(pages)
    spacing = leading / size
    found = [
        paragraph
        for number, lines in enumerate(pages)
        for column in _columns(lines)
        for paragraph in _paragraphs(column, pages[max(number - 2, 0) : number + 1], spacing)
    ]
    paragraphs = _continued(found, size)
    hyphenation = Hyphenation([[line.text for line in lines] for lines in paragraphs])
    plain = 2 * sum(line.bold for lines in pages for line in lines) < sum(map(len, pages))
    blocks = []
    for lines in paragraphs:
        text = hyphenation.joined(line.text for line in lines)
        larger = lines[0].size > 1.12 * size
        bolder = plain and lines[0].size > 0.95 * size and all(line.bold for line in lines)
        titled = (larger or bolder) and TITLE.fullmatch(text)
        blocks.append(
            (text[bullet.end() :] if (bullet := BULLET.match(text)) else text, bool(titled))
        )
    return blocks


def _is_below(line: Line, following: Line) -> bool:
    near = min(line.right, following.right) - max(line.left, following.left) > -3 * line.size
    return near and following.base - line.base > 0.5 * line.size


def _is_finished(line: Line) -> bool:
    return ends_sentence(CITATIONS.sub("", line.text[-60:]))


def _same_size(line: Line, other: Line) -> bool:
    return abs(line.size - other.size) < 0.06 * line.size


def _columns(lines: list[Line]) -> Iterator[list[Line]]:
    column: list[Line] = []
    for line in lines:
        if column and not _is_below(column[-1], line):
            yield column
            column = []
        column.append(line)
    if column:
        yield column


def _paragraphs(column: list[Line], near: list[list[Line]], spacing: float) -> list[_Paragraph]:
    paragraphs: list[_Paragraph] = []
    for number, line in enumerate(column):
        around = [o for o in column[max(number - 4, 0) : number + 5] if _same_size(line, o)]
        last = paragraphs[-1] if paragraphs else None
        if last and _runs_on(last, line, spacing):
            last.lines.append(line)
        else:
            indented = line.left - min(other.left for other in around) > 0.7 * line.size
            paragraphs.append(last := _Paragraph([line], last is None, indented))
        last.room = _right_edge(line, around, near) - line.right
    return paragraphs


def _right_edge(line: Line, around: list[Line], near: list[list[Line]]) -> float:
    """Find how far the line could have run: as far as its neighbours, if they show an edge."""
    edge = max(other.right for other in around)
    reaching = [o for o in around if edge - o.right < 3 * line.size and not _is_finished(o)]
    if len(reaching) > 1 and edge - line.left > 1.5 * PROSE_WIDTH * line.size:
        return edge
    aligned = (o for lines in near for o in lines if abs(o.left - line.left) < 2.5 * line.size)
    edges = sorted(other.right for other in aligned if other.size < 1.06 * line.size)
    return max(edge, edges[len(edges) * 4 // 5], line.left + 0.8 * PROSE_WIDTH * line.size)


def _is_full(paragraph: _Paragraph, following: Line) -> bool:
    """Whether the next line's first word had no room on the paragraph's last."""
    return paragraph.room < following.first_word + following.size


def _is_mid_sentence(paragraph: _Paragraph, following: Line) -> bool:
    line = paragraph.lines[-1]
    wide = line.ems > 0.6 * PROSE_WIDTH and paragraph.room < 2 * (line.right - line.left)
    return wide and not _is_finished(line) and following.text[0].islower()


def _runs_on(paragraph: _Paragraph, following: Line, spacing: float) -> bool:
    line = paragraph.lines[-1]
    step = (following.base - line.base) / line.size
    if not _same_size(line, following) or BULLET.match(following.text):
        return False
    if len(paragraph.lines) > 1:  # an abstract or a quotation may have its own
        spacing = max(spacing, (line.base - paragraph.lines[-2].base) / line.size)
    if _is_mid_sentence(paragraph, following):
        return step < (2.1 if _is_full(paragraph, following) else 1.45) * spacing
    if step > 1.22 * spacing:
        return False
    if line.size == following.size and line.bold and following.bold and not _is_finished(line):
        return _is_full(paragraph, following) or abs(line.left - following.left) > 1  # centred
    indented = following.left - line.left > 0.7 * line.size
    return _is_full(paragraph, following) and not (indented and _is_finished(line))


def _continued(paragraphs: list[_Paragraph], size: float) -> list[list[Line]]:
    """Join the parts of a paragraph that a column's end parts. What stood between follows it."""
    joined: list[_Paragraph] = []
    for paragraph in paragraphs:
        first, interrupted = paragraph.lines[0], paragraph.opens_column
        for earlier in [] if _is_caption(paragraph) else reversed(joined[-MAX_ASIDES:]):
            last = earlier.lines[-1]
            if _same_size(first, last) and not _is_caption(earlier):
                if interrupted and _continues(earlier, paragraph):
                    earlier.lines += paragraph.lines
                    earlier.room, paragraph.lines = paragraph.room, []
                break
            if last.size > 0.95 * min(first.size, size) and not _is_caption(earlier):
                break
            interrupted = True
        if paragraph.lines:
            joined.append(paragraph)
    return [paragraph.lines for paragraph in joined]


def _is_caption(paragraph: _Paragraph) -> bool:
    return bool(CAPTION.match(paragraph.lines[0].text))


def _continues(earlier: _Paragraph, paragraph: _Paragraph) -> bool:
    last, first = earlier.lines[-1], paragraph.lines[0]
    in_one_row = abs(last.base - first.base) < last.size and len(earlier.lines) == 1
    if BULLET.match(first.text) or in_one_row:
        return False
    if _is_mid_sentence(earlier, first):
        return True
    starts = first.bold > last.bold or (paragraph.indented and _is_finished(last))
    return _is_full(earlier, first) and not starts
