"""Several texts as one table, with a row for each sentence."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cache
from itertools import islice

import numpy as np
from numpy.typing import NDArray

from summarizer.methods.crowd.features import measure, paragraph_sizes
from summarizer.methods.crowd.grams import (
    Block,
    Floats,
    Incidence,
    Integers,
    Occurrences,
    find_grams,
)
from summarizer.methods.text_cache import by_wording
from summarizer.runtime.checkpoints import counted
from summarizer.text import Text

BLOCK = 500  # texts


@dataclass(frozen=True)
class Rows:
    features: NDArray[np.float32]
    lengths: Integers  # each text's number of rows
    paragraphs: Integers  # and each paragraph's

    def only(self, texts: NDArray[np.bool_]) -> "Rows":
        rows = texts.repeat(self.lengths)
        paragraphs = self.paragraphs[rows[_starts(self.paragraphs)]]
        return Rows(self.features[rows], self.lengths[texts], paragraphs)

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


@dataclass(frozen=True)
class Table(Rows):
    names: tuple[str, ...]  # of the features
    grams: Incidence


def _starts(sizes: Integers) -> Integers:
    return np.cumsum(sizes) - sizes


def _run_means(values: Floats, sizes: Integers) -> Floats:
    means: Floats = np.add.reduceat(values, _starts(sizes)).T / sizes.astype(values.dtype)
    return means.T.repeat(sizes, axis=0)


def make_table(texts: Sequence[Text], known: Integers | None = None, block: int = BLOCK) -> Table:
    """Tabulate one text or more, each of which has a sentence. `known` are training's grams."""
    features, blocks = [], []
    remaining = counted(texts, "features" if known is None else "", len(texts))
    for _ in range(0, len(texts), block):
        found = []
        for text in islice(remaining, block):
            found.append(cached_grams(text))
            features.append(cached_features(text))
        # The title's come last.
        body = [held[: len(held) - count[-1]] for held, count in found]
        blocks.append((np.concatenate(body), np.concatenate([count[:-1] for _, count in found])))
    lengths = np.array([len(text) for text in texts])
    paragraphs = np.concatenate([paragraph_sizes(text) for text in texts])
    rows = np.concatenate(features, out=np.empty((lengths.sum(), len(_names())), np.float32))
    return Table(rows, lengths, paragraphs, _names(), Incidence(blocks, known))


def _grams(text: Text) -> Block:
    found = find_grams([*text.sentences, text.title])
    return found.items.astype(np.int32), np.bincount(found.sentences, minlength=len(text) + 1)


def _features(text: Text) -> NDArray[np.float32]:
    grams, counts = cached_grams(text)
    found = Occurrences(np.arange(len(counts)).repeat(counts), grams.astype(np.int64))
    return np.array(list(measure(text, found).values()), np.float32).T


@cache
def _names() -> tuple[str, ...]:
    return tuple(measure(Text(paragraphs=[["."]], language="en"), find_grams([".", ""])))


# Grams are several times as large as features, and several times as quick to find again.
cached_grams = by_wording(_grams, lambda block: block[0].nbytes + block[1].nbytes, megabytes=64)
cached_features = by_wording(_features, lambda rows: rows.nbytes, megabytes=64)
