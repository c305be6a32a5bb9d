"""Seeded tables for the benchmarks."""

from collections.abc import Iterator
from typing import NamedTuple

import numpy as np
import polars as pl
from sklearn.datasets import load_digits, make_classification, make_friedman1

from core.dataset import Column, Dataset, Floats


class Table(NamedTuple):
    #: (rows, features), stored column by column, which suits every peer too.
    x: Floats
    y: Floats
    #: 0 in regression.
    classes: int
    #: How many of the last columns hold category numbers.
    categorical: int = 0

    def dataset(self) -> Dataset:
        """A new one each time, so that its sort is part of what is timed."""
        numeric = self.x.shape[1] - self.categorical
        features = tuple(
            Column(f"x{i}", "numeric", values)
            if i < numeric
            else Column(f"x{i}", "categorical", values, _names(int(np.nanmax(values)) + 1))
            for i, values in enumerate(self.x.T)
        )
        kind = "categorical" if self.classes else "numeric"
        return Dataset(features, Column("y", kind, self.y, _names(self.classes)))

    def head(self, rows: int) -> "Table":
        return self._replace(x=np.asfortranarray(self.x[:rows]), y=self.y[:rows])

    def csv(self) -> bytes:
        data = self.dataset()
        frame = pl.DataFrame(
            pl.Series(c.name, c.categories).gather(pl.Series(c.values, nan_to_null=True).cast(int))
            if c.categories
            else pl.Series(c.name, c.values, nan_to_null=True)
            for c in (*data.features, data.target)
        )
        return frame.write_csv(float_precision=6).encode()


def _names(count: int) -> tuple[str, ...]:
    return tuple(f"c{k:03}" for k in range(count))


def table(x: Floats, y: Floats, classes: int, categorical: int = 0) -> Table:
    """Values are rounded to float32, so that peers that use it see the same table."""
    return Table(np.asfortranarray(x.astype(np.float32), float), y * 1.0, classes, categorical)


def continuous(rows: int, classes: int = 2, features: int = 20, seed: int = 0) -> Table:
    """With two classes, 100,000 rows grow about 20,000 nodes. `classes=0` is regression."""
    if not classes:
        return table(*make_friedman1(rows, features, noise=1.0, random_state=seed), 0)
    x, y = make_classification(
        rows,
        features,
        n_informative=10,
        n_redundant=0,
        n_classes=classes,
        flip_y=0.1,
        random_state=seed,
    )
    return table(x, y, classes)


def rounded(source: Table, values: int = 15) -> Table:
    low, high = source.x.min(axis=0), source.x.max(axis=0)
    return table(((source.x - low) / (high - low) * (values - 1)).round(), source.y, source.classes)


def with_gaps(source: Table, share: float) -> Table:
    gaps = np.random.default_rng(1).random(source.x.shape) < share
    return source._replace(x=np.asfortranarray(np.where(gaps, np.nan, source.x)))


def with_categories(source: Table, columns: int, categories: int) -> Table:
    """The last columns are cut into bands, which are then numbered at random."""
    rng, x = np.random.default_rng(2), source.x.copy(order="F")
    for values in x.T[-columns:]:
        bands = values.argsort().argsort() * categories // len(values)
        values[:] = rng.permutation(categories)[bands]
    return Table(x, source.y, source.classes, columns)


def mixed(rows: int, classes: int = 2) -> Table:
    """Fifteen numeric and five categorical columns, a tenth of the cells missing."""
    return with_gaps(with_categories(continuous(rows, classes), 5, 8), 0.1)


def digit_images(rows: int = 33_600) -> Table:
    """28 x 28 binary pixels: scikit-learn's 8 x 8 digits, enlarged, shifted and thresholded."""
    rng, (small, digit) = np.random.default_rng(0), load_digits(return_X_y=True)
    large = small.reshape(-1, 8, 8).repeat(3, axis=1).repeat(3, axis=2)
    which, images = rng.integers(len(digit), size=rows), np.zeros((rows, 28, 28), np.float32)
    for image, source, (top, left) in zip(
        images, which, rng.integers(5, size=(rows, 2)), strict=True
    ):
        image[top : top + 24, left : left + 24] = large[source] + rng.normal(0, 3, (24, 24)) > 10
    return table(images.reshape(rows, -1), digit[which], 10)


def standard_tables(rows: int) -> Iterator[tuple[str, Table, str]]:
    """The tables that the speed targets are set on, each with a criterion."""
    for classes in (2, 3, 10, 0):
        data, kind = continuous(rows, classes), f", {classes} classes" if classes else ""
        for name, version in (("", data), (" rounded", rounded(data))):
            for criterion in ("gini", "entropy") if classes else ("squared_error",):
                yield f"{rows:,} x 20{name}{kind}", version, criterion
