"""Intervals and paired tests over texts."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

import numpy as np

from summarizer.evaluation.measures import Floats
from summarizer.votes.distribution import MIN_TEXTS

RESAMPLES = 2000
FLIPS = 9999
EXACT_TEXTS = 13  # with this many or fewer, every way to flip the signs is tried
BATCH = 2_000_000  # numbers drawn at a time, which bounds the memory


@dataclass(frozen=True)
class Estimate:
    """A mean over texts, with a 95% percentile interval from a bootstrap over those texts."""

    value: float
    low: float | None
    high: float | None


def estimates(tables: Sequence[Floats], seed: int) -> list[list[Estimate]]:
    """Estimate the means of each table, whose row for each text is its weight and its values.

    The tables share the resamples, which take long to draw. Each is multiplied on its own, so that
    equal tables are rounded alike.
    """
    if not tables:
        return []
    texts, rng = len(tables[0]), np.random.default_rng(seed)
    weighted = [np.column_stack([t[:, 0], t[:, :1] * t[:, 1:]]) for t in tables]
    sums: list[list[Floats]] = [[] for _table in tables]
    for size in _batches(RESAMPLES, texts):
        drawn = rng.multinomial(texts, np.full(texts, 1 / texts), size).T.astype(np.float64)
        for own, table in zip(sums, weighted, strict=True):
            own.append(table.T @ drawn)
    return [_describe(t, np.hstack(own)) for t, own in zip(weighted, sums, strict=True)]


def _describe(weighted: Floats, sums: Floats) -> list[Estimate]:
    total = weighted.sum(axis=0)
    means = (total[1:] / total[0]).tolist()
    if np.count_nonzero(weighted[:, 0]) < MIN_TEXTS:
        return [Estimate(mean, None, None) for mean in means]
    sums = sums if sums[0].all() else sums[:, sums[0] > 0]
    resampled = np.sort(sums[1:] / sums[0])
    # np.quantile's interpolation, which takes several times as long there
    below, share = np.divmod(np.array([0.025, 0.975]) * (resampled.shape[1] - 1), 1)
    lower, upper = resampled[:, below.astype(int)], resampled[:, below.astype(int) + 1]
    lows, highs = (lower + share * (upper - lower)).T.tolist()
    return list(map(Estimate, means, lows, highs))


def paired_tests(differences: Floats, seed: int) -> list[float]:
    """Return the two-sided p of each column's sum, by flipping the signs of its texts.

    If two rows are equally good, each text's difference might as well have had the other sign.
    """
    texts = len(differences)
    observed = np.abs(differences.sum(axis=0)) - 1e-9  # a tie must count, however it is rounded
    if texts <= EXACT_TEXTS:
        signs = 1.0 - 2 * (np.arange(2**texts)[:, None] >> np.arange(texts) & 1)
        return list((np.abs(signs @ differences) >= observed).mean(axis=0).tolist())
    rng, as_large = np.random.default_rng(seed), np.ones(len(observed))
    for size in _batches(FLIPS, max(differences.shape)):
        signs = np.where(rng.random((size, texts)) < 0.5, -1.0, 1.0)
        as_large += (np.abs(signs @ differences) >= observed).sum(axis=0)
    return list((as_large / (FLIPS + 1)).tolist())


def holm(p_values: Sequence[float]) -> list[float]:
    """Correct p for the number of tests (Holm, 1979)."""
    order = np.argsort(p_values)
    scaled = np.asarray(p_values)[order] * np.arange(len(order), 0, -1)
    return list(np.minimum(np.maximum.accumulate(scaled), 1)[np.argsort(order)].tolist())


def _batches(count: int, width: int) -> Iterator[int]:
    size = max(BATCH // width, 1)
    return (min(size, count - start) for start in range(0, count, size))
