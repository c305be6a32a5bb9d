"""The split criteria. A cost is an impurity times its rows, so that costs add up across nodes."""

import math

import numpy as np

from .compiler import helper, inlined, kernel
from .records import GINI, SIGMA, SQUARED_ERROR, Floats

#: A few times the relative error of one float64 operation.
ROUNDING = 2.0**-49


@inlined
def is_regression(criterion: int) -> bool:
    return criterion >= SQUARED_ERROR


@inlined
def xlogx(x: float) -> float:
    return x * math.log2(x) if x > 0 else 0.0


@inlined
def term(criterion: int, count: float, table: Floats) -> float:
    """One class's part in a cost. A scan keeps the sum of these up to date row by row."""
    if criterion == GINI:
        return float(count * count)
    if isinstance(count, int):
        return table[count]  # type: ignore[no-any-return]
    return xlogx(count)


@inlined
def class_cost(criterion: int, weight: float, terms: float, table: Floats) -> float:
    """Gini: n (1 - sum p^2). Entropy: -n sum p log2 p."""
    if criterion == GINI:
        return (weight * weight - terms) / weight
    return term(criterion, weight, table) - terms


@inlined
def value_cost(criterion: int, weight: float, total: float, squares: float, noise: float) -> float:
    """The sum of squared errors or, for sigma, its root."""
    errors = squares - total * total / weight
    if criterion == SIGMA:
        return math.sqrt(errors) if errors > noise else 0.0
    return errors


@inlined
def rounding(weight: float) -> float:
    """The relative error that summing this many rows can leave."""
    return ROUNDING * math.sqrt(weight + 1)


@helper
def cost(criterion: int, totals: Floats) -> float:
    if is_regression(criterion):
        return value_cost(criterion, totals[0], totals[1], totals[2], 0.0)
    terms = 0.0
    for k in range(1, len(totals)):
        terms += term(criterion, totals[k], totals)
    return class_cost(criterion, totals[0], terms, totals)


@helper
def split_cost(criterion: int, left: Floats, whole: Floats) -> float:
    """The cost of `left` plus the cost of the rest of `whole`."""
    right = whole[0] - left[0]
    if is_regression(criterion):
        noise = rounding(whole[0]) * whole[2]
        return value_cost(criterion, left[0], left[1], left[2], noise) + value_cost(
            criterion, right, whole[1] - left[1], whole[2] - left[2], noise
        )
    left_terms = right_terms = 0.0
    for k in range(1, len(whole)):
        left_terms += term(criterion, left[k], left)
        right_terms += term(criterion, whole[k] - left[k], left)
    return class_cost(criterion, left[0], left_terms, left) + class_cost(
        criterion, right, right_terms, left
    )


@helper
def tolerance(criterion: int, totals: Floats) -> float:
    """Costs in a node that differ by no more than this are tied. It scales with the node."""
    weight = totals[0]
    if criterion == GINI:
        size = weight
    elif criterion == SQUARED_ERROR:
        size = totals[2]
    elif criterion == SIGMA:
        size = 1024 * math.sqrt(totals[2])  # a root magnifies the error of a side that is near 0
    else:
        size = weight + abs(xlogx(weight))
    return rounding(weight) * size  # type: ignore[no-any-return]


@kernel
def costs_of_counts(criterion: int, counts: Floats) -> Floats:
    """The cost of each row of class counts."""
    costs, totals = np.empty(len(counts)), np.empty(counts.shape[1] + 1)
    for i in range(len(counts)):
        totals[0] = 0.0
        for k in range(counts.shape[1]):
            totals[0] += counts[i, k]
            totals[1 + k] = counts[i, k]
        costs[i] = cost(criterion, totals) if totals[0] > 0 else 0.0
    return costs
