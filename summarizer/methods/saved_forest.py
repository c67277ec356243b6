"""Decision trees as a saved model holds them. They predict without numba or scikit-learn."""

from dataclasses import dataclass
from typing import Self

import numpy as np
from numpy.typing import NDArray

from summarizer.methods.base import Scores
from summarizer.methods.state import State, require
from summarizer.runtime.checkpoints import counted

LEAF = -1  # in place of a feature
PAIRS = 1 << 17  # of a tree and a row, which are walked at a time


@dataclass(frozen=True)
class SavedForest:
    """The nodes of all trees, one tree after another. A node's children lie side by side."""

    roots: NDArray[np.int32]
    features: NDArray[np.int16]
    children: NDArray[np.int32]  # how far the first child lies behind its parent
    values: Scores  # a threshold, or what a leaf or a categorical node predicts
    levels: NDArray[np.int32]  # a feature's number of categories, or 0 if it is numeric
    margin: float  # a row goes right if it exceeds the threshold by more than this

    def predict(self, rows: NDArray[np.floating]) -> Scores:
        """Return each row's mean over the trees, which are added in order, as training does."""
        totals, step = np.zeros(len(rows)), PAIRS // max(len(rows), 1) + 1
        starts = range(0, len(self.roots), step)
        for start in counted(starts, "", len(starts)):
            for leaves in self._walk(self.roots[start : start + step], rows):
                totals += self.values[leaves]
        return totals / len(self.roots)

    def _walk(self, roots: NDArray[np.int32], rows: NDArray[np.floating]) -> NDArray[np.int64]:
        """Return the node at which each row ends in each tree."""
        nodes = roots.astype(np.int64).repeat(len(rows))
        moving = np.arange(len(nodes))
        while len(moving := moving[self.features[nodes[moving]] != LEAF]):
            at = nodes[moving]
            feature = self.features[at]
            value, levels = rows[moving % len(rows), feature], self.levels[feature]
            branch = np.where(levels, value, value - self.values[at] > self.margin)
            known = (levels == 0) | (value < levels)  # a new category stops where it is
            moving = moving[known]
            nodes[moving] = (at + self.children[at] + branch.astype(np.int64))[known]
        return nodes.reshape(len(roots), len(rows))

    @property
    def only_leaves(self) -> bool:
        return bool((self.features == LEAF).all())

    def saved(self) -> Self:
        return self

    def state(self, prefix: str) -> State:
        return State({f"{prefix}.{name}": value for name, value in vars(self).items()})

    @classmethod
    def restore(cls, state: State, prefix: str, width: int) -> Self:
        """Check that every walk over rows of `width` features stays in the arrays, and ends."""
        features = state.array(f"{prefix}.features", np.int16, -1)
        count, inner = len(features), np.flatnonzero(features != LEAF)
        roots = state.array(f"{prefix}.roots", np.int32, -1)
        children = state.array(f"{prefix}.children", np.int32, count)
        levels = state.array(f"{prefix}.levels", np.int32, width)
        require(0 < len(roots) <= count and ((roots >= 0) & (roots < count)).all(), prefix)
        require(((features >= LEAF) & (features < width)).all() and (levels >= 0).all(), prefix)
        ends = inner + children[inner] + np.where(levels, levels, 2)[features[inner]]
        require(((children[inner] > 0) & (ends <= count)).all(), prefix)
        values = state.array(f"{prefix}.values", np.float64, count)
        return cls(roots, features, children, values, levels, state.number(f"{prefix}.margin"))
