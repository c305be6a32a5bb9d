"""Entropy-loss pruning (Li Hang, Statistical Learning Methods, 5.4): merge sibling leaves."""

import numpy as np

from ..text import Text
from ..traversal import inner_by_level
from ..tree import Tree
from .cost_complexity import node_costs
from .verdicts import Verdicts, at_most, need_classes, verdicts_on


def entropy_loss(tree: Tree, alpha: float) -> Verdicts:
    """The loss is the sum over leaves of n(t) H(t) + alpha. Only a node whose children are all
    leaves is examined, so this can stop short of the least loss.
    """
    need_classes(tree, Text("Entropy-loss pruning", "熵损失剪枝"))
    bits, leaves = node_costs(tree, "entropy")[0], tree.nodes["n_children"]
    child_bits = np.bincount(tree.nodes["parent"][1:], bits[1:], len(tree))

    as_leaf = bits + alpha
    as_subtree = child_bits + alpha * leaves
    cut = at_most(as_leaf, as_subtree)

    kept = ~cut & ~tree.is_leaf
    above_a_kept_node = tree.sum_over_subtree(kept) > kept
    order = inner_by_level(tree, deepest_first=True)
    terms = {"bits": bits, "child_bits": child_bits, "leaves": leaves}
    terms |= {"rows": tree.nodes["weight"], "alpha": np.full(len(tree), alpha)}
    return verdicts_on(tree, order[~above_a_kept_node[order]], as_leaf, as_subtree, cut, **terms)
