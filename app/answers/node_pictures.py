"""The small picture on a node's card: where its rows lie along the feature that splits it."""

from dataclasses import dataclass, field, replace

import numpy as np

from core.dataset import Column, Floats
from core.predict import rows_at
from core.tree import Tree

BINS = 28
MOST_CATEGORIES = 40
MOST_POINTS = 200
_GOLDEN = 0.618034


@dataclass(frozen=True)
class Picture:
    """Places across the picture run from 0 to 1."""

    node: int
    #: Classification: for each of the equally wide bins, its rows of each class.
    bars: list[list[float]] = field(default_factory=list)
    #: Regression: (place, target) of rows taken at even intervals, and the range of all targets.
    points: list[tuple[float, float]] = field(default_factory=list)
    targets: list[float] = field(default_factory=list)
    #: Where one child's rows end and the next one's begin.
    cuts: list[float] = field(default_factory=list)
    #: The least and the greatest value of a number or date, or else the category of each bin.
    ends: list[float] = field(default_factory=list)
    categories: list[str] = field(default_factory=list)


def picture_of(tree: Tree, node: int) -> Picture:
    """A leaf has no feature, so its rows are simply spread out."""
    rows, weights = rows_at(tree, node)
    picture, places, n_bins = Picture(node), _spread(len(rows)), 1
    if not tree.is_leaf[node]:
        rule = tree.rules(node)[0]
        column = tree.dataset.features[rule["feature"]]
        values = column.values[rows]
        if column.kind == "categorical":
            groups = tree.groups(rule, len(tree.children(node)))
            picture, places, n_bins = _by_category(picture, column, values, groups)
        else:
            picture, places, n_bins = _by_value(picture, values, float(rule["threshold"]))

    known = ~np.isnan(places)
    places, targets = places[known], tree.dataset.target.values[rows[known]]
    if n_classes := len(tree.dataset.classes):
        bins = np.minimum(places * n_bins, n_bins - 1).astype(np.int64)
        cells = bins * n_classes + targets.astype(np.int64)
        bars = np.bincount(cells, weights[known], n_bins * n_classes).astype(np.float64)
        return replace(picture, bars=bars.reshape(n_bins, n_classes).round(2).tolist())
    every = len(places) // MOST_POINTS + 1
    points = zip(places[::every].round(4).tolist(), targets[::every].tolist(), strict=True)
    everywhere = tree.dataset.target.values
    return replace(
        picture, points=[*points], targets=[float(everywhere.min()), float(everywhere.max())]
    )


def _spread(count: int) -> Floats:
    return 0.1 + 0.8 * (np.arange(count) * _GOLDEN % 1)


def _by_value(picture: Picture, values: Floats, threshold: float) -> tuple[Picture, Floats, int]:
    """The threshold falls on the edge of a bin, so that no bar mixes the two sides."""
    known = values[~np.isnan(values)]
    if len(known) == 0:
        return picture, values, 1
    low, high = float(known.min()), float(known.max())
    picture = replace(picture, ends=[low, high])
    if not low <= threshold < high:
        return picture, np.where(np.isnan(values), np.nan, 0.5), 1
    # Scaled first, since the range of the largest floats would overflow.
    scale = max(abs(low), abs(high))
    offsets = values / scale - threshold / scale
    span = high / scale - low / scale
    # Bins narrower than the step between whole numbers would be a comb of full and empty ones.
    whole = high - low < 3 * BINS and bool((known == known.round()).all())
    width = np.ceil((high - low) / BINS) / scale if whole else span / BINS
    offsets = offsets / width
    below = max(1, int(np.ceil(-np.nanmin(offsets))))
    n_bins = below + max(1, int(np.ceil(np.nanmax(offsets))))
    offsets = np.where(values <= threshold, np.minimum(offsets, -0.01), np.maximum(offsets, 0.01))
    return replace(picture, cuts=[below / n_bins]), (offsets + below) / n_bins, n_bins


def _by_category(
    picture: Picture, column: Column, values: Floats, groups: list[list[str]]
) -> tuple[Picture, Floats, int]:
    """A bin a category, child by child; a bin a child where there are too many categories."""
    merged = sum(map(len, groups)) > MOST_CATEGORIES
    bins = groups if merged else [[name] for group in groups for name in group]
    bin_of = {name: number for number, names in enumerate(bins) for name in names}
    lookup = np.array([*(bin_of.get(name, np.nan) for name in column.categories), np.nan])
    found = lookup[np.nan_to_num(values, nan=-1).astype(np.int64)]
    edges = np.cumsum([1 if merged else len(group) for group in groups])[:-1] / len(bins)
    picture = replace(picture, cuts=edges.tolist(), categories=[", ".join(b[:3]) for b in bins])
    return picture, (found + _spread(len(values))) / len(bins), len(bins)
