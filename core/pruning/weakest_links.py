"""The working of cost-complexity pruning: every g(t), and tied links cut one at a time."""

from typing import NamedTuple

import numpy as np

from ..dataset import Floats, Integers, Mask
from ..kernels.numbering import falls_in_cost
from ..traversal import downward
from ..tree import Tree
from .cost_complexity import Path, node_costs, weakest_link_path
from .verdicts import Verdicts, at_most, verdicts_on


class Links(NamedTuple):
    """A tree's inner nodes, weakest first. R(t) is `as_leaf / divisor`, and R(Tt) likewise."""

    node: Integers
    as_leaf: Floats
    as_subtree: Floats
    leaves: Integers
    g: Floats
    #: Those that have the least g(t). The one that leaves the smallest tree comes first.
    weakest: Mask
    divisor: float


def _heads(tree: Tree, alpha: Floats) -> Mask:
    """The inner nodes that are cut themselves, and do not just go with an ancestor."""
    before_parent: Mask = np.append(True, alpha[1:] < alpha[tree.nodes["parent"][1:]])
    return before_parent & ~tree.is_leaf


def links_of(tree: Tree) -> Links:
    """g(t) = (R(t) - R(Tt)) / (leaves - 1): what each leaf under t saves."""
    costs, divisor = node_costs(tree, tree.options.ccp_cost)
    inner = (~tree.is_leaf).nonzero()[0]
    leaves = tree.sum_over_leaves(np.ones(len(tree)))[inner].astype(np.int64)
    # R(t) - R(Tt) as a sum of falls loses no digits, and is exactly 0 where nothing is saved.
    g = tree.sum_over_subtree(falls_in_cost(tree.nodes, costs))[inner] / (leaves - 1) / divisor
    # The path decides what a tie is, so that the table marks the very nodes that fall next.
    alpha = weakest_link_path(tree).node_alpha
    least = alpha[inner].min(initial=np.inf)
    weakest = (alpha[inner] == least) & (_heads(tree, alpha)[inner] | at_most(g, least))
    order = np.lexsort((-leaves, np.where(weakest, -1.0, g)))
    columns = inner, costs[inner], tree.sum_over_leaves(costs)[inner], leaves, g, weakest
    return Links._make([*(column[order] for column in columns), divisor])


def one_at_a_time(tree: Tree, path: Path) -> Verdicts:
    """Of tied links, first cut the one that leaves the smaller tree. The others keep their g(t),
    so they follow at the same alpha, unless they hung beneath it.
    """
    costs, divisor = node_costs(tree, tree.options.ccp_cost)
    alpha, ids = path.node_alpha, np.arange(len(tree))
    heads = _heads(tree, alpha)
    falls_with = downward(tree, np.where(heads, ids, 0), np.maximum)
    saved = np.bincount(falls_with, falls_in_cost(tree.nodes, costs), len(tree))
    extra = np.maximum(tree.nodes["n_children"] - 1, 0)
    leaves = 1 + np.bincount(falls_with, extra, len(tree)).astype(np.int64)
    order = ids[heads][np.lexsort((-leaves[heads], alpha[heads]))]
    as_subtree = np.maximum(costs - saved, 0) / divisor
    return verdicts_on(tree, order, costs / divisor, as_subtree, heads, leaves=leaves, g=alpha)
