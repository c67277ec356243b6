"""ROUGE (Lin, ROUGE: A Package for Automatic Evaluation of Summaries, 2004).

Words are those of the text's language, case-folded, with neither stemming nor a stop list. Summary
and abstract are each one run of words, so ROUGE-L is the paper's sentence-level form.
"""

from collections import Counter
from collections.abc import Hashable, Iterable, Sequence
from itertools import pairwise
from typing import NamedTuple

from summarizer.language.identify import base_language
from summarizer.language.words import analyze


class Rouge(NamedTuple):
    """The F scores of ROUGE-1, ROUGE-2 and ROUGE-L."""

    one: float
    two: float
    longest: float


def rouge(summary_sentences: Iterable[str], abstract: str, language: str) -> Rouge:
    """Compare a summary with an abstract. If either has no words, all scores are 0."""
    summary = [word for sentence in summary_sentences for word in _words(sentence, language)]
    reference = _words(abstract, language)
    total = len(summary) + len(reference)
    return Rouge(
        one=_f_score(_shared(summary, reference), total),
        two=_f_score(_shared(pairwise(summary), pairwise(reference)), total - 2),
        longest=_f_score(longest_common_subsequence(summary, reference), total),
    )


def _words(prose: str, language: str) -> Sequence[str]:
    analysis = analyze(prose, language)
    if base_language(language) == "ja":  # its terms are lemmas, which would amount to stemming
        return [token.casefold() for token in analysis.tokens]
    return analysis.terms


def _shared(summary: Iterable[Hashable], reference: Iterable[Hashable]) -> int:
    return (Counter(reference) & Counter(summary)).total()


def _f_score(shared: int, total: int) -> float:
    return 2 * shared / total if shared else 0.0  # the harmonic mean of precision and recall


def longest_common_subsequence(first: Iterable[str], second: Sequence[str]) -> int:
    """Return its length, keeping a row of the usual table as the bits of one integer.

    The recurrence is that of Crochemore, Iliopoulos, Pinzon and Reid (2001).
    """
    places: dict[str, int] = {}
    for place, word in enumerate(second):
        places[word] = places.get(word, 0) | 1 << place
    row = ones = (1 << len(second)) - 1
    for matches in filter(None, map(places.get, first)):
        advancing = row & matches
        row = ((row + advancing) | (row - advancing)) & ones
    return len(second) - row.bit_count()
