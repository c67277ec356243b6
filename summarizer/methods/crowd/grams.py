"""Character n-grams, which stand in for stems and phrases in any script."""

import unicodedata
from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
import regex
from numpy.typing import NDArray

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
