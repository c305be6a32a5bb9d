"""From a cut between two ranks to a threshold between two values."""

import math

import numpy as np

from .compiler import kernel
from .prefetch import AHEAD, prefetch
from .records import ALL_KNOWN, NONE, Floats, Integers, Records

#: The threshold of a split into known and missing.
HIGHEST = float(np.finfo(np.float64).max)
#: The powers of ten that a float holds exactly.
TENS = np.array([float(10**power) for power in range(23)])


@kernel
def midpoint(low: float, high: float) -> float:
    """Always `low <= midpoint < high`. Halfway from 0.1 to 0.2 is 0.15, as it is by hand."""
    middle = low / 2 + high / 2
    decimals = 14 - math.floor(math.log10(max(abs(low), abs(high))))
    if 0 <= decimals < len(TENS):
        tidy = np.rint(middle * TENS[decimals]) / TENS[decimals]
        if abs(tidy - middle) < min((high - low) / 1024, max(abs(low), abs(high)) * 2.0**-51):
            middle = tidy
    return middle + 0.0 if low <= middle < high else low


@kernel
def set_thresholds(rules: Records, which: Integers, values: Floats) -> None:
    """For these rules on one numeric feature. A forced rule has its threshold already."""
    for i in range(len(which)):
        if i + 2 * AHEAD < len(which):
            prefetch(rules, which[i + 2 * AHEAD])
            prefetch(values, rules[which[i + AHEAD]].low_row)
            prefetch(values, rules[which[i + AHEAD]].high_row)
        rule = rules[which[i]]
        if rule.cut == ALL_KNOWN:
            rule.threshold = HIGHEST
        elif rule.low_row != NONE and rule.high_row != NONE:
            rule.low, rule.high = values[rule.low_row], values[rule.high_row]
            if math.isnan(rule.threshold):
                rule.threshold = midpoint(rule.low, rule.high)
