"""Tables as LaTeX floats that fit a page of the standard classes, and need no package.

Without a package TeX can neither scale nor break a table. So widths are estimated here: long text
wraps, and the columns or rows that do not fit go on in another table.
"""

import math
import re
import textwrap
from collections.abc import Callable, Collection, Iterable, Iterator, Sequence
from typing import NamedTuple, TypeVar

from summarizer.messages import _

Item = TypeVar("Item")
Line = Sequence[str]  # of a table

ESCAPES = str.maketrans(
    {
        **{character: f"\\{character}" for character in "&%$#_{}"},
        "\\": r"\textbackslash{}",
        "~": r"\textasciitilde{}",
        "^": r"\textasciicircum{}",
        "<": r"\textless{}",
        ">": r"\textgreater{}",
        "|": r"\textbar{}",
        "[": "{[}",
        "*": "{*}",
        "α": r"$\alpha$",
        "θ": r"$\theta$",
        "λ": r"$\lambda$",
    }
)
# In ems of \footnotesize: the most that each character takes in Computer Modern.
WIDTHS = {
    character: width
    for characters, width in {
        ".,:;'[]il": 0.3,
        " -fj": 0.36,
        "()Irst": 0.42,
        "0123456789*aceogz": 0.54,
        "bdhknpquvxy": 0.6,
        "+=wABCDEFGHJKLNOPQRSTUVXYZ": 0.84,
        "%m": 0.89,
    }.items()
    for character in characters
}
WIDEST = 1.1
PAGE_WIDTH, PAGE_LINES = 41, 40  # of `article`, at 10 to 12 pt
NARROW_COLUMN, WIDE_COLUMN = 6, 12
MIN_GAP, MAX_GAP = 0.5, 1.5
ROW_CHARACTERS = 300  # a longer first cell goes on in another row, as a row cannot be broken
FLOATS_AT_ONCE = 16  # LaTeX fails if too many wait for a page
PLOT_ROWS, PLOT_LABELS = 28, 38  # rows in a figure, and its labels' share of the line in percent


class Interval(NamedTuple):
    """A row of a figure. One without a value is a heading."""

    label: str
    value: float | None = None
    low: float | None = None
    high: float | None = None


def floats(
    title: str, header: Line, rows: Sequence[Line], notes: Line, intervals: Collection[int]
) -> Iterator[str]:
    """Set a table, with each column of `intervals` beneath the column before it."""
    head = [cell for column, cell in enumerate(header) if column not in intervals]
    body = [_stacked(part, intervals) for row in rows for part in _parts(row)]
    widths = _column_widths([head, *(line for row in body for line in row)])
    note = " ".join(notes)
    room = max(PAGE_LINES - 2 * _height(title, PAGE_WIDTH) - _height(note, PAGE_WIDTH), 10)
    tabulars: list[tuple[str, int]] = []
    rest = range(1, len(head))
    for columns in _batches(rest, lambda c: widths[c] + MIN_GAP, PAGE_WIDTH - widths[0]):
        tabulars += _tabulars(head, body, {c: widths[c] for c in [0, *columns]}, room)
    for number, page in enumerate(_batches(tabulars, lambda tabular: tabular[1], room)):
        caption = _("%(title)s (continued)") % {"title": title} if number else title
        lines = [
            r"\begin{table}",
            r"\centering\footnotesize",
            rf"\caption{{{_escape(caption, PAGE_WIDTH / 2)}.}}\smallskip",
            *(rf"{tabular}\par\medskip" for tabular, _lines in page),
            *([rf"{{\raggedright {_escape(note, PAGE_WIDTH)}\par}}"] if note else []),
            r"\end{table}",
        ]
        yield "\n".join(lines)


def interval_floats(caption: str, rows: Sequence[Interval], notes: Line) -> Iterator[str]:
    """Draw each value as a dot on its interval, in LaTeX's own picture environment."""
    figures = [0.0, *(number for row in rows for number in row[1:] if number is not None)]
    span = max(max(figures) - min(figures), 0.01)
    power = 10.0 ** math.floor(math.log10(span / 5))
    step = next(power * times for times in (1, 2, 5, 10) if power * times >= span / 5)
    first = math.floor(min(figures) / step)
    ticks = [n * step for n in range(first, max(math.ceil(max(figures) / step), first + 1) + 1)]

    def x(value: float) -> float:
        return PLOT_LABELS + 3 + (92 - PLOT_LABELS) * (value - ticks[0]) / (ticks[-1] - ticks[0])

    for page in _batches(rows, lambda _row: 1, PLOT_ROWS) if rows else ():
        height = 3.2 * len(page)
        lines = [
            *(r"\begin{figure}", r"\centering\footnotesize\setlength{\unitlength}{0.01\linewidth}"),
            rf"\begin{{picture}}(99,{height + 6:.1f})(0,-5)",
            rf"\put({x(ticks[0]):.2f},0){{\line(1,0){{{x(ticks[-1]) - x(ticks[0]):.2f}}}}}",
            rf"\put({x(0):.2f},0){{\line(0,1){{{height:.1f}}}}}",
            *(rf"\put({x(tick):.2f},0){{\line(0,-1){{1}}}}" for tick in ticks),
            *(rf"\put({x(tick):.2f},-3){{\makebox(0,0){{${tick:zg}$}}}}" for tick in ticks),
        ]
        for number, (label, value, low, high) in enumerate(page):
            y, name = f"{height - 3.2 * number - 1:.1f}", _shortened(label).translate(ESCAPES)
            name = rf"\textbf{{{name}}}" if value is None else name
            lines.append(rf"\put({PLOT_LABELS},{y}){{\makebox(0,0)[r]{{{name}}}}}")
            if value is not None:
                lines.append(rf"\put({x(value):.2f},{y}){{\circle*{{1.2}}}}")
            if low is not None and high is not None:
                lines.append(rf"\put({x(low):.2f},{y}){{\line(1,0){{{x(high) - x(low):.2f}}}}}")
        said = _escape(" ".join([f"{caption}.", *notes]), PAGE_WIDTH / 2)
        yield "\n".join([*lines, r"\end{picture}", rf"\caption{{{said}}}", r"\end{figure}"])


