"""How well a tree does on rows: at each node, as a whole, and along a run of its subtrees."""

import math
from typing import NamedTuple

import numpy as np

from .dataset import Dataset, Floats, Integers
from .kernels.records import NONE
from .kernels.rescoring import Scored, rescore
from .predict import columns_of, land, predict
from .traversal import downward, levels, preorder
from .tree import Tree


class Outcomes(NamedTuple):
    """Each row's target and the tree's prediction: class numbers, or values."""

    actual: Floats
    predicted: Floats
    #: The share of wrong rows, or the mean squared error.
    error: float


def outcomes(tree: Tree, data: Dataset, rows: Integers | None = None) -> Outcomes:
    actual = data.target.values if rows is None else data.target.values[rows]
    predicted = predict(tree, columns_of(data, rows)).value.astype(np.float64)
    losses = row_losses(actual, predicted, data.task == "classification")
    return Outcomes(actual, predicted, float(losses.mean()))


def row_losses(actual: Floats, predicted: Floats, classes: bool) -> Floats:
    """1 for a wrong class and 0 for the right one, or the squared error."""
    losses: Floats = (predicted != actual) * 1.0 if classes else (predicted - actual) ** 2
    return losses


def confusion(scored: Outcomes, n_classes: int) -> Integers:
    """Rows by (actual, predicted) class."""
    cells = (scored.actual * n_classes + scored.predicted).astype(np.int64)
    return np.bincount(cells, minlength=n_classes**2).reshape(n_classes, n_classes)


def importance(tree: Tree) -> Floats:
    """Each feature's share of the fall in rows x impurity. All 0 where nothing falls."""
    inner = ~tree.is_leaf
    falls = np.bincount(tree.split_feature[inner], tree.falls[inner], len(tree.dataset.features))
    shares: Floats = falls / (falls.sum() or 1.0)
    return shares


class Arrivals(NamedTuple):
    """By node: the rows that reach it, by class too, and their loss were the node a leaf."""

    rows: Floats
    counts: Floats
    errors: Floats


def arrivals(tree: Tree, data: Dataset) -> Arrivals:
    """A shared row counts in part at each node."""
    row, leaf, part = land(tree, columns_of(data))
    target, n_nodes, n_classes = data.target.values[row], len(tree), len(data.classes)
    rows = tree.sum_over_subtree(np.bincount(leaf, part, n_nodes))
    if n_classes:
        cells = np.bincount(leaf * n_classes + target.astype(np.int64), part, n_nodes * n_classes)
        counts = tree.sum_over_subtree(cells.reshape(n_nodes, n_classes))
        wrong = np.arange(n_classes) != tree.prediction[:, None]
        return Arrivals(rows, counts, (counts * wrong).sum(axis=1))

    # Residuals from each node's own mean lose no digits to a target that is far from zero.
    mean, parent = tree.prediction, tree.nodes["parent"]
    sums = np.bincount(leaf, part * (target - mean[leaf]), n_nodes)
    squares = np.bincount(leaf, part * (target - mean[leaf]) ** 2, n_nodes)
    for level in reversed(levels(tree)):
        shift = mean[level] - mean[parent[level]]
        moved = sums[level] + shift * rows[level]
        np.add.at(squares, parent[level], squares[level] + shift * (sums[level] + moved))
        np.add.at(sums, parent[level], moved)
    return Arrivals(rows, np.empty((n_nodes, 0)), np.maximum(squares, 0))


class Run(NamedTuple):
    """A numbered run of a tree's subtrees."""

    length: int
    #: The first subtree of which each node is a leaf; `length` if there is none.
    leaf_from: Integers


def growing(tree: Tree, steps: Integers) -> Run:
    """Subtree k has the first k splits."""
    return Run(int(steps.max()) + 1, np.append(0, steps[tree.nodes["parent"][1:]]))


def shrinking(tree: Tree, cut_in: Integers, length: int) -> Run:
    """`cut_in`: the subtree in which each inner node is cut, or `length` if it never is."""
    until = downward(tree, np.where(tree.is_leaf, 0, cut_in), np.minimum)
    parent_until = np.append(length, until[tree.nodes["parent"][1:]])
    return Run(length, np.where(until < parent_until, until, length))


def along_path(tree: Tree, node_alpha: Floats, alphas: Floats) -> Run:
    """The optimal subtree at each of some rising alphas."""
    return shrinking(tree, alphas.searchsorted(node_alpha), len(alphas))


def loss_unit(data: Dataset) -> float:
    """A power of two near the target's range, in which squares of squares cannot overflow."""
    spread = float(np.ptp(data.target.values)) if data.task == "regression" else 0.0
    return math.ldexp(1.0, math.frexp(spread)[1])


def losses_along(
    tree: Tree, run: Run, data: Dataset, rows: Integers | None = None, unit: float = 1.0
) -> Floats:
    """(subtrees, 2): the sum of the rows' losses and of their squares, with targets in `unit`s.

    It is what predicting with each subtree would give, but the rows go down the tree only once.
    """
    row, leaf, part = land(tree, columns_of(data, rows))
    truth = data.target.values if rows is None else data.target.values[rows]
    classes = data.task == "classification"
    if classes:
        # In the order of preference, the first of tied classes wins.
        rank = np.append(tree.class_preference.argsort(), np.full(len(data.classes), NONE))
        answers, truth = rank[tree.prediction], rank[truth.astype(np.int64)]
        values = np.ascontiguousarray(tree.shares[:, tree.class_preference])
    else:
        answers, truth = tree.prediction / unit, truth / unit
        values = answers.reshape(-1, 1)

    start, end = preorder(tree)
    by_place = start[leaf].argsort()
    before = np.append(0, np.bincount(start[leaf], minlength=len(tree)).cumsum())
    movers = (run.leaf_from < run.length).nonzero()[0]
    movers = movers[run.leaf_from[movers].argsort(kind="stable")]
    moves = np.stack([movers, before[start[movers]], before[end[movers]]], axis=1)

    shared = np.bincount(row) > 1
    scored = Scored(
        row=row[by_place],
        part=part[by_place],
        leaf=np.full(len(row), NONE),
        truth=truth.astype(np.float64),
        loss=np.zeros(len(truth)),
        line=np.where(shared, shared.cumsum() - 1, NONE),
        blend=np.zeros((shared.sum(), values.shape[1])),
    )
    changes = np.zeros((len(moves), 2))
    rescore(moves, answers.astype(np.float64), values, classes, scored, changes)
    last_move = run.leaf_from[movers].searchsorted(np.arange(run.length), "right") - 1
    sums: Floats = np.maximum(changes.cumsum(axis=0)[last_move], 0)
    return sums


def errors_along(tree: Tree, run: Run, data: Dataset) -> Floats:
    """Each subtree's share of wrong rows, or its mean squared error."""
    return losses_along(tree, run, data)[:, 0] / data.n_rows
