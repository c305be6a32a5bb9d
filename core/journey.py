"""One row's way down a tree, and the reason for each turn."""

from typing import NamedTuple

import numpy as np

from .dataset import Floats
from .kernels.records import NONE
from .predict import branches, land, reach
from .tree import Tree


class Turn(NamedTuple):
    node: int
    #: The child that the row goes to, counted from 0. None: all children share it.
    branch: int | None
    #: The test that placed it: 0 is the split, and then come its surrogates. None: none could.
    rule: int | None


def turns(tree: Tree, row: Floats) -> list[Turn]:
    """From the root to the row's leaf, or to the node that first shares it out."""
    columns, only = list(row.reshape(-1, 1)), np.zeros(1, np.int64)
    line = tree.lineage(int(reach(tree, columns)[0]))
    found = []
    for node in line[:-1] if tree.is_leaf[line[-1]] else line:
        branch, rule = branches(tree, node, columns, only)[:, 0].tolist()
        found.append(Turn(node, None if branch == NONE else branch, None if rule == NONE else rule))
    return found


def endings(tree: Tree, row: Floats) -> list[tuple[int, float]]:
    """Each leaf that the row reaches, with its part of the row, the largest first."""
    _, leaves, parts = land(tree, list(row.reshape(-1, 1)))
    order = (-parts).argsort(kind="stable")
    return list(zip(leaves[order].tolist(), parts[order].tolist(), strict=True))
