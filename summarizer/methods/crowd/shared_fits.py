"""The predictors of all five folds at once, as live rankings need them.

A predictor leaves out its own fold, and each of its fits one more. With the same folds in both
roles, the ridge without folds A and B serves the predictors of both: 10 fits in place of 25.
"""

from collections.abc import Sequence
from itertools import combinations

import numpy as np

from summarizer.methods.base import FOLDS, Scores
from summarizer.methods.crowd.grams import Integers
from summarizer.methods.crowd.prediction import Predictor, reliability, stack
from summarizer.methods.crowd.ridge import fit_ridge
from summarizer.methods.crowd.table import Table
from summarizer.runtime.threads import in_threads

PAIRS = np.array(list(combinations(range(FOLDS), 2)))
# Each of a predictor's four forests has fewer trees on more rows, where a tree varies less.
FEWEST_TREES, MOST_TREES, TREE_ROWS = 6, 12, 30_000
TOLERANCE = 0.01  # of the ridge's solver


def fit_predictors(
    table: Table,
    votes: Integers,
    ballots: Integers,
    folds: Sequence[int],
    wanted: list[int],
    seed: int,
) -> dict[int, tuple[Predictor, Scores]]:
    """Return for each wanted fold what `fit_predictor` does for the rows of the others.

    `folds` has each text's fold, and each of a wanted fold's four others has a text.
    """
    row_folds = np.repeat(folds, table.lengths)
    shares, weights = votes / ballots, reliability(ballots)
    used = (row_folds[:, None, None] != PAIRS).all(axis=2)
    ridge = fit_ridge(table, shares, used * weights[:, None], apart=True, tolerance=TOLERANCE)
    parts = ridge.predict(table)

    def without(fold: int) -> tuple[Predictor, Scores]:
        fits = np.flatnonzero(np.equal(PAIRS, fold).any(axis=1))  # in the order of the other folds
        rows = np.flatnonzero(row_folds != fold)
        inner = row_folds[rows] - (row_folds[rows] > fold)
        return stack(
            ridge.only(fits),
            table.only(np.not_equal(folds, fold)),
            parts[rows, fits[inner]],
            shares[rows],
            weights[rows],
            inner,
            rng=np.random.default_rng([seed, fold]),
            trees=min(max(round(TREE_ROWS / len(rows)), FEWEST_TREES), MOST_TREES),
            threads=1,
        )

    return dict(zip(wanted, in_threads(without, wanted, None), strict=True))
