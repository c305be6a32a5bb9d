"""The best grouping of a categorical feature's values.

Each search takes the slots that hold rows, writes a child for each into `child`, and returns the
cost of that grouping: infinite where there is no legal one.
"""

import math

import numpy as np

from .compiler import allocating, helper
from .impurity import cost, is_regression, split_cost
from .records import NONE, SIGMA, Floats, Integers, Scratch, Shorts
from .thresholds import Scan, legal, scan_slots, start_scan
from .totals import add, clear

#: Up to this many categories in a node, every subset can be tried.
MAX_EXHAUSTIVE = 12


@helper
def _legal_cost(scan: Scan, left: Floats, whole: Floats) -> float:
    return split_cost(scan.criterion, left, whole) if legal(scan, left[0], whole[0]) else math.inf


@helper
def one_branch_each(scan: Scan, slots: Integers, tally: Floats) -> float:
    """Legal when at least two branches are large enough, as in C4.5."""
    total, large = 0.0, 0
    for slot in slots:
        total += cost(scan.criterion, tally[slot])
        large += tally[slot, 0] >= scan.min_leaf
    return total if large >= 2 else math.inf


@helper
def one_against_rest(
    scan: Scan, slots: Integers, tally: Floats, whole: Floats, child: Shorts
) -> float:
    best, chosen = math.inf, NONE
    for slot in slots:
        both = _legal_cost(scan, tally[slot], whole)
        if both < best - scan.tolerance:
            best, chosen = both, slot
    for slot in slots:
        child[slot] = slot != chosen
    return best


@helper
def _every_subset(
    scan: Scan, slots: Integers, tally: Floats, left: Floats, whole: Floats, child: Shorts
) -> float:
    """Walks a Gray code, so that each subset is one category away from the one before."""
    clear(left)
    add(left, tally[slots[0]], 1.0)
    best, chosen, members = _legal_cost(scan, left, whole), 1, 1
    for count in range(1, 1 << (len(slots) - 1)):
        moved = 1
        while not (count >> (moved - 1)) & 1:
            moved += 1
        members ^= 1 << moved
        add(left, tally[slots[moved]], 1.0 if (members >> moved) & 1 else -1.0)
        both = _legal_cost(scan, left, whole)
        if both < best - scan.tolerance:
            best, chosen = both, members
    for i in range(len(slots)):
        child[slots[i]] = 1 - ((chosen >> i) & 1)
    return best


@allocating
def _ordered_by(column: int, slots: Integers, tally: Floats) -> Integers:
    """The slots by rising mean, or by rising share of one class."""
    ordered, keys = np.empty_like(slots), np.empty(len(slots))
    for i in range(len(slots)):
        ordered[i], keys[i] = slots[i], tally[slots[i], column] / tally[slots[i], 0]
    # A Shell sort, since compiling NumPy's sort takes Numba longer than all of this module.
    gap = len(slots)
    while gap > 1:
        gap = gap // 3 + 1 if gap > 2 else 1
        for i in range(gap, len(slots)):
            slot, key, at = ordered[i], keys[i], i
            while at >= gap and keys[at - gap] > key:
                ordered[at], keys[at] = ordered[at - gap], keys[at - gap]
                at -= gap
            ordered[at], keys[at] = slot, key
    return ordered


@helper
def _move_singly(
    scan: Scan, slots: Integers, tally: Floats, left: Floats, whole: Floats, child: Shorts
) -> float:
    """Move one category at a time to the other side, while that helps."""
    clear(left)
    for slot in slots:
        add(left, tally[slot], 1.0 - child[slot])
    best, moved = _legal_cost(scan, left, whole), True
    while moved:
        moved = False
        for slot in slots:
            toward_left = 2.0 * child[slot] - 1.0
            add(left, tally[slot], toward_left)
            both = _legal_cost(scan, left, whole)
            if both < best - scan.tolerance:
                best, moved, child[slot] = both, True, 1 - child[slot]
            else:
                add(left, tally[slot], -toward_left)
    return best


@allocating
def best_subset(
    scan: Scan, prefixes_only: bool, slots: Integers, whole: Floats, scratch: Scratch
) -> float:
    """Exact for two classes and for squared error, where the best subset is a prefix of the values
    ordered by share or mean (Breiman et al. 1984), and for few categories. Otherwise a heuristic:
    the best prefix of the order by each class's share, improved by single moves.
    """
    tally, left, child = scratch.tally, scratch.left, scratch.slot_child
    regression = is_regression(scan.criterion)
    classes = 0
    for k in range(1, len(whole)):
        classes += prefixes_only or whole[k] > 0  # rpart counts all of the table's classes
    ordering_is_exact = scan.criterion != SIGMA if regression else classes <= 2
    # A least leaf size can rule out the best prefix, and leave a better subset than the next one.
    for slot in slots:
        ordering_is_exact &= prefixes_only or tally[slot, 0] >= scan.min_leaf
    if len(slots) <= (2 if ordering_is_exact else MAX_EXHAUSTIVE):
        return _every_subset(scan, slots, tally, left, whole, child)

    best = math.inf
    for slot in slots:
        child[slot] = 1
    for column in range(1, 2 if regression else len(whole)):
        if regression or whole[column] > 0:
            ordered = _ordered_by(column, slots, tally)
            found = start_scan(scan, best, scratch)
            scan_slots(scan, ordered, whole, scratch)
            if found.cut != NONE:
                best = found.cost
                for i in range(len(ordered)):
                    child[ordered[i]] = i > found.cut
            if ordering_is_exact:
                break
    if not ordering_is_exact:
        best = _move_singly(scan, slots, tally, left, whole, child)
    if child[slots[0]] == 1:
        for slot in slots:
            child[slot] = 1 - child[slot]
    return best
