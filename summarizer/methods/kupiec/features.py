"""Kupiec's five discrete features, each coded 0, 1, 2 and so on.

Departures from the paper, where each is yes or no but the paragraph's three places:
- Length also tells whether a sentence is longer than the text's median.
- Fixed phrase tells the kinds of phrase apart.
- Paragraph tells the first and the last paragraph from the others, and early from medial sentences,
  since a paragraph may be as long as a section.
- Thematic and uppercase words have two grades of top sentences. The paper gives no sizes for those,
  nor the number of thematic words.
"""

from collections import Counter
from collections.abc import Sequence
from enum import IntEnum
from functools import lru_cache
from statistics import median

import numpy as np
from numpy.typing import NDArray

from summarizer.language.identify import base_language
from summarizer.language.stems import content_stems, frequent
from summarizer.language.stop_words import stop_words
from summarizer.language.words import analyze
from summarizer.methods.kupiec.cues import Cue, Cues
from summarizer.summary import rank, summary_length
from summarizer.text import Text

SHORT = 5  # words
OPENING, CLOSING = 10, 5  # paragraphs
THEMATIC_WORDS = 10
TOP_SHARES = (0.1, 0.3)


class Zone(IntEnum):
    FIRST = 0
    BETWEEN = 1
    LAST = 2


class Place(IntEnum):
    INITIAL = 0
    EARLY = 1  # second or third
    MEDIAL = 2
    FINAL = 3


# The number of values of each feature, in the order of the columns.
SIZES = {
    "length": 3,
    "fixed phrase": len(Cue),
    "paragraph": 1 + len(Zone) * len(Place),
    "thematic words": len(TOP_SHARES) + 1,
    "uppercase words": len(TOP_SHARES) + 1,
}


def feature_rows(text: Text, cues: Cues) -> NDArray[np.int64]:
    """Return a row for each sentence, with the columns of SIZES."""
    length, thematic, uppercase = _word_features(tuple(text.sentences), text.language)
    columns = (length, cues.values(text), paragraph_places(text), thematic, uppercase)
    return np.array(columns, np.int64).T


# Every fold meets the same texts again.
@lru_cache(maxsize=2**14)
def _word_features(sentences: tuple[str, ...], language: str) -> tuple[list[int], ...]:
    return (
        length_classes(sentences, language),
        grades(thematic_scores(sentences, language)),
        grades(name_scores(sentences, language)),
    )


def length_classes(sentences: Sequence[str], language: str) -> list[int]:
    """Return 0 for a short sentence, 2 for one longer than the text's median, and otherwise 1."""
    lengths = [len(analyze(sentence, language).tokens) for sentence in sentences]
    middle = median(lengths or [0])
    return [0 if length <= SHORT else 2 if length > middle else 1 for length in lengths]


def paragraph_places(text: Text) -> list[int]:
    """Return 0 outside the opening and closing paragraphs, and inside them a zone and a place."""
    values: list[int] = []
    count = len(text.paragraphs)
    for number, paragraph in enumerate(text.paragraphs):
        if OPENING <= number < count - CLOSING:
            values += [0] * len(paragraph)
            continue
        zone = Zone.FIRST if number == 0 else Zone.LAST if number == count - 1 else Zone.BETWEEN
        places = (_place(within, len(paragraph)) for within in range(len(paragraph)))
        values += [1 + zone * len(Place) + place for place in places]
    return values


def _place(within: int, length: int) -> Place:
    if within == 0:
        return Place.INITIAL
    if within == length - 1:
        return Place.FINAL
    return Place.EARLY if within <= 2 else Place.MEDIAL


def thematic_scores(sentences: Sequence[str], language: str) -> list[int]:
    """Add up the frequencies of the text's commonest content words that each sentence holds."""
    content = content_stems(sentences, language)
    thematic = frequent(content)[:THEMATIC_WORDS]
    return [sum(count for stem, count in thematic if stem in row) for row in content]


def name_scores(sentences: Sequence[str], language: str) -> list[int]:
    """Add up the frequencies of each sentence's repeated names, doubled at a first mention."""
    mentions = _names(sentences, language)
    counts = Counter(name for names in mentions for name in names)
    scores, seen = [], set[str]()
    for names in mentions:
        repeated = {name for name in names if counts[name] > 1}
        scores.append(sum(counts[name] * (1 if name in seen else 2) for name in repeated))
        seen |= repeated
    return scores


def _names(sentences: Sequence[str], language: str) -> list[Sequence[str]]:
    """Return each sentence's proper names: in Japanese proper nouns, elsewhere capitalised words.

    Any word has a capital at the start of a sentence, so there it counts only if it is a name
    elsewhere in the text.
    """
    analyses = [analyze(sentence, language) for sentence in sentences]
    if base_language(language) == "ja":
        return [analysis.names for analysis in analyses]
    capitalised = [
        [
            (place, token)
            for place, token in enumerate(analysis.tokens)
            if token[0].isupper() and len(token) > 1
        ]
        for analysis in analyses
    ]
    common = stop_words([analysis.words for analysis in analyses], language)
    names = {
        token
        for row in capitalised
        for place, token in row
        if place and (token.isupper() or token.casefold().replace("’", "'") not in common)
    }
    return [[token for _, token in row if token in names] for row in capitalised]


def grades(scores: Sequence[int]) -> list[int]:
    """Count the TOP_SHARES of a text that each sentence is within. A score of 0 is in none."""
    values, ranked = [0] * len(scores), rank(scores)
    for share in TOP_SHARES:
        for position in ranked[: summary_length(len(scores), share)]:
            values[position] += scores[position] > 0
    return values
