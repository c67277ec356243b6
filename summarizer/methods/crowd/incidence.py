"""Which sentence holds which gram: by far the largest thing in training."""

from collections.abc import Sequence
from typing import Any

import numpy as np
from numpy.typing import NDArray
from scipy.sparse import csr_array

from summarizer.methods.crowd.grams import GRAMS, Integers
from summarizer.runtime.threads import in_threads

Floats = NDArray[np.floating[Any]]
Block = tuple[NDArray[np.int32], Integers]  # some sentences' grams, and how many each one has


class Incidence:
    """A matrix of zeros and ones, with a column for each known gram and a last for all others.

    Its blocks of rows share one array of ones, which halves its size. Threads take a block each,
    and their sums are added in order, so the number of threads changes nothing.
    """

    def __init__(self, blocks: Sequence[Block], known: Integers | None) -> None:
        """Renumber the blocks' grams in place. By default, the known grams are those they hold."""
        if known is None:
            held = np.zeros(GRAMS, np.bool_)
            for grams, _ in blocks:
                held[grams] = True
            known = np.flatnonzero(held)
        self.known, self.width = known, len(known) + 1
        self.entries = sum(len(grams) for grams, _ in blocks)
        columns = np.full(GRAMS, len(known), np.int32)
        columns[known] = np.arange(len(known))
        ones = np.ones(max(len(grams) for grams, _ in blocks), np.float32)
        self._blocks = []
        for grams, counts in blocks:
            grams[:] = columns[grams]
            # With 64-bit row ends, scipy would widen the indices too.
            ends = np.cumsum(np.append(0, counts), dtype=np.int32)
            self._blocks.append(
                csr_array((ones[: len(grams)], grams, ends), (len(counts), self.width))
            )

    def times(self, by_gram: Floats, threads: int | None) -> Floats:
        return np.concatenate(in_threads(lambda block: block @ by_gram, self._blocks, threads))

    def transposed_times(self, by_row: Floats, threads: int | None) -> Floats:
        rows = np.split(by_row, np.cumsum([block.shape[0] for block in self._blocks])[:-1])
        pairs = list(zip(self._blocks, rows, strict=True))
        sums = in_threads(lambda pair: pair[0].T @ pair[1], pairs, threads)
        return np.asarray(sum(sums[1:], sums[0]))
