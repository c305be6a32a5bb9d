"""What a tree predicts from one or two features alone: its partial dependence.

At a split on any other feature, a point is shared among the branches as the training rows were.
Where the tree uses no other feature, this is simply its prediction.
"""

from collections.abc import Iterator
from typing import Any, NamedTuple

import numpy as np

from .dataset import Floats, Integers
from .kernels.records import NONE
from .predict import branches
from .tree import Tree

#: Nodes in hand at a time, each with a number for every point of both axes.
CHUNK = 2048


class Scale(NamedTuple):
    """A feature, or NONE, and the values to try."""

    feature: int
    values: Floats


class _Reached(NamedTuple):
    """The part of the grid's point (i, j) that reaches node n is `across[n, i] * up[n, j]`."""

    nodes: Integers
    across: Floats
    up: Floats

    def only(self, chosen: Any) -> "_Reached":
        return _Reached(self.nodes[chosen], self.across[chosen], self.up[chosen])


def _passing(tree: Tree, parents: Integers, children: Integers, scale: Scale) -> Floats:
    """(children, values): the part of each value that a split on this feature sends there."""
    branch = (children - tree.nodes["first_child"][parents])[:, None]
    if not tree.dataset.features[scale.feature].categories:
        thresholds = tree.store.rules["threshold"][tree.nodes["first_rule"][parents]]
        return np.asarray((scale.values > thresholds[:, None]) == branch, np.float64)
    columns = [np.full(len(scale.values), np.nan)] * len(tree.dataset.features)
    columns[scale.feature] = scale.values
    splits, which = np.unique(parents, return_inverse=True)
    points = np.arange(len(scale.values))
    sent = np.array([branches(tree, node, columns, points)[0] for node in splits.tolist()])[which]
    share = tree.nodes["weight"][children] / tree.nodes["weight"][parents]
    return np.asarray(np.where(sent == NONE, share[:, None], sent == branch))


def _children(tree: Tree, inner: _Reached, scales: tuple[Scale, Scale]) -> _Reached:
    sizes = tree.nodes["n_children"][inner.nodes]
    parents, across, up = inner.only(np.arange(len(sizes)).repeat(sizes))
    branch = np.arange(len(parents)) - (sizes.cumsum() - sizes).repeat(sizes)
    children, feature = tree.nodes["first_child"][parents] + branch, tree.split_feature[parents]
    share = tree.nodes["weight"][children] / tree.nodes["weight"][parents]
    for parts, scale in zip((across, up), scales, strict=True):
        if (on_axis := feature == scale.feature).any():
            parts[on_axis] *= _passing(tree, parents[on_axis], children[on_axis], scale)
            share[on_axis] = 1.0
    across *= share[:, None]
    return _Reached(children, across, up).only(across.any(axis=1) & up.any(axis=1))


def _leaves(tree: Tree, scales: tuple[Scale, Scale]) -> Iterator[_Reached]:
    """In batches of about `CHUNK`."""
    is_leaf, found = tree.is_leaf, list[_Reached]()
    waiting = [_Reached(np.zeros(1, np.int64), *(np.ones((1, len(s.values))) for s in scales))]
    while waiting:
        reached = waiting.pop()
        found.append(reached.only(is_leaf[reached.nodes]))
        inner = np.flatnonzero(~is_leaf[reached.nodes])
        for first in range(0, len(inner), CHUNK):
            waiting.append(_children(tree, reached.only(inner[first : first + CHUNK]), scales))
        if not waiting or sum(len(leaves.nodes) for leaves in found) >= CHUNK:
            yield _Reached(*map(np.concatenate, zip(*found, strict=True)))
            found = []


def project(tree: Tree, across: Scale, up: Scale) -> Floats:
    """The class shares, or the mean alone, at each point: (points, shares), row by row."""
    regression = tree.dataset.task == "regression"
    offset = tree.prediction[0] if regression else 0.0  # so that a large mean costs no digits
    of_leaf = (tree.prediction - offset)[:, None] if regression else tree.shares
    # A leaf changes the sum only in the rows where its band starts and ends.
    changes = np.zeros((of_leaf.shape[1], len(up.values), len(across.values)))
    for leaves in _leaves(tree, (across, up)):
        edges = np.diff(leaves.up, prepend=0).T
        row, leaf = edges.nonzero()
        jumps = of_leaf[leaves.nodes[leaf]].T * edges[row, leaf]
        for layer, jump in zip(changes, jumps, strict=True):
            if (some := jump != 0).any():
                rows, starts = np.unique(row[some], return_index=True)
                layer[rows] += np.add.reduceat(leaves.across[leaf[some]] * jump[some, None], starts)
    return np.asarray(changes.cumsum(axis=1).reshape(len(changes), -1).T + offset)
