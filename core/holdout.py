"""Setting rows aside, to test a tree on rows that it has never seen."""

import numpy as np

from .dataset import Dataset, Integers
from .text import Refusal


def hold_out(dataset: Dataset, fraction: float, seed: int) -> tuple[Integers, Integers]:
    """Training rows and held-out rows, each in rising order. Classes keep their shares.

    With one seed, a larger fraction holds out the same rows and some more.
    """
    n_rows = dataset.n_rows
    n_held = max(1, int(fraction * n_rows + 0.5))
    if n_held >= n_rows:
        raise Refusal(
            f"Holding out {fraction:.0%} of {n_rows} rows leaves none to grow a tree on. "
            "Hold out a smaller share.",
            f"从 {n_rows} 行中留出 {fraction:.0%} 后，没有可用于训练的行。请减小留出比例。",
        )
    # NumPy promises the same raw bits in every release, but not the same shuffles.
    order = np.argsort(np.random.PCG64(seed).random_raw(n_rows))
    if dataset.task == "classification":
        order = order[_interleave(dataset.target.values[order].astype(np.int64))]
    held = np.zeros(n_rows, dtype=bool)
    held[order[:n_held]] = True
    return np.flatnonzero(~held), np.flatnonzero(held)


def _interleave(classes: Integers) -> Integers:
    """An order whose every beginning has the classes in proportion (Sainte-Laguë's method)."""
    sizes = np.bincount(classes)
    rank_in_class = np.empty(len(classes))
    starts = np.repeat(np.cumsum(sizes) - sizes, sizes)
    rank_in_class[np.argsort(classes, kind="stable")] = np.arange(len(classes)) - starts
    return np.argsort((rank_in_class + 0.5) / sizes[classes], kind="stable")
