"""Means over texts, with 95% percentile intervals from a bootstrap over those texts."""

from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

RESAMPLES = 2000
MIN_TEXTS = 5  # with fewer, a bootstrap's interval is far too narrow to show


@dataclass(frozen=True)
class Estimate:
    value: float
    low: float | None
    high: float | None

    @property
    def excludes_zero(self) -> bool:
        return self.low is not None and self.high is not None and not self.low <= 0 <= self.high


def estimates(
    values: NDArray[np.float64], weights: NDArray[np.float64], seed: int
) -> list[Estimate]:
    """Estimate the weighted mean of each column, whose rows are texts."""
    texts = len(weights)
    means = (weights @ values / weights.sum()).tolist()
    if texts < MIN_TEXTS:
        return [Estimate(mean, None, None) for mean in means]
    rng, resampled = np.random.default_rng(seed), []
    for _ in range(RESAMPLES // 100):  # a hundred at a time bounds the memory
        drawn = rng.multinomial(texts, np.full(texts, 1 / texts), 100) * weights
        resampled.append(drawn @ values / drawn.sum(axis=1, keepdims=True))
    lows, highs = np.quantile(np.concatenate(resampled), [0.025, 0.975], axis=0).tolist()
    return list(map(Estimate, means, lows, highs))
