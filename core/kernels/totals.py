"""Adding rows up: for a whole node, and for each value of the tallied features."""

import math

import numpy as np
from numba.cpython.unsafe.numbers import trailing_zeros
from numpy.typing import NDArray

from .compiler import helper, inlined, pasted
from .impurity import is_regression, rounding
from .prefetch import AHEAD, prefetch
from .records import (
    CLASS_MASK,
    NONE,
    ROW_BITS,
    ROW_MASK,
    Floats,
    Index,
    Integers,
    Scratch,
    Segment,
    Shorts,
)

ONE, ALL = np.uint64(1), np.uint64(2**64 - 1)


@pasted
def entries_of(segment: Segment, which: int) -> Integers:
    return segment.lists[which, segment.start : segment.end]


@pasted
def rows_of(segment: Segment) -> Integers:
    return segment.lists[-1, segment.start : segment.end]


@pasted
def cells_of(row: int, index: Index) -> NDArray[np.uint32]:
    return index.cells[index.cell_start[row] : index.cell_start[row + 1] - 1]


@inlined
def class_of(entry: int) -> int:
    return (entry >> ROW_BITS) & CLASS_MASK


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
    return weights[row] if len(weights) else 1.0


@inlined
def add_row(totals: Floats, row: int, regression: bool, index: Index, scratch: Scratch) -> None:
    weight = weight_of(row, scratch.weight)
    totals[0] += weight
    if regression:
        totals[1] += weight * scratch.deviation[row]
        totals[2] += weight * scratch.deviation[row] ** 2
    else:
        totals[1 + index.labels[row]] += weight


@inlined
def count_sides(rows: Integers, side: Shorts, counts: Integers) -> int:
    """Count the rows of each child. Returns how many have none."""
    unplaced = 0
    if len(counts) == 2:  # in registers, since in memory each count waits for the last
        second = 0
        for entry in rows:
            child = side[entry & ROW_MASK]
            unplaced, second = unplaced + (child == NONE), second + (child == 1)
        counts[0], counts[1] = len(rows) - unplaced - second, second
        return unplaced
    counts.fill(0)
    for entry in rows:
        child = side[entry & ROW_MASK]
        if child == NONE:
            unplaced += 1
        else:
            counts[child] += 1
    return unplaced


@inlined
def _total_classes(rows: Integers, index: Index, scratch: Scratch) -> None:
    """Whole rows are counted in integers, which add several times as fast."""
    if len(scratch.weight):
        for entry in rows:
            add_row(scratch.total, entry & ROW_MASK, False, index, scratch)
        return
    counts = scratch.whole[0]
    counts.fill(0)
    for entry in rows:
        counts[1 + class_of(entry)] += 1
    counts[0] = len(rows)
    for k in range(len(counts)):
        scratch.total[k] = counts[k]


@inlined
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
        _total_classes(rows, index, scratch)
        classes = 0
        for k in range(1, len(total)):
            scratch.columns[1 + classes] = k
            classes += total[k] > 0
        scratch.columns[0] = classes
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
    deviations = squares = 0.0
    for entry in rows:
        row = entry & ROW_MASK
        scratch.deviation[row] = deviation = (index.target[row] - mean) / unit
        deviations += weight_of(row, scratch.weight) * deviation
        squares += weight_of(row, scratch.weight) * deviation**2
    total[0], total[1], total[2] = weight, deviations, squares
    return high == low, mean / index.target_scale, unit / index.target_scale


@inlined
def _lowest_slot(word: int, bits: np.uint64) -> int:
    return 64 * word + int(np.int64(trailing_zeros(bits)))  # type: ignore[call-arg]


@inlined
def _touch(slot: int, touched: NDArray[np.uint64]) -> None:
    touched[slot >> 6] |= ONE << np.uint64(slot & 63)


@inlined
def _clear_tally(tally: Floats, touched: NDArray[np.uint64]) -> None:
    if touched[0] & touched[-1] == ALL:
        for i in range(tally.size):
            tally.flat[i] = 0.0
        return
    for word in range(len(touched)):
        bits = touched[word]
        while bits:
            totals = tally[_lowest_slot(word, bits)]
            totals[0] = totals[1] = totals[2] = 0.0  # for so few, a call to memset would cost more
            clear(totals[3:])
            bits &= bits - ONE


@helper
def tally_rows(
    rows: Integers, labels: Shorts, regression: bool, index: Index, scratch: Scratch
) -> None:
    """Total the rows under each slot but the common ones. A negative label leaves a row out."""
    tally, touched = scratch.tally, scratch.touched
    _clear_tally(tally, touched)
    # A few rows mark their own slots, so that a small node never looks at the whole table.
    n_cells = len(rows) * len(index.cells) / len(index.labels)
    few, add_up_later = n_cells < len(tally), not regression and n_cells > tally.size
    touched.fill(ALL * np.uint64(not few))
    for i in range(len(rows)):
        if i + 2 * AHEAD < len(rows):  # a deep node's rows lie far apart
            prefetch(index.cell_start, rows[i + 2 * AHEAD] & ROW_MASK)
            prefetch(index.cells, index.cell_start[rows[i + AHEAD] & ROW_MASK])
        row = rows[i] & ROW_MASK
        weight, slots = weight_of(row, scratch.weight), cells_of(row, index)
        if few:
            for slot in slots:
                _touch(slot, touched)
        if regression:
            deviation = scratch.deviation[row]
            for slot in slots:
                totals = tally[slot]
                totals[0] += weight
                totals[1] += weight * deviation
                totals[2] += weight * deviation**2
        elif labels[row] >= 0:
            column = np.uint64(1 + labels[row])
            for slot in slots:
                tally[slot, column] += weight
                if not add_up_later:
                    tally[slot, 0] += weight
    if add_up_later:
        for slot in range(len(tally)):
            weight = 0.0
            for k in range(1, tally.shape[1]):
                weight += tally[slot, k]
            tally[slot, 0] = weight


@inlined
def _list_touched(first: int, end: int, scratch: Scratch) -> int:
    count = np.uint64(0)
    for word in range(first >> 6, ((end - 1) >> 6) + 1):
        bits = scratch.touched[word]
        if word == first >> 6:
            bits &= ALL << np.uint64(first & 63)
        if word == (end - 1) >> 6:
            bits &= ALL >> np.uint64(63 - ((end - 1) & 63))
        while bits:
            slot = _lowest_slot(word, bits)
            scratch.present[count] = slot
            count += np.uint64(scratch.tally[np.uint64(slot), 0] > 0)
            bits &= bits - ONE
    return int(np.int64(count))


@inlined
def list_present(feature: int, whole: Floats, index: Index, scratch: Scratch) -> int:
    """Complete a feature's tally, and list its known values that hold rows. Returns how many."""
    tally, present, common = scratch.tally, scratch.present, index.common_slot[feature]
    first, end = index.first_slot[feature], index.first_slot[feature + 1]
    count = _list_touched(first, end, scratch)
    if common != NONE:
        weight = whole[0]
        for i in range(count):
            weight -= tally[present[i], 0]
        if weight > rounding(whole[0]) * whole[0]:
            _touch(common, scratch.touched)
            assign(tally[common], whole)
            for i in range(count):
                add(tally[common], tally[present[i]], -1.0)
            count = _list_touched(first, end, scratch)
    return count - (count > 0 and present[count - 1] == end - 1)
