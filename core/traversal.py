"""Walking a tree a whole level at a time, which takes the place of recursion."""

from typing import Any, Literal

import numpy as np
from numpy.typing import NDArray

from .dataset import Integers
from .tree import Tree

GrowthOrder = Literal["best", "depth", "level"]
#: Books' node numbers double with each level, and are no help once they are this deep.
BOOK_DEPTH = 13


def levels(tree: Tree) -> list[Integers]:
    """The nodes at each depth below the root."""
    depth = tree.nodes["depth"]
    return np.split(depth.argsort(kind="stable"), np.bincount(depth).cumsum()[:-1])[1:]


def downward(tree: Tree, values: NDArray[Any], combine: np.ufunc = np.add) -> NDArray[Any]:
    """Each node's value, combined with those of all its ancestors."""
    values, parent = values.copy(), tree.nodes["parent"]
    for level in levels(tree):
        values[level] = combine(values[level], values[parent[level]])
    return values


def preorder(tree: Tree) -> tuple[Integers, Integers]:
    """The run of places that each node's subtree takes in a depth-first walk: (start, end)."""
    size = tree.sum_over_subtree(np.ones(len(tree))).astype(np.int64)
    before = size.cumsum() - size
    after_parent = 1 + before - before[tree.nodes["first_child"][tree.nodes["parent"]]]
    after_parent[0] = 0
    start = downward(tree, after_parent)
    return start, start + size


def inner_by_level(tree: Tree, deepest_first: bool = False) -> Integers:
    """The inner nodes level by level, each level from the left."""
    depth = tree.nodes["depth"]
    order: Integers = np.lexsort((preorder(tree)[0], -depth if deepest_first else depth))
    return order[~tree.is_leaf[order]]


def split_steps(tree: Tree, order: GrowthOrder) -> Integers:
    """When each node splits in this order, from 1; 0 for a leaf."""
    if order == "best":
        return tree.steps
    inner = inner_by_level(tree)
    if order == "depth":
        inner = inner[preorder(tree)[0][inner].argsort()]
    steps = np.zeros(len(tree), np.int64)
    steps[inner] = np.arange(1, len(inner) + 1)
    return steps


def book_numbers(tree: Tree) -> Integers:
    """The root is 1, and the children of n are 2n and 2n + 1. A tree that is too deep for that, or
    not binary, is numbered level by level.
    """
    nodes, numbers = tree.nodes, np.ones(len(tree), np.int64)
    if nodes["n_children"].max() > 2 or nodes["depth"].max() > BOOK_DEPTH:
        numbers[np.lexsort((preorder(tree)[0], nodes["depth"]))] = np.arange(1, len(tree) + 1)
        return numbers
    for level in levels(tree):
        parent = nodes["parent"][level]
        numbers[level] = 2 * numbers[parent] + level - nodes["first_child"][parent]
    return numbers
