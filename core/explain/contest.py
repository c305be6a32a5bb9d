"""A tree with the user's own splits, set against the one that greed alone grows."""

from dataclasses import dataclass

import numpy as np

from ..dataset import Dataset
from ..evaluation import outcomes
from ..tree import Tree


@dataclass(frozen=True)
class Standing:
    """An error is the share of wrong rows, or the mean squared error."""

    leaves: int
    depth: int
    training_error: float
    test_error: float | None


@dataclass(frozen=True)
class Contest:
    yours: Standing
    greedy: Standing
    #: The greedy tree, stopped before it has more leaves than yours. None if it never has.
    greedy_cut_short: Standing | None


def _standing(tree: Tree, held_out: Dataset | None) -> Standing:
    training_error = float(tree.errors[tree.is_leaf].sum() / tree.nodes["weight"][0])
    test_error = outcomes(tree, held_out).error if held_out else None
    return Standing(tree.n_leaves, int(tree.nodes["depth"].max()), training_error, test_error)


def _first_steps(tree: Tree, most_leaves: int) -> Tree:
    added = np.bincount(tree.steps, np.maximum(tree.nodes["n_children"] - 1, 0))
    return tree.cut(tree.steps >= (1 + added.cumsum() <= most_leaves).sum())


def contest(yours: Tree, greedy: Tree, held_out: Dataset | None) -> Contest:
    short = _first_steps(greedy, yours.n_leaves) if greedy.n_leaves > yours.n_leaves else None
    return Contest(
        _standing(yours, held_out),
        _standing(greedy, held_out),
        None if short is None else _standing(short, held_out),
    )
