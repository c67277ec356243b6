"""Luhn's significance factor (The Automatic Creation of Literature Abstracts, 1958).

A text's frequent stems are significant, and a sentence scores as its densest cluster of them.
Departures: stems come from Snowball or UniDic, not from comparing the words' first letters; the
paper gives no frequency limit, premium weight or span length, so those defaults are ours.
"""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from itertools import pairwise

import numpy as np

from summarizer.errors import InputError
from summarizer.language.stems import Content, content_stems, frequent, stems
from summarizer.methods.base import Model, Scores
from summarizer.methods.options import check_count, check_flag, check_phrases, check_share
from summarizer.methods.sections import section_starts
from summarizer.summary import rank, summary_length
from summarizer.text import Text


@dataclass(frozen=True, kw_only=True)
class Luhn(Model):
    gap: int
    significant_share: float
    min_count: int
    stop_words: tuple[str, ...]
    premium_words: tuple[str, ...]
    premium_weight: float
    subdivide: bool
    span: int

    def _score(self, text: Text) -> Scores:
        sentences = content_stems(text.sentences, text.language)
        weights = dict.fromkeys(self._significant(sentences, text.language), 1.0)
        rows: Sequence[Content] = sentences
        if self.premium_words:
            premium = _stems_of(self.premium_words, text.language)
            weights |= dict.fromkeys(premium, self.premium_weight)
            rows = _restore(premium, sentences, text)
        scores = np.array([best_cluster(row, weights, self.gap) for row in rows], np.float64)
        return best_of_each(scores, subdivisions(text, self.span)) if self.subdivide else scores

    def _significant(self, sentences: list[Content], language: str) -> list[str]:
        """Return the most frequent share of the stems. Of equals, the first to occur wins."""
        dropped = _stems_of(self.stop_words, language)
        counts = [(stem, count) for stem, count in frequent(sentences, 1) if stem not in dropped]
        top = counts[: summary_length(len(counts), self.significant_share)]
        return [stem for stem, count in top if count >= self.min_count]


def _stems_of(words: Iterable[str], language: str) -> set[str]:
    """Return the content stems of each entry, or all its stems if it has none of those."""
    found: set[str] = set()
    for entry in words:
        (content,) = content_stems([entry], language)
        found.update([stem for stem in content if stem] or stems(entry, language))
    return found


def _restore(premium: set[str], sentences: list[Content], text: Text) -> list[Content]:
    """Put back the premium words that were dropped as stop words, such as "WHO"."""
    every = (stems(sentence, text.language) for sentence in text.sentences)
    return [
        tuple(stem if stem in premium else kept for stem, kept in zip(row, content, strict=True))
        for row, content in zip(every, sentences, strict=True)
    ]


def best_cluster(sentence: Content, weights: Mapping[str, float], gap: int) -> float:
    """Return the greatest (significant words)² / (all words) among a sentence's clusters.

    A premium word counts as `weight` significant words. A lone word brackets nothing, so it is no
    cluster unless it has a premium.
    """
    best = weight = 0.0
    first, last = 0, -gap - 2
    for place, stem in enumerate(sentence):
        if stem is None or stem not in weights:
            continue
        if place - last - 1 > gap:
            best = max(best, _factor(weight, last - first + 1))
            first, weight = place, 0.0
        weight, last = weight + weights[stem], place
    return max(best, _factor(weight, last - first + 1))


def _factor(weight: float, length: int) -> float:
    return weight * weight / length if weight > 1 else 0.0


def subdivisions(text: Text, span: int) -> list[range]:
    """Return a text's own sections, or else spans of sentences that overlap by half."""
    length = len(text)
    edges = sorted({0, *section_starts(text), length})
    if len(edges) > 2:
        return [range(start, stop) for start, stop in pairwise(edges)]
    starts = [*range(0, length - span, span // 2), max(length - span, 0)]
    return [range(start, min(start + span, length)) for start in starts]


def best_of_each(scores: Scores, parts: Iterable[range]) -> Scores:
    """Rescore so that every part's best sentence comes first, then every second best, and so on.

    The best keep their scores, so a cutoff means the same for them. The others go below the
    weakest of those, and a sentence without a cluster stays at 0.
    """
    places = np.full(len(scores), len(scores))
    for part in parts:
        order = [part[index] for index in rank(scores[part.start : part.stop])]
        places[order] = np.minimum(places[order], np.arange(len(order)))
    leading = scores[(places == 0) & (scores > 0)]
    if not leading.size:
        return scores
    # The fraction is below 1, so it only orders the sentences that share a place.
    below = leading.min() / (places + 1 / (1 + scores))
    return np.where((places == 0) | (scores == 0), scores, below)


def train(
    texts: Sequence[Text],
    *,
    gap: int = 4,
    significant_share: float = 0.1,
    min_count: int = 2,
    stop_words: Sequence[str] = (),
    premium_words: Sequence[str] = (),
    premium_weight: float = 2,
    subdivide: bool = False,
    span: int = 40,
) -> Luhn:
    """Return the summarizer, which learns nothing from `texts`.

    gap: the most other words between two significant words of one cluster.
    significant_share, min_count: the share of a text's stems that is significant, and how often
        each of them must occur.
    stop_words: words to drop besides the language's own.
    premium_words, premium_weight: words that are always significant, and what each counts for.
    subdivide, span: take the best of each section, or of each `span` sentences if there are none.
    """
    check_count("gap", gap, 0)
    check_share("significant_share", significant_share)
    check_count("min_count", min_count, 1)
    check_phrases("stop_words", stop_words)
    check_phrases("premium_words", premium_words)
    if not isinstance(premium_weight, int | float) or not 1 <= premium_weight <= 1000:
        raise InputError(f"premium_weight must lie from 1 to 1000, not {premium_weight!r}.")
    check_flag("subdivide", subdivide)
    check_count("span", span, 2)
    return Luhn(
        gap=gap,
        significant_share=significant_share,
        min_count=min_count,
        stop_words=tuple(stop_words),
        premium_words=tuple(premium_words),
        premium_weight=premium_weight,
        subdivide=subdivide,
        span=span,
    )
