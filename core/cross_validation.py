"""Choosing alpha by V-fold cross-validation (Breiman et al. 1984)."""

from collections.abc import Callable
from typing import NamedTuple

import numpy as np

from .dataset import Dataset, Floats, Integers, Mask
from .evaluation import along_path, loss_unit, losses_along
from .grow import Checkpoint, grow
from .index import indexed
from .options import Options
from .pruning.cost_complexity import ALPHA_SLACK, weakest_link_path
from .pruning.verdicts import at_most
from .text import Refusal
from .threads import MIN_PARALLEL_CELLS, map_threads
from .tree import Tree

MAX_FOLDS = 1000
#: Each fold in hand holds a copy of the sorted table, so large tables take one at a time.
MAX_PARALLEL_CELLS = 8_000_000


class CrossValidation(NamedTuple):
    """For each subtree of a path, its mean loss on unseen rows and the standard error of that."""

    error: Floats
    se: Floats

    @property
    def best(self) -> int:
        """The subtree of least error; the smallest of any that tie."""
        return self._smallest_within(self.error.min())

    @property
    def one_se(self) -> int:
        """The smallest subtree within one standard error of the best."""
        return self._smallest_within(self.error[self.best] + self.se[self.best])

    def _smallest_within(self, limit: Floats) -> int:
        return int(at_most(self.error, limit).nonzero()[0][-1])


def check_fold_count(count: int, n_rows: int) -> None:
    if n_rows < 2:
        raise Refusal("Cross-validation needs at least 2 rows.", "交叉验证至少需要 2 行。")
    most = min(n_rows, MAX_FOLDS)
    if not 2 <= count <= most:
        raise Refusal(
            f"Cross-validation on {n_rows:,} rows takes from 2 to {most:,} folds, not {count:,}.",
            f"对 {n_rows:,} 行做交叉验证，折数应在 2 到 {most:,} 之间，而不是 {count:,}。",
        )


def deal_folds(dataset: Dataset, count: int, seed: int, rows: Integers | None = None) -> Integers:
    """A fold for each of `rows`: shuffled, and dealt like cards so that classes spread evenly.

    The copies of a repeated row stay together, or a tree would be tested on rows that it has seen.
    """
    rows = np.arange(dataset.n_rows) if rows is None else rows
    distinct, copy_of = np.unique(rows, return_inverse=True)
    target = dataset.target.values[distinct]
    check_fold_count(count, len(target))
    # Raw bits are the same in every release of NumPy. The jump parts them from the hold-out's.
    order = np.random.PCG64(seed).jumped().random_raw(len(target)).argsort()
    if dataset.task == "classification":
        order = order[target[order].argsort(kind="stable")]
    folds = np.empty(len(target), np.int64)
    folds[order] = np.arange(len(target)) % count
    return folds[copy_of]


def typical_alphas(alphas: Floats) -> Floats:
    """A subtree stands for the geometric mean of its range of alpha, and the root for infinity."""
    return np.append(np.sqrt(alphas[:-1]) * np.sqrt(alphas[1:]), np.inf)


class Fold(NamedTuple):
    #: Grown without the rows that `held` marks.
    tree: Tree
    held: Mask

    @property
    def alpha_scale(self) -> float:
        """A cost in bits is not divided by the rows, so fewer rows need a smaller alpha."""
        return 1 - float(self.held.mean()) if self.tree.options.ccp_cost == "entropy" else 1.0


def over_folds(
    test: Callable[[Fold], Floats],
    dataset: Dataset,
    options: Options,
    folds: Integers,
    rows: Integers,
    checkpoint: Checkpoint | None,
    threads: int,
    max_nodes: int | None,
) -> list[Floats]:
    """What `test` finds for each fold, by rising label. `folds` labels each of `rows`."""
    labels = np.unique(folds)
    indexed(dataset, threads)  # sorted once, for all folds
    cells = len(rows) * len(dataset.features)
    side_by_side = threads if MIN_PARALLEL_CELLS <= cells <= MAX_PARALLEL_CELLS else 1
    done = np.zeros(len(labels))

    def grow_and_test(number: int) -> Floats:
        def report(share: float) -> None:
            done[number] = share
            if checkpoint:
                checkpoint(float(done.mean()))

        held = folds == labels[number]
        tree = grow(dataset, options, rows[~held], report, threads // side_by_side, max_nodes)
        report(1.0)
        return test(Fold(tree, held))

    return map_threads(grow_and_test, range(len(labels)), side_by_side)


def cross_validate(
    dataset: Dataset,
    options: Options,
    alphas: Floats,
    folds: Integers,
    rows: Integers | None = None,
    checkpoint: Checkpoint | None = None,
    threads: int = 1,
    max_nodes: int | None = None,
) -> CrossValidation:
    """Grow a tree without each fold, prune it at each of the rising `alphas`, and test it on the
    fold. `folds` labels each of `rows`.
    """
    rows = np.arange(dataset.n_rows) if rows is None else rows
    check_fold_count(len(np.unique(folds)), len(rows))
    unit = loss_unit(dataset)

    def test(fold: Fold) -> Floats:
        node_alpha = weakest_link_path(fold.tree).node_alpha
        run = along_path(fold.tree, node_alpha, alphas * fold.alpha_scale * (1 + ALPHA_SLACK))
        return losses_along(fold.tree, run, dataset, rows[fold.held], unit)

    found = over_folds(test, dataset, options, folds, rows, checkpoint, threads, max_nodes)
    losses, squares = np.sum(found, axis=0).T
    spread = np.sqrt(np.maximum(squares - losses**2 / len(rows), 0))
    return CrossValidation(losses / len(rows) * unit**2, spread / len(rows) * unit**2)
