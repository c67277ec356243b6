"""The kernel's compiled entry points. They release the GIL, so threads run them in parallel."""

import hashlib
import warnings
from collections.abc import Callable
from pathlib import Path
from typing import cast

import numpy as np
from numba import njit

from summarizer.c45.grow import grow
from summarizer.c45.layout import Floats, Integers, Records, Rows, Table, Workspace, tally_of
from summarizer.c45.predict import finish, predict
from summarizer.c45.prune import collapse, prune
from summarizer.c45.resample import Scheme, draw_counts

Entry = Callable[..., int]

NO_CACHE = "C4.5 is compiled at each start, until NUMBA_CACHE_DIR names a folder to keep it in."


def compiled(function: Entry) -> Entry:
    """Compile on first use, and keep the code beside the source or else in the user's cache."""
    entry = njit(nogil=True, error_model="numpy")(function)
    try:
        entry.enable_caching()
    except RuntimeError:  # neither folder can be written
        warnings.warn(NO_CACHE, stacklevel=1)
    return cast(Entry, entry)


def _entry_points(sources: int) -> tuple[Entry, ...]:
    """Define the entry points as closures over a hash of the kernel's sources.

    numba's disk cache notices a change to this file or to a closure's values, but not one to a
    function that is called from another file. Without the hash, an upgrade could run old code.
    """

    @compiled
    def build_trees(
        table: Table,
        work: Workspace,
        scheme: Scheme,
        seeds: Rows,
        counts: Integers,
        nodes: Records,
        ends: Integers,
    ) -> int:
        """Build a tree for each seed, or with no seeds one tree from `counts`.

        Trees are written one after another into `nodes`, and where each ends into `ends`. Stops
        early when the next tree might not fit; returns how many were built.
        """
        _ = sources
        shares = np.empty(len(scheme.votes))
        used = 0
        for tree in range(len(ends)):
            if used + len(work.nodes) > len(nodes):
                return tree
            if len(seeds):
                draw_counts(scheme, seeds[tree], shares, counts)
            for row in range(len(counts)):
                work.tallies[row] = tally_of(counts[row], table.labels[row])
            collapse(table, work, grow(table, work))
            prune(table, work)
            used += finish(table, work, nodes[used:])
            ends[tree] = used
        return len(ends)

    @compiled
    def add_predictions(
        nodes: Records, ends: Integers, levels: Integers, X: Floats, totals: Floats
    ) -> int:
        """Add each tree's prediction for each row of X to `totals`, in the trees' order."""
        _ = sources
        start = 0
        for end in ends:
            tree = nodes[start:end]
            for row in range(len(X)):
                totals[row] += predict(tree, levels, X[row])
            start = end
        return len(ends)

    @compiled
    def resample(scheme: Scheme, seed: int, counts: Integers) -> int:
        """Fill `counts` with the resample that `build_trees` draws for this seed."""
        _ = sources
        draw_counts(scheme, seed, np.empty(len(scheme.votes)), counts)
        return len(counts)

    return build_trees, add_predictions, resample


def _hash_sources() -> int:
    files = sorted(Path(__file__).parent.glob("*.py"))
    digest = hashlib.sha256(b"".join(file.read_bytes() for file in files)).digest()
    return int.from_bytes(digest[:7])


build_trees, add_predictions, resample = _entry_points(_hash_sources())
