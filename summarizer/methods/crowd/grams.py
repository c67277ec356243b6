"""Character n-grams, which stand in for stems and phrases in any script, and their matrix."""

import unicodedata
from collections.abc import Sequence
from typing import Any, NamedTuple

import numpy as np
import regex
from numpy.typing import NDArray
from scipy.sparse import csr_array

from summarizer.runtime.threads import in_threads

Integers = NDArray[np.int64]

BITS = 19
GRAMS = 1 << BITS
DIGIT = regex.compile(r"\d")
FIRST_WIDE = 0x2E80  # Chinese, Japanese and Korean characters start here
MIXER = np.uint64(0x9E3779B97F4A7C15)  # 2^64 / the golden ratio: Knuth's multiplicative hash


class Occurrences(NamedTuple):
    """Which sentence holds which item, once for each pair, ordered by sentence."""

    sentences: Integers
    items: Integers


def occurrences(sentences: Integers, items: Integers) -> Occurrences:
    pairs = np.sort(sentences << 32 | items)
    pairs = pairs[np.diff(pairs, prepend=-1) > 0]
    return Occurrences(pairs >> 32, pairs & 0xFFFFFFFF)


def code_points(strings: Sequence[str]) -> tuple[Integers, NDArray[np.uint32]]:
    """Return, for all the characters in order, the index of their string and their code."""
    codes = np.frombuffer("".join(strings).encode("utf-32-le", "surrogatepass"), "<u4")
    return np.repeat(np.arange(len(strings)), [len(string) for string in strings]), codes


def find_grams(sentences: Sequence[str]) -> Occurrences:
    """Hash each sentence's 3- and 4-grams to numbers below GRAMS.

    Hashing spares a vocabulary, so a text's features never depend on other texts.
    """
    owners, codes = code_points([f"^{_fold(sentence)}$" for sentence in sentences])
    # A wide character says as much as several letters. Written three times over, it makes the
    # grams single characters and pairs, which recur as words do.
    widths = np.where(codes >= FIRST_WIDE, 3, 1)
    owners, wide = owners.repeat(widths), codes.repeat(widths).astype(np.uint64)
    hashes, holders, grams = wide * MIXER, [], []
    for extra in (1, 2, 3):
        hashes = (hashes[:-1] ^ wide[extra:]) * MIXER
        if extra > 1:
            inside = owners[:-extra] == owners[extra:]
            holders.append(owners[extra:][inside])
            grams.append((hashes[inside] >> np.uint64(64 - BITS)).astype(np.int64))
    return occurrences(np.concatenate(holders), np.concatenate(grams))


def _fold(sentence: str) -> str:
    """Ignore case, spacing and which digits a number has."""
    return DIGIT.sub("0", " ".join(unicodedata.normalize("NFKC", sentence).casefold().split()))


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
        self.counts = np.concatenate([counts for _, counts in blocks])  # of each row's grams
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
