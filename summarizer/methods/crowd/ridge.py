"""Ridge regression on how far a sentence's share of voters lies from its text's mean.

Comparing only within a text keeps a topic, or a text's generous voters, from passing as merit.
"""

from collections.abc import Callable
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray
from scipy.sparse import csr_array

from summarizer.methods.crowd.grams import Floats, Integers
from summarizer.methods.crowd.table import Table
from summarizer.runtime.checkpoints import counted

# Prior variances of the coefficients, in units of the noise in a share of five ballots.
FEATURE_VARIANCE = 0.0016  # for one standard deviation of a feature
TREND_VARIANCE = 0.0056  # the same for TREND, so that with few texts position leads
POSITION_VARIANCE = 0.06  # for each position by itself: a shrunken distribution of votes
WORDING_VARIANCE = 0.4  # for all the grams of an average sentence together
TREND = ("position", "near_start", "location")

POSITIONS = 200  # later ones share a coefficient
TOLERANCE = 1e-3
MAX_STEPS = 100


@dataclass(frozen=True)
class Ridge:
    """Coefficients, with a column for each of several fits."""

    features: Floats
    positions: Floats
    grams: Floats  # a row for each of `known`, and a row of zeros for all others
    known: Integers  # the grams that training met

    def only(self, fits: Integers) -> "Ridge":
        columns = (part.take(fits, axis=1) for part in (self.features, self.positions, self.grams))
        features, positions, grams = columns
        return Ridge(features, positions, grams, self.known)

    def predict(self, table: Table, threads: int | None = None) -> Floats:
        """Return, for each row and fit, the prediction's parts: features, position and wording."""
        parts = _Design(table, threads).parts(self.features, self.positions, self.grams)
        return np.stack(parts, axis=-1)


class _Design:
    """A table's three blocks of columns. Products avoid BLAS, whose sums vary with its threads."""

    def __init__(self, table: Table, threads: int | None) -> None:
        rows = len(table.features)
        self.table, self.features, self.threads = table, table.centred(table.features), threads
        slots = table.positions.clip(max=POSITIONS - 1)
        self.positions = csr_array(
            (np.ones(rows, np.float32), slots, np.arange(rows + 1)), (rows, POSITIONS)
        )

    def parts(self, features: Floats, positions: Floats, grams: Floats) -> list[Floats]:
        return [
            np.einsum("rf,fk->rk", self.features, features),
            self.table.centred(self.positions @ positions),
            self.table.centred(self.table.grams.times(grams, self.threads)),
        ]

    def transpose(self, values: Floats) -> Floats:
        values = self.table.centred(values)
        by_feature = np.einsum("rf,rk->fk", self.features, values)
        by_gram = self.table.grams.transposed_times(values, self.threads)
        return np.concatenate([by_feature, self.positions.T @ values, by_gram])


def _penalties(table: Table, rows: slice | NDArray[np.bool_]) -> Floats:
    """Scale the priors by these rows' features and their number of grams."""
    variances = np.where(np.isin(table.names, TREND), TREND_VARIANCE, FEATURE_VARIANCE)
    grams = table.grams.counts[rows]
    return np.concatenate(
        [
            (table.features[rows].var(axis=0, dtype=np.float64) + 1e-4) / variances,
            np.full(POSITIONS, 1 / POSITION_VARIANCE),
            np.full(table.grams.width, (grams.sum() + 1) / len(grams) / WORDING_VARIANCE),
        ]
    ).astype(np.float32)


def fit_ridge(
    table: Table,
    shares: Floats,
    weights: Floats,
    threads: int | None = None,
    *,
    apart: bool = False,
    tolerance: float = TOLERANCE,
) -> Ridge:
    """Fit once for each column of `weights`, which says how much each row counts in that fit.

    With `apart`, a row of no weight does not even scale that fit's priors.
    """
    design = _Design(table, threads)
    scaling = list(weights.T > 0) if apart else [slice(None)]
    penalties = np.column_stack([_penalties(table, rows) for rows in scaling])
    weights = weights.astype(np.float32)
    diagonal = np.concatenate(
        [
            np.einsum("rf,rk->fk", design.features**2, weights),
            design.positions.T @ weights,
            table.grams.transposed_times(weights, threads),
        ]
    )
    blocks = np.cumsum([len(table.names), POSITIONS])

    def normal(coefficients: Floats) -> Floats:
        fitted = sum(design.parts(*np.split(coefficients, blocks)))
        return design.transpose(weights * fitted) + penalties * coefficients

    target = design.transpose(weights * table.centred(shares.astype(np.float32))[:, None])
    solution = _solve(normal, target, diagonal + penalties, tolerance)
    features, positions, grams = np.split(solution, blocks)
    return Ridge(features, positions, grams, table.grams.known)


def _solve(
    apply: Callable[[Floats], Floats],
    target: Floats,
    diagonal: Floats,
    tolerance: float = TOLERANCE,
) -> Floats:
    """Solve apply(x) = target by conjugate gradients with Jacobi's preconditioner.

    scipy's takes one column at a time; here all share each pass over the grams.
    """

    def dot(a: Floats, b: Floats) -> Floats:
        product: Floats = np.einsum("ck,ck->k", a, b) + np.float32(1e-20)
        return product

    solution, residual, direction = np.zeros_like(target), target.copy(), target / diagonal
    error = dot(residual, direction)
    enough = np.maximum(tolerance**2 * error, 1e-12)
    for _ in counted(range(MAX_STEPS), "regression", MAX_STEPS):
        if (error <= enough).all():
            break
        image = apply(direction)
        step = (error > enough) * error / dot(direction, image)
        solution += step * direction
        residual -= step * image
        scaled = residual / diagonal
        previous, error = error, dot(residual, scaled)
        direction = scaled + error / previous * direction
    return solution
