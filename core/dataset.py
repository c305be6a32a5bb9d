"""Typed columns, and the features and target that a tree is grown on."""

from dataclasses import dataclass
from typing import Literal

import numpy as np
from numpy.typing import NDArray

Floats = NDArray[np.float64]
Integers = NDArray[np.int64]
Kind = Literal["numeric", "categorical", "date"]
Task = Literal["classification", "regression"]


@dataclass(frozen=True, eq=False)
class Column:
    """One finite float a row, NaN where the cell is missing.

    A date is seconds since 1970 in UTC. A category is its index in `categories`.
    """

    name: str
    kind: Kind
    values: Floats
    categories: tuple[str, ...] = ()


@dataclass(frozen=True, eq=False)
class Dataset:
    """Features of equal length, and a target with no missing cell."""

    features: tuple[Column, ...]
    target: Column

    @property
    def task(self) -> Task:
        return "classification" if self.target.kind == "categorical" else "regression"

    @property
    def classes(self) -> tuple[str, ...]:
        return self.target.categories

    @property
    def n_rows(self) -> int:
        return len(self.target.values)
