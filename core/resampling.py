"""Drawing rows at random, from raw bits: NumPy promises the same ones in every release."""

import numpy as np

from .dataset import Integers


def member_seed(seed: int, number: int) -> int:
    """The seed of one member of a forest, whatever the forest's size. It fits a JSON number."""
    return int(np.random.PCG64((seed, number)).random_raw()) >> 11


def bootstrap(rows: Integers, seed: int) -> Integers:
    """As many rows again, drawn with replacement, in the order of `rows`."""
    draws = np.random.PCG64(seed).random_raw(len(rows)) % np.uint64(len(rows))
    return rows.repeat(np.bincount(draws.astype(np.int64), minlength=len(rows)))


def at_most(rows: Integers, most: int) -> Integers:
    """A fair sample of distinct rows. Taking some rows away changes it by no more than those."""
    if len(rows) <= most:
        return rows
    lots = np.random.PCG64(0).random_raw(int(rows.max()) + 1)[rows]
    return np.sort(rows[lots.argpartition(most)[:most]])
