"""A finished tree in a form that people can read."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import NamedTuple, Self

import numpy as np

from summarizer.c45.layout import EPSILON, LEAF, Floats, Integers, Records


class Branch(NamedTuple):
    depth: int  # the root has 0
    test: str  # that leads here from the parent
    rows: int
    positives: int
    share: float | None  # what a leaf predicts


@dataclass(frozen=True)
class Tree:
    branches: list[Branch]  # every node, each before its children

    @classmethod
    def of(
        cls,
        nodes: Records,
        levels: Integers,
        X: Floats,
        y: Integers,
        counts: Integers,
        names: Sequence[str],
        categories: Mapping[int, Sequence[str]],
    ) -> Self:
        """Describe a tree by the rows that it was trained on, each drawn `counts` times."""
        branches, waiting = [], [(0, 0, "all", np.flatnonzero(counts))]
        while waiting:
            index, depth, test, rows = waiting.pop()
            feature, child, value = nodes[index].tolist()
            drawn, share = counts[rows], value if feature == LEAF else None
            branches.append(Branch(depth, test, int(drawn.sum()), int(drawn @ y[rows]), share))
            if feature == LEAF:
                continue
            if levels[feature]:
                tests = [f"= {category}" for category in categories[feature][: levels[feature]]]
                sides = X[rows, feature]
            else:
                tests = [f"<= {value:.6g}", f"> {value:.6g}"]
                sides = X[rows, feature] - value > EPSILON
            waiting += [
                (child + side, depth + 1, f"{names[feature]} {tests[side]}", rows[sides == side])
                for side in reversed(range(len(tests)))
            ]
        return cls(branches)

    @property
    def nodes(self) -> int:
        return len(self.branches)

    @property
    def leaves(self) -> int:
        return sum(branch.share is not None for branch in self.branches)

    def __str__(self) -> str:
        lines = [
            "|   " * (branch.depth - 1)
            + branch.test
            + ("" if branch.share is None else f": {branch.share:.2f}")
            + f" ({branch.positives}/{branch.rows})"
            for branch in self.branches[1:] or self.branches
        ]
        verdict = " A single leaf ranks nothing." if self.nodes == 1 else ""
        return "\n".join([*lines, "", f"Leaves: {self.leaves}. Nodes: {self.nodes}.{verdict}"])
