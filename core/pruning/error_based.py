"""C4.5's error-based pruning (Quinlan 1993), with the estimates and the order of Weka's J48."""

import math
from collections.abc import Callable
from dataclasses import replace
from functools import cache
from statistics import NormalDist
from typing import NamedTuple

import numpy as np

from ..dataset import Floats, Integers
from ..text import Text
from ..tree import Tree
from .raising import Draft
from .verdicts import Raise, Verdicts, bottom_up, need_classes

#: Sums of shared rows that differ by less than this are equal, as in J48.
SMALL = 1e-6
#: The smaller tree wins unless it is worse by more than this many errors.
SLACK = 0.1 + SMALL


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
        verdicts = _with_raising(tree, estimate, checkpoint)
    else:
        rows, errors = tree.nodes["weight"], tree.errors
        as_leaf = np.array(list(map(estimate, errors.tolist(), rows.tolist())))
        verdicts = bottom_up(tree, as_leaf, True, SLACK, rows=rows, errors=errors)
    z = np.full(len(verdicts), NormalDist().inv_cdf(1 - confidence))
    return replace(verdicts, terms={**verdicts.terms, "z": z, "cf": np.full(len(z), confidence)})


class _Judged(NamedTuple):
    node: int
    cut: bool
    as_leaf: float
    as_subtree: float
    as_branch: float
    rows: float
    errors: float
    leaves: float
    #: What the verdict adds to the tree's training errors.
    added_errors: float


def _with_raising(
    tree: Tree, estimate: Callable[[float, float], float], checkpoint: Callable[[], None]
) -> Verdicts:
    """A third choice at each node: its heaviest child's subtree, given all of the node's rows."""
    draft, rows = Draft(tree), tree.training_rows
    judged: list[_Judged] = []
    parts: list[tuple[int, float, float]] = []
    raises: list[Raise] = []
    # For a finished subtree: its estimated errors, its leaves and its training errors.
    done: dict[int, tuple[float, float, float]] = {}

    # A node waits twice: to hand its rows to its children, and then to be judged.
    waiting: list[tuple[int, Integers, Floats, bool]] = [(0, rows, np.ones(len(rows)), False)]
    while waiting:
        node, rows, weights, children_done = waiting.pop()
        if not (children := draft.children(node)):
            continue
        if not children_done:
            waiting.append((node, rows, weights, True))
            waiting += [(*part, False) for part in reversed(draft.divide(node, rows, weights))]
            continue
        if len(rows) > 1000 or len(judged) % 256 == 0:
            checkpoint()

        for child in children:
            errors, size = draft.tally[child]
            done.setdefault(child, (estimate(errors, size), 1, errors))
            parts.append((len(judged), size, done[child][0]))
        as_subtree, leaves, leaf_errors = map(sum, zip(*map(done.pop, children), strict=True))
        errors, size = draft.tally[node]
        as_leaf = estimate(errors, size)
        most = max(draft.tally[child][1] for child in children)
        heaviest = max(child for child in children if draft.tally[child][1] > most - SMALL)
        is_split = draft.children(heaviest)
        branch = draft.leaves_if_given(heaviest, rows, weights) if is_split else [(errors, size)]
        as_branch = sum(estimate(*leaf) for leaf in branch)

        if cut := as_leaf <= min(as_subtree, as_branch) + SLACK:
            draft.cut(node)
            added = errors - leaf_errors
        elif as_branch <= as_subtree + SLACK:
            raises.append(Raise(len(judged), heaviest, *draft.raise_child(node, heaviest)))
            added = sum(wrong for wrong, _ in branch) - leaf_errors
            waiting.append((node, rows, weights, False))
        else:
            done[node], added = (as_subtree, leaves, leaf_errors), 0.0
        judged.append(
            _Judged(node, cut, as_leaf, as_subtree, as_branch, size, errors, leaves, added)
        )

    columns = np.array(judged, np.float64).reshape(-1, len(_Judged._fields)).T.copy()
    terms = dict(zip(_Judged._fields, columns, strict=True))
    return Verdicts(
        tree,
        terms.pop("node").astype(np.int64),
        terms.pop("as_leaf"),
        terms.pop("as_subtree"),
        terms.pop("cut") > 0,
        terms,
        np.array(parts, np.float64).reshape(-1, 3),
        tuple(raises),
    )
