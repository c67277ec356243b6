"""Resamples of texts, as weights: a row for each resample and a column for each text.

The first row is the sample itself. The rows depend on no vote, and drawing them costs more than
using them, so they are cached for a live page that asks again after each ballot.
"""

from threading import Lock

import numpy as np
from cachetools import LRUCache, cached
from numpy.typing import NDArray

Floats = NDArray[np.float64]

CACHE_BYTES = 40_000_000  # for each of the two functions


@cached(LRUCache(CACHE_BYTES, lambda weights: weights.nbytes), lock=Lock())
def bootstrap(texts: int, count: int, seed: int) -> Floats:
    """Return how often each text is drawn, in the sample and in `count` resamples."""
    drawn = np.random.default_rng(seed).integers(0, texts, (count, texts))
    cells = drawn + texts * np.arange(count)[:, None]
    weights = np.bincount(cells.ravel(), minlength=count * texts).reshape(count, texts)
    return _shared(np.vstack([np.ones(texts), weights]))


@cached(LRUCache(CACHE_BYTES, lambda weights: weights.nbytes), lock=Lock())
def permutations(first: int, texts: int, count: int, seed: int) -> Floats:
    """Mark with 1 the `first` texts, and in each further row as many that are drawn at random."""
    marks = np.tile(np.arange(texts) < first, (count, 1))
    marks[1:] = np.random.default_rng(seed).permuted(marks[1:], axis=1)
    return _shared(marks)


def _shared(weights: NDArray[np.generic]) -> Floats:
    """Stored by column, they are multiplied by a sparse matrix without being copied."""
    stored = np.asfortranarray(weights, np.float64)
    stored.flags.writeable = False
    return stored