def _shortened(label: str) -> str:
    """Cut a long label in the middle, since a pair's second name ends it."""
    room, kept = PAGE_WIDTH * PLOT_LABELS / 100, min(len(label), 60) // 2
    short = label
    while _width(short) > room:
        kept -= 1
        short = f"{label[:kept]}...{label[-kept:]}"
    return short


def join_floats(floats: Iterable[str]) -> str:
    batches = _batches(floats, lambda _float: 1, FLOATS_AT_ONCE)
    return "\n\n\\clearpage\n\n".join(map("\n\n".join, batches))


def _parts(row: Line) -> list[Line]:
    first, *more = textwrap.wrap(row[0], ROW_CHARACTERS) or [""]
    return [[first, *row[1:]], *([part, *[""] * (len(row) - 1)] for part in more)]


def _stacked(row: Line, intervals: Collection[int]) -> list[Line]:
    kept = [column for column in range(len(row)) if column not in intervals]
    values = [row[column] for column in kept]
    beneath = [row[column + 1] if column + 1 in intervals else "" for column in kept]
    return [values, beneath] if any(beneath) else [values]


def _column_widths(lines: Sequence[Line]) -> list[float]:
    """The first column takes what the others leave, unless they must be divided anyway."""
    first, *others = (max(map(_width, column)) for column in zip(*lines, strict=True))
    others = [min(width, WIDE_COLUMN) for width in others]
    left = math.floor(10 * (PAGE_WIDTH - sum(others) - MIN_GAP * len(others))) / 10
    return [min(first, left if left >= min(first, NARROW_COLUMN) else WIDE_COLUMN), *others]


def _tabulars(
    head: Line, body: Sequence[list[Line]], widths: dict[int, float], room: int
) -> Iterator[tuple[str, int]]:
    """Yield the tabulars that hold some of the columns, each with its height in lines."""

    def height(row: list[Line]) -> int:
        return sum(max(_height(line[c], width) for c, width in widths.items()) for line in row)

    def written(line: Line) -> str:
        return " & ".join(_cell(line[c], width) for c, width in widths.items()) + r" \\"

    gaps, frame = len(widths) - 1, height([head]) + 1
    gap = min((PAGE_WIDTH - sum(widths.values())) / max(gaps, 1), MAX_GAP)
    for rows in _batches(body, height, room - frame):
        lines = [
            rf"\setlength{{\tabcolsep}}{{{_length(gap / 2)}}}",
            rf"\begin{{tabular}}{{@{{}}l{'r' * gaps}@{{}}}}",
            *(r"\hline", written(head), r"\hline"),
            *("\n".join(map(written, row)) + "[.4ex]" * (len(row) > 1) for row in rows),
            *(r"\hline", r"\end{tabular}"),
        ]
        yield "\n".join(lines), frame + sum(map(height, rows))


def _cell(text: str, width: float) -> str:
    if _width(text) <= width:
        return text.translate(ESCAPES)
    return rf"\parbox[t]{{{_length(width)}}}{{\raggedright {_escape(text, width)}\strut}}"


def _length(width: float) -> str:
    """At 12 pt a line holds fewer ems, but the letters are narrower by as much."""
    return rf"{math.floor(1e4 * width / PAGE_WIDTH) / 1e4:.4f}\linewidth"


def _escape(text: str, width: float) -> str:
    """Let a word that is wider than its line break anywhere. East Asian scripts do so anyway."""

    def escaped(word: str) -> str:
        breaks = _width(word) > width and word[0] < "\u2e80"
        return (r"\allowbreak{}" * breaks).join(c.translate(ESCAPES) for c in word)

    return "".join(map(escaped, re.findall(r"[!-\u2e7f]+|.", text)))


def _width(text: str) -> float:
    return sum(WIDTHS.get(character, WIDEST) for character in text)


def _height(text: str, width: float) -> int:
    """Count a text's lines, allowing for their ragged ends."""
    own = _width(text)
    return 1 if own <= width else math.ceil(1.2 * own / width)


def _batches(
    items: Iterable[Item], size: Callable[[Item], float], limit: float
) -> Iterator[list[Item]]:
    """Fill one batch after another up to a limit. There is always one, though it be empty."""
    batch, filled = list[Item](), 0.0
    for item in items:
        if batch and filled + size(item) > limit + 1e-6:
            yield batch
            batch, filled = [], 0
        batch.append(item)
        filled += size(item)
    yield batch
