"""The best thresholds in a node of a few rows, found by comparing each row with every other.

That is quadratic in the rows, but it needs no sorted lists, hardly branches, and takes eight
features at once. Most of the nodes of a full tree are this small.
"""

import math

import numpy as np

from .compiler import helper, inlined
from .impurity import class_sides, is_regression, sums_of, term_change, value_sides
from .lanes import WIDTH, Lanes, copies, load, look_up, store, where
from .records import (
    FEW_ROWS,
    MISSING_RANK,
    NONE,
    RANK_SHIFT,
    ROW_MASK,
    SIGMA,
    Floats,
    Index,
    Integers,
    Scratch,
    Segment,
    Verdict,
)
from .thresholds import Scan, score
from .totals import cells_of, class_of, entries_of, rows_of, weight_of

# `scratch.lanes` has a line for each row in each of these parts.
RANKS, KEYS, WEIGHTS, FIRST, SECOND = range(0, 5 * FEW_ROWS, FEW_ROWS)
# After each cut's line, `scratch.costs` has the lowest legal cost, and the fewest rows on a left.
LOWEST, FEWEST = FEW_ROWS, FEW_ROWS + 1
_EACH_LANE = np.arange(float(WIDTH))


@inlined
def line_of(entry: int) -> int:
    """Its row's line of `scratch.ranks`, which the last list keeps in place of a rank; or NONE."""
    return (entry >> RANK_SHIFT) - 1


@helper
def copy_ranks(segment: Segment, index: Index, scratch: Scratch) -> None:
    """Fill `scratch.ranks` for this node and all beneath it. A categorical feature is constant."""
    rows, ranks, line = rows_of(segment), scratch.ranks, scratch.side
    for i in range(len(rows)):
        row = rows[i] & ROW_MASK
        line[row], rows[i] = i, rows[i] | (i + 1) << RANK_SHIFT
        if len(scratch.tally):
            for feature in range(len(index.list_of)):
                ranks[i, feature] = index.common_slot[feature] - index.first_slot[feature]
            for slot in cells_of(row, index):
                feature = index.feature_of[slot]
                if not index.categorical[feature]:
                    ranks[i, feature] = slot - index.first_slot[feature]
    for feature in range(len(index.list_of)):
        if index.list_of[feature] != NONE:
            for entry in entries_of(segment, index.list_of[feature]):
                ranks[np.uint16(line[entry & ROW_MASK]), feature] = entry >> RANK_SHIFT


@inlined
def _lesser(first: Lanes, second: Lanes) -> Lanes:
    return where(first < second, first, second)  # type: ignore[no-any-return]


@inlined
def _store_term_changes(criterion: int, rows: Integers, scratch: Scratch) -> None:
    """What each row adds to the terms of the left and of the right as a cut passes it. That depends
    only on how many rows of its class the cut has passed before.
    """
    lanes, table, total, lower = scratch.lanes, scratch.xlogx, scratch.total, scratch.left
    rows_so_far = 0.0
    for k in scratch.columns[1:][: scratch.columns[0]]:
        lower[k], rows_so_far = rows_so_far, rows_so_far + total[k]
    for i in range(len(rows)):  # ordered by class, then by rank, and never equal
        offset = class_of(rows[i]) * (MISSING_RANK + 1.0) + i / FEW_ROWS
        store(lanes, KEYS + i, load(lanes, RANKS + i) + offset)
    for i in range(len(rows)):
        column, key = 1 + class_of(rows[i]), load(lanes, KEYS + i)
        here = copies(-lower[column])
        for j in range(len(rows)):
            here = here + where(load(lanes, KEYS + j) < key, load(lanes, WEIGHTS + j), 0)
        there, weight = total[column] - here, load(lanes, WEIGHTS + i)
        store(lanes, FIRST + i, term_change(criterion, here, here + weight, table))
        store(lanes, SECOND + i, term_change(criterion, there, there - weight, table))


