"""Compiles the kernels, or loads them from the cache, by using each once."""

import numpy as np

from .dataset import Column, Dataset
from .explain.warm_up import warm_up_explanations
from .grow import grow
from .kernels.boundaries import midpoint
from .options import Options
from .predict import columns_of, land, rows_at
from .pruning.cost_complexity import weakest_link_path
from .pruning.warm_up import warm_up_pruning


def warm_up() -> None:
    count = np.arange(40.0)
    gappy = Column("x", "numeric", np.where(count % 10 == 5, np.nan, count))
    dataset = Dataset(
        (gappy, Column("z", "categorical", count % 2, ("even", "odd"))),
        Column("y", "categorical", count // 20, ("a", "b")),
    )
    tree = grow(dataset, Options(missing="fractional", collapse=True), np.arange(40))
    weakest_link_path(tree, "entropy")
    land(tree, columns_of(dataset))
    rows_at(tree, 1)
    warm_up_pruning(tree)
    warm_up_explanations(tree)
    midpoint(0.0, float(tree.falls[0]))
