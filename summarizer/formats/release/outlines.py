"""What a release says of a text in place of its wording.

A hash lets anyone test a guess, and a short line, such as a byline, can be guessed. Hashing it
with its neighbours would not stop someone who has those. So a short line enters no hash at all.
"""

import re
import unicodedata
from collections.abc import Iterable
from typing import Any

from summarizer.language.fingerprints import digest, squeezed
from summarizer.text import ATTRIBUTES, EXCLUDED, SIMULATED, Text

VERSION = 2  # of a withheld record; those of version 1 do not say so
LONG = 80  # characters other than white space, of which a wide one counts as two
WIDE = re.compile("[\u2e80-\ud7af\uf900-\ufaff]")  # Chinese, Japanese and Korean
# Full stops, hyphens and apostrophes are left out, since names hold them.
CLAUSE_MARKS = re.compile('[,;:?!"“”()、。，；：？！「」（）]')
NO_MARK = "x"

Outline = tuple[tuple[int, ...], tuple[str | None, ...], tuple[str | None, ...]]


def is_punctuation(character: str) -> bool:
    return unicodedata.category(character)[0] == "P"


def is_long(letters: str) -> bool:
    """A line without a closing mark may be a title or a signature, and needs twice the length."""
    least = LONG if is_punctuation(letters[-1]) else 2 * LONG
    size = len(letters)
    return size >= least or (2 * size >= least and size + WIDE.subn("", letters)[1] >= least)


def punctuation(letters: str) -> str:
    """Return the marks between a sentence's clauses, and the one that ends it."""
    last = letters[-1] if is_punctuation(letters[-1]) else NO_MARK
    return "".join(CLAUSE_MARKS.findall(letters[:-1])) + last


def spacing(sentence: str) -> str:
    """Hash a sentence's white space alone."""
    spaces = " " * sentence.count(" ") if sentence.isprintable() else re.sub(r"\S+", "", sentence)
    return digest(spaces, 4)


def outline(sentences: Iterable[str]) -> Outline:
    """Return each sentence's length, the hash of each long one, and the marks of the others."""
    letters = list(map(squeezed, sentences))
    hashes = tuple(digest(piece) if is_long(piece) else None for piece in letters)
    marks = (None if key else punctuation(p) for p, key in zip(letters, hashes, strict=True))
    return tuple(map(len, letters)), hashes, tuple(marks)


def outline_in(record: dict[str, Any]) -> Outline:
    return tuple(record["lengths"]), tuple(record["hashes"]), tuple(record["punctuation"])


def withheld_record(text: Text) -> dict[str, Any]:
    """Describe a text that `published` has given."""
    lengths, hashes, marks = outline(text.sentences)
    return {
        "version": VERSION,
        "id": text.id,
        "genre": text.genre,
        "language": text.language,
        "title": text.title,
        "citation": text.extra,
        "paragraph_sizes": list(map(len, text.paragraphs)),
        "lengths": lengths,
        "hashes": hashes,
        "punctuation": marks,
        "spacing": list(map(spacing, text.sentences)),
        "ballots": text.ballots,
        **{
            key: getattr(text, key)
            for key in (EXCLUDED, SIMULATED, ATTRIBUTES)
            if getattr(text, key)
        },
    }
