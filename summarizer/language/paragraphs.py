"""Finding the paragraphs of plain text."""

from collections.abc import Iterator
from itertools import pairwise

import regex

from summarizer.language.lines import COLUMN_BREAK, COLUMN_MARKS, INDENT, columns, ends_sentence
from summarizer.language.wrapping import rejoin_wrapped

BLANK_LINES = regex.compile(r"\n\n+")


def split_paragraphs(prose: str) -> Iterator[list[str]]:
    """Yield each paragraph's lines, with hard-wrapped lines joined again.

    Blank lines, full-width indents and a column's marks part paragraphs. In a text that has no
    blank lines, or has them only around a title or a footer, every line break does.
    """
    blocks = rejoin_wrapped(_blocks(prose))
    if (body := _only_body(blocks)) is not None:
        blocks[body : body + 1] = [[line] for line in blocks[body]]
    for lines in blocks:
        for paragraph in _split_at_indents(lines):
            yield from _split_at_column_marks(paragraph)


def listed_paragraphs(prose: str) -> Iterator[list[str]]:
    """Yield the paragraphs of a text that has one sentence on each line."""
    for lines in _blocks(prose):
        for paragraph in _split_at_indents(lines):
            yield [line.strip() for line in paragraph]


def _blocks(prose: str) -> list[list[str]]:
    lines = "\n".join(map(str.rstrip, prose.splitlines())).strip("\n")
    return [block.split("\n") if block else [] for block in BLANK_LINES.split(lines)]


def _only_body(blocks: list[list[str]]) -> int | None:
    """Find the one block that is the text, if the others are no more than a title or a footer."""
    sizes = [sum(map(columns, lines)) for lines in blocks]
    body = sizes.index(max(sizes))
    others = [line for lines in blocks[:body] + blocks[body + 1 :] for line in lines]
    longest_sentence = min(80, sizes[body] // 4)
    short = (columns(line) <= (longest_sentence if ends_sentence(line) else 100) for line in others)
    return body if len(others) <= 5 and all(short) else None


def _split_at_indents(lines: list[str]) -> Iterator[list[str]]:
    starts = [n for n, line in enumerate(lines) if n == 0 or line.startswith(INDENT)]
    return (lines[start:stop] for start, stop in pairwise([*starts, len(lines)]))


def _split_at_column_marks(lines: list[str]) -> Iterator[list[str]]:
    paragraph: list[str] = []
    for line in lines:
        # A line that starts with a mark uses it as a bullet.
        marked = any(mark in line for mark in COLUMN_MARKS) and line.lstrip()[0] not in COLUMN_MARKS
        *finished, rest = COLUMN_BREAK.split(line) if marked else [line]
        for part in finished:
            yield [*paragraph, part]
            paragraph = []
        if rest:
            paragraph.append(rest)
    if paragraph:
        yield paragraph
