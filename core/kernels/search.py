"""The search of one node: each feature's best split, and then the best feature."""

import math

import numpy as np

from .categories import best_subset, one_against_rest, one_branch_each
from .compiler import helper, inlined, pasted
from .impurity import cost, is_regression, rounding, tolerance, xlogx
from .records import (
    ALL_KNOWN,
    BEST_SIDE,
    GAIN_RATIO,
    MULTIWAY,
    NONE,
    ONE_VS_REST,
    RANK_SHIFT,
    ROW_MASK,
    Floats,
    Index,
    Integers,
    Record,
    Records,
    Scratch,
    Segment,
    Store,
    Verdict,
)
from .thresholds import Scan, count_known, scan_entries, scan_slots, start_scan
from .totals import (
    add,
    add_row,
    assign,
    clear,
    entries_of,
    list_present,
    n_values,
    rows_of,
    tally_rows,
)

# C4.5's constants, as in Weka's J48.
AVERAGE_GAIN_SLACK = 0.001
MANY_VALUES_SHARE = 0.3
MIN_SIDE_SHARE = 0.1
MIN_SIDE_CAP = 25.0


@helper
def next_seed(seed: np.uint64, salt: int) -> np.uint64:
    """SplitMix64's mixing function (Steele, Lea and Flood 2014)."""
    z = seed + np.uint64(0x9E3779B97F4A7C15) * np.uint64(salt + 1)
    z = (z ^ (z >> np.uint64(30))) * np.uint64(0xBF58476D1CE4E5B9)
    z = (z ^ (z >> np.uint64(27))) * np.uint64(0x94D049BB133111EB)
    return z ^ (z >> np.uint64(31))


@inlined
def least_leaf(min_leaf: float, weight: float) -> float:
    """`min_leaf` with room for rounding, and never so low that an empty side passes."""
    noise = rounding(weight) * weight
    return max(min_leaf - noise, noise)


@inlined
def _best_threshold(
    scan: Scan,
    values: Integers,
    tallied: bool,
    movable: bool,
    bar: float,
    whole: Floats,
    scratch: Scratch,
) -> tuple[float, int, float, int]:
    """The cost, the cut, the weight to its left, and how many legal cuts there are.

    `values` are the known entries or slots. Movable missing rows are tried on the
    right, on the left, and as a side of their own.
    """
    best, cut, best_left, cuts = math.inf, NONE, 0.0, 0
    for missing_on_left in range(1 + movable):
        found = start_scan(bar, scratch)
        if missing_on_left:
            assign(scratch.left, scratch.missing)
        if tallied:
            scan_slots(scan, values, whole, scratch)
        else:
            scan_entries(scan, values, whole, scratch)
        cuts = found.cuts
        tied_and_lower = found.cost <= best + scan.tolerance and found.cut < cut
        if found.cut != NONE and (found.cost < best - scan.tolerance or tied_and_lower):
            best, cut, best_left = found.cost, found.cut, found.left
    if movable and min(scratch.known[0], scratch.missing[0]) >= scan.min_leaf:
        both = cost(scan.criterion, scratch.known) + cost(scan.criterion, scratch.missing)
        if both < best - scan.tolerance:
            best, cut, best_left = both, ALL_KNOWN, scratch.known[0]
    return best, cut, best_left, cuts


@helper
def _best_grouping(
    scan: Scan, settings: Record, slots: Integers, whole: Floats, scratch: Scratch
) -> tuple[float, float]:
    """Returns the cost, and the sum of x log2 x over the branches' weights."""
    kind, tally, child = settings.categorical_split, scratch.tally, scratch.slot_child
    branches = n_left = 0.0
    if kind == MULTIWAY:
        for slot in slots:
            branches += xlogx(tally[slot, 0])
        return one_branch_each(scan, slots, tally), branches
    if kind == ONE_VS_REST:
        both = one_against_rest(scan, slots, tally, whole, child)
    else:
        both = best_subset(scan, settings.prefixes_only, slots, whole, scratch)
    for slot in slots:
        n_left += tally[slot, 0] * (1 - child[slot])
    return both, xlogx(n_left) + xlogx(whole[0] - n_left)


@inlined
def _known_values(
    feature: int, segment: Segment, regression: bool, index: Index, scratch: Scratch
) -> tuple[Integers, bool]:
    """A feature's known entries or slots, and whether they vary. Fills `scratch.missing`."""
    if index.list_of[feature] == NONE:
        count = list_present(feature, scratch.total, index, scratch)
        assign(scratch.missing, scratch.tally[index.first_slot[feature + 1] - 1])
        return scratch.present[:count], count > 1
    entries = entries_of(segment, index.list_of[feature])
    count = count_known(entries)
    clear(scratch.missing)
    for i in range(count, len(entries)):
        add_row(scratch.missing, entries[i] & ROW_MASK, regression, index, scratch)
    return entries[:count], count > 1 and (entries[0] ^ entries[count - 1]) >> RANK_SHIFT != 0


