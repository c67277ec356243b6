"""Finding the paragraphs of plain text."""

from itertools import pairwise
from unicodedata import east_asian_width

import regex

BLANK_LINES = regex.compile(r"\n\s*\n")
ENDS_SENTENCE = regex.compile(r"[\p{Sentence_Terminal}…][\p{Pe}\p{Pf}\"']*$")
WRAP_WIDTHS = range(30, 161)  # the columns at which editors and mailers wrap


def split_paragraphs(prose: str) -> list[list[str]]:
    """Return each paragraph's lines, with hard-wrapped lines joined again.

    Blank lines part paragraphs. In a text that has none, each line is a paragraph.
    """
    blocks = [
        [line.rstrip() for line in block.split("\n") if line.strip()]
        for block in BLANK_LINES.split("\n".join(prose.splitlines()).strip())
    ]
    if width := _wrap_width(blocks):
        blocks = [_unwrap(lines, width) for lines in blocks]
    return blocks if len(blocks) > 1 else [[line] for line in blocks[0]]


def _width(line: str) -> int:
    if line.isascii() or len(line) >= WRAP_WIDTHS.stop:
        return len(line)
    return sum(2 if east_asian_width(character) in "WF" else 1 for character in line)


def _is_full(line: str, following: str, width: int) -> bool:
    """Whether the next word would hardly have fitted on this line."""
    word = min(len(following.split(maxsplit=1)[0]), 12) if " " in line else 1
    return _width(line) + 1 + word > 0.9 * width


def _wrap_width(blocks: list[list[str]]) -> int:
    """Return the column at which the text was wrapped, or 0 if it was not."""
    widths = sorted(_width(line) for lines in blocks for line in lines)
    width = widths[len(widths) * 9 // 10] if widths else 0  # a long URL may stick out
    if width not in WRAP_WIDTHS:
        return 0
    pairs = [pair for lines in blocks for pair in pairwise(lines)]
    full = [line for line, following in pairs if _is_full(line, following, width)]
    broken = sum(not _ends_sentence(line) for line in full)
    finished = any(_ends_sentence(line) for lines in blocks for line in lines)
    return width if finished and 2 * broken > len(full) and 2 * len(full) >= len(pairs) else 0


def _ends_sentence(line: str) -> bool:
    return bool(ENDS_SENTENCE.search(line[-20:]))


def _unwrap(lines: list[str], width: int) -> list[str]:
    joined = [[line] for line in lines[:1]]
    for line, following in pairwise(lines):
        indented = following[0].isspace() and _ends_sentence(line)
        if indented or not _is_full(line, following, width):
            joined.append([following])
        else:
            unspaced = _width(line[-1]) == 2 or _width(following.lstrip()[0]) == 2
            joined[-1].append(("" if unspaced else " ") + following.lstrip())
    return ["".join(parts) for parts in joined]
