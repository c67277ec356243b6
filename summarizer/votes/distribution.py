"""The distribution of votes with its uncertainty, and whether two genres' differ.

Texts are resampled whole, since the votes on one text are far from independent. That is also why
the Dirichlet's own spread is much too narrow to publish as uncertainty.
"""

from typing import Any, Literal, NamedTuple, get_args

import numpy as np
from numpy.typing import ArrayLike

from summarizer.errors import InputError
from summarizer.votes.resampling import Floats, bootstrap, permutations
from summarizer.votes.tallies import Tallies

# The share of votes by position or by tenth of the text; or the votes for a position divided by
# the ballots on the texts that reach it.
View = Literal["position", "relative", "rate"]

PARTS = 10
MIN_TEXTS = 5  # with fewer, a bootstrap's interval is far too narrow to show


class Curve(NamedTuple):
    x: Floats  # a sentence's number from 1, or the middle of a part of the text
    y: Floats
    votes: Floats
    low: Floats | None  # with `high`, a 90% band; None where too few texts have votes
    high: Floats | None


class Difference(NamedTuple):
    # The share of votes that would have to move (total variation), or for the view "rate" the
    # mean gap between the two chances of a pick.
    distance: float
    p: float


def curve(tallies: Tallies, view: View = "position", *, seed: int = 0) -> Curve:
    """Return the distribution of a genre that has votes, with a bootstrap band."""
    tallies = tallies.voted()
    matrix = vote_matrix(tallies, view, int(tallies.lengths.max()))
    texts, width = matrix.shape
    weights = bootstrap(texts, _resamples(max(texts, width)), seed)
    votes = weights @ matrix
    totals = _reaching(tallies, weights) if view == "rate" else votes.sum(axis=1, keepdims=True)
    # A resample with no text that reaches a position says nothing of it, so it repeats the sample.
    values = np.where(totals > 0, votes / np.maximum(totals, 1e-9), votes[0] / totals[0])
    x = (np.arange(PARTS) + 0.5) / PARTS if view == "relative" else np.arange(1.0, width + 1)
    ordered = np.sort(values[1:], axis=0)  # with which the quantiles take a third of the time
    low, high = np.quantile(ordered, [0.05, 0.95], axis=0) if texts >= MIN_TEXTS else (None, None)
    return Curve(x, values[0], votes[0], low, high)


def difference(
    one: Tallies, other: Tallies, view: View = "position", *, seed: int = 0
) -> Difference:
    """Compare two genres' curves by a permutation test over their texts."""
    one, other = one.voted(), other.voted()
    parts = zip(*((t.lengths, t.ballots, t.votes) for t in (one, other)), strict=True)
    both = Tallies(*map(np.concatenate, parts))
    matrix = vote_matrix(both, view, int(both.lengths.max()))
    texts = len(both.lengths)
    dealt = permutations(len(one.lengths), texts, _resamples(max(matrix.shape)), seed)
    left = dealt @ matrix
    right = matrix.sum(axis=0) - left
    if view == "rate":
        # A position weighs as in Mantel and Haenszel's test: nothing, unless both sides reach it.
        m = _reaching(both, dealt)
        n = _reaching(both, np.ones((1, texts))) - m
        gaps, weights = np.abs(left * n - right * m) / (m + n), m * n / (m + n)
        distances = gaps.sum(axis=1) / weights.sum(axis=1)
    else:
        left, right = (s / np.maximum(s.sum(axis=1, keepdims=True), 1e-9) for s in (left, right))
        distances = np.abs(left - right).sum(axis=1) / 2
    return Difference(float(distances[0]), float(np.mean(distances >= distances[0] - 1e-12)))


def draw_thetas(dov: ArrayLike, lam: float, count: int, *, seed: int = 0) -> Floats:
    """Draw θ ~ Dirichlet(λv) as `mc` does: a row for each draw, and 0 where there are no votes."""
    return np.random.default_rng(seed).dirichlet(lam * np.asarray(dov, np.float64), count)


def _reaching(tallies: Tallies, weights: Floats) -> Floats:
    """Count the ballots on the texts that reach each position, for each row of texts' weights."""
    shape = len(tallies.lengths), int(tallies.lengths.max())
    ends = _sparse(tallies.ballots, np.arange(shape[0]), tallies.lengths - 1, shape)
    return np.cumsum((weights @ ends)[:, ::-1], axis=1)[:, ::-1]


def _resamples(size: int) -> int:
    """Take fewer from a large genre, where each costs more and the band is narrow anyway."""
    return min(max(1_000_000 // size, 200), 2000)


def vote_matrix(tallies: Tallies, view: View, width: int) -> Any:
    """Return the votes with a row for each text and a column for each position or part."""
    if view not in get_args(View):
        raise InputError(f"There is no view {view!r}; choose from {', '.join(get_args(View))}.")
    texts, picked = len(tallies.lengths), tallies.votes > 0
    owners = np.arange(texts).repeat(tallies.lengths)[picked]
    votes, positions = tallies.votes[picked], tallies.positions[picked]
    if view != "relative":
        return _sparse(votes, owners, positions, (texts, width))
    # A sentence's votes are spread over the stretch of the text that it covers.
    edges = np.outer(tallies.lengths[owners], np.linspace(0, 1, PARTS + 1))
    covered = np.diff((edges - positions[:, None]).clip(0, 1), axis=1)
    return np.column_stack([np.bincount(owners, votes * part, texts) for part in covered.T])


def _sparse(values: ArrayLike, rows: ArrayLike, columns: ArrayLike, shape: tuple[int, int]) -> Any:
    from scipy.sparse import csr_array  # slow to load, and voting has no need of it

    return csr_array((values, (rows, columns)), shape, dtype=np.float64)
