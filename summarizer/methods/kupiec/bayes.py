"""Naive Bayes over discrete features."""

from collections.abc import Iterable
from typing import Self

import numpy as np
from numpy.typing import NDArray

from summarizer.methods.state import State, require

PRIOR_ROWS = 10  # the weight of the overall share of positives in each value's own share


class NaiveBayes:
    """P(s ∈ S | F1 … Fk) = P(s ∈ S) Π P(Fj | s ∈ S) / P(F1 … Fk), as in Kupiec et al. (1995).

    Departures: the paper takes Π P(Fj) for the denominator, which lets the result exceed 1; we sum
    the numerator over both classes. Its counts are unsmoothed; we shrink each value's share of
    positives towards the overall share, so a value that training never met is no evidence.
    """

    def __init__(self, X: NDArray[np.int64], y: NDArray[np.int64], sizes: Iterable[int]) -> None:
        self.prior = float(y.mean())
        self.likelihood_ratios = [
            self._ratios(column, y, size) for column, size in zip(X.T, sizes, strict=True)
        ]

    def state(self) -> State:
        ratios = {f"ratios.{n}": values for n, values in enumerate(self.likelihood_ratios)}
        return State(prior=self.prior, **ratios)

    @classmethod
    def restore(cls, state: State, sizes: Iterable[int]) -> Self:
        bayes = cls.__new__(cls)
        bayes.prior = state.number("prior", 0, 1)
        bayes.likelihood_ratios = [
            state.array(f"ratios.{n}", np.float64, size) for n, size in enumerate(sizes)
        ]
        require(all((ratios > 0).all() for ratios in bayes.likelihood_ratios), "ratios")
        return bayes

    def _ratios(
        self, column: NDArray[np.int64], y: NDArray[np.int64], size: int
    ) -> NDArray[np.float64]:
        """Return P(value | positive) / P(value | negative) for each value of a feature."""
        if self.prior in (0, 1):
            return np.ones(size)
        positive = np.bincount(column[y == 1], minlength=size) / self.prior
        negative = np.bincount(column[y == 0], minlength=size) / (1 - self.prior)
        return (positive + PRIOR_ROWS) / (negative + PRIOR_ROWS)

    def probabilities(self, X: NDArray[np.int64]) -> NDArray[np.float64]:
        positive = np.full(len(X), self.prior)
        for ratios, column in zip(self.likelihood_ratios, X.T, strict=True):
            positive *= ratios[column]
        return np.asarray(positive / (positive + 1 - self.prior), np.float64)
