"""The costs of many groups of rows at once, for showing every split that a search passed over."""

import numpy as np

from .compiler import kernel
from .impurity import cost, is_regression, value_cost
from .records import Floats


@kernel
def costs_of_totals(criterion: int, totals: Floats, noise: float) -> Floats:
    """The cost of each row of `totals`. Squared errors up to `noise` are only rounding."""
    costs = np.empty(len(totals))
    for i in range(len(totals)):
        group = totals[i]
        if group[0] <= 0:
            costs[i] = 0.0
        elif is_regression(criterion):
            top, bottom = value_cost(criterion, group[0], group[1], group[2], noise)
            costs[i] = top / bottom
        else:
            costs[i] = cost(criterion, group)
    return costs
