"""From a finished tree's nodes to a tree that can be read."""

from collections.abc import Mapping, Sequence

import numpy as np

from summarizer.c45.layout import EPSILON, LEAF, Floats, Integers, Records
from summarizer.c45.tree import Branch, Tree


def describe(
    nodes: Records,
    levels: Integers,
    X: Floats,
    y: Integers,
    counts: Integers,
    names: Sequence[str],
    categories: Mapping[int, Sequence[str]],
) -> Tree:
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
    return Tree(branches)
