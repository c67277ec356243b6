"""A decision tree in a form that people can read."""

from dataclasses import dataclass
from typing import NamedTuple


class Branch(NamedTuple):
    depth: int  # the root has 0
    test: str  # that leads here from the parent
    rows: int
    positives: int
    share: float | None  # what a leaf predicts

    def __str__(self) -> str:
        prediction = "" if self.share is None else f": {self.share:.2f}"
        return f"{self.test}{prediction} ({self.positives}/{self.rows})"


@dataclass(frozen=True)
class Tree:
    branches: list[Branch]  # every node, each before its children

    @property
    def nodes(self) -> int:
        return len(self.branches)

    @property
    def leaves(self) -> int:
        return sum(branch.share is not None for branch in self.branches)

    def __str__(self) -> str:
        lines = ["|   " * (b.depth - 1) + str(b) for b in self.branches[1:] or self.branches]
        verdict = " A single leaf ranks nothing." if self.nodes == 1 else ""
        return "\n".join([*lines, "", f"Leaves: {self.leaves}. Nodes: {self.nodes}.{verdict}"])
