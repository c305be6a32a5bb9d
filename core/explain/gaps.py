"""Where the rows went that a node's own test could not place."""

import numpy as np

from ..dataset import Dataset
from ..kernels.records import NONE
from ..predict import branches, columns_of
from .answer import Gaps, Route
from .replay import Search


def gaps_at(search: Search, original: Dataset) -> Gaps | None:
    """`original` is the data before any cell was imputed."""
    tree, node = search.tree, search.node
    if tree.is_leaf[node]:
        return None
    feature, children = int(tree.split_feature[node]), tree.children(node)
    child, rule = branches(tree, node, columns_of(tree.dataset), search.rows)
    empty = np.isnan(original.features[feature].values[search.rows])
    unplaced = empty | (rule != 0)
    if not unplaced.any():
        return None

    fill: float | str | None = None
    if tree.options.missing == "impute" and empty.any():
        column = tree.dataset.features[feature]
        value = float(column.values[search.rows[empty.argmax()]])
        fill = column.known_cell(value)
    routes = []
    for number in [*range(len(tree.rules(node))), NONE]:
        placed = unplaced & (rule == number)
        if not placed.any():
            continue
        weights = search.weights[placed]
        if child[placed][0] == NONE:
            samples = weights.sum() * tree.nodes["weight"][children] / search.weight
        else:
            samples = np.bincount(child[placed], weights, len(children))
        routes.append(Route(number - 1 if number > 0 else None, samples.tolist()))
    return Gaps(float(search.weights[unplaced].sum()), routes, fill)
