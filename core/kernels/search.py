"""The search of one node: which features are tried, and which of them wins."""

import math

import numpy as np

from .candidates import try_in_turn
from .compiler import helper, inlined, pasted
from .impurity import cost, is_regression, tolerance
from .pairs import copy_ranks, line_of, try_together
from .records import NONE, Index, Integers, Record, Records, Scratch, Segment, Store, Verdict
from .thresholds import Scan, least_leaf
from .totals import n_values, rows_of, tally_rows

# C4.5's constants, as in Weka's J48.
AVERAGE_GAIN_SLACK = 0.001
MANY_VALUES_SHARE = 0.3


@inlined
def next_seed(seed: np.uint64, salt: int) -> np.uint64:
    """SplitMix64's mixing function (Steele, Lea and Flood 2014)."""
    z = seed + np.uint64(0x9E3779B97F4A7C15) * np.uint64(salt + 1)
    z = (z ^ (z >> np.uint64(30))) * np.uint64(0xBF58476D1CE4E5B9)
    z = (z ^ (z >> np.uint64(27))) * np.uint64(0x94D049BB133111EB)
    return z ^ (z >> np.uint64(31))


@inlined
def _draw(order: Integers, start: int, end: int, seed: np.uint64) -> None:
    """Steps of a Fisher-Yates shuffle."""
    for place in range(start, end):
        other = place + np.int64(next_seed(seed, -2 - place) % np.uint64(len(order) - place))
        order[place], order[other] = order[other], order[place]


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
def _winner(features: Integers, noise: float, candidates: Records) -> int:
    """The first column whose score is tied with the highest, or NONE."""
    best, winner = -math.inf, len(candidates)
    for feature in features:
        if candidates[feature].verdict == Verdict.ELIGIBLE:
            best = max(best, candidates[feature].score)
    for feature in features:
        candidate = candidates[feature]
        if (
            candidate.verdict == Verdict.ELIGIBLE
            and (best - candidate.score) * candidate.split_information <= noise
        ):
            winner = min(winner, feature)
    return winner if winner < len(candidates) else NONE


@pasted
def search_node(
    node: int, segment: Segment, settings: Record, index: Index, store: Store, scratch: Scratch
) -> int:
    """Fill `scratch.candidates`, given `scratch.total`. Returns the winning feature, or NONE."""
    criterion, weight, rows = settings.criterion, scratch.total[0], rows_of(segment)
    candidates, order = scratch.candidates, scratch.order
    scan = Scan(
        criterion, least_leaf(settings.min_leaf, weight), tolerance(criterion, scratch.total)
    )
    node_cost, in_turn = cost(criterion, scratch.total), settings.any_categorical or not segment.few
    if segment.few and line_of(rows[0]) == NONE:
        copy_ranks(segment, index, scratch)
    if in_turn and len(scratch.tally):
        tally_rows(rows, index.labels, is_regression(criterion), index, scratch)
    for feature in range(len(order)):
        order[feature], candidates[feature].verdict = feature, Verdict.NOT_TRIED

    tried, varies = 0, False
    while tried < len(order) and not varies:  # past `max_features`, one more at a time
        features = order[tried : max(settings.max_features, tried + 1)]
        if settings.max_features < len(order):
            _draw(order, tried, tried + len(features), store.nodes[node].seed)
        if segment.few:
            varies = try_together(features, rows, scan, node_cost, settings.winner_only, scratch)
        if in_turn:
            varies |= try_in_turn(
                features, node, segment, scan, node_cost, settings, index, store, scratch
            )
        tried += len(features)
    if settings.above_average_gain:
        _drop_below_average(settings, weight, index, candidates)
    return _winner(order[:tried], scan.tolerance / weight, candidates)
