"""C4.5's error-based pruning (Quinlan 1993), with the estimates and the order of Weka's J48."""

import math
from collections.abc import Callable
from functools import cache
from statistics import NormalDist

import numpy as np

from ..dataset import Floats, Integers
from ..text import Text
from ..tree import Tree
from .raising import Draft
from .verdicts import Raise, Verdicts, bottom_up, need_classes

#: The smaller tree wins unless it is worse by more than this many errors.
ALLOWANCE = 0.1
#: Sums of shared rows that differ by less than this are equal, as in J48.
SMALL = 1e-6


def upper_limit(errors: float, rows: float, confidence: float) -> float:
    """U(e, n): the highest error rate that could, at this confidence, give so few errors."""
    if errors < 1:
        at_none = 1 - math.pow(confidence, 1 / rows)
        return (
            at_none + errors * (upper_limit(1, rows, confidence) - at_none) if errors else at_none
        )
    if errors + 0.5 >= rows:
        return 1.0
    f, z = (errors + 0.5) / rows, NormalDist().inv_cdf(1 - confidence)
    spread = z * math.sqrt(f * (1 - f) / rows + z**2 / (4 * rows**2))
    return (f + z**2 / (2 * rows) + spread) / (1 + z**2 / rows)


def error_based(
    tree: Tree,
    confidence: float = 0.25,
    raising: bool = True,
    checkpoint: Callable[[], None] = lambda: None,
) -> Verdicts:
    """A leaf is expected to make n U(e, n) errors. A smaller `confidence` prunes more."""
    need_classes(tree, Text("Error-based pruning", "基于错误的剪枝"))

    @cache
    def estimate(errors: float, rows: float) -> float:
        return rows * upper_limit(errors, rows, confidence) if rows > SMALL else 0.0

    if raising:
        return _with_raising(tree, estimate, checkpoint)
    rows, errors = tree.nodes["weight"], tree.errors
    as_leaf = np.array(list(map(estimate, errors.tolist(), rows.tolist())))
    return bottom_up(tree, as_leaf, True, ALLOWANCE + SMALL, rows=rows, errors=errors)


def _with_raising(
    tree: Tree, estimate: Callable[[float, float], float], checkpoint: Callable[[], None]
) -> Verdicts:
    """A third choice at each node: its heaviest child's subtree, given all of the node's rows."""
    draft, slack = Draft(tree), ALLOWANCE + SMALL
    found: list[tuple[float, ...]] = []
    raises: list[Raise] = []
    # For a finished subtree: its estimated errors, its leaves and its training errors.
    done: dict[int, tuple[float, float, float]] = {}

    rows = tree.training_rows
    # A node waits twice: to hand its rows to its children, and then to be judged.
    waiting: list[tuple[int, Integers, Floats, bool]] = [(0, rows, np.ones(len(rows)), False)]
    while waiting:
        node, rows, weights, children_done = waiting.pop()
        children = draft.children(node)
        if not children:
            continue
        if not children_done:
            waiting.append((node, rows, weights, True))
            waiting += [(*part, False) for part in reversed(draft.divide(node, rows, weights))]
            continue
        if len(rows) > 1000 or len(found) % 256 == 0:
            checkpoint()

        for child in children:
            if not draft.children(child):
                errors, size = draft.tally[child]
                done[child] = estimate(errors, size), 1, errors
        as_subtree, leaves, leaf_errors = map(sum, zip(*map(done.pop, children), strict=True))
        errors, size = draft.tally[node]
        as_leaf = as_branch = estimate(errors, size)
        most = max(draft.tally[child][1] for child in children)
        heaviest = max(child for child in children if draft.tally[child][1] > most - SMALL)
        trial = draft.leaves_if_given(heaviest, rows, weights) if draft.children(heaviest) else []
        if trial:
            as_branch = sum(estimate(*leaf) for leaf in trial)

        cut, added_errors = as_leaf <= min(as_subtree, as_branch) + slack, 0.0
        if cut:
            draft.cut(node)
            added_errors = errors - leaf_errors
        elif as_branch <= as_subtree + slack:
            raises.append(Raise(len(found), heaviest, *draft.raise_child(node, heaviest)))
            added_errors = sum(wrong for wrong, _ in trial) - leaf_errors
            waiting.append((node, rows, weights, False))
        else:
            done[node] = as_subtree, leaves, leaf_errors
        found.append(
            (node, as_leaf, as_subtree, cut, size, errors, leaves, as_branch, added_errors)
        )

    judged, leaf, subtree, cuts, *others = np.array(found, np.float64).reshape(-1, 9).T.copy()
    names = "rows", "errors", "leaves", "as_branch", "added_errors"
    terms = dict(zip(names, others, strict=True))
    return Verdicts(tree, judged.astype(np.int64), leaf, subtree, cuts > 0, terms, tuple(raises))
