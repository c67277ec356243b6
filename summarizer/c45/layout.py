"""The arrays that the kernel works on, and how its functions are compiled."""

from collections.abc import Callable, Sequence
from typing import Any, NamedTuple, TypeVar, cast

import numpy as np
from numba.extending import register_jitable
from numpy.typing import NDArray

from summarizer.errors import InputError

Function = TypeVar("Function", bound=Callable[..., Any])
Floats = NDArray[np.float64]
Integers = NDArray[np.int64]
Rows = NDArray[np.uint32]  # unsigned, so numba adds no check for negative indices
Records = NDArray[Any]
Record = Any

EPSILON = 1e-6  # "greater" means by more than this
LEAF = -1  # the feature of a node that has no children
MAX_CATEGORIES = 1024
MAX_RESAMPLE = 50_000_000  # the table of x log x has an entry for every count up to the size

# A node while its tree is built. Its rows are rows[start:stop]; its children lie side by side.
NODE = np.dtype(
    [
        ("feature", np.int32),
        ("child", np.int32),
        ("start", np.uint32),
        ("stop", np.uint32),
        ("threshold", np.float64),
        ("tally", np.int64),
        (
            "extra_tally",
            np.int64,
        ),  # the rows that subtree raising would add
        ("errors", np.float64),  # of the subtree: counted when collapsing, estimated when pruning
    ],
    align=True,
)
# A node of a finished tree. `value` is a threshold, or in a leaf the positive share.
FINISHED = np.dtype([("feature", np.int32), ("child", np.int32), ("value", np.float64)])
CANDIDATE = np.dtype([("gain", np.float64), ("ratio", np.float64), ("left", np.int64)])


def kernel_function(function: Function) -> Function:
    """Mark a function as part of the kernel.

    Steps allocate nothing, so reference counting is off: it would cost an atomic operation for
    every array that is passed or sliced.
    """
    compile_into_caller = register_jitable(_nrt=False, forceinline=True, error_model="numpy")
    return cast(Function, compile_into_caller(function))


# A tally packs two counts into one integer, rows above positives, so one addition adds both.
@kernel_function
def tally_of(count: int, label: int) -> int:
    return (count << 32) + count * label


@kernel_function
def size(tally: int) -> int:
    return tally >> 32


@kernel_function
def positives(tally: int) -> int:
    return tally & 0xFFFFFFFF


@kernel_function
def misclassified(tally: int) -> int:
    """Count the rows outside the majority class."""
    return min(positives(tally), size(tally) - positives(tally))


class Table(NamedTuple):
    """Training data, sorted once and shared by every draw and thread."""

    values: Floats  # (features, rows)
    order: Rows  # (features, rows): the rows by rising value
    levels: Integers  # a feature's number of categories, or 0 if it is numeric
    labels: Integers
    xlogx: Floats  # x log2 x for every count that a resample can hold


class Workspace(NamedTuple):
    """One thread's scratch arrays, reused from draw to draw."""

    tallies: Integers  # each row's tally in the current resample
    rows: Rows  # the drawn rows, grouped by node
    spare: Rows
    ordered: Rows  # (2, features, rows): each node's rows by value; the halves alternate by depth
    branch: Rows  # the child that each row last went to
    cuts: Integers
    bins: Integers
    candidates: Records
    nodes: Records
    stack: Integers
    touched: Rows


def make_table(X: Floats, y: Integers, categorical: Sequence[int], resample_size: int) -> Table:
    """Prepare rows for resamples of at most `resample_size` rows."""
    if resample_size > MAX_RESAMPLE:
        raise InputError(f"The sample weights must not add up to more than {MAX_RESAMPLE:,}.")
    values = np.array(np.transpose(X), dtype=np.float64, order="C")
    levels = np.zeros(len(values), np.int64)
    for column in categorical:
        if not 0 <= column < len(values):
            raise InputError(f"Categorical column {column} is not among the {len(values)} columns.")
        codes = values[column]
        if np.any((codes < 0) | (codes >= MAX_CATEGORIES) | (codes != np.floor(codes))):
            raise InputError(
                f"Categorical column {column} must hold whole codes from 0 to {MAX_CATEGORIES - 1}."
            )
        levels[column] = codes.max() + 1
    counts = np.arange(resample_size + 1, dtype=np.float64)
    return Table(
        values=values,
        order=np.argsort(values, axis=1, kind="stable").astype(np.uint32),
        levels=levels,
        labels=np.array(y, dtype=np.int64),
        xlogx=counts * np.log2(np.maximum(counts, 1)),
    )


def make_workspace(table: Table) -> Workspace:
    features, rows = table.values.shape
    # A path tests a category once, and a split needs two rows. Pages never touched cost nothing.
    most_nodes = 2 * rows + int(table.levels.sum()) * (rows // 2) + 1
    return Workspace(
        tallies=np.empty(rows, np.int64),
        rows=np.empty(rows + 1, np.uint32),
        spare=np.empty(rows + 1, np.uint32),
        ordered=np.empty((2, features, rows + 1), np.uint32),
        branch=np.empty(rows, np.uint32),
        cuts=np.empty(rows + 1, np.int64),
        bins=np.empty(max(2, table.levels.max()), np.int64),
        candidates=np.empty(features, CANDIDATE),
        nodes=np.empty(most_nodes, NODE),
        stack=np.empty(most_nodes, np.int64),
        touched=np.empty(rows + 1, np.uint32),
    )
