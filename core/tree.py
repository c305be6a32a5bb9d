"""A tree: flat arrays in best-first order. A node's children are consecutive, and come after it."""

from dataclasses import dataclass, replace
from functools import cached_property
from typing import Any

import numpy as np
from numpy.typing import NDArray

from .dataset import Dataset, Floats, Integers, Mask
from .kernels.impurity import ROUNDING
from .kernels.numbering import (
    ARRIVAL,
    TURN,
    best_first,
    falls_in_cost,
    rate_splits,
    renumber,
    sum_upward,
)
from .kernels.records import NODE, NONE, Records, Stop, Store
from .options import Options

UNLIMITED = 1 << 40
#: A class whose share is at least this part of the largest is tied with it.
TIE = 1 - 1024 * ROUNDING


def in_best_first_order(store: Store, max_leaves: int | None = None) -> Store:
    """The nodes that hang from node 0. Whatever has a `stop` becomes a leaf."""
    # Allocated here, since NumPy asks the system for large pages and Numba does not.
    turns, arrivals = np.empty(len(store.nodes), TURN), np.empty(len(store.nodes), ARRIVAL)
    inner, keys = np.empty((2, len(store.nodes)), np.int64)
    n_inner = rate_splits(store.nodes, turns, inner, keys)
    size = best_first(turns, inner[(-keys[:n_inner]).argsort()], max_leaves or UNLIMITED, arrivals)
    nodes, counts = np.empty(size, NODE), np.empty((size, store.counts.shape[1]))
    rules, members = np.empty_like(store.rules), np.empty_like(store.members)
    n_rules, n_members = renumber(store, arrivals[:size], Store(nodes, counts, rules, members))
    rules.resize(n_rules, refcheck=False)
    members.resize(n_members, refcheck=False)
    return Store(nodes, counts, rules, members)


