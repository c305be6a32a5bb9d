"""Typed columns, and the features and target that a tree is grown on."""

import math
from dataclasses import dataclass, replace
from typing import Literal

import numpy as np
from numpy.typing import NDArray

Floats = NDArray[np.float64]
Integers = NDArray[np.int64]
Mask = NDArray[np.bool_]
#: A cell as the user knows it: a label, a number, or None where it is missing.
Cell = str | float | None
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

    def cell(self, value: float) -> Cell:
        return None if math.isnan(value) else self.known_cell(value)

    def known_cell(self, value: float) -> str | float:
        return self.categories[int(value)] if self.kind == "categorical" else float(value)

    def on_rows(self, rows: Integers) -> "Column":
        return replace(self, values=self.values[rows])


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

    def on_rows(self, rows: Integers) -> "Dataset":
        return Dataset(tuple(c.on_rows(rows) for c in self.features), self.target.on_rows(rows))
