"""The order in which a page's lines are read."""

from collections import Counter
from itertools import chain

from summarizer.formats.documents.pdf.lines import CROWDED, PROSE_WIDTH, Line


def in_reading_order(lines: list[Line]) -> list[Line]:
    """Keep the order of drawing, as far as columns are read downwards and from the left."""
    if len(lines) > CROWDED:
        return lines
    later = [[n for n, other in enumerate(lines) if _precedes(line, other)] for line in lines]
    waiting = Counter(chain.from_iterable(later))
    unread = set(range(len(lines)))
    ordered: list[Line] = []
    while unread:
        ready = [n for n in unread if not waiting[n]]
        number = min(ready or unread)
        if ordered and lines[number].base < ordered[-1].base + 0.5 * ordered[-1].size:
            # Columns that are drawn row by row
            following = (n for n in ready if _is_next_in_column(ordered[-1], lines[n]))
            number = min(following, default=number)
        unread.remove(number)
        ordered.append(lines[number])
        waiting.subtract(later[number])
    return ordered


def _overlaps(line: Line, other: Line) -> bool:
    return min(line.right, other.right) - max(line.left, other.left) > 0.2 * line.size


def _precedes(line: Line, other: Line) -> bool:
    if _overlaps(line, other):
        return line.base < other.base
    return line.left < other.left and abs(line.base - other.base) < min(line.size, other.size)


def _is_next_in_column(line: Line, other: Line) -> bool:
    wide = max(line.ems, other.ems) > PROSE_WIDTH
    return wide and _overlaps(line, other) and 0 < other.base - line.base < 4 * line.size
