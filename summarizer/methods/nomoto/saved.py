"""A model of Nomoto's methods as it is saved: the trees and the word weights, but no rows."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from summarizer.c45.tree import Tree
from summarizer.errors import InputError
from summarizer.methods.base import Model, Prediction, Scores
from summarizer.methods.nomoto.features import NAMES, WEIGHT, Features
from summarizer.methods.saved_forest import SavedForest
from summarizer.methods.state import State, require
from summarizer.text import Text


@dataclass(frozen=True)
class SavedTreeModel(Model):
    features: Features
    forest: SavedForest
    confidence: float | None

    def _score(self, text: Text) -> Scores:
        return self.forest.predict(self.features.rows(text))

    def predict(self, texts: Sequence[Text]) -> list[Prediction]:
        tables = map(self.features.rows, texts)
        return [Prediction(self.forest.predict(rows), weights=rows[:, WEIGHT]) for rows in tables]

    @property
    def ranks_nothing(self) -> bool:
        return self.forest.only_leaves

    @property
    def lam(self) -> float | None:
        return self.confidence

    def tree(self, draw: int = 0, *, beyond_draws: bool = False) -> Tree:
        raise InputError("Printing a tree needs the training texts, which a saved model lacks.")

    def state(self) -> State:
        lam = None if self.lam is None else str(self.lam)  # JSON has no infinity
        return State(**self.features.state(), **self.forest.state("trees"), lam=lam)


def restore(state: State) -> SavedTreeModel:
    forest = SavedForest.restore(state, "trees", len(NAMES))
    require(not np.any(forest.levels[:-1]), "trees")  # only EndCue has categories
    lam = None if state["lam"] is None else float(state["lam"])
    return SavedTreeModel(Features.restore(state), forest, lam)
