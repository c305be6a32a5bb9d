"""A tree that can be rearranged while subtree raising works on it."""

import numpy as np

from ..dataset import Floats, Integers
from ..kernels.impurity import costs_of_counts
from ..kernels.records import ENTROPY, GINI, NONE, Records, Stop
from ..kernels.refilling import Basin, pour
from ..predict import columns_of
from ..text import Refusal
from ..tree import UNLIMITED, Tree

#: The most parts of rows that may be in the air at once, beyond a few for each row.
MAX_PARTS = 30_000_000
_SPLIT_FIELDS = ["first_child", "n_children", "first_rule", "n_rules", "fallback", "forced"]


def _tallies(counts: Floats) -> list[tuple[float, float]]:
    rows = counts.sum(axis=1)
    return list(zip((rows - counts.max(axis=1)).tolist(), rows.tolist(), strict=True))


class Draft:
    def __init__(self, tree: Tree) -> None:
        self._store = tree.store._replace(nodes=tree.nodes.copy())
        self._first, self._count = self._store.nodes["first_child"], self._store.nodes["n_children"]
        self._values = np.stack(columns_of(tree.dataset))
        self._labels = tree.dataset.target.values.astype(np.int64)
        self._criterion = GINI if tree.options.criterion == "gini" else ENTROPY
        self._basin = self._new_basin(4 * len(tree.training_rows))
        self._reached = self._basin.reached[:0]
        #: Each node's (errors, rows) as a leaf.
        self.tally = _tallies(tree.counts)

    def children(self, node: int) -> range:
        first = self._first.item(node)
        return range(first, first + self._count.item(node))

    def cut(self, node: int) -> None:
        self._count[node] = 0

    def divide(
        self, node: int, rows: Integers, weights: Floats
    ) -> list[tuple[int, Integers, Floats]]:
        """Each child that is not a leaf, with its rows and their weights."""
        inner = [child for child in self.children(node) if self._count[child]]
        if inner:
            self._pour(node, rows, weights, 1)
        basin = self._basin
        runs = {child: slice(basin.start[child], basin.end[child]) for child in inner}
        return [(c, basin.rows[run].copy(), basin.weights[run].copy()) for c, run in runs.items()]

    def leaves_if_given(
        self, node: int, rows: Integers, weights: Floats
    ) -> list[tuple[float, float]]:
        """The tally of each leaf under a node, were the node to hold these rows."""
        self._pour(node, rows, weights, UNLIMITED)
        return _tallies(self._basin.counts[self._reached[self._count[self._reached] == 0]])

    def raise_child(self, node: int, child: int) -> tuple[Integers, Records, Floats]:
        """Makes the last `leaves_if_given` come true, in the place of the child's parent."""
        nodes, counts = self._store.nodes, self._basin.counts[self._reached]
        ids = np.array([node, *self._reached[1:]])
        for field in _SPLIT_FIELDS:
            nodes[field][node] = nodes[field][child]
        nodes["parent"][self.children(node)] = node
        nodes["depth"][ids[1:]] -= 1
        nodes["weight"][ids] = rows = counts.sum(axis=1)
        nodes["stop"][ids] = np.select(
            [self._count[ids] > 0, rows > 0], [Stop.SPLIT, Stop.PRUNED], Stop.EMPTY
        )
        nodes["cost"][ids] = costs_of_counts(self._criterion, counts)
        for number, tally in zip(ids.tolist(), _tallies(counts), strict=True):
            self.tally[number] = tally
        return ids, nodes[ids], counts

    def _new_basin(self, size: int) -> Basin:
        if size > MAX_PARTS + 8 * len(self._labels):
            raise Refusal(
                "Subtree raising needs too much memory on this tree. Turn it off, or limit the "
                "depth.",
                "在这棵树上做子树提升需要过多内存。请关闭子树提升，或限制深度。",
            )
        counts = np.empty_like(self._store.counts)
        rows, side = np.empty((2, size), np.int64)
        reached, stack, start, end = np.empty((4, len(counts)), np.int64)
        weights, share = np.empty(size), np.empty(len(counts))
        return Basin(rows, weights, side, reached, stack, start, end, share, counts)

    def _pour(self, node: int, rows: Integers, weights: Floats, levels: int) -> None:
        while True:
            basin, size = self._basin, len(rows)
            basin.rows[:size], basin.weights[:size] = rows, weights
            count = pour(node, size, levels, self._values, self._labels, self._store, basin)
            if count != NONE:
                self._reached = basin.reached[:count]
                return
            self._basin = self._new_basin(2 * len(basin.rows))
