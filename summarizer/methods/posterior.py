"""Updating a prediction with a text's own ballots.

A predicted share p counts as `weight` ballots: the true share is taken to be
Beta(weight × p, weight × (1 − p)), and each ballot picks the sentence with that probability.
SciPy is imported on demand, as it is slow to load and voting has no need of it.
"""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

Scores = NDArray[np.float64]
Integers = NDArray[np.int64]

OUTSIDE = 0.1  # the probability that an interval leaves out
MIN_WIDTH = 0.005  # of an interval at 0 or 1, where the Beta is overconfident
# A weak log-normal prior on the weight. It decides only where the ballots cannot, as when each
# text has just one.
PRIOR_MEDIAN = 6.0
PRIOR_SIGMA = 2.0
WEIGHT_RANGE = (0.1, 200.0)


class Posterior(NamedTuple):
    """For each sentence, the share of all possible voters who would pick it."""

    mean: Scores
    low: Scores  # with `high`, a 90% interval
    high: Scores


def learn_weight(predicted: Scores, votes: Integers, ballots: Integers) -> float:
    """Find the most probable weight, from predictions that were made without these votes."""
    from scipy.optimize import minimize_scalar
    from scipy.special import betaln

    def cost(log_weight: float) -> float:
        yes, no = np.exp(log_weight) * predicted, np.exp(log_weight) * (1 - predicted)
        likelihood = (betaln(yes + votes, no + ballots - votes) - betaln(yes, no)).sum()
        return float(((log_weight - np.log(PRIOR_MEDIAN)) / PRIOR_SIGMA) ** 2 / 2 - likelihood)

    return float(np.exp(minimize_scalar(cost, bounds=np.log(WEIGHT_RANGE), method="bounded").x))


def posterior_mean(predicted: Scores, weight: float, votes: Integers, ballots: int) -> Scores:
    return predicted + (votes - ballots * predicted) / (weight + ballots)


def update(predicted: Scores, weight: float, votes: Integers, ballots: int) -> Posterior:
    from scipy.special import betaincinv

    yes, no = weight * predicted + votes, weight * (1 - predicted) + (ballots - votes)
    mean = posterior_mean(predicted, weight, votes, ballots)
    # Where the density peaks at 0 or 1, the interval starts there. Equal tails would leave out
    # the likeliest share of all: that nobody picks the sentence, or that everybody does.
    below = np.where(np.minimum(yes, no) < 1, OUTSIDE * (yes > no), OUTSIDE / 2)
    low, high = betaincinv(yes, no, below), betaincinv(yes, no, 1 - (OUTSIDE - below))
    low, high = np.minimum(low, 1 - MIN_WIDTH), np.maximum(high, MIN_WIDTH)
    # A very skewed Beta has its mean outside that interval.
    return Posterior(mean, np.minimum(low, mean), np.maximum(high, mean))
