"""The split criteria. A cost is an impurity times its rows, so that costs add up across nodes."""

import math
from collections.abc import Callable
from typing import Any

import numpy as np
from numba.core import types

from .compiler import by_types, helper, inlined, kernel
from .lanes import LANES, look_up, where
from .records import GINI, ROW_MASK, SIGMA, SQUARED_ERROR, Floats

#: A few times the relative error of one float64 operation.
ROUNDING = 2.0**-49
#: The relative error in a sum of squares when the targets were themselves rounded.
TARGET_ROUNDING = 2.0**-42

#: A cost as numerator and denominator, so that scans can compare costs without dividing.
Ratio = tuple[float, float]
#: Weight, sum and sum of squares.
Sums = tuple[float, float, float]


def xlogx_up_to(count: float) -> Floats:
    counts = np.arange(count + 1.0)
    table: Floats = counts * np.log2(np.maximum(counts, 1))
    return table


_XLOGX = xlogx_up_to(1023)


@inlined
def sums_of(totals: Floats) -> Sums:
    return totals[0], totals[1], totals[2]


@inlined
def is_regression(criterion: int) -> bool:
    return criterion >= SQUARED_ERROR


def _xlogx_in(table: Floats, x: float) -> float:
    """`table` has x log2 x of whole numbers."""
    whole = int(x)
    if whole == x and 0 <= whole < len(table):
        return table[whole]  # type: ignore[no-any-return]
    return x * math.log2(x) if x > 0 else 0.0


@by_types(_xlogx_in)
def _xlogx_by_type(table: Any, x: Any) -> Callable[[Floats, Any], Any]:
    """Integers and lanes are counts of whole rows, which are sure to be in the table."""
    if isinstance(x, types.Integer):
        return lambda table, x: table[x & ROW_MASK]
    return (lambda table, x: look_up(table, x)) if x == LANES else _xlogx_in


@inlined
def xlogx(x: float) -> float:
    return _xlogx_in(_XLOGX, x)


@inlined
def term_change(criterion: int, before: float, after: float, table: Floats) -> float:
    """A class adds a term to a cost. A scan keeps the sum of the terms up to date row by row."""
    if criterion == GINI:
        return float(after * after - before * before)
    return _xlogx_in(table, after) - _xlogx_in(table, before)


@inlined
def class_cost(criterion: int, weight: float, terms: float, table: Floats) -> Ratio:
    """Gini: n (1 - sum p^2). Entropy: -n sum p log2 p."""
    if criterion == GINI:
        return float(weight) * float(weight) - terms, float(weight)
    return _xlogx_in(table, weight) - terms, 1.0


@inlined
def value_cost(criterion: int, weight: float, total: float, squares: float, noise: float) -> Ratio:
    """The sum of squared errors or, for sigma, its root."""
    errors = squares * weight - total * total
    if criterion == SIGMA:
        return where(noise * weight < errors, math.sqrt(errors / weight), 0.0), 1.0
    return errors, weight


@inlined
def plus(first: Ratio, second: Ratio) -> Ratio:
    return first[0] * second[1] + second[0] * first[1], first[1] * second[1]


@inlined
def rounding(weight: float) -> float:
    """The relative error that summing this many rows can leave."""
    return ROUNDING * math.sqrt(weight + 1)


@inlined
def cost(criterion: int, totals: Floats) -> float:
    if is_regression(criterion):
        top, bottom = value_cost(criterion, totals[0], totals[1], totals[2], 0.0)
    else:
        terms = 0.0
        for k in range(1, len(totals)):
            terms += term_change(criterion, 0.0, totals[k], _XLOGX)
        top, bottom = class_cost(criterion, totals[0], terms, _XLOGX)
    return top / bottom


@inlined
def value_sides(criterion: int, left: Sums, whole: Sums) -> Ratio:
    """The cost of `left` plus the cost of the rest of `whole`."""
    noise = rounding(whole[0]) * whole[2]
    return plus(
        value_cost(criterion, left[0], left[1], left[2], noise),
        value_cost(criterion, whole[0] - left[0], whole[1] - left[1], whole[2] - left[2], noise),
    )


@inlined
def class_sides(
    criterion: int, weights: tuple[float, float], terms: tuple[float, float], table: Floats
) -> Ratio:
    return plus(
        class_cost(criterion, weights[0], terms[0], table),
        class_cost(criterion, weights[1], terms[1], table),
    )


@helper
def split_cost(criterion: int, left: Floats, whole: Floats) -> float:
    """The cost of `left` plus the cost of the rest of `whole`."""
    if is_regression(criterion):
        top, bottom = value_sides(criterion, sums_of(left), sums_of(whole))
    else:
        left_terms = right_terms = 0.0
        for k in range(1, len(whole)):
            left_terms += term_change(criterion, 0.0, left[k], _XLOGX)
            right_terms += term_change(criterion, 0.0, whole[k] - left[k], _XLOGX)
        weights = left[0], whole[0] - left[0]
        top, bottom = class_sides(criterion, weights, (left_terms, right_terms), _XLOGX)
    return top / bottom


@inlined
def tolerance(criterion: int, totals: Floats) -> float:
    """Costs in a node that differ by no more than this are tied. It scales with the node."""
    weight: float = totals[0]
    if criterion == SQUARED_ERROR:
        return (rounding(weight) + TARGET_ROUNDING) * float(totals[2])
    if criterion == SIGMA:  # a root magnifies the error of a side that is near 0
        return 1024 * rounding(weight) * math.sqrt(totals[2])
    return rounding(weight) * (weight if criterion == GINI else weight + abs(xlogx(weight)))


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
