"""Undoing hard wrapping."""

from collections import Counter
from collections.abc import Callable, Iterable
from itertools import chain, pairwise

import regex

from summarizer.language.lines import COLUMN_BREAK, INDENT, UNSPACED, columns, ends_sentence

Measure = Callable[[str], int]  # of a line, in columns

WRAP_WIDTHS = range(30, 161)  # the columns at which editors and mailers wrap
NEWSPAPER_WIDTHS = range(20, 30)  # 10 to 14 Japanese characters

# The hyphen stays: "inspec-" cannot be told from "well-", and a release knows a sentence by every
# character but its white space.
BROKEN_WORD = regex.compile(r"[\p{L}\p{M}\d][-‐\xad–—]")
# As in "pre- and post-war", where the hyphen stands for a word to come.
CONJUNCTIONS = frozenset("and or nor und oder bzw. sowie en of och og eller ja tai és".split())
# Signs that a line break falls inside a sentence, and not after a heading or an item of a list.
LEFT_OPEN = regex.compile(r"[、。，]|[はがをにのでとも,]$")
GOES_ON = regex.compile(r"[>\s]*\p{Ll}[\p{L}'’-]*[.,;?!]?(?:\s|$)")


def rejoin_wrapped(blocks: list[list[str]]) -> list[list[str]]:
    """Join each block's lines where the text was hard-wrapped. No line may be blank."""
    measure = _columns_at_two_each if _wrapped_by_count(blocks) else columns
    if width := _wrap_width(blocks, measure) or _body_width(blocks, measure):
        blocks = list(map(_Wrapping(blocks, width, measure).undone, blocks))
    return list(map(_join_clauses, blocks))


def join_lines(lines: Iterable[str]) -> str:
    """Undo wrapping, with a space at each break between words of a script that has spaces."""
    filled = list(filter(None, map(str.strip, lines)))
    return "".join([*filled[:1], *(_gap(*pair) + pair[1] for pair in pairwise(filled))])


def _gap(line: str, following: str) -> str:
    broken = BROKEN_WORD.match(line[-2:]) and following[0].isalnum()
    if broken and (line[-1] not in "-‐" or following.partition(" ")[0] not in CONJUNCTIONS):
        return ""
    return "" if UNSPACED.search(line[-1] + following[0]) else " "


def _join_clauses(lines: list[str]) -> list[str]:
    """Japanese mail is broken by hand after a comma, at any width."""
    joined = [[line] for line in lines[:1]]
    for line, following in pairwise(lines):
        if (
            line.endswith(("、", "，"))
            and UNSPACED.match(following)
            and following[0] not in "・" + INDENT
        ):
            joined[-1].append(following)
        else:
            joined.append([following])
    return list(map("".join, joined))


def _outdented(line: str) -> str:
    return INDENT * line.startswith(INDENT) + line.lstrip()


def _columns_at_two_each(line: str) -> int:
    return 2 * len(line)


def _wrapped_by_count(blocks: list[list[str]]) -> bool:
    """Whether Japanese lines break after a number of characters, however wide these are."""
    inner = [line for lines in blocks for line in lines[:-1]]
    if not any(map(UNSPACED.search, inner)):
        return False
    by_count, by_width = (max(Counter(map(size, inner)).values()) for size in (len, columns))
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


def _body_width(blocks: list[list[str]], measure: Measure) -> int:
    """Return the width of a wrapped body that short lines outnumber, as in a mail, or else 0."""
    lines = [line for line in chain.from_iterable(blocks) if " " in line or UNSPACED.search(line)]
    width = max(map(measure, lines), default=0)
    if width not in WRAP_WIDTHS or not any(map(ends_sentence, chain.from_iterable(blocks))):
        return 0
    pairs = (pair for block in blocks for pair in pairwise(block))
    full = [pair for pair in pairs if _is_full(*pair, width, measure)]
    inside = sum(
        not ends_sentence(line) and bool(LEFT_OPEN.search(line) or GOES_ON.match(following))
        for line, following in full
    )
    return width if inside and 3 * inside >= len(full) else 0


class _Wrapping:
    """How a text was wrapped, as far as its lines show."""

    def __init__(self, blocks: list[list[str]], width: int, measure: Measure) -> None:
        self._width, self._measure = width, measure
        pairs = [pair for lines in blocks for pair in pairwise(lines)]
        starts = [lines[0] for lines in blocks if lines]
        starts += [following for line, following in pairs if not self._is_full(line, following)]
        self._indents = any(line[0] == INDENT for line in starts)
        # An editor that keeps words whole leaves room at the end of the line before one.
        keeps_words = any(
            self._is_full(line, following) and measure(line) < width - 2
            for line, following in pairs
            if following[0].isascii() and following[0].isalnum() and not ends_sentence(line)
        )
        unspaced = sum(bool(UNSPACED.search(line)) for line, _ in pairs)
        self._cuts_words = 2 * unspaced > len(pairs) and not keeps_words

    def undone(self, lines: list[str]) -> list[str]:
        joined = [[_outdented(line)] for line in lines[:1]]
        for line, following in pairwise(lines):
            if not self._is_full(line, following) or self._is_indented(line, following):
                joined.append([_outdented(following)])
            elif following[0] == INDENT or self._was_cut(line, following):
                joined[-1].append(following)
            else:
                joined[-1] += _gap(line, following.lstrip()), following.lstrip()
        return list(map("".join, joined))

    def _was_cut(self, line: str, following: str) -> bool:
        """Whether the break took the place of no space."""
        return self._cuts_words and self._measure(line) == self._width and following[:2] != "  "

    def _is_full(self, line: str, following: str) -> bool:
        return _is_full(line, following, self._width, self._measure)

    def _is_indented(self, line: str, following: str) -> bool:
        """In a text without indents, a break can fall before the space that follows ！ or ？."""
        if following[0] == INDENT:
            return self._indents or (ends_sentence(line) and line[-1] not in "！？!?")
        return following[0].isspace() and ends_sentence(line)
