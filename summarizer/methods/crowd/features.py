"""What can be measured of a sentence from its own text, in any language.

Nothing here looks at another text, and nothing compares sentences pair by pair.
"""

import unicodedata
from collections.abc import Sequence
from functools import cache

import numpy as np
from numpy.typing import NDArray

from summarizer.language.words import Analysis, analyze
from summarizer.methods.base import Scores
from summarizer.methods.crowd.grams import Integers, Occurrences, code_points, occurrences
from summarizer.text import Text

Columns = dict[str, Scores]

KINDS = ("digit", "capital", "letter", "comma", "quote", "bracket", "punctuation", "symbol")


def measure(text: Text, grams: Occurrences) -> Columns:
    """Return each feature's value for every sentence. In `grams`, the title follows the last."""
    sentences = text.sentences
    analyses = [analyze(sentence, text.language) for sentence in sentences]
    words = _find_words([*analyses, analyze(text.title, text.language)])
    sizes = paragraph_sizes(text)
    # In Thai or Chinese a word is a single character, so there the grams must carry the topic.
    by_words, by_grams = _cohesion(words, len(sentences)), _cohesion(grams, len(sentences))
    return {
        **_place(sizes),
        **_progress(sizes, np.expm1(by_words["new_count"])),
        **_length(sentences, analyses),
        **_form(sentences, analyses),
        **{f"word_{name}": column for name, column in by_words.items()},
        **{f"gram_{name}": column for name, column in by_grams.items()},
    }


def paragraph_sizes(text: Text) -> Integers:
    return np.array([len(paragraph) for paragraph in text.paragraphs if paragraph])


def _find_words(analyses: Sequence[Analysis]) -> Occurrences:
    numbers: dict[str, int] = {}
    words = [numbers.setdefault(word, len(numbers)) for found in analyses for word in found.words]
    holders = np.repeat(np.arange(len(analyses)), [len(found.words) for found in analyses])
    return occurrences(holders, np.array(words, np.int64))


def _sum_before(values: Scores, sizes: Integers) -> Scores:
    """Sum the values before each one, starting afresh with each run of the given sizes."""
    before: Scores = np.cumsum(values) - values
    before -= before[np.cumsum(sizes) - sizes].repeat(sizes)
    return before


def _place(sizes: Integers) -> Columns:
    count, size = sizes.sum(), sizes.repeat(sizes)
    position, paragraph = np.arange(count), np.arange(len(sizes)).repeat(sizes)
    within = _sum_before(np.ones(count), sizes)
    return {
        "position": np.log1p(position),
        "near_start": 1 / (1 + position),
        "location": position / count,
        "near_end": 1 / (count - position),
        "text_length": np.full(count, np.log(count)),
        "paragraph_near_start": 1 / (1 + paragraph),
        "paragraph_location": paragraph / len(sizes),
        "paragraph_length": np.log(size),
        "position_in_paragraph": np.log1p(within),
        "location_in_paragraph": within / size,
        "near_paragraph_end": 1 / (size - within),
    }


def _progress(sizes: Integers, new_words: Scores) -> Columns:
    """Place counted in new words, so that short and repeated sentences hardly move it."""
    before = _sum_before(new_words, sizes)
    paragraph = np.add.reduceat(new_words, np.cumsum(sizes) - sizes).repeat(sizes)
    return {
        "progress": (np.cumsum(new_words) - new_words) / max(new_words.sum(), 1),
        "new_before_in_paragraph": np.log1p(before),
        "new_after_in_paragraph": np.log1p(paragraph - before - new_words),
        "new_in_paragraph": np.log1p(paragraph),
        "share_of_paragraph": new_words / (paragraph + 1),
    }


def _length(sentences: Sequence[str], analyses: Sequence[Analysis]) -> Columns:
    characters = np.log1p([len(sentence) for sentence in sentences])
    tokens = np.log1p([len(found.tokens) for found in analyses])
    ordered = np.sort(characters)
    ranks = ordered.searchsorted(characters, "left") + ordered.searchsorted(characters, "right")
    return {
        "characters": characters,
        "tokens": tokens,
        "token_length": characters - tokens,
        "relative_length": characters - characters.mean(),
        "length_rank": ranks / (2 * len(sentences)),
    }


@cache
def _kinds(code: int) -> NDArray[np.bool_]:
    """Say which of KINDS a character is."""
    category, name = unicodedata.category(chr(code)), unicodedata.name(chr(code), "")
    return np.array(
        [
            category == "Nd",
            category == "Lu",
            category[0] in "LM",
            category == "Po" and "COMMA" in name,
            "QUOTATION MARK" in name or "CORNER BRACKET" in name,
            category == "Ps",
            category[0] == "P",
            category[0] == "S",
        ]
    )


def _form(sentences: Sequence[str], analyses: Sequence[Analysis]) -> Columns:
    owners, codes = code_points([f"{sentence} " for sentence in sentences])
    alphabet, letters = np.unique(codes, return_inverse=True)
    kinds = np.array([_kinds(code) for code in alphabet.tolist()])[letters]
    lengths = np.bincount(owners)
    counts = np.add.reduceat(kinds, np.cumsum(lengths) - lengths, dtype=np.int64)
    shares = dict(zip(KINDS, np.sqrt(counts.T / lengths), strict=True))
    names = [len(a.names) or sum(token[0].isupper() for token in a.tokens[1:]) for a in analyses]
    return {
        **shares,
        "has_digit": np.sign(shares["digit"]),
        "starts_with_letter": np.array([s[:1].isalpha() for s in sentences], np.float64),
        "starts_lower": np.array([s[:1].islower() for s in sentences], np.float64),
        "names": np.log1p(names),
    }


def _cohesion(found: Occurrences, count: int) -> Columns:
    """Compare each of `count` sentences with the rest of the text, by cosine and by what is new.

    A sum of cosines is a dot product with a sum of vectors, which takes linear time.
    """
    body = found.sentences < count
    pairs = np.sort(found.items[body] << 32 | found.sentences[body])
    holders = pairs & 0xFFFFFFFF
    items, firsts, spreads = np.unique(pairs >> 32, return_index=True, return_counts=True)
    rarity = np.log((count + 1) / (spreads + 0.5))

    def total(values: NDArray[np.floating | np.bool_]) -> Scores:
        return np.bincount(holders, values, count).astype(np.float64)

    weights = rarity.repeat(spreads)
    weights /= np.sqrt(total(weights**2))[holders]

    def likeness(shared: NDArray[np.bool_]) -> Scores:
        other = shared * rarity
        return total(weights * other.repeat(spreads)) / (np.sqrt((other**2).sum()) or 1.0)

    others = np.add.reduceat(weights, firsts).repeat(spreads) - weights
    centrality = total(weights * others) / max(count - 1, 1)
    like_first = likeness(holders[firsts] == 0)
    like_first[0] = like_first[1:].max(initial=0)
    spread, size = spreads.repeat(spreads), np.bincount(holders, minlength=count).clip(1)
    new = holders == holders[firsts].repeat(spreads)
    return {
        "centrality": centrality,
        "relative_centrality": centrality / (centrality.mean() + 1e-9),
        "like_title": likeness(np.isin(items, found.items[~body], kind="sort")),
        "like_first": like_first,
        "new_share": total(new) / size,
        "new_count": np.log1p(total(new)),
        "introduced_share": total(new & (spread > 1)) / size,
        "introduced_weight": np.log1p(total(new * np.log(spread))),
        "unique_share": total(spread == 1) / size,
    }
