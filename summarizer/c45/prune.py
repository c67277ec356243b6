"""Collapsing and pruning a grown tree."""

import math

from summarizer.c45.grow import branch_count, branch_for, split_rows
from summarizer.c45.layout import (
    EPSILON,
    LEAF,
    Record,
    Rows,
    Table,
    Workspace,
    kernel_function,
    misclassified,
    size,
)

CONFIDENCE = 0.25
Z = 0.6744897501960817  # the normal distribution's 1 - CONFIDENCE quantile
MARGIN = 0.1 + EPSILON  # the simpler tree wins unless it is worse by more than this

# What is left to do for a node on the stack.
DESCEND, REFILL, DECIDE = 0, 1, 2


@kernel_function
def errors_below(table: Table, work: Workspace, node: Record) -> float:
    total = 0.0
    for child in range(node.child, node.child + branch_count(table, node.feature)):
        total += work.nodes[child].errors
    return total


@kernel_function
def collapse(table: Table, work: Workspace, count: int) -> None:
    """Turn each subtree that makes no fewer training errors than a leaf into that leaf.

    Collapsing leaves a subtree's errors as they were, so going from the leaves up gives the
    same tree as going from the root down, in one pass.
    """
    for index in range(count - 1, -1, -1):
        node = work.nodes[index]
        node.errors = misclassified(node.tally)
        if node.feature != LEAF:
            below = errors_below(table, work, node)
            if below >= node.errors:
                node.feature = LEAF
            node.errors = below


@kernel_function
def estimate(tally: int) -> float:
    """Return the upper confidence limit of the errors that a leaf with these rows will make."""
    n, errors = size(tally), misclassified(tally)
    if n == 0:
        return 0.0
    if errors == 0:
        return n * (1 - math.exp(math.log(CONFIDENCE) / n))
    f = (errors + 0.5) / n  # below 1, since with two classes errors are at most n / 2
    deviation = math.sqrt(f / n - f * f / n + Z * Z / (4.0 * n * n))
    return n * (f + Z * Z / (2 * n) + Z * deviation) / (1 + Z * Z / n)


@kernel_function
def largest_child(table: Table, work: Workspace, node: Record) -> int:
    """Return the child with the most rows, the last of equals."""
    largest = int(node.child)
    for child in range(node.child + 1, node.child + branch_count(table, node.feature)):
        if size(work.nodes[child].tally) >= size(work.nodes[largest].tally):
            largest = child
    return largest


@kernel_function
def route_rows(table: Table, work: Workspace, top: int, rows: Rows, touched: int) -> int:
    """Add rows to `extra_tally` in the leaves they reach from `top`, and list those leaves."""
    for row in rows:
        index, node = top, work.nodes[top]
        while node.feature != LEAF:
            value, levels = table.values[node.feature, row], table.levels[node.feature]
            index = node.child + branch_for(value, node.threshold, levels)
            node = work.nodes[index]
        work.touched[touched] = index
        touched += node.extra_tally == 0
        node.extra_tally += work.tallies[row]
    return touched


@kernel_function
def estimate_raised(table: Table, work: Workspace, node: Record, child: int) -> float:
    """Estimate the errors of a child's subtree if it were given all the node's rows."""
    branch = work.nodes[child]
    touched = route_rows(table, work, child, work.rows[node.start : branch.start], 0)
    touched = route_rows(table, work, child, work.rows[branch.stop : node.stop], touched)
    errors: float = branch.errors
    for index in work.touched[:touched]:
        leaf = work.nodes[index]
        errors += estimate(leaf.tally + leaf.extra_tally) - leaf.errors
        leaf.extra_tally = 0
    return errors


@kernel_function
def decide(table: Table, work: Workspace, node: Record) -> bool:
    """Keep a node's subtree, make it a leaf or raise its largest branch; say if it was raised."""
    as_leaf, as_tree = estimate(node.tally), errors_below(table, work, node)
    largest = largest_child(table, work, node)
    branch = work.nodes[largest]
    raised = as_leaf if branch.feature == LEAF else estimate_raised(table, work, node, largest)
    if as_leaf <= min(as_tree, raised) + MARGIN:
        node.feature, node.errors = LEAF, as_leaf
    elif raised <= as_tree + MARGIN:
        node.feature, node.threshold, node.child = branch.feature, branch.threshold, branch.child
        return True
    else:
        node.errors = as_tree
    return False


@kernel_function
def prune(table: Table, work: Workspace) -> None:
    """Prune from the leaves up. A raised branch is refilled with its new rows and pruned again."""
    work.stack[0] = DESCEND  # an entry is four times a node's index, plus its task
    waiting = 1
    while waiting:
        waiting -= 1
        index, task = work.stack[waiting] >> 2, work.stack[waiting] & 3
        node = work.nodes[index]
        if node.feature == LEAF:
            node.errors = estimate(node.tally)
        elif task == DECIDE:
            work.stack[waiting] = 4 * index + REFILL
            waiting += decide(table, work, node)
        else:
            if task == REFILL:
                split_rows(table, work, node)
            work.stack[waiting] = 4 * index + DECIDE
            waiting += 1
            for child in range(node.child, node.child + branch_count(table, node.feature)):
                work.stack[waiting] = 4 * child + task
                waiting += 1
