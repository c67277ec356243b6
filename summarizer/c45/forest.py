"""Training and averaging many trees, on every core that the process is given."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np
from numpy.typing import ArrayLike

from summarizer.c45 import kernel
from summarizer.c45.layout import (
    FINISHED,
    LEAF,
    Floats,
    Integers,
    Records,
    Rows,
    Table,
    make_table,
    make_workspace,
)
from summarizer.c45.resample import Scheme, draw_seeds, make_scheme
from summarizer.runtime.threads import in_threads

BLOCK_ROWS = 100_000  # resampled rows in the draws that a thread takes at a time: some 10 ms
MAX_SUMS = 20  # partial sums that `predict_streaming` holds for each row


class Block(NamedTuple):
    """Finished trees, one after another."""

    nodes: Records
    ends: Integers


@dataclass(frozen=True)
class Forest:
    blocks: Sequence[Block]
    levels: Integers

    def predict(self, X: ArrayLike, threads: int | None = None) -> Floats:
        """Return each row's probability of the positive class, averaged over the trees."""
        rows = np.array(X, dtype=np.float64, order="C")
        totals = np.zeros(len(rows))

        def add(part: slice) -> None:
            for block in self.blocks:
                kernel.add_predictions(*block, self.levels, rows[part], totals[part])

        # Threads take rows, not trees, so every row's sum runs over the trees in order.
        parts = [slice(start, start + 256) for start in range(0, len(rows), 256)]
        in_threads(add, parts, threads, "scores")
        return totals / len(self)

    def __len__(self) -> int:
        return sum(len(block.ends) for block in self.blocks)

    def __iter__(self) -> Iterator[Records]:
        for block in self.blocks:
            yield from np.split(block.nodes, block.ends[:-1])

    @property
    def only_leaves(self) -> bool:
        """Whether every tree is a single leaf, so that all rows score the same."""
        return all(np.all(block.nodes["feature"] == LEAF) for block in self.blocks)


def _build(table: Table, scheme: Scheme, seeds: Rows, counts: Integers) -> list[Block]:
    work = make_workspace(table)
    nodes = np.empty(len(work.nodes) + BLOCK_ROWS // 2, FINISHED)
    blocks, done, wanted = [], 0, max(len(seeds), 1)
    while done < wanted:
        ends = np.empty(wanted - done, np.int64)
        built = kernel.build_trees(table, work, scheme, seeds[done:], counts, nodes, ends)
        blocks.append(Block(nodes[: ends[built - 1]].copy(), ends[:built]))
        done += built
    return blocks


def train_tree(X: Floats, y: Integers, categorical: Sequence[int], counts: Integers) -> Forest:
    """Train one tree, on each row as often as `counts` says."""
    table = make_table(X, y, categorical, int(counts.sum()))
    unused = make_scheme([0], [1], 1)
    no_seeds = np.empty(0, np.uint32)
    return Forest(_build(table, unused, no_seeds, np.array(counts, np.int64)), table.levels)


def train_forest(
    X: Floats,
    y: Integers,
    categorical: Sequence[int],
    scheme: Scheme,
    *,
    draws: int,
    seed: int,
    threads: int | None = None,
) -> Forest:
    """Train a tree on each of `draws` resamples."""
    table = make_table(X, y, categorical, len(y))
    seeds = draw_seeds(seed, draws)
    step = max(1, BLOCK_ROWS // len(y))

    def build(start: int) -> list[Block]:
        return _build(table, scheme, seeds[start : start + step], np.empty(len(y), np.int64))

    built = in_threads(build, range(0, draws, step), threads, "trees")
    return Forest([block for blocks in built for block in blocks], table.levels)


def predict_streaming(
    X: Floats,
    y: Integers,
    categorical: Sequence[int],
    scheme: Scheme,
    rows: Floats,
    *,
    draws: int,
    seed: int,
) -> Floats | None:
    """Score `rows` as `train_forest`'s trees would, dropping each block of trees once it is used.

    Return None if every tree is a single leaf.
    """
    table = make_table(X, y, categorical, len(y))
    seeds = draw_seeds(seed, draws)
    step = max(BLOCK_ROWS // len(y), -(-draws // MAX_SUMS))

    def score(start: int) -> tuple[Floats, bool]:
        blocks = _build(table, scheme, seeds[start : start + step], np.empty(len(y), np.int64))
        totals = np.zeros(len(rows))
        for block in blocks:
            kernel.add_predictions(*block, table.levels, rows, totals)
        return totals, Forest(blocks, table.levels).only_leaves

    sums, leaves = zip(*in_threads(score, range(0, draws, step), None, "trees"), strict=True)
    return None if all(leaves) else np.sum(sums, axis=0) / draws


def resample_counts(scheme: Scheme, rows: int, draw_seed: int) -> Integers:
    """Return how often each row is drawn under one of the seeds from `draw_seeds`."""
    counts = np.empty(rows, np.int64)
    kernel.resample(scheme, draw_seed, counts)
    return counts


def resamples(scheme: Scheme, rows: int, *, draws: int, seed: int) -> Iterator[Integers]:
    """Yield the counts of each resample that `train_forest` draws with the same arguments."""
    return (resample_counts(scheme, rows, draw_seed) for draw_seed in draw_seeds(seed, draws))


def warm_up() -> None:
    """Compile the kernel, or load it from the disk cache, so that no later call waits for it."""
    X = np.zeros((1, 1))
    train_tree(X, np.zeros(1, np.int64), (), np.ones(1, np.int64)).predict(X)
