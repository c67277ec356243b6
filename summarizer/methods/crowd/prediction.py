"""Predicting the share of voters who will pick a sentence.

Ridge regression reads the wording; extra trees (Geurts, Ernst and Wehenkel, 2006) take its
prediction as a feature and add what is not linear. Both are fitted once for each fold of the
texts, leaving that fold out. The fits' mean is the model, and each fit's predictions for its own
fold serve, at no further cost, to mix the two, to calibrate the mix and to tell how far it can
be trusted.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Protocol, Self

import numpy as np
from numpy.typing import NDArray

from summarizer.methods.base import FOLDS, Scores
from summarizer.methods.crowd.calibration import Curve, calibrate, learn_curve
from summarizer.methods.crowd.grams import GRAMS, Floats, Integers
from summarizer.methods.crowd.ridge import POSITIONS, Ridge, fit_ridge
from summarizer.methods.crowd.table import Rows, Table, make_table
from summarizer.methods.saved_forest import SavedForest
from summarizer.methods.state import State, require
from summarizer.runtime.threads import in_threads
from summarizer.text import Text

TREES = 30  # for each fold
MAX_ROWS = 20_000  # for each fold's trees, which bounds their time and memory
EVEN_MIX = 0.5  # before any evidence, the ridge and the trees count the same
MIX_PENALTY = 0.5  # on squared deviations from that, against squared errors in a share
MIN_MIX = 0.05  # above 0, so that a text's sentences never all tie
EFFECTIVE_VOTES = 3  # a share of five ballots tells about as much as this many independent votes


class Trees(Protocol):
    def predict(self, rows: Floats) -> Scores: ...

    def saved(self) -> SavedForest: ...


@dataclass(frozen=True)
class Predictor:
    ridge: Ridge
    forests: Sequence[Trees]
    mix: Scores
    curve: Curve

    def predict(self, table: Table) -> Scores:
        parts = self.ridge.predict(table).mean(axis=1)
        rows = _tree_rows(table, parts).astype(np.float32)
        trees = np.mean([forest.predict(rows) for forest in self.forests], axis=0)
        return calibrate(_blend(*_components(table, parts, trees), self.mix), self.curve)

    def state(self) -> State:
        state = State({f"ridge.{name}": value for name, value in vars(self.ridge).items()})
        for fold, forest in enumerate(self.forests):
            state |= forest.saved().state(f"trees.{fold}")
        return State(state, mix=self.mix, curve=np.array(self.curve))

    @classmethod
    def restore(cls, state: State) -> Self:
        sample = make_table([Text(paragraphs=[["."]], language="en")])
        features = state.array("ridge.features", np.float32, len(sample.names), -1)
        known, folds = state.array("ridge.known", np.int64, -1), features.shape[1]
        require(0 < folds <= FOLDS and ((known >= 0) & (known < GRAMS)).all(), "ridge")
        positions = state.array("ridge.positions", np.float32, POSITIONS, folds)
        grams = state.array("ridge.grams", np.float32, len(known) + 1, folds)
        width = _tree_rows(sample, np.zeros((1, 3))).shape[1]
        forests = [SavedForest.restore(state, f"trees.{fold}", width) for fold in range(folds)]
        require(not any(forest.levels.any() for forest in forests), "trees")
        ridge, mix = Ridge(features, positions, grams, known), state.array("mix", np.float64, 4)
        return cls(ridge, forests, mix, tuple(state.array("curve", np.float64, 3)))


def fit_predictor(
    table: Table, votes: Integers, ballots: Integers, *, seed: int, threads: int | None
) -> tuple[Predictor, Scores]:
    """Return the predictor, and for each row the prediction of the fits that left it out."""
    rng = np.random.default_rng(seed)
    folds = _assign_folds(table.lengths, rng)
    shares, weights = votes / ballots, reliability(ballots)
    ridge = fit_ridge(table, shares, _used(folds) * weights[:, None], threads)
    parts = ridge.predict(table, threads)[np.arange(len(folds)), folds]
    return stack(ridge, table, parts, shares, weights, folds, rng=rng, threads=threads)


def stack(
    ridge: Ridge,
    table: Rows,
    parts: Floats,
    shares: Scores,
    weights: Scores,
    folds: Integers,
    *,
    rng: np.random.Generator,
    trees: int = TREES,
    threads: int | None,
) -> tuple[Predictor, Scores]:
    """Add the trees, the mix and the curve to a ridge, whose held-out predictions are `parts`."""
    from summarizer.methods.crowd.extra_trees import Forest  # a saved model needs no scikit-learn

    rows, used = _tree_rows(table, parts), _used(folds)
    by_trees, rngs = np.empty(len(rows)), rng.spawn(used.shape[1])

    def grow(fold: int) -> Forest:
        sample = rngs[fold].permutation(np.flatnonzero(used[:, fold]))[:MAX_ROWS]
        seed = int(rngs[fold].integers(2**32))
        forest = Forest(rows[sample], shares[sample], weights[sample], seed, trees)
        by_trees[folds == fold] = forest.predict(rows[folds == fold])
        return forest

    forests = in_threads(grow, range(len(rngs)), threads, "trees")
    level, components = _components(table, parts, by_trees)
    mix = _learn_mix(components, table.centred(shares), weights)
    held_out = _blend(level, components, mix)
    curve = learn_curve(held_out, shares, EFFECTIVE_VOTES * weights)
    return Predictor(ridge, forests, mix, curve), calibrate(held_out, curve)


def _used(folds: Integers) -> NDArray[np.bool_]:
    """Say for each row and fit whether the fit learns from the row."""
    used: NDArray[np.bool_] = folds[:, None] != np.arange(folds.max() + 1)
    used |= ~used.any(axis=0)  # a lone sentence has nothing else to learn from
    return used


def _assign_folds(lengths: Integers, rng: np.random.Generator) -> Integers:
    """Give each row its text's fold; with only one text, assign its sentences to folds."""
    if len(lengths) == 1:
        return rng.permutation(int(lengths[0])) % FOLDS
    return (rng.permutation(len(lengths)) % FOLDS).repeat(lengths)


