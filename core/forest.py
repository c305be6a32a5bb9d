"""Bagging and random forests: trees grown on bootstrap samples, and their vote (Breiman 2001)."""

import math
from collections.abc import Callable
from dataclasses import replace
from threading import Lock
from typing import Any, Literal, NamedTuple

import numpy as np
from numpy.typing import NDArray

from .dataset import Dataset, Integers
from .grow import Checkpoint, grow
from .index import indexed
from .options import Options
from .predict import columns_of, predict
from .resampling import bootstrap, member_seed
from .threads import map_threads
from .tree import Tree

FeatureRule = Literal["sqrt", "log2", "all"]


def features_per_node(dataset: Dataset, wanted: int | FeatureRule | None) -> int:
    """By default as scikit-learn's forests: the square root for classes, and all for numbers."""
    count = len(dataset.features)
    if wanted is None:
        wanted = "sqrt" if dataset.task == "classification" else "all"
    if isinstance(wanted, int):
        return min(wanted, count)
    return max(1, {"sqrt": math.isqrt(count), "log2": count.bit_length() - 1, "all": count}[wanted])


class Ballot(NamedTuple):
    """What one tree predicts for the rows that its sample left out."""

    rows: Integers
    predictions: NDArray[Any]


class OutOfBag:
    """Each row's vote among the trees that never saw it. A tie goes to the first class."""

    def __init__(self, dataset: Dataset) -> None:
        self._target, self._classify = dataset.target.values, dataset.task == "classification"
        self._voters = np.zeros(dataset.n_rows, np.int32)
        self._votes = np.zeros((dataset.n_rows, len(dataset.classes)), np.int32)
        self._residuals = np.zeros(dataset.n_rows)
        self._loss = np.zeros(dataset.n_rows)

    def count(self, ballot: Ballot) -> None:
        rows, predictions = ballot
        self._voters[rows] += 1
        if self._classify:
            self._votes[rows, predictions] += 1
            self._loss[rows] = self._votes[rows].argmax(axis=1) != self._target[rows]
        else:
            self._residuals[rows] += predictions - self._target[rows]
            self._loss[rows] = (self._residuals[rows] / self._voters[rows]) ** 2

    @property
    def n_rows(self) -> int:
        """The rows that at least one tree has left out."""
        return int(np.count_nonzero(self._voters))

    @property
    def error(self) -> float | None:
        """The share of those rows that is wrong, or their mean squared error."""
        return float(self._loss.sum()) / n_rows if (n_rows := self.n_rows) else None


class Member(NamedTuple):
    #: The out-of-bag error of the forest as far as this tree, and the rows that it is taken over.
    oob_error: float | None
    oob_rows: int
    #: What `describe` made of the tree.
    description: Any


def grow_forest(
    dataset: Dataset,
    options: Options,
    size: int,
    rows: Integers | None = None,
    describe: Callable[[int, Tree], Any] | None = None,
    checkpoint: Checkpoint | None = None,
    threads: int = 1,
    max_nodes: int | None = None,
) -> list[Member]:
    """Members 1 to `size`, from `options.seed` and with `options.max_features` drawn at each node.

    No tree is kept: each votes, is described and is dropped. Votes are counted in the members'
    order, so the number of threads changes nothing.
    """
    indexed(dataset, threads)
    pool = np.arange(dataset.n_rows) if rows is None else rows
    out_of_bag, members = OutOfBag(dataset), list[Member]()
    early: dict[int, tuple[Ballot, Any]] = {}
    counting = Lock()
    report = (lambda _: checkpoint(len(members) / size)) if checkpoint else None

    def grow_member(number: int) -> None:
        seed = member_seed(options.seed, number)
        sample = bootstrap(pool, seed)
        tree = grow(dataset, replace(options, seed=seed), sample, report, max_nodes=max_nodes)
        left_out = pool[np.bincount(sample, minlength=dataset.n_rows)[pool] == 0]
        ballot = Ballot(left_out, predict(tree, columns_of(dataset, left_out)).value)
        early[number] = ballot, describe(number, tree) if describe else None
        with counting:
            while due := early.pop(len(members) + 1, None):
                out_of_bag.count(due[0])
                members.append(Member(out_of_bag.error, out_of_bag.n_rows, due[1]))

    map_threads(grow_member, range(1, size + 1), threads)
    return members
