"""Two columns as the axes of a picture: the rows as dots, and trees' predictions over a grid."""

from dataclasses import dataclass
from typing import Annotated, Any

import numpy as np
from numpy.typing import NDArray
from pydantic import GetPydanticSchema

from core.dataset import Column, Dataset, Floats, Integers, Kind
from core.kernels.records import NONE
from core.predict import columns_of, reach
from core.projection import Scale, project
from core.resampling import at_most
from core.text import Refusal
from core.tree import Tree

#: More dots than this only hide each other.
MOST_DOTS = 2000
#: Room beyond the outermost rows, as a share of their range.
MARGIN = 0.04
#: Cells across and up: for few rows, for many, and where the second axis is the target.
FINE_GRID, COARSE_GRID, CURVE_GRID = (210, 140), (120, 80), (600, 1)
MANY_ROWS = 5000

#: An array, which JSON writes as a list.
Numbers = Annotated[NDArray[Any], GetPydanticSchema(lambda _, schema: schema(list[float]))]


@dataclass(frozen=True)
class Axis:
    """A category stands at its index, in a band from half a unit below to half a unit above."""

    name: str
    kind: Kind
    categories: list[str]
    domain: tuple[float, float]


@dataclass(frozen=True)
class Dots:
    """A fair sample of the training rows that have both values, as parallel lists."""

    axes: tuple[Axis, Axis]
    #: Distinct training rows: all, and those that lack a value on either axis.
    total: int
    missing: int
    #: The row's place among those that have a target, from 0.
    index: list[int]
    #: The row's number in the table, from 1, and how often the tree learned from it.
    row: list[int]
    copies: list[int]
    x: list[float]
    y: list[float]
    #: The class's index, or the value.
    target: list[float]
    #: The row's leaf in the unpruned tree, or the node that shares it among its branches.
    node: list[int]


@dataclass(frozen=True)
class Runs:
    """Predictions over the grid, row by row from the bottom left, with equal neighbours merged."""

    lengths: Numbers
    #: A class's index, or a value less the grid's `base`.
    values: Numbers
    #: That class's share, to one decimal.
    support: Numbers | None


@dataclass(frozen=True)
class Layout:
    width: int
    height: int
    base: float
    #: How many features are off the plane, and so averaged out.
    others: int


def columns_named(dataset: Dataset, x: str, y: str) -> tuple[Column, Column]:
    features = {column.name: column for column in dataset.features}
    upward = features | {dataset.target.name: dataset.target}
    if x not in features or y not in upward or x == y:
        raise Refusal(
            f"“{x}” against “{y}” cannot be plotted. Choose one of the tree's features for x, and "
            "another or the target for y.",
            f"无法绘制“{x}”与“{y}”。x 轴请选择树的一个特征，y 轴请选择另一个特征或目标列。",
        )
    return features[x], upward[y]


def axis_of(column: Column) -> Axis:
    if column.kind == "categorical":
        low, high = -0.5, max(len(column.categories), 1) - 0.5
    else:
        low, high = (
            float(np.nan_to_num(extreme.reduce(column.values))) for extreme in (np.fmin, np.fmax)
        )
        margin = MARGIN * high - MARGIN * low or max(1.0, MARGIN * abs(low))
        low, high = np.nan_to_num([low - margin, high + margin]).tolist()
    return Axis(column.name, column.kind, list(column.categories), (low, high))


def dots(dataset: Dataset, tree: Tree, table_rows: Integers, x: str, y: str) -> Dots:
    across, up = columns_named(dataset, x, y)
    copies = np.bincount(tree.training_rows, minlength=dataset.n_rows)
    known = np.flatnonzero((copies > 0) & ~np.isnan(across.values) & ~np.isnan(up.values))
    rows, total = at_most(known, MOST_DOTS), int(np.count_nonzero(copies))
    return Dots(
        (axis_of(across), axis_of(up)),
        total,
        total - len(known),
        index=rows.tolist(),
        row=(table_rows[rows] + 1).tolist(),
        copies=copies[rows].tolist(),
        x=across.values[rows].tolist(),
        y=up.values[rows].tolist(),
        target=dataset.target.values[rows].tolist(),
        node=reach(tree, columns_of(dataset, rows)).tolist(),
    )


def _cell_centres(column: Column, most: int) -> Floats:
    low, high = axis_of(column).domain
    count = min(most, len(column.categories) or most)
    shares = (np.arange(count) + 0.5) / count
    centres: Floats = low * (1 - shares) + high * shares
    return centres.round() if column.categories else centres


class Grid:
    """The cells of a picture, and a tree's prediction at the centre of each."""

    def __init__(self, dataset: Dataset, x: str, y: str) -> None:
        across, up = columns_named(dataset, x, y)
        size = FINE_GRID if dataset.n_rows < MANY_ROWS else COARSE_GRID
        width, height = CURVE_GRID if up is dataset.target else size
        numbers = {column: number for number, column in enumerate(dataset.features)}
        self._across = Scale(numbers.pop(across), _cell_centres(across, width))
        self._up = Scale(numbers.pop(up, NONE), _cell_centres(up, height))
        base = float(dataset.target.values.mean()) if dataset.task == "regression" else 0.0
        self.layout = Layout(len(self._across.values), len(self._up.values), base, len(numbers))

    def runs(self, tree: Tree) -> Runs:
        blend = project(tree, self._across, self._up)
        if tree.dataset.task == "regression":
            # Single precision is plenty for a picture, and half as long in JSON.
            cells: NDArray[Any] = (blend[:, 0] - self.layout.base).astype(np.float32)
            tenths = np.zeros(len(cells), np.int8)
        else:
            cells, tenths = tree.majority(blend), np.rint(10 * blend.max(axis=1)).astype(np.int8)
        differs = (cells[1:] != cells[:-1]) | (tenths[1:] != tenths[:-1])
        starts = np.flatnonzero(np.append(True, differs))
        support = tenths[starts] / 10 if tree.dataset.classes else None
        return Runs(np.diff(starts, append=len(cells)), cells[starts], support)
