"""Writing a pruned tree in its compact form, and predicting with it."""

from summarizer.c45.grow import branch_count, branch_for
from summarizer.c45.layout import (
    LEAF,
    Floats,
    Integers,
    Records,
    Table,
    Workspace,
    kernel_function,
    positives,
    size,
)


@kernel_function
def finish(table: Table, work: Workspace, tree: Records) -> int:
    """Copy the nodes that pruning left into `tree`, level by level, and return their number.

    `work.stack` then says which node of the workspace each one came from.
    """
    work.stack[0] = 0
    index, count = 0, 1
    while index < count:
        node, copy = work.nodes[work.stack[index]], tree[index]
        copy.feature, copy.child = node.feature, 0
        share = positives(node.tally) / size(node.tally)
        if node.feature != LEAF:
            copy.child = count
            copy.value = share if table.levels[node.feature] else node.threshold
            for child in range(node.child, node.child + branch_count(table, node.feature)):
                work.stack[count], tree[count].value = child, share
                count += 1
        elif node.tally:  # an empty leaf keeps the share that its parent wrote
            copy.value = share
        index += 1
    return count


@kernel_function
def predict(tree: Records, levels: Integers, row: Floats) -> float:
    """Return the positive share of the leaf that a row reaches."""
    node = tree[0]
    while node.feature != LEAF:
        value, categories = row[node.feature], levels[node.feature]
        if categories and not 0 <= value < categories:
            break  # a category that training never saw is an empty leaf
        node = tree[node.child + branch_for(value, node.value, categories)]
    return node.value  # type: ignore[no-any-return]