def reliability(ballots: Integers) -> Scores:
    """Weigh a share by its inverse variance, relative to a share of five ballots.

    That variance is the ballots' own, plus about five ballots' worth that no model explains.
    """
    return 2 * ballots / (ballots + 5)


def _tree_rows(table: Rows, parts: Floats) -> Floats:
    """Add to the features what the ridge makes of a sentence, its neighbours and its paragraph."""
    linear = parts.sum(axis=1)
    own = np.column_stack([linear, parts[:, -1]])
    paragraph = table.paragraph_means(linear)
    context = [*table.neighbours(own), paragraph, linear - paragraph]
    return np.column_stack([table.features, own, *context])


def _components(table: Rows, parts: Floats, trees: Floats) -> tuple[Floats, Floats]:
    """Return the text's mean share, which only the trees know, and four deviations from it."""
    deviation = table.centred(trees)
    return trees - deviation, np.column_stack([parts, deviation])


def _learn_mix(components: Floats, deviations: Floats, weights: Scores) -> Scores:
    """Stacked regression (Breiman, 1996): genres differ in what decides, place or wording."""
    errors = deviations - EVEN_MIX * components.sum(axis=1)
    normal = np.einsum("ri,r,rj->ij", components, weights, components)
    target = np.einsum("ri,r,r->i", components, weights, errors)
    change = np.linalg.solve(normal + MIX_PENALTY * np.eye(len(target)), target)
    return np.asarray(EVEN_MIX + change, np.float64).clip(MIN_MIX)


def _blend(level: Floats, components: Floats, mix: Scores) -> Scores:
    return np.asarray(level + (components * mix).sum(axis=1), np.float64)
