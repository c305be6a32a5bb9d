"""Two trees judged on the same unseen rows."""

from typing import NamedTuple

import numpy as np

from .dataset import Dataset, Floats, Integers
from .grow import Checkpoint, grow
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
    rows, labels = tree.training_rows, np.unique(folds)
    predicted = np.empty(len(rows))
    for number, label in enumerate(labels):

        def report(share: float, number: int = number) -> None:
            if checkpoint:
                checkpoint((number + share) / len(labels))

        held = folds == label
        grown = grow(dataset, tree.options, rows[~held], report, threads, max_nodes)
        if alpha is not None:
            # A cost in bits is not divided by the rows, so fewer rows need a smaller alpha.
            scale = 1 - held.mean() if tree.options.ccp_cost == "entropy" else 1.0
            grown = grown.stopped_at(weakest_link_path(grown).cut_at(alpha * scale))
        predicted[held] = predict(grown, columns_of(dataset, rows[held])).value
    return predicted


class Estimate(NamedTuple):
    error: float
    se: float


def estimate(actual: Floats, predicted: Floats, classes: bool) -> Estimate:
    """The share of wrong rows or the mean squared error, with its standard error."""
    losses = (predicted != actual).astype(np.float64) if classes else (predicted - actual) ** 2
    unit = float(losses.max()) or 1.0  # in which squares of squares cannot overflow
    return Estimate(float(losses.mean()), float((losses / unit).std() / len(losses) ** 0.5) * unit)


def differing(left: Floats, right: Floats, classes: bool) -> Integers:
    """Where two trees' predictions differ: in the rows' order or, for numbers, the widest first."""
    gaps = np.abs(left - right)
    found = np.flatnonzero(gaps > ROUNDING * np.abs(left))
    return found if classes else found[np.argsort(-gaps[found], kind="stable")]
