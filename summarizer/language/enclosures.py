"""Quotations and brackets, and whether a sentence may end inside them."""

from collections import Counter

import regex

# Each closing mark with the marks that it closes. German opens with „ or » and closes with “ or «.
CLOSES = {
    **dict(zip("」』】〕〉》］｝｣]〟", "「『【〔〈《［｛｢[〝", strict=True)),
    ")": "(（",
    "）": "（(",
    "”": "“„",
    "“": "„",
    "»": "«",
    "«": "»",
    "’": "‘",
    '"': '"“',
    "'": "'`",
}
OPENERS = frozenset("".join(CLOSES.values()))
APOSTROPHE = r"(?<=[\p{Latin}\d])['’]\p{Latin}|['‘’]\d\d(?!\d)"  # don't, the '90s
MARK = regex.compile(f"(?=[{regex.escape(''.join({*CLOSES, *OPENERS}))}])(?!{APOSTROPHE}).")
STARTS_WORD = regex.compile(r"(?<![^\s\p{Ps}])\S[^\s,.;]")
ENDS_WORD = regex.compile(
    r"(?<=[\p{Latin}\d.,!?])"
)  # an inch mark or a possessive, if none is open
INNER_END = regex.compile(r"[.!?]\s+[\p{Lu}\p{Lo}]|[。．！？।؟۔]\s*[\p{L}\p{Ps}]")

# Past these, a quotation is a passage, and voters need to pick among its sentences.
MOST_SENTENCES = 4
MOST_CHARACTERS = 400


def find_enclosures(line: str) -> dict[int, int]:
    """Return the short enclosures, from opening to closing offset."""
    closed: dict[int, int] = {}
    waiting: list[int] = []
    counts = Counter[str]()
    for match in MARK.finditer(line):
        mark, offset = match[0], match.start()
        straight = mark in "\"'"
        opens = straight and STARTS_WORD.match(line, offset)
        if not opens and any(counts[opener] for opener in CLOSES.get(mark, "")):
            while True:
                start = waiting.pop()
                counts[line[start]] -= 1
                if line[start] in CLOSES[mark]:
                    break
            if _is_short(line, start, offset):
                closed[start] = offset
        elif mark in OPENERS and not (straight and ENDS_WORD.match(line, offset)):
            waiting.append(offset)
            counts[mark] += 1
    return closed


def _is_short(line: str, start: int, stop: int) -> bool:
    return (
        stop - start <= MOST_CHARACTERS
        and len(INNER_END.findall(line, start, stop)) < MOST_SENTENCES
    )
