"""Measuring scores against one text's votes and abstract."""

import zlib
from collections.abc import Iterable, Sequence
from functools import cached_property

import numpy as np

from summarizer.evaluation import measures as m
from summarizer.evaluation.measures import Floats
from summarizer.evaluation.rouge import References, rouge_words
from summarizer.evaluation.settings import Settings
from summarizer.language.identify import sentence_gap
from summarizer.methods.base import Scores
from summarizer.methods.matching import Match, match_abstract, reproduced
from summarizer.summary import NothingFitsError, Size, count_words, rank
from summarizer.text import Text
from summarizer.votes.counts import labels, vote_counts

TIE_BREAKS = 32  # drawn under a budget, where their expectation has no formula

# By measure: the text's weight in the mean over texts, then its value at each summary size.
Measures = dict[str, list[float]]


class Judge:
    """Keeps what all the rows of an experiment need of one text."""

    def __init__(self, text: Text, settings: Settings) -> None:
        self._text, self._settings, self._sentences = text, settings, text.sentences
        self._votes, self.labels = vote_counts(text), labels(text, settings.min_votes)
        self._words = [count_words(sentence, text.language) for sentence in self._sentences]
        self._gap = len(sentence_gap(text.language))
        self._characters = [len(sentence) + self._gap for sentence in self._sentences]
        self._counts = settings.lengths(len(text))

    def by_votes(self, scores: Scores) -> Measures:
        """Measure the summaries' lengths, and how they and the ranking agree with any votes."""
        chosen = self._chances(scores)
        taken, words = chosen.sum(axis=2).round(), chosen @ self._words
        values = {
            m.WORDS: words,
            m.CHARACTERS: np.maximum(chosen @ self._characters - self._gap, 0),
            m.WORD_SHARE: words / max(sum(self._words), 1),
        }
        if self._text.ballots:
            hits, positives, most = chosen @ self.labels, self.labels.sum(), self._most_votes
            values[m.PRECISION] = hits / np.maximum(taken, 1)
            values[m.COVERAGE] = np.where(most, chosen @ self._votes / np.maximum(most, 1), 1)
            if positives:
                values |= {m.RECALL: hits / positives, m.F1: 2 * hits / (taken + positives)}
        found = {name: [1, *each.mean(axis=0).tolist()] for name, each in values.items()}
        if np.ptp(self._votes):
            found[m.TAU] = [1, m.kendall_tau(scores, self._votes)]
        ballots, _utilities = self._fellows
        return found | self._utility(m.inclusion(scores, ballots.sum(axis=1)))

    def human(self) -> Measures:
        return self._utility(self._fellows[0])

    def by_wording(self, scores: Scores) -> Measures:
        """Measure by ROUGE's F scores, and by Kupiec's share of abstract sentences reproduced."""
        names, references = self._references
        if references is None:
            return {}
        summaries = self._summaries(rank(scores))
        rouges = [references.score(self._wording(summary)) for summary in summaries]
        found: Measures = {name: [1, *f] for name, *f in zip(names, *rouges, strict=True)}
        if matches := self._matches:
            shares = [reproduced(matches, summary) / len(matches) for summary in summaries]
            found[m.REPRODUCED] = [len(matches), *shares]
        return found

    def _summaries(self, order: Sequence[int]) -> list[list[int]]:
        """Return the summary of each size, given the positions from best to worst."""
        if not self._settings.budgets:
            return [sorted(order[:count]) for count in self._counts]
        ranks = np.argsort(order[::-1]).tolist()  # so that a system's scale cannot matter
        return [self._within(size, ranks) for size in self._settings.budgets]

    def _within(self, size: Size, scores: Sequence[float]) -> list[int]:
        try:
            return size.select(scores, self._sentences, self._text.language)
        except NothingFitsError:
            return []

    def _chances(self, scores: Scores) -> Floats:
        """Return each sentence's part in a summary, by tie-break and by size."""
        if not self._settings.budgets:
            return m.inclusion(scores, [self._counts])
        draws = TIE_BREAKS if len(np.unique(scores)) < len(scores) else 1
        wording = zlib.crc32("".join(self._sentences).encode(errors="replace"))
        rng = np.random.default_rng([self._settings.seed, wording])
        chosen = np.zeros((draws, len(self._settings.budgets), len(scores)))
        for draw in chosen:
            order = np.lexsort((rng.random(len(scores)), -np.asarray(scores))).tolist()
            for row, summary in zip(draw, self._summaries(order), strict=True):
                row[summary] = 1
        return chosen

    @cached_property
    def _most_votes(self) -> Floats:
        if not self._settings.budgets:
            return np.array([np.sort(self._votes)[-count:].sum() for count in self._counts])
        lengths, gap = (self._words, 0) if self._settings.words else (self._characters, self._gap)
        budgets = self._settings.words or self._settings.characters
        return np.array([m.most_votes(self._votes.tolist(), lengths, n + gap) for n in budgets])

    @cached_property
    def _fellows(self) -> tuple[Floats, Floats]:
        """Return the ballots that others can judge, and each sentence's worth to those others.

        It is their votes over the most that a summary of the ballot's size holds (Radev and Tam,
        Summarization Evaluation Using Relative Utility, 2003).
        """
        ballots = np.zeros((len(self._text.ballots), len(self._sentences)), np.int64)
        for row, picks in zip(ballots, self._text.ballots.values(), strict=True):
            row[picks] = 1
        others = self._votes - ballots
        within = np.arange(ballots.shape[1]) < ballots.sum(axis=1, keepdims=True)
        most = (-np.sort(-others) * within).sum(axis=1)
        return ballots[most > 0], others[most > 0] / most[most > 0, None]

    def _utility(self, summaries: Floats) -> Measures:
        """`summaries` has a row for each ballot of `_fellows`."""
        worth = self._fellows[1]
        return {m.UTILITY: [1, float((summaries * worth).sum() / len(worth))]} if len(worth) else {}

    @cached_property
    def _matches(self) -> list[Match]:
        return match_abstract(self._text)

    @cached_property
    def _references(self) -> tuple[Sequence[str], References | None]:
        """Return the abstract, or without one each voter's extract, with the measures' names."""
        text = self._text
        if self._matches:
            abstract = rouge_words(text.abstract, text.language, stem=self._settings.stem)
            return m.ROUGES, References([abstract])
        extracts = [self._wording(sorted(picks)) for picks in text.ballots.values() if picks]
        return m.EXTRACT_ROUGES, References(extracts) if extracts else None

    @cached_property
    def _terms(self) -> list[Sequence[str]]:
        language, stem = self._text.language, self._settings.stem
        return [rouge_words(sentence, language, stem=stem) for sentence in self._sentences]

    def _wording(self, positions: Iterable[int]) -> list[str]:
        return [word for position in positions for word in self._terms[position]]
