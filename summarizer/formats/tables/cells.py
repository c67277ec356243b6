"""What cells hold besides plain text: marks, lists of numbers, printed lists and HTML."""

import ast
import re
import unicodedata
import warnings
from collections.abc import Iterable
from functools import lru_cache
from html import unescape

from summarizer.formats.limits import MAX_CHARACTERS, Unit, check_count

CIRCLES = frozenset("○〇◯◎●⭕o")
YES = CIRCLES | frozenset("1 true yes y x ✓ ✔ ☑ ✅ レ * はい wahr vrai".split())
NO = frozenset(["", *"0 false no n × ✕ ✗ ☐ - ー – — na nan n/a いいえ falsch faux".split()])
NUMBER_WORDS = re.compile(r"sentence|文目?|第|#")
BETWEEN_NUMBERS = re.compile(r"[\s,;、\[\]]+")
NUMBERS = re.compile(r"\[?\d{1,4}(\.0+)?([\s,;、]+\d{1,4}(\.0+)?)*+[\s,;、]*\]?")
INNER_END = re.compile(r"[.!?]\s+[A-Z]|[。！？][^」』）\s]")
STRING = re.compile(r"""'(?:[^'\\\n]|\\.)*+'|"(?:[^"\\\n]|\\.)*+\"""")
STRINGS = re.compile(rf"\[\s*+(?:(?:{STRING.pattern})[\s,]*+)++\]")
BLOCKS = "p|div|br|li|ul|ol|h[1-6]|tr|table|blockquote|section|article"
IS_HTML = re.compile(rf"</(?:{BLOCKS}|a|b|i|u|em|strong|span|font|ruby)>|<br ?/?>|<p>", re.I)
UNSHOWN = re.compile(r"<(script|style|rt|rp)\b[^<>]*+>.*?(?:</\1>|\Z)", re.I | re.S)
BLOCK_TAG, TAG = re.compile(rf"</?(?:{BLOCKS})\b[^<>]*+>", re.I), re.compile(r"<[a-zA-Z/!][^<>]*+>")


def plain(cell: str) -> str:
    """Spell a short cell one way, whatever its case and width."""
    return unicodedata.normalize("NFKC", cell).casefold().strip().rstrip("\ufe0f")


def mark(cell: str) -> str:
    return _mark(cell[:40])


@lru_cache(4096)
def _mark(cell: str) -> str:
    return re.sub(r"(?<=\d)([.,]0+)?(e\+00)?$", "", plain(cell))


def are_marks(cells: Iterable[str]) -> bool:
    marks = set(map(mark, set(cells)))
    return marks <= YES | NO and any(marks)


def are_numbers(cells: Iterable[str]) -> bool:
    filled = set(cells) - {""}
    return bool(filled) and all(NUMBERS.fullmatch(_bare(cell)) for cell in filled)


def are_sentences(cells: list[str]) -> bool:
    """Whether most cells hold one sentence."""
    return 2 * sum(bool(INNER_END.search(cell)) for cell in cells) < len(cells)


def numbers_in(cell: str) -> list[str]:
    """Part a list such as "1, 3" or "Sentence 1;Sentence 3"."""
    return list(filter(None, BETWEEN_NUMBERS.split(_bare(cell))))


def _bare(cell: str) -> str:
    return NUMBER_WORDS.sub(" ", plain(cell)).strip()


def mark_values(cells: Iterable[str]) -> dict[str, bool]:
    """Say which of a table's marks are picks. One that cannot be told is left out."""
    marks = {cell: mark(cell) for cell in set(cells)}
    used = set(marks.values())
    yes = used & YES | {value for value in used - NO if value.isdecimal()}  # as in a ranking
    if used & CIRCLES:
        yes.discard("x")
    if not yes:  # then the table's only sign is its mark, even a cross
        signs = used - NO or (used - {""} if used < {"", "×", "✕", "✗"} else set())
        yes = signs if len(signs) == 1 else set()
    return {cell: value in yes for cell, value in marks.items() if value in yes | YES | NO}


def content_of(cell: str) -> str | list[str]:
    """Read prose, HTML, or a list of sentences as Python, NumPy or JSON prints it."""
    check_count(len(cell), MAX_CHARACTERS, Unit.CHARACTERS)
    if STRINGS.fullmatch(cell.strip()):
        try:
            with warnings.catch_warnings(action="ignore"):  # of unknown escapes
                return [ast.literal_eval(found) for found in STRING.findall(cell)]
        except (SyntaxError, ValueError):
            return cell
    return without_html(cell)


def without_html(cell: str) -> str:
    if not IS_HTML.search(cell):
        return cell
    blocks = BLOCK_TAG.split(UNSHOWN.sub("", cell))
    return "\n\n".join(filter(None, (unescape(TAG.sub("", block)).strip() for block in blocks)))


def loosely(name: str) -> str:
    """Reduce a name to what is the same in any case or width, with or without a full stop."""
    return plain(name).rstrip(".。")
