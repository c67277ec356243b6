"""Choosing λ from the votes, by maximising the evidence as MacKay and Peto (1994) do."""

from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray
from scipy.special import gammaln

CANDIDATES = np.geomspace(0.001, 1000, 121)
PAPERS_CHOICE = 5.0


def fit_confidence(votes: Sequence[NDArray[np.int64]]) -> float:
    """Return the λ under which each text's votes are likeliest, given the other texts' DOV.

    A text's votes are taken as multinomial with θ ~ Dirichlet(λv). Ours: v leaves the text itself
    out, and covers only the positions that the text reaches and that other texts have votes for.
    Where the votes say nothing about λ, as with one text, it is the paper's.
    """
    total = np.zeros(max(map(len, votes)))
    for counts in votes:
        total[: len(counts)] += counts
    evidence = np.zeros(len(CANDIDATES))
    for counts in votes:
        others = total[: len(counts)] - counts
        own = counts[others > 0]
        if own.any():
            prior = np.outer(CANDIDATES, others[others > 0])
            weight, hit = prior.sum(axis=1), own > 0
            evidence += gammaln(weight) - gammaln(weight + own.sum())
            evidence += (gammaln(prior[:, hit] + own[hit]) - gammaln(prior[:, hit])).sum(axis=1)
    return float(CANDIDATES[evidence.argmax()]) if np.ptp(evidence) > 1e-3 else PAPERS_CHOICE
