"""A genre's votes as plain arrays, which is all that its distribution and agreement need."""

from collections.abc import Iterable
from dataclasses import dataclass
from functools import cached_property
from typing import Self

import numpy as np
from numpy.typing import ArrayLike, NDArray

from summarizer.text import Text
from summarizer.votes.counts import vote_counts

Integers = NDArray[np.int64]


@dataclass(frozen=True)
class Tallies:
    lengths: Integers  # of each text
    ballots: Integers  # on each text
    votes: Integers  # for each sentence, text after text

    @classmethod
    def of(cls, texts: Iterable[Text]) -> Self:
        members = list(texts)
        return cls(
            np.array([len(text) for text in members], np.int64),
            np.array([len(text.ballots) for text in members], np.int64),
            np.concatenate([np.empty(0, np.int64), *map(vote_counts, members)]),
        )

    @cached_property
    def starts(self) -> Integers:
        return np.cumsum(self.lengths) - self.lengths

    @cached_property
    def positions(self) -> Integers:
        return np.arange(len(self.votes)) - self.starts.repeat(self.lengths)

    @property
    def dov(self) -> Integers:
        return np.bincount(self.positions, self.votes).astype(np.int64)

    @property
    def agreement(self) -> float | None:
        return krippendorff_alpha(self.votes, self.ballots.repeat(self.lengths))

    @cached_property
    def agreements(self) -> list[float | None]:
        """Each text's own α."""
        judges = self.ballots.repeat(self.lengths)
        picked = np.add.reduceat(self.votes, self.starts)
        split = np.add.reduceat(self.votes * (judges - self.votes), self.starts)
        columns = picked, self.ballots * self.lengths, split / np.maximum(self.ballots - 1, 1)
        return [
            _alpha(*sums) if ballots > 1 else None
            for ballots, *sums in zip(*(c.tolist() for c in (self.ballots, *columns)), strict=True)
        ]

    def voted(self) -> Self:
        """Keep the texts that have ballots."""
        kept = self.ballots > 0
        return type(self)(
            self.lengths[kept], self.ballots[kept], self.votes[kept.repeat(self.lengths)]
        )


def krippendorff_alpha(votes: ArrayLike, ballots: ArrayLike) -> float | None:
    """Return nominal α over sentences, given each one's votes and its text's number of ballots.

    It is None where it is undefined: no sentence has two ballots, or every judgement is the same.
    """
    yes, judges = np.broadcast_arrays(np.asarray(votes, float), np.asarray(ballots, float))
    yes, judges = yes[judges > 1], judges[judges > 1]
    return _alpha(yes.sum(), judges.sum(), (yes * (judges - yes) / (judges - 1)).sum())


def _alpha(picked: float, total: float, observed: float) -> float | None:
    if picked in (0, total):
        return None
    return float(1 - observed * (total - 1) / (picked * (total - picked)))


def agreement(texts: Iterable[Text]) -> float | None:
    """Return Krippendorff's α over all the sentences of these texts."""
    counts = [(vote_counts(text), np.full(len(text), len(text.ballots))) for text in texts]
    return krippendorff_alpha(*np.concatenate(counts, axis=1)) if counts else None
