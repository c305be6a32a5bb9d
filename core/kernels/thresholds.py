"""The best threshold of a numeric feature: one pass over its values in order.

Every scan starts from the totals in `left`, and returns the least cost, where it lies, the weight
to its left, and the number of legal cuts. Only a clearly lower cost displaces an earlier one.
"""

import math
from typing import Any, NamedTuple

from numpy.typing import NDArray

from .compiler import helper, inlined
from .impurity import class_cost, is_regression, rounding, split_cost, term, value_cost
from .records import (
    CLASS_MASK,
    ENTROPY,
    GINI,
    MISSING_RANK,
    NONE,
    RANK_SHIFT,
    ROW_BITS,
    ROW_MASK,
    SIGMA,
    SQUARED_ERROR,
    Floats,
    Integers,
    Scratch,
)
from .totals import add, weight_of

Found = tuple[float, int, float, int]


class Scan(NamedTuple):
    criterion: int
    min_leaf: float
    tolerance: float


@inlined
def count_known(entries: Integers) -> int:
    """Missing cells sort last."""
    count = len(entries)
    while count > 0 and entries[count - 1] >> RANK_SHIFT == MISSING_RANK:
        count -= 1
    return count


@inlined
def _scan_classes(
    criterion: int,
    scan: Scan,
    entries: Integers,
    left: NDArray[Any],
    whole: NDArray[Any],
    weights: Floats | None,
    table: Floats,
) -> Found:
    """Compiled once for whole rows, whose counts are integers, and once for weighted ones."""
    left_terms = right_terms = 0.0
    for k in range(1, len(whole)):
        left_terms += term(criterion, left[k], table)
        right_terms += term(criterion, whole[k] - left[k], table)
    n_left, n_right = left[0], whole[0] - left[0]
    best, cut, best_left, cuts = math.inf, NONE, 0.0, 0
    for i in range(len(entries) - 1):
        entry = entries[i]
        weight = 1 if weights is None else weights[entry & ROW_MASK]
        k = 1 + ((entry >> ROW_BITS) & CLASS_MASK)
        here, there = left[k], whole[k] - left[k]
        left[k] = here + weight
        left_terms += term(criterion, here + weight, table) - term(criterion, here, table)
        right_terms += term(criterion, there - weight, table) - term(criterion, there, table)
        n_left += weight
        n_right -= weight
        if (entry ^ entries[i + 1]) >> RANK_SHIFT and min(n_left, n_right) >= scan.min_leaf:
            cuts += 1
            both = class_cost(criterion, n_left, left_terms, table)
            both += class_cost(criterion, n_right, right_terms, table)
            if both < best - scan.tolerance:
                best, cut, best_left = both, entry >> RANK_SHIFT, n_left
    return best, cut, best_left, cuts


@inlined
def _scan_values(
    criterion: int, scan: Scan, entries: Integers, whole: Floats, scratch: Scratch
) -> Found:
    n_left, total, squares = scratch.left[0], scratch.left[1], scratch.left[2]
    n_whole, whole_total, whole_squares = whole[0], whole[1], whole[2]
    noise = rounding(n_whole) * whole_squares
    best, cut, best_left, cuts = math.inf, NONE, 0.0, 0
    for i in range(len(entries) - 1):
        entry = entries[i]
        weight = weight_of(entry & ROW_MASK, scratch.weight)
        deviation = scratch.deviation[entry & ROW_MASK]
        n_left += weight
        total += weight * deviation
        squares += weight * deviation * deviation
        n_right = n_whole - n_left
        if (entry ^ entries[i + 1]) >> RANK_SHIFT and min(n_left, n_right) >= scan.min_leaf:
            cuts += 1
            both = value_cost(criterion, n_left, total, squares, noise)
            both += value_cost(
                criterion, n_right, whole_total - total, whole_squares - squares, noise
            )
            if both < best - scan.tolerance:
                best, cut, best_left = both, entry >> RANK_SHIFT, n_left
    return best, cut, best_left, cuts


@inlined
def scan_entries(scan: Scan, entries: Integers, whole: Floats, scratch: Scratch) -> Found:
    """Scan a sorted list. A criterion named as a constant gets a loop with no test of it inside."""
    if scan.criterion == SQUARED_ERROR:
        return _scan_values(SQUARED_ERROR, scan, entries, whole, scratch)
    if is_regression(scan.criterion):
        return _scan_values(SIGMA, scan, entries, whole, scratch)
    table = scratch.xlogx
    if len(scratch.weight):
        return _scan_classes(
            scan.criterion, scan, entries, scratch.left, whole, scratch.weight, table
        )
    left_counts, whole_counts = scratch.whole[0], scratch.whole[1]
    for k in range(len(whole)):
        left_counts[k], whole_counts[k] = scratch.left[k], whole[k]
    if scan.criterion == GINI:
        return _scan_classes(GINI, scan, entries, left_counts, whole_counts, None, table)
    return _scan_classes(ENTROPY, scan, entries, left_counts, whole_counts, None, table)


@helper
def scan_slots(scan: Scan, slots: Integers, tally: Floats, left: Floats, whole: Floats) -> Found:
    """Scan tallied values in this order. The cut is the position of the last on the left."""
    best, cut, best_left, cuts = math.inf, NONE, 0.0, 0
    for i in range(len(slots) - 1):
        add(left, tally[slots[i]], 1.0)
        if min(left[0], whole[0] - left[0]) >= scan.min_leaf:
            cuts += 1
            both = split_cost(scan.criterion, left, whole)
            if both < best - scan.tolerance:
                best, cut, best_left = both, i, left[0]
    return best, cut, best_left, cuts
