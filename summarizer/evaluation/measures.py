"""How good one text's scores are."""

import numpy as np
from numpy.typing import ArrayLike, NDArray


def inclusion(scores: ArrayLike, count: int) -> NDArray[np.float64]:
    """Return each sentence's chance of being among the best `count`, with ties broken at random.

    Measures use this expectation, so that a method gains nothing from its tie-break.
    """
    values = np.asarray(scores, np.float64)
    cut = np.sort(values)[-count]
    above, tied = values > cut, values == cut
    return np.asarray(above + tied * (count - above.sum()) / tied.sum())


def precision(scores: ArrayLike, labels: ArrayLike, count: int) -> float:
    """Return the share of positives among the best `count` sentences."""
    return float(inclusion(scores, count) @ np.asarray(labels) / count)


def vote_coverage(scores: ArrayLike, votes: ArrayLike, count: int) -> float:
    """Return the votes for the best `count` sentences, over the most that so many could have."""
    most = np.sort(votes)[-count:].sum()
    return float(inclusion(scores, count) @ np.asarray(votes) / most) if most else 1.0
