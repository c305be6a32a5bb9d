"""Scores any splits of a node as its search would, with the search's own cost functions."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from ..dataset import Floats, Integers, Mask
from ..kernels.curves import costs_of_totals
from ..kernels.impurity import costs_of_counts, rounding
from ..kernels.records import BEST_SIDE, ENTROPY, GAIN_RATIO, NONE, SIGMA, Verdict
from ..kernels.thresholds import least_leaf
from .answer import Group, SplitTest, Working
from .replay import Search


class Scores(NamedTuple):
    """Splits of one feature. Gains are in the search's units."""

    branches: Floats  # (splits, branches, totals)
    missing: Floats  # (totals,)
    missing_side: Integers
    both: Floats  # the branches' costs together
    gain: Floats
    allowed: Mask
    tied: Mask  # with the feature's candidate, which is among them


def totals_by(search: Search, group: Integers, n_groups: int) -> Floats:
    """(groups, totals), given the group of each of the node's rows."""
    weights, outcomes, width = search.weights, search.outcomes, len(search.total)
    if search.regression:
        parts = weights, weights * outcomes, weights * outcomes**2
        return np.stack([np.bincount(group, part, n_groups) for part in parts], axis=1)
    cells = group * width + 1 + outcomes.astype(np.int64)
    totals = np.bincount(cells, weights, n_groups * width).reshape(n_groups, width)
    totals[:, 0] = np.bincount(group, weights, n_groups)
    return totals.astype(np.float64, copy=False)


def _noise(search: Search) -> float:
    return float(rounding(search.weight) * search.total[2])


def _costs(search: Search, totals: Floats) -> Floats:
    flat = np.ascontiguousarray(totals.reshape(-1, totals.shape[-1]))
    return costs_of_totals(search.criterion, flat, _noise(search)).reshape(totals.shape[:-1])


def groups_of(search: Search, totals: Floats) -> list[Group]:
    weights, costs = totals[:, 0], _costs(search, totals)
    divisor = np.where(weights > 0, weights, 1.0)
    if search.regression:
        pure = costs <= (0.0 if search.criterion == SIGMA else _noise(search))
        impurities = np.where(pure, 0.0, costs * search.scale)
        shifts = totals[:, 1] / divisor
        means = search.tree.nodes["mean"][search.node] + shifts * search.unit
        # A mean of zero would otherwise come out as the rounding of the node's own.
        means[np.abs(means) <= rounding(search.weight) * search.unit] = 0.0
        return [
            Group(weight, None, mean if weight else None, impurity)
            for weight, mean, impurity in zip(
                weights.tolist(), means.tolist(), impurities.tolist(), strict=True
            )
        ]
    counts = totals[:, 1 : 1 + len(search.tree.dataset.classes)]
    impurities = np.where((counts > 0).sum(axis=1) > 1, costs / divisor, 0.0)
    return [
        Group(weight, of_class, None, impurity)
        for weight, of_class, impurity in zip(
            weights.tolist(), counts.tolist(), impurities.tolist(), strict=True
        )
    ]


def _allowed(search: Search, feature: int, branches: Floats) -> Mask:
    least = least_leaf(search.settings["min_leaf"], search.weight)
    least = max(least, search.candidates["least_side"][feature])
    allowed: Mask = (branches[:, :, 0] >= least).sum(axis=1) >= 2
    return allowed


def _join_missing(
    search: Search, feature: int, branches: Floats, missing: Floats
) -> tuple[Floats, Integers]:
    """The missing rows join the side where they cost less, the second on a tie."""
    joined = [branches.copy(), branches.copy()]
    costs = []
    for side, totals in enumerate(joined):
        totals[:, side] += missing
        both = _costs(search, totals).sum(axis=1)
        costs.append(np.where(_allowed(search, feature, totals), both, np.inf))
    first = costs[0] < costs[1] - search.tolerance
    categorical = search.tree.dataset.features[feature].kind == "categorical"
    if categorical and search.tree.options.categorical_split == "one_vs_rest":
        first = branches[:, 0, 0] == 0  # missing is then one more category: the one, or in the rest
    return np.where(first[:, None, None], *joined), np.where(first, 0, 1)


def score(search: Search, feature: int, branches: Floats, missing: Floats) -> Scores:
    """`branches` (splits, branches, totals) hold the rows that the test places."""
    side = np.full(len(branches), NONE)
    if missing[0] > 0 and search.settings["missing"] == BEST_SIDE:
        branches, side = _join_missing(search, feature, branches, missing)
    candidate, both = search.candidates[feature], _costs(search, branches).sum(axis=1)
    gain = _costs(search, branches[:1].sum(axis=1)) - both - candidate["penalty"]
    gain[np.abs(gain) <= search.tolerance] = 0.0
    allowed = _allowed(search, feature, branches)
    tied = allowed & (np.abs(gain - candidate["gain"]) <= search.tolerance)
    return Scores(branches, missing, side, both, gain, allowed, tied & search.is_scored(feature))


def shortfalls(search: Search, scores: Floats, information: Floats) -> Floats:
    """How far scores, in an explanation's units, are behind the winner's. A tie is exactly 0."""
    best = search.candidates["score"][search.winner] * search.weight * search.scale
    tied = np.abs(best - scores) * information <= search.tolerance * search.scale
    return np.where(tied, 0.0, best - scores)


def workings(
    search: Search, feature: int, scores: Scores, tests: Sequence[SplitTest], best: Mask
) -> list[Working]:
    """`best` marks the feature's own candidate among the tests."""
    if not tests:
        return []
    n_splits, n_branches, width = scores.branches.shape
    (whole,) = groups_of(search, scores.branches[:1].sum(axis=1))
    branches = groups_of(search, scores.branches.reshape(-1, width))
    after = scores.both * search.scale if search.regression else scores.both / (whole.samples or 1)
    after[np.abs(scores.both) <= search.tolerance] = 0.0
    gain, information = scores.gain * search.scale, np.ones(n_splits)
    ratio = search.criterion == GAIN_RATIO
    if ratio:
        left_out = np.where(scores.missing_side == NONE, scores.missing[0], 0.0)
        sizes = np.column_stack([scores.branches[:, :, 0], left_out])
        information = costs_of_counts(ENTROPY, sizes) / search.weight
    ranked = np.divide(gain, information, out=np.zeros(n_splits), where=information > 0)
    behind = shortfalls(search, ranked, np.where(information > 0, information, 1.0))
    candidate = search.candidates[feature]
    penalty = candidate["penalty"] * search.scale if candidate["verdict"] > Verdict.CONSTANT else 0
    tied, missing = (scores.tied & ~best).tolist(), float(scores.missing[0])
    sides, allowed = scores.missing_side.tolist(), scores.allowed.tolist()
    return [
        Working(
            test=test,
            whole=whole,
            branches=branches[i * n_branches : (i + 1) * n_branches],
            missing=missing,
            missing_side=None if sides[i] == NONE else sides[i],
            after=after.item(i),
            penalty=float(penalty),
            gain=gain.item(i),
            split_information=information.item(i) if ratio else None,
            score=ranked.item(i),
            shortfall=None if search.winner == NONE else behind.item(i),
            allowed=allowed[i],
            best=best.item(i),
            tied=tied[i],
        )
        for i, test in enumerate(tests)
    ]
