"""Where a threshold goes, between the node's values on either side of its cut."""

import numpy as np

from .dataset import Dataset, Floats, Integers
from .index import plain
from .kernels.boundaries import set_thresholds
from .kernels.records import Records
from .options import Options, ThresholdRule
from .threads import map_threads

#: Fewer rules than this are done before another thread wakes.
MIN_PARALLEL_RULES = 20_000


def _moved(rule: ThresholdRule, midpoints: Floats, lows: Floats, training: Floats) -> Floats:
    if rule == "lower":
        return lows
    if rule == "below_midpoint":
        return np.maximum(np.nextafter(midpoints, -np.inf), lows)
    seen = np.sort(training)
    return seen[seen.searchsorted(midpoints, "right") - 1]


def place_thresholds(
    rules: Records, dataset: Dataset, options: Options, rows: Integers | None, threads: int = 1
) -> None:
    """Fill in each numeric rule's values. A forced rule keeps the threshold that it has."""
    features = rules["feature"].astype(np.int16)
    by_feature, counts = features.argsort(kind="stable"), np.bincount(features)
    ends = counts.cumsum()

    def place(feature: int) -> None:
        which = by_feature[ends[feature] - counts[feature] : ends[feature]]
        values = plain(dataset.features[feature].values)
        if options.threshold_rule == "midpoint":
            set_thresholds(rules, which, values)
            return
        free = which[np.isnan(rules["threshold"][which])]
        set_thresholds(rules, which, values)
        free = free[~np.isnan(rules["low"][free])]
        training = values if rows is None else values[rows]
        rules["threshold"][free] = _moved(
            options.threshold_rule, rules["threshold"][free], rules["low"][free], training
        )

    numeric = [f for f in counts.nonzero()[0].tolist() if dataset.features[f].kind != "categorical"]
    map_threads(place, numeric, threads if len(rules) >= MIN_PARALLEL_RULES else 1)
