"""Pessimistic error pruning (Quinlan 1987): from the root down, with half an error a leaf."""

import numpy as np

from ..text import Text
from ..traversal import downward, inner_by_level
from ..tree import Tree
from .verdicts import Verdicts, at_most, need_classes, verdicts_on


def pessimistic(tree: Tree) -> Verdicts:
    need_classes(tree, Text("Pessimistic pruning", "悲观剪枝"))
    rows, errors = tree.nodes["weight"], tree.errors
    leaves, leaf_errors = tree.sum_over_leaves(np.ones(len(tree))), tree.sum_over_leaves(errors)

    as_leaf = errors + 1 / 2
    as_subtree = leaf_errors + leaves / 2
    # Empty leaves can push the subtree's errors above its rows.
    se = np.sqrt(as_subtree * np.maximum(rows - as_subtree, 0) / np.where(rows > 0, rows, 1))
    cut = at_most(as_leaf, as_subtree + se)

    beneath_a_cut = downward(tree, cut.astype(np.int64)) > cut
    order = inner_by_level(tree)
    terms = {"rows": rows, "errors": errors, "leaves": leaves, "leaf_errors": leaf_errors, "se": se}
    return verdicts_on(tree, order[~beneath_a_cut[order]], as_leaf, as_subtree, cut, **terms)
