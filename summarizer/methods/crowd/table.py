"""Several texts as one table, with a row for each sentence."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import islice

import numpy as np
from numpy.typing import NDArray

from summarizer.methods.crowd.features import measure, paragraph_sizes
from summarizer.methods.crowd.grams import Floats, Incidence, Integers, find_grams
from summarizer.runtime.checkpoints import counted
from summarizer.text import Text

BLOCK = 500  # texts


@dataclass(frozen=True)
class Table:
    names: tuple[str, ...]
    features: NDArray[np.float32]  # a column for each name
    grams: Incidence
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


def make_table(texts: Sequence[Text], known: Integers | None = None) -> Table:
    """Tabulate one text or more, each of which has a sentence. `known` are training's grams."""
    features, blocks = [], []
    remaining = counted(texts, "features" if known is None else "", len(texts))
    for _ in range(0, len(texts), BLOCK):
        grams, counts = [], []
        for text in islice(remaining, BLOCK):
            found = find_grams([*text.sentences, text.title])
            columns = measure(text, found)
            features.append(np.array(list(columns.values()), np.float32).T)
            counts.append(np.bincount(found.sentences, minlength=len(text))[: len(text)])
            grams.append(found.items[: counts[-1].sum()].astype(np.int32))
        blocks.append((np.concatenate(grams), np.concatenate(counts)))
    lengths = np.array([len(text) for text in texts])
    paragraphs = np.concatenate([paragraph_sizes(text) for text in texts])
    rows = np.concatenate(features, out=np.empty((lengths.sum(), len(columns)), np.float32))
    return Table(tuple(columns), rows, Incidence(blocks, known), lengths, paragraphs)
