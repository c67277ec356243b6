"""ROUGE (Lin, ROUGE: A Package for Automatic Evaluation of Summaries, 2004).

Words are those of the text's language, case-folded, with no stop list. A summary and a reference
are each one run of words, so ROUGE-L is the paper's sentence-level form.
"""

import re
from collections.abc import Hashable, Iterable, Sequence
from functools import lru_cache
from itertools import pairwise
from typing import NamedTuple

from summarizer.language.identify import base_language
from summarizer.language.stems import stems
from summarizer.language.words import analyze


class Rouge(NamedTuple):
    """The F scores of ROUGE-1, ROUGE-2 and ROUGE-L."""

    one: float
    two: float
    longest: float


def rouge(
    summary_sentences: Iterable[str], abstract: str, language: str, *, stem: bool = False
) -> Rouge:
    """Compare a summary with an abstract. If either has no words, all scores are 0."""
    summary = [word for s in summary_sentences for word in rouge_words(s, language, stem=stem)]
    return References([rouge_words(abstract, language, stem=stem)]).score(summary)


def rouge_words(prose: str, language: str, *, stem: bool = False) -> Sequence[str]:
    """With `stem`, English is parted and stemmed as by rouge-score, so as to give its figures."""
    if stem and base_language(language) == "en":
        return list(map(_porter, re.findall(r"[a-z0-9]+", prose.lower())))
    if stem:
        return stems(prose, language)
    analysis = analyze(prose, language)
    if base_language(language) == "ja":  # its terms are lemmas, which would amount to stemming
        return [token.casefold() for token in analysis.tokens]
    return analysis.terms


@lru_cache(maxsize=2**16)
def _porter(word: str) -> str:
    from nltk.stem.porter import PorterStemmer  # slow to import; Snowball's Porter differs from it

    return str(PorterStemmer().stem(word)) if len(word) > 3 else word


class References:
    """A text's references, laid end to end as the bits of one integer, a bit for each word.

    So one pass over a summary compares it with them all. A spare bit after each stops a carry.
    """

    def __init__(self, references: Iterable[Sequence[str]]) -> None:
        self._places: dict[Hashable, int] = {}  # of each word, and of each pair's first word
        self._spans: list[tuple[int, int]] = []  # each reference's bits, and their number
        self._all = self._firsts = self._spares = start = 0
        for words in references:
            for grams in (words, pairwise(words)):
                for place, gram in enumerate(grams, start):
                    self._places[gram] = self._places.get(gram, 0) | 1 << place
            first, spare = 1 << start, 1 << start + len(words)
            self._spans.append((spare - first, len(words)))
            self._all |= spare - first
            self._firsts |= first
            self._spares |= spare
            start += len(words) + 1

    def score(self, summary: Sequence[str]) -> Rouge:
        """Return the mean over the references."""
        words = list(filter(None, map(self._places.get, summary)))
        pairs = filter(None, map(self._places.get, pairwise(summary)))
        return Rouge(
            one=self._f_score(self._shared(words), len(summary)),
            two=self._f_score(self._shared(pairs), len(summary) - 2),
            longest=self._f_score(self._common_subsequence(words), len(summary)),
        )

    def _shared(self, grams: Iterable[int]) -> int:
        """Let each gram take its first free place in each reference, and return those taken."""
        free, spares, firsts = self._all, self._spares, self._firsts
        for places in grams:
            if left := places & free:
                free ^= left & ~((left | spares) - firsts)
        return self._all ^ free

    def _common_subsequence(self, words: Iterable[int]) -> int:
        """Set as many bits as it is long, after Crochemore, Iliopoulos, Pinzon and Reid (2001)."""
        row = ones = self._all
        for places in words:
            advancing = row & places
            row = ((row + advancing) | (row - advancing)) & ones
        return ones ^ row

    def _f_score(self, matched: int, length: int) -> float:
        total = 0.0
        for bits, own_length in self._spans:
            if shared := (matched & bits).bit_count():
                total += (
                    2 * shared / (length + own_length)
                )  # precision's and recall's harmonic mean
        return total / len(self._spans)
