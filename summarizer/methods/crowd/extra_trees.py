"""Extra trees (Geurts, Ernst and Wehenkel, 2006), grown by scikit-learn."""

import numpy as np
from sklearn import config_context
from sklearn.tree import ExtraTreeRegressor

from summarizer.methods.base import Scores
from summarizer.methods.crowd.grams import Floats
from summarizer.methods.saved_forest import LEAF, SavedForest

LEAF_ROWS = 5


class Forest:
    """scikit-learn's own forest resets the process's warning filters for each tree, which is not
    safe while several are grown in threads."""

    def __init__(self, rows: Floats, shares: Scores, weights: Scores, seed: int, trees: int):
        rows, state = np.ascontiguousarray(rows, np.float32), np.random.RandomState(seed)
        self.trees = []
        # On a few hundred rows, checks and a new generator would take as long as the tree.
        with config_context(skip_parameter_validation=True):
            for own in state.randint(2**31 - 1, size=trees):
                state.seed(own)
                tree = ExtraTreeRegressor(
                    min_samples_leaf=LEAF_ROWS, max_features=1 / 3, random_state=state
                )
                self.trees.append(tree.fit(rows, shares, weights, check_input=False))

    def predict(self, rows: Floats) -> Scores:
        rows = np.ascontiguousarray(rows, np.float32)
        total = sum(tree.tree_.predict(rows).ravel() for tree in self.trees)
        return np.asarray(total / len(self.trees), np.float64)

    def saved(self) -> SavedForest:
        features, children, values = [], [], []
        for tree in (estimator.tree_ for estimator in self.trees):
            # Renumber the nodes, so that each pair of children lies side by side.
            left, inner = tree.children_left, tree.children_left >= 0
            order = np.append(0, np.column_stack([left, tree.children_right])[inner])
            index = np.argsort(order)
            features.append(np.where(inner, tree.feature, LEAF)[order])
            children.append(np.where(inner, index[left] - index, 0)[order])
            values.append(np.where(inner, tree.threshold, tree.value.ravel())[order])
        return SavedForest(
            roots=np.cumsum([0, *map(len, values[:-1])], dtype=np.int32),
            features=np.concatenate(features).astype(np.int16),
            children=np.concatenate(children).astype(np.int32),
            values=np.concatenate(values),
            levels=np.zeros(self.trees[0].n_features_in_, np.int32),
            margin=0.0,
        )
