"""Each feature's best split of a node, one feature at a time."""

import math

from .categories import best_subset, one_against_rest, one_branch_each
from .compiler import helper, inlined, pasted
from .impurity import cost, is_regression, xlogx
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
    Scratch,
    Segment,
    Store,
    Verdict,
)
from .thresholds import (
    Scan,
    count_cuts,
    count_known,
    least_leaf,
    scan_entries,
    scan_slots,
    score,
    start_scan,
)
from .totals import add, add_row, assign, clear, entries_of, list_present

# C4.5's constants, as in Weka's J48.
MIN_SIDE_SHARE = 0.1
MIN_SIDE_CAP = 25.0


@inlined
def _best_threshold(
    scan: Scan,
    values: Integers,
    tallied: bool,
    movable: bool,
    bar: float,
    whole: Floats,
    scratch: Scratch,
) -> tuple[float, int, float]:
    """The cost, the cut, and the weight to its left.

    `values` are the known entries or slots. Movable missing rows are tried on the
    right, on the left, and as a side of their own.
    """
    best, cut, best_left = math.inf, NONE, 0.0
    for missing_on_left in range(1 + movable):
        found = start_scan(scan, bar, scratch)
        if missing_on_left:
            assign(scratch.left, scratch.missing)
        if tallied:
            scan_slots(scan, values, whole, scratch)
        else:
            scan_entries(scan, values, whole, scratch)
        tied_and_lower = found.cost <= best + scan.tolerance and found.cut < cut
        if found.cut != NONE and (found.cost < best - scan.tolerance or tied_and_lower):
            best, cut, best_left = found.cost, found.cut, found.left
    if movable and min(scratch.known[0], scratch.missing[0]) >= scan.min_leaf:
        both = cost(scan.criterion, scratch.known) + cost(scan.criterion, scratch.missing)
        if both < best - scan.tolerance:
            best, cut, best_left = both, ALL_KNOWN, scratch.known[0]
    return best, cut, best_left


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
def _total_missing(
    entries: Integers, n_known: int, regression: bool, index: Index, scratch: Scratch
) -> None:
    """By subtraction if they are most of the rows, and whole, so that rounding cannot lose them."""
    missing, most = scratch.missing, 2 * n_known < len(entries) and not len(scratch.weight)
    clear(missing)
    for i in range(0 if most else n_known, n_known if most else len(entries)):
        add_row(missing, entries[i] & ROW_MASK, regression, index, scratch)
    if most:
        for k in range(len(missing)):
            missing[k] = scratch.total[k] - missing[k]


@inlined
def _known_values(
    feature: int, segment: Segment, regression: bool, index: Index, scratch: Scratch
) -> tuple[Integers, bool]:
    """A feature's known entries or slots, and whether they vary. Fills `scratch.missing`, of which
    only the weight counts where that is 0.
    """
    scratch.missing[0] = 0.0
    if index.list_of[feature] == NONE:
        count = list_present(feature, scratch.total, index, scratch)
        missing = scratch.tally[index.first_slot[feature + 1] - 1]
        if missing[0] > 0:
            assign(scratch.missing, missing)
        return scratch.present[:count], count > 1
    entries = entries_of(segment, index.list_of[feature])
    count = count_known(entries)
    if count < len(entries):
        _total_missing(entries, count, regression, index, scratch)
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
        both, cut, n_left = _best_threshold(narrowed, values, tallied, movable, bar, whole, scratch)
        if tallied and NONE < cut < ALL_KNOWN:
            cut = values[cut] - index.first_slot[feature]
        candidate.cut = cut
        if settings.threshold_penalty:
            candidate.penalty = math.log2(
                max(count_cuts(narrowed, values, tallied, whole[0], scratch), 1)
            )
    information = 1.0
    if scan.criterion == GAIN_RATIO:
        if not index.categorical[feature]:
            branches = xlogx(n_left) + xlogx(whole[0] - n_left)
        if whole[0] < total[0]:  # the missing rows count as one more branch
            branches += xlogx(scratch.missing[0])
        information = (xlogx(total[0]) - branches) / total[0]
    if both == math.inf or information <= 0:  # or a branch so light that rounding lost it
        candidate.verdict = Verdict.TOO_SMALL
        return
    score(candidate, whole_cost - both - candidate.penalty, information, scan, total[0])
    if settings.threshold_penalty and not index.categorical[feature] and candidate.gain <= 0:
        candidate.verdict = Verdict.PENALISED


@inlined
def _used_above(feature: int, node: int, store: Store) -> bool:
    while store.nodes[node].parent != NONE:
        node = store.nodes[node].parent
        if store.rules[store.nodes[node].first_rule].feature == feature:
            return True
    return False


@helper
def try_in_turn(
    features: Integers,
    node: int,
    segment: Segment,
    scan: Scan,
    node_cost: float,
    settings: Record,
    index: Index,
    store: Store,
    scratch: Scratch,
) -> bool:
    """Fill these features' candidates: in a node of few rows, the categorical ones. Returns whether
    any varies.
    """
    varies, gain_to_beat, in_order = False, -math.inf, len(features) == len(scratch.order)
    for feature in features:
        if in_order and gain_to_beat >= node_cost - scan.tolerance:
            break  # a later column could only tie with a perfect split
        if segment.few and not index.categorical[feature]:
            continue
        if settings.reuse_features or not _used_above(feature, node, store):
            _try_feature(feature, segment, scan, node_cost, gain_to_beat, settings, index, scratch)
            candidate = scratch.candidates[feature]
            varies |= candidate.verdict != Verdict.CONSTANT
            if settings.winner_only and candidate.verdict == Verdict.ELIGIBLE:
                gain_to_beat = max(gain_to_beat, candidate.gain)
    return varies
