"""From ballots to votes, labels and the distribution of votes (DOV)."""

from collections.abc import Iterable

import numpy as np
from numpy.typing import NDArray

from summarizer.errors import InputError
from summarizer.text import Text


def vote_counts(text: Text) -> NDArray[np.int64]:
    """Count the votes for each sentence."""
    picks = [position for ballot in text.ballots.values() for position in ballot]
    return np.bincount(np.array(picks, np.int64), minlength=len(text))


def vote_threshold(ballots: int) -> int:
    """Return the votes that make a sentence positive: Nomoto's 3 of about 7, scaled to others."""
    return 3 if 5 <= ballots <= 9 else max(1, -(-3 * ballots // 7))


def labels(text: Text, min_votes: int | None = None) -> NDArray[np.int64]:
    """Mark the positive sentences with 1. `min_votes` replaces the scaled threshold."""
    if min_votes is not None and min_votes < 1:
        raise InputError(f"min_votes must be at least 1, not {min_votes}.")
    return (vote_counts(text) >= (min_votes or vote_threshold(len(text.ballots)))).astype(np.int64)


def voted(texts: Iterable[Text]) -> list[Text]:
    """Keep the texts that have ballots. The others are never trained on or evaluated."""
    return [text for text in texts if text.ballots]


def has_votes(texts: Iterable[Text]) -> bool:
    """Whether any ballot picks anything. An imported one may be empty."""
    return any(any(text.ballots.values()) for text in texts)


def dov(texts: Iterable[Text]) -> NDArray[np.int64]:
    """Count the votes at each position, up to the end of the longest text."""
    counts = [vote_counts(text) for text in texts]
    total = np.zeros(max(map(len, counts), default=0), np.int64)
    for votes in counts:
        total[: len(votes)] += votes
    return total
