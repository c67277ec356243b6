"""Several texts as one table, with a row for each sentence."""

from array import array
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import NDArray
from scipy.sparse import csr_array

from summarizer.checkpoints import checkpoint
from summarizer.corpus.text import Text
from summarizer.methods.crowd.features import measure, paragraph_sizes
from summarizer.methods.crowd.grams import GRAMS, Integers, find_grams

Floats = NDArray[np.floating[Any]]


@dataclass(frozen=True)
class Table:
    names: tuple[str, ...]
    features: NDArray[np.float32]  # a column for each name
    grams: csr_array  # 1 where a sentence holds a gram
    lengths: Integers  # each text's number of rows
    paragraphs: Integers  # and each paragraph's

    @property
    def positions(self) -> Integers:
        return np.arange(len(self.features)) - _starts(self.lengths).repeat(self.lengths)

    def centred(self, values: Floats) -> Floats:
        """Subtract from each row the mean of its text's rows."""
        return values - _run_means(values, self.lengths)

    def paragraph_means(self, values: Floats) -> Floats:
        return _run_means(values, self.paragraphs)

    def neighbours(self, values: Floats) -> tuple[Floats, Floats]:
        """Return the row before and the row after each, or 0 beyond its text."""
        before, after = np.roll(values, 1, axis=0), np.roll(values, -1, axis=0)
        before[_starts(self.lengths)] = after[np.cumsum(self.lengths) - 1] = 0
        return before, after


def _starts(sizes: Integers) -> Integers:
    return np.cumsum(sizes) - sizes


def _run_means(values: Floats, sizes: Integers) -> Floats:
    means: Floats = np.add.reduceat(values, _starts(sizes)).T / sizes.astype(values.dtype)
    return means.T.repeat(sizes, axis=0)


def make_table(texts: Sequence[Text]) -> Table:
    """Tabulate one text or more, each of which has a sentence."""
    features, counts = [], []
    grams = array("i")  # grows in place, where joining a list would hold every gram twice
    for text in texts:
        checkpoint()
        found = find_grams([*text.sentences, text.title])
        columns = measure(text, found)
        features.append(np.array(list(columns.values()), np.float32).T)
        counts.append(np.bincount(found.sentences, minlength=len(text))[: len(text)])
        grams.frombytes(found.items[: counts[-1].sum()].astype(np.intc).tobytes())
    indices = np.frombuffer(grams, np.intc)
    # With 64-bit row ends, scipy would widen the indices too.
    ends = np.cumsum(np.concatenate([[0], *counts]), dtype=np.int32)
    matrix = csr_array((np.ones(len(indices), np.float32), indices, ends), (len(ends) - 1, GRAMS))
    lengths = np.array([len(text) for text in texts])
    paragraphs = np.concatenate([paragraph_sizes(text) for text in texts])
    rows = np.ascontiguousarray(np.concatenate(features))
    return Table(tuple(columns), rows, matrix, lengths, paragraphs)
