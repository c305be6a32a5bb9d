"""Where rows end up in a tree, and what it says about them.

Rows are given as one array a feature, coded like the training columns, with NaN for a missing cell
and for a category that training never saw.
"""

from collections.abc import Iterator, Sequence
from itertools import pairwise
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from .dataset import Dataset, Floats, Integers
from .kernels import routing
from .kernels.records import NONE, Records
from .text import Refusal
from .threads import map_threads
from .tree import Tree

#: Cells gathered at a time: few enough to stay in the cache.
CHUNK_CELLS = 100_000
#: Parts of shared rows: in a batch, in memory at once, and in one prediction.
BATCH_LANDINGS, MAX_HELD_LANDINGS, MAX_LANDINGS = 500_000, 20_000_000, 300_000_000


class Landings(NamedTuple):
    """Parts of rows and their leaves, by rising row. A row that is never shared has one, of 1."""

    row: Integers
    leaf: Integers
    part: Floats


class Predictions(NamedTuple):
    #: The class number, or the mean.
    value: NDArray[Any]
    #: The row's leaf or, where it was shared among several, the node that first shared it.
    node: Integers


def columns_of(dataset: Dataset, rows: Integers | None = None) -> list[Floats]:
    return [column.values if rows is None else column.values[rows] for column in dataset.features]


def _gathered(columns: Sequence[Floats], features: Sequence[int], rows: Any, size: int) -> Floats:
    """(features, rows), with only the features that will be asked for filled in."""
    values = np.empty((max(len(columns), 1), size))
    values[0] = 0.0
    for feature in features:
        values[feature] = columns[feature][rows]
    return values


def _used(rules: Records) -> list[int]:
    features: list[int] = np.bincount(rules["feature"]).nonzero()[0].tolist()
    return features


def reach(tree: Tree, columns: Sequence[Floats], threads: int = 1) -> Integers:
    """Each row's leaf, or the node that first shares it out."""
    turns = routing.turns_of(tree.store)
    reached, used = np.empty(len(columns[0]), np.int64), _used(tree.store.rules)
    size = max(CHUNK_CELLS // max(len(used), 1), 4096)

    def descend(first: int) -> None:
        rows = slice(first, first + size)
        values = _gathered(columns, used, rows, len(reached[rows]))
        routing.descend(values, turns, tree.store, reached[rows])

    map_threads(descend, range(0, len(reached), size), threads)
    return reached


def _share_out(
    tree: Tree, columns: Sequence[Floats], reached: Integers, most: int
) -> Iterator[Landings]:
    """In batches, since a blank row lands in every leaf."""
    values = _gathered(columns, _used(tree.store.rules), slice(None), len(reached))
    room, row, total = len(tree) + min(BATCH_LANDINGS, 16 * len(reached) + len(tree)), 0, 0
    while row < len(reached):
        found, parts = np.empty((2, room), np.int64), np.empty(room)
        count, row = routing.share_out(values, reached, row, tree.store, found, parts)
        total += count
        if total > most:
            raise Refusal(
                f"Rows with missing cells would be shared out to leaves over {most:,} times. "
                "Use fewer rows or a smaller tree, or set missing to impute.",
                f"含缺失值的行需要向叶结点分配超过 {most:,} 次。"
                "请减少行数、缩小树，或改用填补缺失值。",
            )
        yield Landings(found[0, :count], found[1, :count], parts[:count])


def land(tree: Tree, columns: Sequence[Floats], threads: int = 1) -> Landings:
    reached = reach(tree, columns, threads)
    if tree.is_leaf[reached].all():
        return Landings(np.arange(len(reached)), reached, np.ones(len(reached)))
    batches = _share_out(tree, columns, reached, MAX_HELD_LANDINGS)
    return Landings(*map(np.concatenate, zip(*batches, strict=True)))


def _shared(tree: Tree, reached: Integers) -> Integers:
    return (~tree.is_leaf[reached]).nonzero()[0]


def _blend(
    tree: Tree, columns: Sequence[Floats], reached: Integers, shared: Integers, of_node: Floats
) -> Floats:
    """For these shared rows, `of_node` (nodes, any) averaged over the leaves that each lands in."""
    blended = np.empty((len(shared), of_node.shape[1]))
    cells = [column[shared] for column in columns]
    for row, leaf, part in _share_out(tree, cells, reached[shared], MAX_LANDINGS):
        for k in range(of_node.shape[1]):
            blended[row[0] : row[-1] + 1, k] = np.bincount(row - row[0], part * of_node[leaf, k])
    return blended


def class_shares(tree: Tree, columns: Sequence[Floats], threads: int = 1) -> Floats:
    """(rows, classes)."""
    reached = reach(tree, columns, threads)
    shares = tree.shares[reached]
    if len(shared := _shared(tree, reached)):
        shares[shared] = _blend(tree, columns, reached, shared, tree.shares)
    return shares


def predict(tree: Tree, columns: Sequence[Floats], threads: int = 1) -> Predictions:
    reached = reach(tree, columns, threads)
    value = tree.prediction[reached]
    if len(shared := _shared(tree, reached)):
        if tree.dataset.task == "regression":
            value[shared] = _blend(tree, columns, reached, shared, tree.prediction[:, None])[:, 0]
        else:
            value[shared] = tree.majority(_blend(tree, columns, reached, shared, tree.shares))
    return Predictions(value, reached)


def branches(tree: Tree, node: int, columns: Sequence[Floats], rows: Integers) -> Integers:
    """(2, rows): the child that an inner node sends each row to (NONE: shared among all), and the
    rule that did (0 for the split, then its surrogates; NONE: none could).
    """
    values = _gathered(columns, tree.rules(node)["feature"].tolist(), rows, len(rows))
    return routing.branches(node, values, tree.store)


def rows_at(
    tree: Tree, node: int, columns: Sequence[Floats] | None = None
) -> tuple[Integers, Floats]:
    """The rows that reach a node, and their weights there: of `columns`, or the training rows."""
    rows = tree.training_rows if columns is None else np.arange(len(columns[0]))
    columns = columns_of(tree.dataset) if columns is None else columns
    weights, line = np.ones(len(rows)), tree.lineage(node)
    for parent, child in pairwise(line):
        branch = branches(tree, parent, columns, rows)[0]
        share = tree.nodes["weight"][child] / tree.nodes["weight"][parent]
        kept = (branch == child - tree.children(parent)[0]) | ((branch == NONE) & (share > 0))
        rows, weights = rows[kept], np.where(branch == NONE, weights * share, weights)[kept]
    return rows, weights
