"""Two trees judged on the same unseen rows."""

from typing import NamedTuple

import numpy as np

from .cross_validation import Fold, over_folds
from .dataset import Dataset, Floats, Integers
from .evaluation import row_losses
from .grow import Checkpoint
from .predict import columns_of, predict
from .pruning.cost_complexity import weakest_link_path
from .tree import Tree

#: Means that differ by less than this share of their size were only summed in another order.
ROUNDING = 1e-12


def out_of_fold(
    tree: Tree,
    dataset: Dataset,
    folds: Integers,
    alpha: float | None = None,
    checkpoint: Checkpoint | None = None,
    threads: int = 1,
    max_nodes: int | None = None,
) -> Floats:
    """Each training row's prediction by a tree like this one, grown without the row's fold."""
    rows = tree.training_rows

    def test(fold: Fold) -> Floats:
        grown = fold.tree
        if alpha is not None:
            grown = grown.stopped_at(weakest_link_path(grown).cut_at(alpha * fold.alpha_scale))
        return predict(grown, columns_of(dataset, rows[fold.held])).value

    found = over_folds(test, dataset, tree.options, folds, rows, checkpoint, threads, max_nodes)
    predicted = np.empty(len(rows))
    predicted[folds.argsort(kind="stable")] = np.concatenate(found)
    return predicted


class Estimate(NamedTuple):
    error: float
    se: float


def estimate(actual: Floats, predicted: Floats, classes: bool) -> Estimate:
    """The share of wrong rows or the mean squared error, with its standard error."""
    losses = row_losses(actual, predicted, classes)
    unit = float(losses.max()) or 1.0  # in which squares of squares cannot overflow
    return Estimate(float(losses.mean()), float((losses / unit).std() / len(losses) ** 0.5) * unit)


def differing(left: Floats, right: Floats, classes: bool) -> Integers:
    """Where two trees' predictions differ: in the rows' order or, for numbers, the widest first."""
    gaps = np.abs(left - right)
    found = np.flatnonzero(gaps > ROUNDING * np.abs(left))
    return found if classes else found[np.argsort(-gaps[found], kind="stable")]
