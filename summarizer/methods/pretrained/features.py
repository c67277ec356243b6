"""What `pretrained` measures of a text's prose. It needs no words, so it serves any script."""

import re
import unicodedata
from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from summarizer.methods.base import Scores
from summarizer.methods.pretrained.clutter import find_clutter
from summarizer.text import Text

Integers = NDArray[np.int64]

NAMES = (
    "position",
    "near_start",
    "opens_paragraph",
    "position_in_paragraph",
    "length",
    "has_number",
    "opens_with_quote",
    "centrality",
    "like_title",
    "introduces",
)
REPEATED = 0.7  # the share of a repeat's phrases that earlier sentences hold
FIRST_WIDE = 0x2E80  # Chinese, Japanese and Korean characters start here
MIXER = np.int64(0x1E3779B97F4A7C15)  # for a multiplicative hash
BITS = 24  # the low ones of a number hold a sentence's index, and the others a gram's hash
OWNER = (1 << BITS) - 1
NUMBER = re.compile(r"\d+")
OPENING_QUOTES = tuple("\"'“”„‘«»「『")


class Measured(NamedTuple):
    prose: Integers  # the positions of the sentences that are no clutter
    rows: Scores  # for each of those, the values of NAMES less their mean
    repeats: list[int]  # the positions of those that say again what was said


def measure(text: Text) -> Measured:
    """Measure a text that has a sentence. Positions skip clutter, so a byline moves nothing."""
    clutter, every = find_clutter(text), text.sentences
    if all(clutter):
        clutter = [False] * len(clutter)
    prose = [position for position, marked in enumerate(clutter) if not marked]
    sentences, count = [every[position] for position in prose], len(prose)
    paragraphs = np.repeat(np.arange(len(text.paragraphs)), list(map(len, text.paragraphs)))[prose]
    positions = np.arange(count)
    within = positions - paragraphs.searchsorted(paragraphs)
    grams, phrases = _grams([*sentences, _title(text, every[: prose[0]])])
    columns = [
        np.log1p(positions),
        1 / (1 + positions),
        within == 0,
        np.log1p(within),
        np.log1p(list(map(len, sentences))),
        [NUMBER.search(sentence) is not None for sentence in sentences],
        [sentence.startswith(OPENING_QUOTES) for sentence in sentences],
        *_cohesion(grams, count),
    ]
    rows = np.array(columns, np.float64).T
    repeats = [prose[index] for index in _repeats(phrases, sentences)]
    return Measured(np.array(prose), rows - rows.sum(axis=0) / count, repeats)


def _title(text: Text, opening: Sequence[str]) -> str:
    """A title that is only a file's name says nothing; a first heading or a headline may."""
    if text.title and not text.id.endswith(text.title):
        return text.title
    return next(filter(None, [*text.headings[:1], *opening[:1]]), "")


def _grams(sentences: Sequence[str]) -> tuple[Integers, Integers]:
    """Return the runs of 4 and of 8 characters, which stand in for stems and for phrases.

    Each is a hash above its sentence's index. They come sorted, and once for each sentence.
    """
    joined = " \0 ".join(["", *(sentence.replace("\0", " ") for sentence in sentences), ""])
    folded = unicodedata.normalize("NFKC", joined).lower().encode("utf-32-le", "surrogatepass")
    codes = np.frombuffer(folded, "<u4").astype(np.int64)
    owners = (codes == 0).cumsum() - 1
    owners[codes == 0] = -2
    # A wide character says as much as two letters.
    wide = 3 * np.count_nonzero(codes >= FIRST_WIDE) > len(codes)
    hashes, found = codes * MIXER, []
    for half in (1, 2) if wide else (1, 2, 4):
        hashes = (hashes[:-half] ^ (hashes[half:] >> 29) + hashes[half:]) * MIXER
        found.append((hashes, owners[: len(hashes)], owners[2 * half - 1 :]))
    short, long = (
        np.sort((hashes & ~OWNER | first)[(first == last) & (first >= 0)])
        for hashes, first, last in found[-2:]
    )
    return short[_changes(short)], long[_changes(long)]


def _changes(values: Integers) -> NDArray[np.bool_]:
    """Mark the first of each run of equal values."""
    marks = np.ones(len(values), np.bool_)
    marks[1:] = values[1:] != values[:-1]
    return marks


def _cohesion(grams: Integers, count: int) -> list[Scores]:
    """Return each sentence's likeness to the rest and to the title, and how much it introduces.

    Likeness is the cosine of grams weighted by their rarity. A sum of cosines is a dot product
    with a sum of vectors, which takes linear time. The title has the index `count`.
    """
    owners, first = grams & OWNER, _changes(grams >> BITS)
    items, in_title = first.cumsum() - 1, owners == count

    def total(values: Scores) -> Scores:
        return np.bincount(owners, values, count + 1).astype(np.float64)

    spread = np.maximum(np.bincount(items, ~in_title), 1)
    weights = np.log((count + 1) / (spread + 0.5))[items]
    weights /= np.sqrt(total(weights**2))[owners]
    title = np.bincount(items, weights * in_title)
    others = (np.bincount(items, weights) - title)[items] - weights
    centrality = total(weights * others)[:count] / count
    return [
        centrality / (centrality.sum() / count + 0.005),
        total(weights * title[items])[:count],
        np.log1p(total(first * np.log(spread)[items])[:count]),
    ]


def _repeats(phrases: Integers, sentences: Sequence[str]) -> list[int]:
    """Find the sentences whose phrases were mostly met before, unless they give a new number."""
    owners, size = phrases & OWNER, len(sentences) + 1
    old = np.bincount(owners[~_changes(phrases >> BITS)], minlength=size)
    alike = np.flatnonzero((old > REPEATED * np.bincount(owners, minlength=size))[:-1]).tolist()
    first_with: dict[str, int] = {}
    for index, sentence in enumerate(sentences if alike else ()):
        for number in NUMBER.findall(sentence):
            first_with.setdefault(number, index)
    with_new_number = set(first_with.values())
    return [index for index in alike if index not in with_new_number]