@inlined
def _cost_each_cut(
    criterion: int, scan: Scan, n_rows: int, costs: Floats, scratch: Scratch
) -> None:
    """Cut just above each row in turn."""
    lanes, total, table = scratch.lanes, scratch.total, scratch.xlogx
    terms = 0.0
    if not is_regression(criterion):
        for count in total[1:]:
            terms += term_change(criterion, 0.0, count, table)
    lowest = fewest = copies(math.inf)
    for i in range(n_rows):
        rank = load(lanes, RANKS + i)
        n_left = first = second = copies(0)
        for j in range(n_rows):
            on_left = load(lanes, RANKS + j) <= rank
            n_left = n_left + where(on_left, load(lanes, WEIGHTS + j), 0)
            first = first + where(on_left, load(lanes, FIRST + j), 0)
            second = second + where(on_left, load(lanes, SECOND + j), 0)
        n_right = total[0] - n_left
        if is_regression(criterion):
            top, bottom = value_sides(criterion, (n_left, first, second), sums_of(total))
        else:
            top, bottom = class_sides(criterion, (n_left, n_right), (first, terms + second), table)
        both = where(_lesser(n_left, n_right) < scan.min_leaf, math.inf, top / bottom)
        store(costs, i, both)
        lowest, fewest = _lesser(both, lowest), _lesser(n_left, fewest)
    store(costs, LOWEST, lowest)
    store(costs, FEWEST, fewest)


@inlined
def _record(
    place: int, feature: int, rows: Integers, scan: Scan, node_cost: float, scratch: Scratch
) -> None:
    """Make the candidate of the feature in this place. Of tied cuts, the lowest wins."""
    costs, lane = scratch.costs[place // WIDTH], place % WIDTH
    candidate, lowest, cut = scratch.candidates[feature], costs[LOWEST, lane], math.inf
    for i in range(len(rows)):
        rank = scratch.ranks[line_of(rows[i]), feature]
        cut = min(cut, where(costs[i, lane] <= lowest + scan.tolerance, rank, math.inf))
    candidate.penalty, candidate.least_side, candidate.averaged = 0.0, scan.min_leaf, False
    if lowest < math.inf:
        candidate.cut = cut
        score(candidate, node_cost - lowest, 1.0, scan, scratch.total[0])
    else:
        varies = costs[FEWEST, lane] < scratch.total[0]
        candidate.verdict = Verdict.TOO_SMALL if varies else Verdict.CONSTANT


@inlined
def try_together(
    features: Integers,
    rows: Integers,
    scan: Scan,
    node_cost: float,
    winner_only: bool,
    scratch: Scratch,
) -> bool:
    """Fill the numeric features' candidates, or only the best. Returns whether any varies."""
    lanes, regression = scratch.lanes, is_regression(scan.criterion)
    for i in range(len(rows)):
        weight = weight_of(rows[i] & ROW_MASK, scratch.weight)
        store(lanes, WEIGHTS + i, weight)
        if regression:
            deviation = scratch.deviation[rows[i] & ROW_MASK]
            store(lanes, FIRST + i, weight * deviation)
            store(lanes, SECOND + i, weight * deviation * deviation)
    for first in range(0, len(features), WIDTH):
        eight = look_up(features, _lesser(load(_EACH_LANE, 0) + first, len(features) - 1))
        for i in range(len(rows)):
            store(lanes, RANKS + i, look_up(scratch.ranks[line_of(rows[i])], eight))
        if not regression:
            _store_term_changes(scan.criterion, rows, scratch)
        costs = scratch.costs[first // WIDTH]
        if scan.criterion == SIGMA:  # compiled apart, or its root would be taken for the others too
            _cost_each_cut(SIGMA, scan, len(rows), costs, scratch)
        else:
            _cost_each_cut(min(scan.criterion, SIGMA - 1), scan, len(rows), costs, scratch)

    best = math.inf
    for place in range(len(features)):
        best = min(best, scratch.costs[place // WIDTH, LOWEST, place % WIDTH])
    start, end = 0, len(features)
    if winner_only and best < math.inf:
        first_tied = len(scratch.candidates)
        for place in range(len(features)):
            lowest = scratch.costs[place // WIDTH, LOWEST, place % WIDTH]
            if (lowest <= best + scan.tolerance) & (features[place] < first_tied):
                first_tied, start, end = features[place], place, place + 1
    varies = False
    for place in range(start, end):
        _record(place, features[place], rows, scan, node_cost, scratch)
        varies |= scratch.candidates[features[place]].verdict != Verdict.CONSTANT
    return varies
