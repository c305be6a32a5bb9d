"""Dividing a node's lists among its children, each list staying in order."""

import numpy as np

from .compiler import inlined
from .records import NONE, ROW_MASK, Floats, Index, Integers, Scratch, Segment, Shorts, Work
from .totals import ONE, count_sides, entries_of, rows_of


@inlined
def _divide_in_two(entries: Integers, side: Shorts, spare: Integers) -> None:
    """Without a branch: each entry is written to both sides, and one of them advances."""
    n_left = n_right = np.uint64(0)  # unsigned, so that no index is checked for a sign
    for i in range(len(entries)):
        entry = entries[i]
        goes_right = np.uint64(side[entry & ROW_MASK])
        entries[n_left] = spare[n_right] = entry
        n_left, n_right = n_left + (ONE - goes_right), n_right + goes_right
    right = entries[n_left:]
    for i in range(len(right)):
        right[i] = spare[i]


@inlined
def two_pure_children(rows: Integers, index: Index, scratch: Scratch) -> bool:
    """Then nothing will read their sorted lists. It is usually disproved within a few rows."""
    first, second = NONE, NONE
    for entry in rows:
        row = entry & ROW_MASK
        side = scratch.side[row]
        if side == 0:
            before, first = first, row
        elif side == 1:
            before, second = second, row
        else:
            return False
        if before != NONE and (
            index.labels[row] != index.labels[before]
            or (len(index.target) and index.target[row] != index.target[before])
        ):
            return False
    return True


@inlined
def lay_out_children(segment: Segment, shares: Floats, scratch: Scratch) -> int:
    """Fill `scratch.child_end`, and return the last end. An unplaced row is in every child that has
    a share, so the children can need more room than their parent had.
    """
    ends = scratch.child_end[: len(shares)]
    shared = count_sides(rows_of(segment), scratch.side, ends)
    end = segment.start
    for child in range(len(shares)):
        end += ends[child] + (shared if shares[child] > 0 else 0)
        ends[child] = end
    return end


@inlined
def divide(segment: Segment, first_list: int, shares: Floats, work: Work, scratch: Scratch) -> None:
    """Divide the lists from `first_list` on. `shares` are the children's parts of a shared row."""
    side, lists, ends = scratch.side, work.lists, scratch.child_end[: len(shares)]
    any_shared = ends[-1] > segment.end
    for which in range(first_list, len(lists)):
        entries = entries_of(segment, which)
        weigh = len(work.weights) > 0 and which == len(lists) - 1
        if len(shares) == 2 and not any_shared and not weigh:
            _divide_in_two(entries, side, work.spare)
            continue
        for i in range(len(entries)):
            work.spare[i] = entries[i]
        free = scratch.present
        for child in range(len(ends)):
            free[child] = ends[child - 1] if child else segment.start
        for entry in work.spare[: len(entries)]:
            row = entry & ROW_MASK
            shared = side[row] == NONE
            for child in range(0 if shared else side[row], len(ends) if shared else side[row] + 1):
                if not shared or shares[child] > 0:
                    lists[which, free[child]] = entry
                    if weigh:
                        share = shares[child] if shared else 1.0
                        work.weights[free[child]] = scratch.weight[row] * share
                    free[child] += 1
