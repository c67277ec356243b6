"""Growing a tree from the resample in a workspace."""

from numba import uint32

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
from summarizer.c45.splits import MIN_BRANCH, choose_feature, is_constant, place_threshold


@kernel_function
def branch_count(table: Table, feature: int) -> int:
    return table.levels[feature] or 2


@kernel_function
def branch_for(value: float, threshold: float, levels: int) -> int:
    return int(value) if levels else int(value - threshold > EPSILON)


@kernel_function
def can_split(tally: int) -> bool:
    return (size(tally) >= 2 * MIN_BRANCH) & (misclassified(tally) > 0)


@kernel_function
def partition_rows(
    work: Workspace, node: Record, branches: int, source: Rows, target: Rows
) -> None:
    """Copy a node's rows into its children's ranges, keeping their order."""
    members = source[node.start : node.stop]
    if branches == 2:  # two cursors fit in registers, and the choice needs no jump
        left, right = node.start, work.nodes[node.child].stop
        for row in members:
            side = work.branch[row]
            target[right if side else left] = row
            left, right = uint32(left + 1 - side), uint32(right + side)
    else:
        for branch in range(branches):
            work.bins[branch] = work.nodes[node.child + branch].start
        for row in members:
            target[uint32(work.bins[work.branch[row]])] = row
            work.bins[work.branch[row]] += 1


@kernel_function
def split_rows(table: Table, work: Workspace, node: Record) -> None:
    """Pass a node's rows through its test, which gives each child its rows and its tally."""
    values, levels = table.values[node.feature], table.levels[node.feature]
    children = work.nodes[node.child : node.child + branch_count(table, node.feature)]
    for branch in range(len(children)):
        children[branch].tally = children[branch].stop = 0
    threshold = node.threshold
    for index in range(node.start, node.stop):
        row = work.spare[index] = work.rows[index]
        side = work.branch[row] = uint32(branch_for(values[row], threshold, levels))
        children[side].tally += work.tallies[row]
        children[side].stop += 1
    start = node.start
    for branch in range(len(children)):
        children[branch].start = start
        children[branch].stop += start
        start = children[branch].stop
    partition_rows(work, node, len(children), work.spare, work.rows)


@kernel_function
def partition_sorted(table: Table, work: Workspace, node: Record, half: int) -> None:
    """Give a node's children their rows in each numeric feature's order."""
    branches = branch_count(table, node.feature)
    for feature in range(len(table.levels)):
        if table.levels[feature]:
            continue
        source, target = work.ordered[half, feature], work.ordered[1 - half, feature]
        if not is_constant(table.values[feature], source[node.start : node.stop]):
            partition_rows(work, node, branches, source, target)
            continue
        # It is constant in every child too, and the ends of their ranges are enough to show that.
        for child in work.nodes[node.child : node.child + branches]:
            if child.tally:
                target[child.start] = target[child.stop - 1] = source[node.start]


@kernel_function
def filter_drawn(work: Workspace, source: Rows, target: Rows) -> int:
    count = 0
    for row in source:
        target[uint32(count)] = row
        count += work.tallies[row] != 0
    return count


@kernel_function
def make_root(table: Table, work: Workspace) -> None:
    """Make the root, from the rows that were drawn at least once."""
    root = work.nodes[0]
    root.feature, root.start, root.tally = LEAF, 0, 0
    root.stop = filter_drawn(work, table.order[0], work.rows)
    for row in work.rows[: root.stop]:
        root.tally += work.tallies[row]
    for feature in range(len(table.levels)):
        if not table.levels[feature]:
            filter_drawn(work, table.order[feature], work.ordered[0, feature])


@kernel_function
def grow(table: Table, work: Workspace) -> int:
    """Grow the whole tree and return its number of nodes. A child comes after its parent."""
    make_root(table, work)
    count = 1
    work.stack[0] = 0  # an entry is twice a node's index, plus its half of `work.ordered`
    waiting = int(can_split(work.nodes[0].tally))
    while waiting:
        waiting -= 1
        node, half = work.nodes[work.stack[waiting] >> 1], work.stack[waiting] & 1
        chosen = choose_feature(table, work, node, half)
        if chosen == LEAF:
            continue
        node.feature, node.child = chosen, count
        if not table.levels[chosen]:
            ordered = work.ordered[half, chosen, node.start : node.stop]
            node.threshold = place_threshold(table, work, chosen, ordered)
        split_rows(table, work, node)
        branches, waited = branch_count(table, chosen), waiting
        for child in range(count, count + branches):
            work.nodes[child].feature, work.nodes[child].extra_tally = LEAF, 0
            work.stack[waiting] = 2 * child + 1 - half
            waiting += can_split(work.nodes[child].tally)
        count += branches
        if waiting > waited:
            partition_sorted(table, work, node, half)
    return count
