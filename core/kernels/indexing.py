"""Turning columns into sorted lists and tallied cells."""

import math

import numpy as np
from numpy.typing import NDArray

from .compiler import kernel
from .records import MISSING_RANK, NONE, RANK_SHIFT, ROW_BITS, ROW_MASK, Floats, Integers, Shorts

#: A numeric column with more values than this is sorted; counting wins below it.
MAX_TALLIED = 32
HASH_BITS = 10
#: Rows looked at to guess a column's commonest value. Any guess is correct; a good one is faster.
SAMPLE = 256
#: Rows of cells that stay in the cache while each column is added to them.
BLOCK = 512


@kernel
def code_few_values(values: Floats, codes: Shorts) -> int:
    """Write each value's rank, missing last. Returns how many there are, or NONE if too many."""
    seen = np.empty(MAX_TALLIED + 1)
    keys, code_at = np.empty(1 << HASH_BITS, np.int64), np.empty(1 << HASH_BITS, np.int16)
    bits, count = values.view(np.int64), 0
    code_at.fill(NONE)
    for row in range(len(values)):
        key = bits[row]
        at = ((key ^ (key >> 32)) * 0x2545F4914F6CDD1D >> 53) & ((1 << HASH_BITS) - 1)
        while code_at[at] != NONE and keys[at] != key:
            at = (at + 1) & ((1 << HASH_BITS) - 1)
        if code_at[at] == NONE:
            if count == len(seen):
                return NONE
            keys[at], code_at[at], seen[count] = key, count, values[row]
            count += 1
        codes[row] = code_at[at]

    # Different bits can be one value: zero has two signs, and NaN many.
    distinct, rank = 0, np.empty(count, np.int16)
    first = np.empty(count, np.bool_)
    for i in range(count):
        first[i] = not math.isnan(seen[i])
        for j in range(i):
            first[i] &= seen[j] != seen[i]
        distinct += first[i]
    for i in range(count):
        rank[i] = 0
        for j in range(count):
            rank[i] += first[j] and not seen[j] >= seen[i]
    for row in range(len(codes)):
        codes[row] = rank[codes[row] & 63]
    return distinct


@kernel
def survey(codes: Shorts, n_values: int) -> tuple[int, bool]:
    """The code that most rows seem to have, or NONE; and whether any cell is missing."""
    counts, best = np.empty(n_values + 1, np.int64), 0
    counts.fill(0)
    step = len(codes) // SAMPLE + 1
    for row in range(0, len(codes), step):
        counts[codes[row]] += 1
        if counts[codes[row]] > counts[best]:
            best = codes[row]
    any_missing, missing = False, np.int16(n_values)
    for row in range(len(codes)):
        any_missing |= codes[row] == missing
    return best if 2 * counts[best] * step > len(codes) else NONE, any_missing


@kernel
def key_rows(values: Floats, keys: Integers) -> None:
    """The leading bits of each value, in an order that integers keep, and then its row."""
    for row in range(len(values)):
        value = values[row] + 0.0  # zero has two signs
        bits = np.float64(math.inf if math.isnan(value) else value).view(np.int64)
        keys[row] = (bits ^ ((bits >> 63) & (2**63 - 1))) & ~ROW_MASK | row


@kernel
def too_close(values: Floats, keys: Integers) -> Integers:
    """The places in sorted `keys` where the leading bits are too few to tell values apart."""
    places, count, start, mixed = np.empty(len(keys), np.int64), 0, 0, False
    for end in range(1, len(keys) + 1):
        if end < len(keys) and (keys[end] ^ keys[start]) >> ROW_BITS == 0:
            mixed |= values[keys[end] & ROW_MASK] < values[keys[end - 1] & ROW_MASK]
            continue
        if mixed:
            for place in range(start, end):
                places[count] = place
                count += 1
        start, mixed = end, False
    return places[:count]


@kernel
def pack_entries(values: Floats, labels: Shorts, entries: Integers) -> None:
    """Turn keys in the order of their values into entries."""
    rank, before = NONE, -math.inf
    for i in range(len(entries)):
        row = entries[i] & ROW_MASK
        value = values[row]
        rank += value != before
        before = value
        ranked = MISSING_RANK if math.isnan(value) else rank
        entries[i] = ranked << RANK_SHIFT | np.int64(labels[row]) << ROW_BITS | row


@kernel
def count_cells(codes: Shorts, tallied: Integers, common: Integers) -> Integers:
    """Where each row's cells start, with one spare after them."""
    counts, starts = np.empty(codes.shape[1], np.int16), np.empty(codes.shape[1] + 1, np.int64)
    counts.fill(1)
    for feature in tallied:
        column, usual = codes[feature], np.int16(common[feature])
        for row in range(len(counts)):
            counts[row] += column[row] != usual
    starts[0] = 0
    for row in range(len(counts)):
        starts[row + 1] = starts[row] + counts[row]
    return starts


@kernel
def fill_cells(
    codes: Shorts,
    tallied: Integers,
    common: Integers,
    first_slot: Integers,
    starts: Integers,
    cells: NDArray[np.uint32],
    first_row: int,
    end_row: int,
) -> None:
    """Every cell is written, and a common one then overwritten: that is what the spare is for."""
    free = np.empty(BLOCK, np.uint64)
    for block in range(first_row, end_row, BLOCK):
        size = min(BLOCK, end_row - block)
        for i in range(size):
            free[i] = starts[block + i]
        for feature in tallied:
            column = codes[feature, block : block + size]
            usual, first = common[feature], first_slot[feature]
            for i in range(len(column)):
                cells[free[i]] = first + column[i]
                free[i] += np.uint64(column[i] != usual)


@kernel
def select_rows(lists: Integers, wanted: NDArray[np.bool_], selected: Integers) -> None:
    """Every entry is written, and an unwanted one overwritten: `selected` has a column to spare."""
    for which in range(len(lists)):
        into, at = selected[which], np.uint64(0)
        for entry in lists[which]:
            into[at] = entry
            at += np.uint64(wanted[entry & ROW_MASK])