@pasted
def _try_feature(
    feature: int,
    segment: Segment,
    scan: Scan,
    node_cost: float,
    gain_to_beat: float,
    settings: Record,
    index: Index,
    scratch: Scratch,
) -> None:
    """A feature is scored on the rows that have it, unless missing rows may pick their side."""
    candidate, total = scratch.candidates[feature], scratch.total
    values, varies = _known_values(feature, segment, is_regression(scan.criterion), index, scratch)
    any_missing = scratch.missing[0] > 0
    movable = any_missing and settings.missing == BEST_SIDE
    candidate.verdict = Verdict.CONSTANT
    if not (varies or (movable and len(values) > 0)):
        return
    whole, whole_cost = total, node_cost
    if any_missing:
        assign(scratch.known, total)
        add(scratch.known, scratch.missing, -1.0)
        if not movable:
            whole, whole_cost = scratch.known, cost(scan.criterion, scratch.known)

    candidate.penalty = n_left = branches = 0.0
    candidate.least_side, candidate.averaged = scan.min_leaf, False
    if index.categorical[feature]:
        scratch.present[len(values)] = index.first_slot[feature + 1] - 1
        slots = scratch.present[: len(values) + movable]
        both, branches = _best_grouping(scan, settings, slots, whole, scratch)
    else:
        if settings.threshold_penalty:
            min_side = min(MIN_SIDE_CAP, MIN_SIDE_SHARE * whole[0] / (len(whole) - 1))
            candidate.least_side = max(scan.min_leaf, least_leaf(min_side, total[0]))
        bar = whole_cost - gain_to_beat + 4 * scan.tolerance  # a tie still gets through
        narrowed = Scan(scan.criterion, candidate.least_side, scan.tolerance)
        tallied = index.list_of[feature] == NONE
        both, cut, n_left, cuts = _best_threshold(
            narrowed, values, tallied, movable, bar, whole, scratch
        )
        if tallied and NONE < cut < ALL_KNOWN:
            cut = values[cut] - index.first_slot[feature]
        candidate.cut = cut
        if settings.threshold_penalty and cuts > 0:
            candidate.penalty = math.log2(cuts)
    if both == math.inf:
        candidate.verdict = Verdict.TOO_SMALL
        return

    gain = whole_cost - both - candidate.penalty
    candidate.gain = gain if abs(gain) > scan.tolerance else 0.0
    candidate.verdict = Verdict.ELIGIBLE
    if settings.threshold_penalty and not index.categorical[feature] and candidate.gain <= 0:
        candidate.verdict = Verdict.PENALISED
    candidate.split_information = 1.0
    if scan.criterion == GAIN_RATIO:
        if not index.categorical[feature]:
            branches = xlogx(n_left) + xlogx(whole[0] - n_left)
        if whole[0] < total[0]:  # the missing rows count as one more branch
            branches += xlogx(scratch.missing[0])
        candidate.split_information = (xlogx(total[0]) - branches) / total[0]
        if candidate.split_information <= 0:  # a branch so light that rounding lost it
            candidate.verdict = Verdict.TOO_SMALL
    candidate.score = candidate.gain / (total[0] * candidate.split_information)


@helper
def _drop_below_average(settings: Record, weight: float, index: Index, candidates: Records) -> None:
    """C4.5 ranks by gain ratio only the features whose gain is at least average."""
    many = MANY_VALUES_SHARE * settings.n_rows
    all_many = True
    for feature in range(len(candidates)):
        all_many &= index.categorical[feature] and n_values(feature, index) >= many
    total, count = 0.0, 0
    for feature in range(len(candidates)):
        has_many = index.categorical[feature] and n_values(feature, index) >= many
        if candidates[feature].verdict == Verdict.ELIGIBLE and (all_many or not has_many):
            total += candidates[feature].gain
            candidates[feature].averaged = True
            count += 1
    least = total / count - AVERAGE_GAIN_SLACK * weight if count else math.inf
    for candidate in candidates:
        if candidate.verdict == Verdict.ELIGIBLE and candidate.gain < least:
            candidate.verdict = Verdict.BELOW_AVERAGE


@inlined
def _used_above(feature: int, node: int, store: Store) -> bool:
    while store.nodes[node].parent != NONE:
        node = store.nodes[node].parent
        if store.rules[store.nodes[node].first_rule].feature == feature:
            return True
    return False


@helper
def search_node(
    node: int, segment: Segment, settings: Record, index: Index, store: Store, scratch: Scratch
) -> int:
    """Fill `scratch.candidates`, given `scratch.total`. Returns the winning feature, or NONE."""
    criterion, weight = settings.criterion, scratch.total[0]
    candidates, order = scratch.candidates, scratch.order
    scan = Scan(
        criterion, least_leaf(settings.min_leaf, weight), tolerance(criterion, scratch.total)
    )
    node_cost = cost(criterion, scratch.total)
    if len(scratch.tally):
        tally_rows(rows_of(segment), index.labels, is_regression(criterion), index, scratch)
    for feature in range(len(order)):
        order[feature], candidates[feature].verdict = feature, Verdict.NOT_TRIED

    found, gain_to_beat, drawing = False, -math.inf, settings.max_features < len(order)
    for drawn in range(len(order)):
        if drawing:
            if drawn >= settings.max_features and found:
                break
            draw = next_seed(store.nodes[node].seed, -2 - drawn)
            other = drawn + np.int64(draw % np.uint64(len(order) - drawn))
            order[drawn], order[other] = order[other], order[drawn]
        elif gain_to_beat >= node_cost - scan.tolerance:
            break  # a later column could only tie with a perfect split
        feature = order[drawn]
        if settings.reuse_features or not _used_above(feature, node, store):
            _try_feature(feature, segment, scan, node_cost, gain_to_beat, settings, index, scratch)
            found |= candidates[feature].verdict != Verdict.CONSTANT
            if settings.winner_only and candidates[feature].verdict == Verdict.ELIGIBLE:
                gain_to_beat = max(gain_to_beat, candidates[feature].gain)
    if settings.above_average_gain:
        _drop_below_average(settings, weight, index, candidates)

    winner, best = NONE, -math.inf
    for feature in range(len(candidates)):
        candidate = candidates[feature]
        if candidate.verdict == Verdict.ELIGIBLE:
            margin = scan.tolerance / (weight * candidate.split_information)
            if candidate.score > best + margin:
                winner, best = feature, candidate.score
    return winner
