"""Calibrating predicted shares to match those observed, without changing their order.

This is beta calibration (Kull, Silva Filho and Flach, 2017), shrunk toward no change.
"""

import numpy as np
from scipy.optimize import minimize
from scipy.special import expit

from summarizer.methods.base import Scores

Curve = tuple[float, float, float]  # the log odds are a ln p − b ln(1 − p) + c

UNCHANGED = np.array([1.0, 1.0, 0.0])
PRIOR_SIGMA = 0.5  # the prior's standard deviation around UNCHANGED
SOFTNESS = 0.04  # the width of the bend at 0 and at 1
MIN_SLOPE = 0.05  # above 0, so that even a useless prediction keeps its order


def calibrate(predicted: Scores, curve: Curve) -> Scores:
    """Return shares strictly between 0 and 1, as a Beta distribution needs."""
    shares: Scores = expit((_terms(predicted) * curve).sum(axis=1))
    return 1e-6 + (1 - 2e-6) * shares


def learn_curve(predicted: Scores, shares: Scores, weights: Scores) -> Curve:
    """Fit the curve to predictions that were made without these shares."""
    terms = _terms(predicted)

    def cost(curve: Scores) -> tuple[float, Scores]:
        odds, change = (terms * curve).sum(axis=1), (curve - UNCHANGED) / PRIOR_SIGMA
        loss = (weights * (np.logaddexp(0, odds) - shares * odds)).sum()
        slope = (terms.T * weights * (expit(odds) - shares)).sum(axis=1)
        return loss + (change**2).sum() / 2, slope + change / PRIOR_SIGMA

    bounds = [(MIN_SLOPE, None), (MIN_SLOPE, None), (None, None)]
    a, b, c = minimize(cost, UNCHANGED, jac=True, bounds=bounds).x
    return a, b, c


def _terms(predicted: Scores) -> Scores:
    # A regression may stray outside 0..1, where clipping would tie sentences; softplus does not.
    yes, no = np.log(SOFTNESS * np.logaddexp(0, np.array([predicted, 1 - predicted]) / SOFTNESS))
    return np.column_stack([yes, -no, np.ones(len(predicted))])
