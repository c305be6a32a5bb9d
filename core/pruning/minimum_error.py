"""Minimum-error pruning (Niblett and Bratko 1986; Cestnik and Bratko 1991)."""

from dataclasses import replace
from typing import Literal

import numpy as np

from ..text import Text
from ..tree import Tree
from .verdicts import Verdicts, bottom_up, need_classes

Priors = Literal["equal", "training"]


def minimum_error(tree: Tree, m: float | None = None, priors: Priors = "equal") -> Verdicts:
    """Each node is given m imaginary rows, in the priors' shares. By default that is one row of
    each class, which is Laplace's estimate.
    """
    need_classes(tree, Text("Minimum-error pruning", "最小错误剪枝"))
    n_classes, rows = tree.counts.shape[1], tree.nodes["weight"]
    m = n_classes if m is None else m
    prior = np.full(n_classes, 1 / n_classes) if priors == "equal" else tree.shares[0]

    best = (tree.counts + m * prior).argmax(axis=1)
    in_best = tree.counts[np.arange(len(tree)), best]
    static = (np.maximum(rows - in_best, 0) + m * (1 - prior[best])) / np.where(rows, rows + m, 1)

    # The backed-up error weighs children by their rows, so rows x error adds up from the leaves.
    terms = {"rows": rows, "in_class": in_best, "prior": prior[best], "m": np.full(len(tree), m)}
    totals = bottom_up(tree, rows * static, True, 0.0, **terms)
    backed_up = totals.as_subtree / rows[totals.node]
    return replace(totals, as_leaf=static[totals.node], as_subtree=backed_up)
