"""Adding rows up: for a whole node, and for each value of the tallied features."""

import math

from .compiler import helper, inlined, view
from .impurity import is_regression, rounding
from .records import ROW_MASK, Floats, Index, Integers, Scratch, Segment, Shorts


@view
def entries_of(segment: Segment, which: int) -> Integers:
    return segment.lists[which, segment.start : segment.end]


@view
def rows_of(segment: Segment) -> Integers:
    return segment.lists[-1, segment.start : segment.end]


@inlined
def n_values(feature: int, index: Index) -> int:
    """Of a tallied feature, in the whole data set. It is also the code of a missing cell."""
    return index.first_slot[feature + 1] - index.first_slot[feature] - 1  # type: ignore[no-any-return]


@inlined
def clear(totals: Floats) -> None:
    for k in range(len(totals)):
        totals[k] = 0.0


@inlined
def add(totals: Floats, other: Floats, times: float) -> None:
    for k in range(len(totals)):
        totals[k] += times * other[k]


@inlined
def assign(totals: Floats, other: Floats) -> None:
    for k in range(len(totals)):
        totals[k] = other[k]


@inlined
def weight_of(row: int, weights: Floats) -> float:
    return weights[row] if len(weights) else 1.0  # type: ignore[no-any-return]


@inlined
def add_row(totals: Floats, row: int, regression: bool, index: Index, scratch: Scratch) -> None:
    weight = weight_of(row, scratch.weight)
    totals[0] += weight
    if regression:
        totals[1] += weight * scratch.deviation[row]
        totals[2] += weight * scratch.deviation[row] ** 2
    else:
        totals[1 + index.labels[row]] += weight


@helper
def total_node(
    criterion: int, rows: Integers, index: Index, scratch: Scratch
) -> tuple[bool, float, float]:
    """Fill `scratch.total`. Returns whether the node is pure, its mean, and its deviations' unit.

    Deviations from the node's own mean, over its own range, lose no digits to a target that is
    huge, tiny or far from zero.
    """
    total = scratch.total
    clear(total)
    if not is_regression(criterion):
        for entry in rows:
            add_row(total, entry & ROW_MASK, False, index, scratch)
        classes = 0
        for k in range(1, len(total)):
            classes += total[k] > 0
        return classes <= 1, math.nan, 1.0

    first = low = high = index.target[rows[0] & ROW_MASK]
    weight = offset = 0.0
    for entry in rows:
        row = entry & ROW_MASK
        value = index.target[row]
        low, high = min(low, value), max(high, value)
        weight += weight_of(row, scratch.weight)
        offset += weight_of(row, scratch.weight) * (value - first)
    mean = first + offset / weight
    unit = high - low if high > low else 1.0
    for entry in rows:
        row = entry & ROW_MASK
        scratch.deviation[row] = (index.target[row] - mean) / unit
        add_row(total, row, True, index, scratch)
    return high == low, mean / index.target_scale, unit / index.target_scale


@helper
def tally_rows(
    rows: Integers, labels: Shorts, regression: bool, index: Index, scratch: Scratch
) -> None:
    """Total the rows under each slot but the common ones. A negative label leaves a row out."""
    tally = scratch.tally
    for slot in range(len(tally)):
        if tally[slot, 0] != 0:
            clear(tally[slot])
    for entry in rows:
        row = entry & ROW_MASK
        weight = weight_of(row, scratch.weight)
        slots = index.cells[index.cell_start[row] : index.cell_start[row + 1] - 1]
        if regression:
            deviation = scratch.deviation[row]
            for slot in slots:
                tally[slot, 0] += weight
                tally[slot, 1] += weight * deviation
                tally[slot, 2] += weight * deviation**2
        elif labels[row] >= 0:
            column = 1 + labels[row]
            for slot in slots:
                tally[slot, 0] += weight
                tally[slot, column] += weight


@inlined
def list_present(feature: int, whole: Floats, index: Index, scratch: Scratch) -> int:
    """Complete a feature's tally, and list its known values that hold rows. Returns how many."""
    tally = scratch.tally
    first, missing = index.first_slot[feature], index.first_slot[feature + 1] - 1
    common = tally[index.common_slot[feature]]
    assign(common, whole)
    for slot in range(first, missing + 1):
        if tally[slot, 0] > 0 and slot != index.common_slot[feature]:
            add(common, tally[slot], -1.0)
    if common[0] <= rounding(whole[0]) * whole[0]:
        clear(common)
    count = 0
    for slot in range(first, missing):
        scratch.present[count] = slot
        count += tally[slot, 0] > 0
    return count
