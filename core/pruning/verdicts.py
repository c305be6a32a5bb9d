"""What a pruning method hands back, and the walk from the leaves that most methods share."""

from collections.abc import Mapping
from dataclasses import dataclass, replace
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from ..dataset import Floats, Integers, Mask
from ..kernels.records import Records, Stop
from ..text import Refusal, Text
from ..traversal import inner_by_level, levels
from ..tree import Tree

#: Numbers that tie by hand differ by less than this share here.
TIE = 1e-12


class Pruned(NamedTuple):
    tree: Tree
    #: Each node's number in the tree that it was pruned from.
    ids: Integers


class Raise(NamedTuple):
    """A child's subtree takes its parent's place, and all of the parent's rows."""

    verdict: int
    child: int
    #: The parent and what now hangs from it, with their new records and class counts.
    ids: Integers
    nodes: Records
    counts: Floats


def cut_down(tree: Tree, cut: Mask, why: Stop = Stop.PRUNED) -> Pruned:
    """`Tree.cut`, and where each node came from."""
    # Renumbering carries every field along, so one can hold the old numbers for a moment.
    tagged = tree.nodes.copy()
    tagged["seed"] = np.arange(len(tree))
    smaller = replace(tree, store=tree.store._replace(nodes=tagged)).cut(cut, why)
    ids = smaller.nodes["seed"].astype(np.int64)
    smaller.nodes["seed"] = tree.nodes["seed"][ids]
    return Pruned(smaller, ids)


@dataclass(frozen=True, eq=False)
class Verdicts:
    """The nodes that a method examines, in its order, and for each the two numbers it compares."""

    tree: Tree
    node: Integers
    as_leaf: Floats
    as_subtree: Floats
    cut: Mask
    #: The other numbers in the method's formula, by name.
    terms: Mapping[str, NDArray[Any]]
    #: Where `as_subtree` is a sum over children: a line of (verdict, rows, number) for each child.
    parts: Floats | None = None
    raises: tuple[Raise, ...] = ()

    def __len__(self) -> int:
        return len(self.node)

    @property
    def cut_in(self) -> Integers:
        """For each node, the number of verdicts after which it is cut; more than all, if never."""
        cut_in = np.full(len(self.tree), len(self) + 1)
        cut_in[self.node[self.cut]] = self.cut.nonzero()[0] + 1
        return cut_in

    def after(self, count: int | None = None) -> Pruned:
        """The tree after the first so many verdicts, or after all."""
        count = len(self) if count is None else count
        nodes, counts = self.tree.nodes.copy(), self.tree.counts.copy()
        for raised in self.raises:
            if raised.verdict < count:
                nodes[raised.ids], counts[raised.ids] = raised.nodes, raised.counts
        cut = np.zeros(len(nodes), np.bool_)
        cut[self.node[:count][self.cut[:count]]] = True
        store = self.tree.store._replace(nodes=nodes, counts=counts)
        return cut_down(replace(self.tree, store=store), cut)


def verdicts_on(
    tree: Tree, order: Integers, as_leaf: Floats, as_subtree: Floats, cut: Mask, **terms: Any
) -> Verdicts:
    """From arrays that have an entry for every node."""
    picked = {name: values[order] for name, values in terms.items()}
    return Verdicts(tree, order, as_leaf[order], as_subtree[order], cut[order], picked)


def at_most(first: Floats, second: Floats) -> Mask:
    return first <= second + TIE * np.abs(first)


def bottom_up(
    tree: Tree, as_leaf: Floats, cut_ties: bool = True, allowance: float = 0.0, **terms: Any
) -> Verdicts:
    """Cut each node that scores no more as a leaf than its already pruned subtree does."""
    as_subtree, leaves = np.where(tree.is_leaf, np.inf, 0.0), np.zeros(len(tree), np.int64)
    cut, parent = np.zeros(len(tree), np.bool_), tree.nodes["parent"]
    for level in [*reversed(levels(tree)), np.zeros(1, np.int64)]:
        leaf, subtree = as_leaf[level], as_subtree[level] + allowance
        cut[level] = falls = at_most(leaf, subtree) if cut_ties else ~at_most(subtree, leaf)
        falls |= tree.is_leaf[level]
        if level[0]:
            np.add.at(as_subtree, parent[level], np.where(falls, leaf, as_subtree[level]))
            np.add.at(leaves, parent[level], np.where(falls, 1, leaves[level]))
    order = inner_by_level(tree, deepest_first=True)
    verdicts = verdicts_on(tree, order, as_leaf, as_subtree, cut, leaves=leaves, **terms)
    settled = np.where(cut | tree.is_leaf, as_leaf, as_subtree)
    verdict_on = np.empty(len(tree))
    verdict_on[order] = np.arange(len(order))
    parts = np.stack([verdict_on[parent[1:]], tree.nodes["weight"][1:], settled[1:]], axis=1)
    return replace(verdicts, parts=parts)


def need_classes(tree: Tree, method: Text) -> None:
    if tree.dataset.task == "regression":
        raise Refusal(
            f"{method.en} needs classes, and this target is a number. Use cost-complexity or "
            "reduced-error pruning.",
            f"{method.zh}只适用于分类，而当前目标是数值。请使用代价复杂度剪枝或降低错误剪枝。",
        )
