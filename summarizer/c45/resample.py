"""Drawing a resample: first a group of rows by its share θ, then any row of that group."""

import math
from typing import NamedTuple

import numpy as np
from numba import uint32
from numpy.typing import ArrayLike

from summarizer.c45.layout import Floats, Integers, Rows, kernel_function
from summarizer.errors import InputError


class Scheme(NamedTuple):
    """How rows are drawn. In Nomoto's method a group is a sentence position."""

    members: Rows  # the rows, group by group
    bounds: Integers  # group g is members[bounds[g]:bounds[g + 1]]
    votes: Floats  # for each group; all positive
    confidence: float  # λ in θ ~ Dirichlet(λ votes); infinity fixes θ at its mean


def make_scheme(groups: ArrayLike, votes: ArrayLike, confidence: float) -> Scheme:
    """Describe the draws over rows that lie in `groups`, given each group's votes.

    Groups without votes or without rows are never drawn.
    """
    if not confidence >= 0.001:
        raise InputError(f"λ must be at least 0.001, not {confidence}.")
    group_of, weights = np.asarray(groups, np.int64), np.asarray(votes, np.float64)
    members = np.argsort(group_of, kind="stable")
    members = members[weights[group_of[members]] > 0]
    if not len(members):
        raise InputError("No row lies at a position that has votes.")
    voted, starts = np.unique(group_of[members], return_index=True)
    bounds = np.append(starts, len(members))
    return Scheme(members.astype(np.uint32), bounds, weights[voted], float(confidence))


def draw_seeds(seed: int, draws: int) -> Rows:
    """Give each draw a seed that depends only on `seed` and the draw's index."""
    if seed < 0:
        raise InputError(f"The seed must not be negative, not {seed}.")
    if draws < 1:
        raise InputError(f"There must be at least one draw, not {draws}.")
    return np.random.SeedSequence(seed).generate_state(draws, np.uint32)  # type: ignore[return-value]


@kernel_function
def draw_shares(scheme: Scheme, shares: Floats) -> None:
    """Fill `shares` with θ, up to a common factor."""
    total = 0.0
    while total == 0:  # with a tiny λ every gamma variate can underflow
        for group, votes in enumerate(scheme.votes):
            fixed = math.isinf(scheme.confidence)
            shares[group] = votes if fixed else np.random.standard_gamma(scheme.confidence * votes)
            total += shares[group]


@kernel_function
def draw_counts(scheme: Scheme, seed: int, shares: Floats, counts: Integers) -> None:
    """Fill `counts` with how often each row is drawn: as many draws as there are rows."""
    np.random.seed(seed)  # numba's generator, of which each thread has its own
    draw_shares(scheme, shares)
    for row in range(len(counts)):
        counts[row] = 0
    rest = 0.0
    for group in range(len(shares) - 1, -1, -1):  # now each is a share of what is left for it
        rest += shares[group]
        shares[group] = shares[group] / rest if rest else 0.0
    remaining = len(counts)
    for group, share in enumerate(shares):
        members = scheme.members[scheme.bounds[group] : scheme.bounds[group + 1]]
        drawn = np.random.binomial(remaining, share)
        remaining -= drawn
        for _ in range(drawn):
            counts[members[uint32(np.random.random() * len(members))]] += 1
