"""Finding the paragraphs of plain text."""

from collections import Counter
from collections.abc import Callable, Iterable, Iterator
from itertools import chain, pairwise

import regex

Measure = Callable[[str], int]  # of a line, in columns

BLANK_LINES = regex.compile(r"\n\n+")
ENDS_SENTENCE = regex.compile(r"[\p{Sentence_Terminal}…][\p{Pe}\p{Pf}\"']*$")
WRAP_WIDTHS = range(30, 161)  # the columns at which editors and mailers wrap
NEWSPAPER_WIDTHS = range(20, 30)  # 10 to 14 Japanese characters
INDENT = "\u3000"
WIDE = regex.compile(r"[\p{East_Asian_Width=W}\p{East_Asian_Width=F}]+")
WIDE_IN_JAPANESE = regex.compile(r"\p{East_Asian_Width=A}")  # such as … ■ “ ”
UNSPACED = regex.compile(r"[\p{Han}\p{Hiragana}\p{Katakana}\u3000-\u30ff\uff00-\uffef]")
# Newspaper columns run on, and end each paragraph with a mark. The same marks are also a minus
# sign (▲3.5%), a move in shogi (▲7六歩), a row of ornaments, or the name of a button (▼を押す).
COLUMN_BREAK = regex.compile(
    r"(?<=[\p{Han}\p{Hiragana}\p{Katakana}ー。．！？!?…―」』）] ?[▼◆▲])"
    r"(?![▼◆▲をが、。\p{Pe}]|[のはにで]\P{Hiragana})"
    r"(?!(?<=▲)\d[\d.,．，]{0,15}[%％円億万兆ポ一二三四五六七八九])"
)


def split_paragraphs(prose: str) -> Iterator[list[str]]:
    """Yield each paragraph's lines, with hard-wrapped lines joined again.

    Blank lines, full-width indents and a column's marks part paragraphs. In a text that has no
    blank lines, or has them only around a title or a footer, every line break does.
    """
    blocks = rejoin_wrapped(_blocks(prose))
    if (body := _only_body(blocks)) is not None:
        blocks[body : body + 1] = [[line] for line in blocks[body]]
    for lines in blocks:
        for paragraph in _part_at_indents(lines):
            yield from _part_at_column_marks(paragraph)


def rejoin_wrapped(blocks: list[list[str]]) -> list[list[str]]:
    """Join each block's lines where the text was hard-wrapped. No line may be blank."""
    measure = _columns_at_two_each if _wrapped_by_count(blocks) else _width
    width = _wrap_width(blocks, measure)
    return [_unwrap(lines, width, measure) for lines in blocks] if width else blocks


def listed_paragraphs(prose: str) -> Iterator[list[str]]:
    """Yield the paragraphs of a text that has one sentence on each line."""
    for lines in _blocks(prose):
        for paragraph in _part_at_indents(lines):
            yield [line.strip() for line in paragraph]


def join_lines(lines: Iterable[str]) -> str:
    """Undo wrapping, with a space at each break unless the script is written without them."""
    parts: list[str] = []
    for line in filter(None, map(str.strip, lines)):
        if parts and not UNSPACED.search(parts[-1][-1] + line[0]):
            parts.append(" ")
        parts.append(line)
    return "".join(parts)


def ends_sentence(line: str) -> bool:
    return bool(ENDS_SENTENCE.search(line[-20:]))


def _blocks(prose: str) -> list[list[str]]:
    lines = "\n".join(map(str.rstrip, prose.splitlines())).strip("\n")
    return [block.split("\n") if block else [] for block in BLANK_LINES.split(lines)]


def _only_body(blocks: list[list[str]]) -> int | None:
    """Find the one block that is the text, if the others are no more than a title or a footer."""
    sizes = [sum(map(_width, lines)) for lines in blocks]
    body = sizes.index(max(sizes))
    others = [line for lines in blocks[:body] + blocks[body + 1 :] for line in lines]
    longest_sentence = min(80, sizes[body] // 4)
    short = (_width(line) <= (longest_sentence if ends_sentence(line) else 100) for line in others)
    return body if len(others) <= 5 and all(short) else None


def _part_at_indents(lines: list[str]) -> Iterator[list[str]]:
    starts = [n for n, line in enumerate(lines) if n == 0 or line.startswith(INDENT)]
    return (lines[start:stop] for start, stop in pairwise([*starts, len(lines)]))


def _part_at_column_marks(lines: list[str]) -> Iterator[list[str]]:
    paragraph: list[str] = []
    for line in lines:
        # A line that starts with a mark uses it as a bullet.
        marked = any(mark in line for mark in "▼◆▲") and line.lstrip()[0] not in "▼◆▲"
        *finished, rest = COLUMN_BREAK.split(line) if marked else [line]
        for part in finished:
            yield [*paragraph, part]
            paragraph = []
        if rest:
            paragraph.append(rest)
    if paragraph:
        yield paragraph


def _width(line: str) -> int:
    if line.isascii() or len(line) >= WRAP_WIDTHS.stop:
        return len(line)
    wide = sum(map(len, WIDE.findall(line)))
    return len(line) + wide + (len(WIDE_IN_JAPANESE.findall(line)) if wide else 0)


def _columns_at_two_each(line: str) -> int:
    return 2 * len(line)


def _wrapped_by_count(blocks: list[list[str]]) -> bool:
    """Whether Japanese lines break after a number of characters, however wide these are."""
    inner = [line for lines in blocks for line in lines[:-1]]
    if not any(map(UNSPACED.search, inner)):
        return False
    by_count, by_width = (max(Counter(map(size, inner)).values()) for size in (len, _width))
    return by_count > by_width and 2 * by_count > len(inner)


def _is_full(line: str, following: str, width: int, measure: Measure) -> bool:
    """Whether the next word would hardly have fitted on this line."""
    word = min(len(following.split(maxsplit=1)[0]), 12) if " " in line else 1
    return measure(line) + 1 + word > 0.9 * width


def _wrap_width(blocks: list[list[str]], measure: Measure) -> int:
    """Return the column at which the text was wrapped, or 0 if it was not."""
    widths = sorted(measure(line) for lines in blocks for line in lines)
    width = widths[len(widths) * 9 // 10] if widths else 0  # a long URL may stick out
    narrow = width in NEWSPAPER_WIDTHS and any(map(UNSPACED.search, chain.from_iterable(blocks)))
    if width not in WRAP_WIDTHS and not narrow:
        return 0
    pairs = [pair for lines in blocks for pair in pairwise(lines)]
    full = [line for line, following in pairs if _is_full(line, following, width, measure)]
    broken = sum(not ends_sentence(line) for line in full)
    finished = any(
        ends_sentence(line) or COLUMN_BREAK.search(line) for line in chain.from_iterable(blocks)
    )
    # Lines of just one length settle a tie.
    even = len(set(map(len, full))) == 1 and all(map(UNSPACED.search, full))
    wrapped = 2 * broken + even > len(full) and 2 * len(full) >= len(pairs)
    return width if finished and wrapped else 0


def _unwrap(lines: list[str], width: int, measure: Measure) -> list[str]:
    joined = [[line] for line in lines[:1]]
    for line, following in pairwise(lines):
        indented = following[0] == INDENT or (following[0].isspace() and ends_sentence(line))
        if indented or not _is_full(line, following, width, measure):
            joined.append([following])
        else:
            joined[-1].append(following)
    return [INDENT * parts[0].startswith(INDENT) + join_lines(parts) for parts in joined]
