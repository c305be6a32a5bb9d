"""The best threshold of a numeric feature: one pass over its values in order.

A scan starts from the totals in `scratch.left`, and improves on `scratch.found`.
"""

import math
from typing import Any, NamedTuple

from numpy.typing import NDArray

from .compiler import inlined
from .impurity import Ratio, Sums, class_sides, is_regression, sums_of, term_change, value_sides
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
    Record,
    Scratch,
)
from .totals import clear, weight_of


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
def legal(scan: Scan, left: float, whole: float) -> bool:
    return left >= scan.min_leaf and whole - left >= scan.min_leaf


@inlined
def _consider(
    found: Record, scan: Scan, both: Ratio, cut: int, n_left: float, is_cut: bool
) -> None:
    """Only a clearly lower cost displaces an earlier one.

    A place between equal values is no cut, but is scored all the same: in a bootstrap sample such
    places come at random, and a branch on them would cost more than the score.
    """
    found.cuts += is_cut
    if is_cut * ((found.cost - scan.tolerance) * both[1] - both[0]) > 0:
        found.cost, found.cut, found.left = both[0] / both[1], cut, n_left


@inlined
def start_scan(bar: float, scratch: Scratch) -> Record:
    """Only a cost below `bar` is of interest. The cut stays NONE if there is no such."""
    found = scratch.found[0]
    found.cost, found.cut, found.left, found.cuts = bar, NONE, 0.0, 0
    clear(scratch.left)
    return found


@inlined
def _scan_classes(
    criterion: int,
    scan: Scan,
    entries: Integers,
    left: NDArray[Any],
    whole: NDArray[Any],
    weights: Floats | None,
    scratch: Scratch,
) -> None:
    """Compiled once for whole rows, whose counts are integers, and once for weighted ones."""
    table, left_terms, right_terms = scratch.xlogx, 0.0, 0.0
    for k in range(1, len(whole)):
        left_terms += term_change(criterion, 0, left[k], table)
        right_terms += term_change(criterion, 0, whole[k] - left[k], table)
    n_left, n_right, found = left[0], whole[0] - left[0], scratch.found[0]
    least = math.ceil(scan.min_leaf) if weights is None else scan.min_leaf
    for i in range(len(entries) - 1):
        entry = entries[i]
        weight = 1 if weights is None else weights[entry & ROW_MASK]
        k = 1 + ((entry >> ROW_BITS) & CLASS_MASK)
        here, there = left[k], whole[k] - left[k]
        left[k] = here + weight
        left_terms += term_change(criterion, here, here + weight, table)
        right_terms += term_change(criterion, there, there - weight, table)
        n_left += weight
        n_right -= weight
        if n_left >= least and n_right >= least:
            both = class_sides(criterion, (n_left, n_right), (left_terms, right_terms), table)
            rank = entry >> RANK_SHIFT
            _consider(found, scan, both, rank, n_left, rank != entries[i + 1] >> RANK_SHIFT)


@inlined
def _scan_values(
    criterion: int, scan: Scan, entries: Integers, whole: Sums, scratch: Scratch
) -> None:
    (n_left, total, squares), found = sums_of(scratch.left), scratch.found[0]
    for i in range(len(entries) - 1):
        entry = entries[i]
        weight = weight_of(entry & ROW_MASK, scratch.weight)
        deviation = scratch.deviation[entry & ROW_MASK]
        n_left += weight
        total += weight * deviation
        squares += weight * deviation * deviation
        if legal(scan, n_left, whole[0]):
            both = value_sides(criterion, (n_left, total, squares), whole)
            rank = entry >> RANK_SHIFT
            _consider(found, scan, both, rank, n_left, rank != entries[i + 1] >> RANK_SHIFT)


@inlined
def scan_entries(scan: Scan, entries: Integers, whole: Floats, scratch: Scratch) -> None:
    """Scan a sorted list. A criterion named as a constant gets a loop with no test of it inside."""
    if scan.criterion == SQUARED_ERROR:
        _scan_values(SQUARED_ERROR, scan, entries, sums_of(whole), scratch)
    elif scan.criterion == SIGMA:
        _scan_values(SIGMA, scan, entries, sums_of(whole), scratch)
    elif len(scratch.weight):
        _scan_classes(scan.criterion, scan, entries, scratch.left, whole, scratch.weight, scratch)
    else:
        left_counts, whole_counts = scratch.whole[0], scratch.whole[1]
        for k in range(len(whole)):
            left_counts[k], whole_counts[k] = scratch.left[k], whole[k]
        if scan.criterion == GINI:
            _scan_classes(GINI, scan, entries, left_counts, whole_counts, None, scratch)
        else:
            _scan_classes(ENTROPY, scan, entries, left_counts, whole_counts, None, scratch)


@inlined
def scan_slots(scan: Scan, slots: Integers, whole: Floats, scratch: Scratch) -> None:
    """Scan tallied values in this order. The cut is the position of the last on the left."""
    criterion, tally, left, found = scan.criterion, scratch.tally, scratch.left, scratch.found[0]
    if is_regression(criterion):
        (n_left, total, squares), sums = sums_of(left), sums_of(whole)
        for i in range(len(slots) - 1):
            weight, more, more_squares = sums_of(tally[slots[i]])
            n_left, total, squares = n_left + weight, total + more, squares + more_squares
            if legal(scan, n_left, sums[0]):
                both = value_sides(criterion, (n_left, total, squares), sums)
                _consider(found, scan, both, i, n_left, True)
        return
    n_left = left[0]
    for i in range(len(slots) - 1):
        counts, left_terms, right_terms = tally[slots[i]], 0.0, 0.0
        n_left += counts[0]
        for k in scratch.columns:
            if k == NONE:
                break
            left[k] += counts[k]
            left_terms += term_change(criterion, 0.0, left[k], left)
            right_terms += term_change(criterion, 0.0, whole[k] - left[k], left)
        if legal(scan, n_left, whole[0]):
            weights = n_left, whole[0] - n_left
            both = class_sides(criterion, weights, (left_terms, right_terms), left)
            _consider(found, scan, both, i, n_left, True)