@dataclass(frozen=True, eq=False)
class Tree:
    """Nothing changes a tree once it is made. `kernels.records` describes its arrays' fields."""

    #: What it was grown on: with `missing="impute"`, the filled-in data.
    dataset: Dataset
    options: Options
    #: The training rows, with any repeats. None: every row once.
    rows: Integers | None
    store: Store

    def __len__(self) -> int:
        return len(self.nodes)

    @property
    def nodes(self) -> Records:
        return self.store.nodes

    @property
    def counts(self) -> Floats:
        """(nodes, classes), and (nodes, 0) in regression."""
        return self.store.counts

    @property
    def nbytes(self) -> int:
        return sum(array.nbytes for array in self.store)

    @property
    def training_rows(self) -> Integers:
        return np.arange(self.dataset.n_rows) if self.rows is None else self.rows

    @property
    def is_leaf(self) -> Mask:
        leaves: Mask = self.nodes["n_children"] == 0
        return leaves

    @property
    def n_leaves(self) -> int:
        return int(self.is_leaf.sum())

    @cached_property
    def impurity(self) -> Floats:
        """Gini, entropy in bits, or variance."""
        weight = self.nodes["weight"]
        impurity: Floats = self.nodes["cost"] / np.where(weight > 0, weight, 1)
        return impurity

    @cached_property
    def falls(self) -> Floats:
        """What each split takes off weight x impurity; 0 at a leaf."""
        return falls_in_cost(self.nodes, np.ascontiguousarray(self.nodes["cost"]))

    @cached_property
    def steps(self) -> Integers:
        """When each node splits, from 1; 0 for a leaf."""
        steps, inner = np.zeros(len(self), np.int64), (~self.is_leaf).nonzero()[0]
        steps[inner[self.nodes["first_child"][inner].argsort()]] = np.arange(1, len(inner) + 1)
        return steps

    @cached_property
    def split_feature(self) -> Integers:
        """NONE at a leaf."""
        features, inner = np.full(len(self), NONE), ~self.is_leaf
        features[inner] = self.store.rules["feature"][self.nodes["first_rule"][inner]]
        return features

    @cached_property
    def shares(self) -> Floats:
        """(nodes, classes). An empty branch has its parent's."""
        empty = self.nodes["weight"] == 0
        source = np.where(empty, self.nodes["parent"], np.arange(len(self)))
        shares: Floats = self.counts[source] / self.nodes["weight"][source, None]
        return shares

    @cached_property
    def prediction(self) -> NDArray[Any]:
        """Each node's class number, or its mean."""
        if self.dataset.task == "regression":
            return np.ascontiguousarray(self.nodes["mean"])
        return self.majority(self.shares)

    @cached_property
    def errors(self) -> Floats:
        """Each node's training loss as a leaf: wrong rows, or the sum of squared errors."""
        if self.dataset.task == "regression":
            return np.ascontiguousarray(self.nodes["cost"])
        wrong = np.arange(self.counts.shape[1]) != self.prediction[:, None]
        errors: Floats = (self.counts * wrong).sum(axis=1)
        return errors

    @cached_property
    def class_preference(self) -> Integers:
        """The classes, in the order in which they win a tie."""
        classes = np.arange(len(self.dataset.classes))
        if self.options.class_tie == "sorted":
            return classes
        first_row = np.full(len(classes), self.dataset.n_rows)
        seen, first = np.unique(self.dataset.target.values, return_index=True)
        first_row[seen.astype(np.int64)] = first
        return first_row.argsort(kind="stable")

    def majority(self, shares: Floats) -> Integers:
        """The largest class of each row of `shares`."""
        ranked = shares[:, self.class_preference]
        largest = ranked >= ranked.max(axis=1, keepdims=True) * TIE
        classes: Integers = self.class_preference[largest.argmax(axis=1)]
        return classes

    def children(self, node: int) -> range:
        first = int(self.nodes[node]["first_child"])
        return range(first, first + int(self.nodes[node]["n_children"]))

    def rules(self, node: int) -> Records:
        """The node's split, and then its surrogates."""
        first, count = self.nodes[node]["first_rule"], self.nodes[node]["n_rules"]
        return self.store.rules[first : first + count]

    def groups(self, rule: Any, n_children: int = 2) -> list[list[str]]:
        """The categories that a categorical rule sends to each child."""
        names = self.dataset.features[rule["feature"]].categories
        groups: list[list[str]] = [[] for _ in range(n_children)]
        first = rule["first_member"]
        for category, child in self.store.members[first : first + rule["n_members"]].tolist():
            groups[child].append(names[category])
        return groups

    def lineage(self, node: int) -> list[int]:
        """The nodes from the root down to this one."""
        line, parents = [node], self.nodes["parent"]
        while line[-1] != 0:
            line.append(int(parents[line[-1]]))
        return line[::-1]

    def sum_over_leaves(self, values: NDArray[Any]) -> Floats:
        return self.sum_over_subtree(np.where(self.is_leaf, values.T, 0.0).T)

    def sum_over_subtree(self, values: NDArray[Any]) -> Floats:
        """For each node, the sum of `values` (a number or a vector a node) over it and below."""
        table = np.array(values.reshape(len(self), -1), np.float64, order="C")
        return sum_upward(self.nodes, table).reshape(values.shape)

    def cut(self, nodes: Mask, why: Stop = Stop.PRUNED) -> "Tree":
        """The tree with these nodes as leaves, numbered afresh."""
        marked = self.nodes.copy()
        marked["stop"][nodes & ~self.is_leaf] = why
        return replace(self, store=in_best_first_order(self.store._replace(nodes=marked)))

    def stopped_at(self, nodes: Mask) -> "Tree":
        """A view for routing, in which rows stop at these nodes and every node keeps its number."""
        marked = self.nodes.copy()
        marked["n_children"][nodes] = 0
        return replace(self, store=self.store._replace(nodes=marked))
