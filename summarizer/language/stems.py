"""Merging the forms of a word: Snowball's stems, and lemmas in Japanese."""

from collections import Counter
from collections.abc import Iterable, Sequence
from functools import lru_cache

import snowballstemmer

from summarizer.language.identify import base_language
from summarizer.language.stop_words import stop_words
from summarizer.language.words import analyze

# fmt: off
SNOWBALL = {
    "ar": "arabic", "ca": "catalan", "cs": "czech", "da": "danish", "de": "german", "el": "greek",
    "en": "english", "eo": "esperanto", "es": "spanish", "et": "estonian", "eu": "basque",
    "fa": "persian", "fi": "finnish", "fr": "french", "ga": "irish", "hi": "hindi",
    "hu": "hungarian", "hy": "armenian", "id": "indonesian", "it": "italian", "lt": "lithuanian",
    "nb": "norwegian", "ne": "nepali", "nl": "dutch", "nn": "norwegian", "no": "norwegian",
    "pl": "polish", "pt": "portuguese", "ro": "romanian", "ru": "russian", "sr": "serbian",
    "st": "sesotho", "sv": "swedish", "ta": "tamil", "tr": "turkish", "uk": "ukrainian",
    "yi": "yiddish",
}
# fmt: on
INSTALLED = frozenset(snowballstemmer.algorithms())  # older releases lack a few

Content = tuple[str | None, ...]  # a sentence's stems, with None in place of each other word


@lru_cache(maxsize=2**18)
def stem(term: str, language: str) -> str:
    """Return a term's stem, or the term itself in a language without a stemmer."""
    algorithm = SNOWBALL.get(base_language(language))
    if algorithm not in INSTALLED:
        return term
    # A stemmer keeps its word as state, so threads cannot share one.
    return str(snowballstemmer.stemmer(algorithm).stemWord(term)) or term


@lru_cache(maxsize=2**18)
def stems(sentence: str, language: str) -> tuple[str, ...]:
    """Return the stem of every word, stop words too."""
    return tuple([stem(term, language) for term in analyze(sentence, language).terms])


def content_stems(sentences: Sequence[str], language: str) -> list[Content]:
    """Return the stems of one text's content words, each in its word's place.

    Stop words, numbers and lone Latin letters (initials, variables) are no content words.
    """
    analyses = [analyze(sentence, language) for sentence in sentences]
    words = [analysis.words for analysis in analyses]
    content = {
        word: stem(word, language)
        for word in set().union(*words) - stop_words(words, language)
        if any(map(str.isalpha, word)) and (len(word) > 1 or not word.isascii())
    }
    return [tuple(map(content.get, analysis.terms)) for analysis in analyses]


def frequent(sentences: Iterable[Content], min_count: int = 2) -> list[tuple[str, int]]:
    """Return the stems that occur `min_count` times or more, with their counts, commonest first."""
    counts = Counter([stem for sentence in sentences for stem in sentence if stem])
    return [(stem, count) for stem, count in counts.most_common() if count >= min_count]
