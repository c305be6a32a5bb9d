"""Sending a node's rows to its children: by a rule, and where no rule can."""

import math

import numpy as np

from .compiler import helper, inlined, pasted
from .impurity import is_regression, rounding, split_cost, tolerance
from .pairs import line_of
from .records import (
    MISSING_RANK,
    NONE,
    RANK_SHIFT,
    ROW_BITS,
    ROW_MASK,
    Floats,
    Index,
    Integers,
    Record,
    Records,
    Scratch,
    Segment,
    Shorts,
)
from .thresholds import count_known, least_leaf
from .totals import ALL, add, add_row, clear, count_sides, entries_of, n_values, rows_of, weight_of


@inlined
def write_rule(
    rule: Record, feature: int, cut: int, children: Shorts, members: Records, first_member: int
) -> None:
    """`children` has each category's child, or NONE. It is empty for a numeric feature."""
    rule.feature, rule.cut, rule.flipped = feature, cut, False
    rule.low_row = rule.high_row = NONE
    rule.low = rule.high = rule.threshold = rule.agreement = math.nan
    rule.first_member, rule.n_members, rule.routed = first_member, 0, 0
    for category in range(len(children)):
        if children[category] != NONE:
            member = members[first_member + rule.n_members]
            member.category, member.child = category, children[category]
            rule.n_members += 1


@pasted
def children_of(feature: int, index: Index, scratch: Scratch) -> Shorts:
    """The part of `scratch.slot_child` that holds a feature's groups."""
    first = index.first_slot[feature]
    count = n_values(feature, index) * index.categorical[feature]
    return scratch.slot_child[first : first + count]


@inlined
def _place(row: int, child: int | np.int64, scratch: Scratch) -> int:
    """Returns how many rows that placed."""
    unplaced = scratch.side[row] == NONE
    scratch.side[row] = child if unplaced else scratch.side[row]
    return int(unplaced & (child != NONE)) * int(weight_of(row, scratch.weight))


@inlined
def _place_by_code(rule: Record, segment: Segment, index: Index, scratch: Scratch) -> int:
    """For a numeric feature that has no list here. Returns how many rows that placed."""
    feature, cut, flipped = rule.feature, min(rule.cut, MISSING_RANK), int(rule.flipped)
    codes, missing, routed = index.codes[feature], n_values(feature, index), 0
    # How far from the cut the nearest (code, row) is on each side. Unsigned, the other side is far.
    edge, below, above = (cut + 1) << ROW_BITS, ALL, ALL
    for entry in rows_of(segment):
        row = entry & ROW_MASK
        code = int(scratch.ranks[line_of(entry), feature]) if segment.few else np.int64(codes[row])
        if segment.few or code != missing:
            routed += _place(row, int(code > cut) ^ flipped, scratch)
            past = np.uint64((code << ROW_BITS | row) - edge)
            below, above = min(below, ~past), min(above, past)
    if np.int64(below | above) >= 0:
        rule.low_row, rule.high_row = np.int64(~below) & ROW_MASK, np.int64(above) & ROW_MASK
    return routed


@inlined
def place_by_rule(rule: Record, segment: Segment, index: Index, scratch: Scratch) -> None:
    """Give a side to each row that has none and that the rule can answer."""
    feature, cut, flipped = rule.feature, rule.cut, int(rule.flipped)
    routed = 0
    if index.list_of[feature] != NONE and not segment.few:
        entries = entries_of(segment, index.list_of[feature])
        known, n_low = count_known(entries), 0
        for entry in entries[:known]:
            high = entry >> RANK_SHIFT > cut
            n_low += not high
            routed += _place(entry & ROW_MASK, high ^ flipped, scratch)
        if 0 < n_low < known:
            rule.low_row, rule.high_row = entries[n_low - 1] & ROW_MASK, entries[n_low] & ROW_MASK
    elif index.categorical[feature]:
        codes, children = index.codes[feature], children_of(feature, index, scratch)
        for entry in rows_of(segment):
            code = codes[entry & ROW_MASK]
            if code < len(children):
                routed += _place(entry & ROW_MASK, children[code], scratch)
    else:
        routed = _place_by_code(rule, segment, index, scratch)
    rule.routed = routed


@inlined
def weigh_children(rows: Integers, child_weight: Floats, scratch: Scratch) -> int:
    """Total the placed rows of each child. Returns the heaviest child, the last of any that tie."""
    if len(scratch.weight):
        clear(child_weight)
        for entry in rows:
            row = entry & ROW_MASK
            if scratch.side[row] != NONE:
                child_weight[scratch.side[row]] += scratch.weight[row]
    else:
        count_sides(rows, scratch.side, scratch.child_end[: len(child_weight)])
        for child in range(len(child_weight)):
            child_weight[child] = scratch.child_end[child]
    heaviest = 0
    for child in range(len(child_weight)):
        if child_weight[child] >= child_weight[heaviest] * (1 - rounding(len(rows))):
            heaviest = child
    return heaviest


@helper
def better_side(rows: Integers, settings: Record, index: Index, scratch: Scratch) -> int:
    """The child that the unplaced rows cost less in, the second on a tie."""
    criterion, total, left = settings.criterion, scratch.total, scratch.left
    clear(left)
    clear(scratch.missing)
    for entry in rows:
        side = scratch.side[entry & ROW_MASK]
        if side != 1:
            totals = left if side == 0 else scratch.missing
            add_row(totals, entry & ROW_MASK, is_regression(criterion), index, scratch)
    min_leaf = least_leaf(settings.min_leaf, total[0])
    best, choice = math.inf, 1
    for child in range(1, -1, -1):
        if min(left[0], total[0] - left[0]) >= min_leaf:
            both = split_cost(criterion, left, total)
            if both < best - tolerance(criterion, total):
                best, choice = both, child
        add(left, scratch.missing, 1.0)
    return choice
