"""A page of the training rows that reach a node."""

from dataclasses import dataclass

import numpy as np

from ..dataset import Cell, Column, Dataset, Integers, Kind
from ..kernels.records import NONE
from ..predict import branches, columns_of, rows_at
from ..tree import Tree

MAX_FEATURES = 40


@dataclass(frozen=True)
class Cells:
    name: str
    kind: Kind
    values: list[Cell]


@dataclass(frozen=True)
class RowPage:
    total: int
    #: Each row's place in the table, from 1.
    numbers: list[int]
    weights: list[float]
    #: The child that each row goes on to. None at a leaf, and for a row that all children share.
    branches: list[int | None]
    target: Cells
    #: Those that the node and its ancestors test come first, since a wide table is cut short.
    features: list[Cells]


def _cells(column: Column, rows: Integers) -> Cells:
    return Cells(column.name, column.kind, [*map(column.cell, column.values[rows].tolist())])


def row_page(tree: Tree, node: int, original: Dataset, places: Integers, page: slice) -> RowPage:
    """`original` is the data before any cell was imputed, and `places` its rows in the table."""
    everyone, weights = rows_at(tree, node)
    on_page = everyone.argsort(kind="stable")[page]
    rows = everyone[on_page]
    children = np.full(len(rows), NONE)
    if not tree.is_leaf[node]:
        children = branches(tree, node, columns_of(tree.dataset), rows)[0]
    tested = tree.split_feature[tree.lineage(node)[::-1]].tolist()
    order = dict.fromkeys([*tested, *range(len(original.features))])
    order.pop(NONE, None)
    return RowPage(
        total=len(everyone),
        numbers=(places[rows] + 1).tolist(),
        weights=weights[on_page].tolist(),
        branches=[None if child == NONE else child for child in children.tolist()],
        target=_cells(original.target, rows),
        features=[_cells(original.features[i], rows) for i in list(order)[:MAX_FEATURES]],
    )
