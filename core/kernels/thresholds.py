"""The best threshold of a numeric feature: one pass over its values in order.

A scan starts from the totals in `scratch.left`, and improves on `scratch.found`.
"""

from typing import Any, NamedTuple

from numpy.typing import NDArray

from .compiler import helper, inlined
from .impurity import (
    Ratio,
    Sums,
    class_sides,
    rounding,
    sums_of,
    term_change,
    value_sides,
)
from .records import (
    ENTROPY,
    GINI,
    MISSING_RANK,
    NONE,
    RANK_SHIFT,
    ROW_MASK,
    SIGMA,
    SQUARED_ERROR,
    Floats,
    Integers,
    Record,
    Scratch,
    Verdict,
)
from .totals import class_of, clear, weight_of


class Scan(NamedTuple):
    criterion: int
    min_leaf: float
    tolerance: float


@inlined
def count_known(entries: Integers) -> int:
    """Missing cells sort last."""
    if entries[-1] >> RANK_SHIFT != MISSING_RANK:
        return len(entries)
    count, undecided = 0, len(entries)
    while undecided > 1:
        half = undecided // 2
        count += half * (entries[count + half - 1] >> RANK_SHIFT != MISSING_RANK)
        undecided -= half
    return count


@inlined
def legal(scan: Scan, left: float, whole: float) -> bool:
    return left >= scan.min_leaf and whole - left >= scan.min_leaf


@inlined
def least_leaf(min_leaf: float, weight: float) -> float:
    """`min_leaf` with room for rounding, and never so low that an empty side passes."""
    noise = rounding(weight) * weight
    return max(min_leaf - noise, noise)


@inlined
def score(candidate: Record, gain: float, information: float, scan: Scan, weight: float) -> None:
    candidate.gain = gain if abs(gain) > scan.tolerance else 0.0
    candidate.verdict, candidate.split_information = Verdict.ELIGIBLE, information
    candidate.score = candidate.gain / (weight * information)


@inlined
def _beats(both: Ratio, found: Record) -> bool:
    """It seldom does, so a scan asks this first, and only then whether the cut is allowed."""
    return both[0] < found.to_beat * both[1]  # type: ignore[no-any-return]


@inlined
def _keep(found: Record, scan: Scan, both: float, cut: int, n_left: float) -> None:
    """Only a clearly lower cost will displace this one."""
    found.cost, found.to_beat, found.cut, found.left = both, both - scan.tolerance, cut, n_left


@inlined
def _consider(
    found: Record, scan: Scan, both: Ratio, entries: Integers, i: int, n_left: float, whole: float
) -> None:
    if _beats(both, found):
        rank = entries[i] >> RANK_SHIFT
        if rank != entries[i + 1] >> RANK_SHIFT and legal(scan, n_left, whole):
            _keep(found, scan, both[0] / both[1], rank, n_left)


@inlined
def start_scan(scan: Scan, bar: float, scratch: Scratch) -> Record:
    """Only a cost below `bar` is of interest. The cut stays NONE if there is no such."""
    found = scratch.found[0]
    _keep(found, scan, bar, NONE, 0.0)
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
    """Compiled once for plain rows, whose counts are integers, and once for weighted ones."""
    table, left_terms, right_terms = scratch.xlogx, 0.0, 0.0
    for k in range(1, len(whole)):
        left_terms += term_change(criterion, 0, left[k], table)
        right_terms += term_change(criterion, 0, whole[k] - left[k], table)
    n_left, n_right, found = left[0], whole[0] - left[0], scratch.found[0]
    n_rows = whole[0]
    for i in range(len(entries) - 1):
        entry = entries[i]
        weight = 1 if weights is None else weights[entry & ROW_MASK]
        k = 1 + class_of(entry)
        here, there = left[k], whole[k] - left[k]
        left[k] = here + weight
        left_terms += term_change(criterion, here, here + weight, table)
        right_terms += term_change(criterion, there, there - weight, table)
        n_left += weight
        n_right -= weight
        both = class_sides(criterion, (n_left, n_right), (left_terms, right_terms), table)
        _consider(found, scan, both, entries, i, n_left, n_rows)


@inlined
def _scan_values(
    criterion: int, scan: Scan, entries: Integers, whole: Sums, scratch: Scratch
) -> None:
    """Squared errors add up to the same whichever side holds the squares, so they can stay put."""
    (n_left, total, squares), found = sums_of(scratch.left), scratch.found[0]
    for i in range(len(entries) - 1):
        entry = entries[i]
        weight = weight_of(entry & ROW_MASK, scratch.weight)
        deviation = scratch.deviation[entry & ROW_MASK]
        n_left += weight
        total += weight * deviation
        if criterion == SIGMA:
            squares += weight * deviation * deviation
        both = value_sides(criterion, (n_left, total, squares), whole)
        _consider(found, scan, both, entries, i, n_left, whole[0])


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
def _scan_class_slots(
    criterion: int, scan: Scan, slots: Integers, whole: Floats, scratch: Scratch
) -> None:
    left, found, table = scratch.left, scratch.found[0], scratch.xlogx
    n_left, columns = left[0], scratch.columns[1:][: scratch.columns[0]]
    for i in range(len(slots) - 1):
        counts, left_terms, right_terms = scratch.tally[slots[i]], 0.0, 0.0
        n_left += counts[0]
        for k in columns:
            left[k] = here = left[k] + counts[k]
            left_terms += term_change(criterion, 0, here, table)
            right_terms += term_change(criterion, 0, whole[k] - here, table)
        both = class_sides(criterion, (n_left, whole[0] - n_left), (left_terms, right_terms), table)
        if _beats(both, found) and legal(scan, n_left, whole[0]):
            _keep(found, scan, both[0] / both[1], i, n_left)


@inlined
def _scan_value_slots(
    criterion: int, scan: Scan, slots: Integers, whole: Sums, scratch: Scratch
) -> None:
    (n_left, total, squares), found = sums_of(scratch.left), scratch.found[0]
    for i in range(len(slots) - 1):
        weight, more, more_squares = sums_of(scratch.tally[slots[i]])
        n_left, total, squares = n_left + weight, total + more, squares + more_squares
        both = value_sides(criterion, (n_left, total, squares), whole)
        if _beats(both, found) and legal(scan, n_left, whole[0]):
            _keep(found, scan, both[0] / both[1], i, n_left)


@inlined
def scan_slots(scan: Scan, slots: Integers, whole: Floats, scratch: Scratch) -> None:
    """Scan tallied values in this order. The cut is the position of the last on the left."""
    if scan.criterion == SQUARED_ERROR:
        _scan_value_slots(SQUARED_ERROR, scan, slots, sums_of(whole), scratch)
    elif scan.criterion == SIGMA:
        _scan_value_slots(SIGMA, scan, slots, sums_of(whole), scratch)
    elif scan.criterion == GINI:
        _scan_class_slots(GINI, scan, slots, whole, scratch)
    else:
        _scan_class_slots(ENTROPY, scan, slots, whole, scratch)


@helper
def count_cuts(scan: Scan, values: Integers, tallied: bool, whole: float, scratch: Scratch) -> int:
    """How many thresholds are legal among these known entries or slots."""
    n_left, cuts = 0.0, 0
    for i in range(len(values) - 1):
        if tallied:
            n_left += scratch.tally[values[i], 0]
        else:
            n_left += weight_of(values[i] & ROW_MASK, scratch.weight)
        differ = tallied or (values[i] ^ values[i + 1]) >> RANK_SHIFT != 0
        cuts += differ & legal(scan, n_left, whole)
    return cuts
