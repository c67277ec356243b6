"""Choosing a node's split by gain ratio.

Entropies are kept multiplied by the number of rows, which makes each a sum of x log x terms.
"""

from numba import uint32

from summarizer.c45.layout import (
    EPSILON,
    LEAF,
    Floats,
    Integers,
    Record,
    Rows,
    Table,
    Workspace,
    kernel_function,
    misclassified,
    size,
    tally_of,
)

MIN_BRANCH = 2
MIN_GAP = 1e-5  # values closer than this are not cut apart
NO_SPLIT = -1.0


@kernel_function
def entropy(xlogx: Floats, tally: int) -> float:
    rows, hits = uint32(size(tally)), uint32(tally)
    return xlogx[rows] - xlogx[hits] - xlogx[uint32(rows - hits)]  # type: ignore[no-any-return]


@kernel_function
def is_constant(values: Floats, ordered: Rows) -> bool:
    return not values[ordered[0]] + MIN_GAP < values[ordered[uint32(len(ordered) - 1)]]


@kernel_function
def list_cuts(work: Workspace, values: Floats, ordered: Rows, rows: int) -> int:
    """Put the tally left of each permitted cut into `work.cuts`, and return their number."""
    least = min(max(-(-rows // 20), MIN_BRANCH), 25)
    enough, too_many = tally_of(least, 0), tally_of(rows - least + 1, 0)
    count, index, left, below = 0, 0, 0, values[ordered[0]]
    while left < too_many:
        row = ordered[uint32(index)]
        value = values[row]
        # Always written and sometimes kept: a branch here would be mispredicted half the time.
        work.cuts[uint32(count)] = left
        count += (below + MIN_GAP < value) & (left >= enough)
        left += work.tallies[row]
        index, below = index + 1, value
    return count


@kernel_function
def keep_boundaries(cuts: Integers) -> int:
    """Drop the cuts inside a run of one class, where gain never peaks (Fayyad and Irani, 1992)."""
    if len(cuts) < 8:
        return len(cuts)
    count, previous, cut = 1, cuts[0], cuts[1]
    for following in cuts[2:]:
        cuts[uint32(count)] = cut
        count += misclassified(following - previous) != 0
        previous, cut = cut, following
    cuts[count] = cut
    return count + 1


@kernel_function
def numeric_candidate(
    table: Table, work: Workspace, feature: int, ordered: Rows, tally: int, candidate: Record
) -> None:
    rows, xlogx = size(tally), table.xlogx
    if is_constant(table.values[feature], ordered):
        candidate.gain = NO_SPLIT
        return
    count = list_cuts(work, table.values[feature], ordered, rows)
    before = entropy(xlogx, tally)
    lowest, best = before, 0
    for left in work.cuts[: keep_boundaries(work.cuts[:count])]:
        after = entropy(xlogx, left) + entropy(xlogx, tally - left)
        if after + EPSILON * rows < lowest:
            lowest, best = after, left
    log_count = xlogx[count] / max(count, 1)
    gain = (before - lowest - log_count) / rows
    spread = xlogx[rows] - xlogx[size(best)] - xlogx[rows - size(best)]
    candidate.gain = gain if gain > EPSILON else NO_SPLIT
    candidate.ratio = gain * rows / spread
    candidate.left = best


@kernel_function
def categorical_candidate(
    table: Table, work: Workspace, feature: int, members: Rows, tally: int, candidate: Record
) -> None:
    rows, xlogx, codes = size(tally), table.xlogx, table.values[feature]
    bins = work.bins[: table.levels[feature]]
    for category in range(len(bins)):
        bins[category] = 0
    for row in members:
        bins[uint32(codes[row])] += work.tallies[row]
    gain, spread, filled = entropy(xlogx, tally), xlogx[rows], 0
    for branch in bins:
        gain -= entropy(xlogx, branch)
        spread -= xlogx[uint32(size(branch))]
        filled += size(branch) >= MIN_BRANCH
    gain = max(gain, 0.0)
    candidate.gain = gain / rows if filled >= 2 else NO_SPLIT
    candidate.ratio = gain / spread


@kernel_function
def average_gain(table: Table, work: Workspace, resample_size: int) -> float:
    """Average the candidates, except those of many categories, whose gain is high by chance.

    If every feature has many categories, none is left out.
    """
    many = 0.3 * resample_size - EPSILON
    fewest = table.levels[0]
    for levels in table.levels:
        fewest = min(fewest, levels)
    total, count = 0.0, 0
    for feature in range(len(table.levels)):
        gain = work.candidates[feature].gain
        counted = (gain != NO_SPLIT) & ((table.levels[feature] < many) | (fewest >= many))
        total += gain * counted
        count += counted
    return total / count if count else NO_SPLIT


@kernel_function
def choose_feature(table: Table, work: Workspace, node: Record, half: int) -> int:
    """Return the feature to split a node on, or LEAF."""
    for feature in range(len(table.levels)):
        candidate = work.candidates[feature]
        if table.levels[feature]:
            members = work.rows[node.start : node.stop]
            categorical_candidate(table, work, feature, members, node.tally, candidate)
        else:
            ordered = work.ordered[half, feature, node.start : node.stop]
            numeric_candidate(table, work, feature, ordered, node.tally, candidate)
    average = average_gain(table, work, size(work.nodes[0].tally))
    if average == NO_SPLIT:
        return LEAF
    best, best_ratio = LEAF, 0.0
    for feature in range(len(table.levels)):
        candidate = work.candidates[feature]
        if (candidate.gain >= average - 1e-3) & (candidate.ratio > best_ratio + EPSILON):
            best, best_ratio = feature, candidate.ratio
    return best


@kernel_function
def place_threshold(table: Table, work: Workspace, feature: int, ordered: Rows) -> float:
    """Return the resample's largest value that does not exceed the chosen cut's midpoint."""
    values, order = table.values[feature], table.order[feature]
    index, left = 0, 0
    while left != work.candidates[feature].left:
        left += work.tallies[ordered[index]]
        index += 1
    below, above = values[ordered[index - 1]], values[ordered[index]]
    middle = below / 2 + above / 2
    limit = middle + EPSILON if middle < above else below  # huge neighbours have no midpoint
    low, span = 0, len(order)
    while span > 1:
        stride = span >> 1
        low += stride * (values[order[low + stride]] <= limit)
        span -= stride
    while not work.tallies[order[low]]:
        low -= 1
    return values[order[low]]  # type: ignore[no-any-return]
