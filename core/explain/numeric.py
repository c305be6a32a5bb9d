"""A numeric or date feature within one node: its cuts, their gain curve, and its histogram."""

import math
from collections.abc import Sequence
from functools import cached_property
from itertools import pairwise

import numpy as np

from ..dataset import Floats, Integers
from ..kernels.boundaries import HIGHEST
from ..kernels.records import BEST_SIDE, Record
from ..thresholds import place_thresholds
from .answer import Bin, Dots, Splits, SplitTest, Spread, Working
from .replay import Search, blank_rules
from .scoring import Scores, groups_of, score, totals_by, workings

#: A curve with more cuts than this is thinned to about as many.
MAX_POINTS = 240
#: Cuts x totals that are scored before thinning. Past this, evenly spaced cuts stand for the rest.
MAX_SCORED = 600_000
#: Ties with the best cut that a thinned curve keeps.
MAX_TIES = 20
MAX_BINS = 40
MAX_DOTS = 500
#: Where the middle 80% of this many values take less of the range, they are spaced by rank.
MIN_RANKED, MIN_BULK = 20, 0.15


def threshold_test(name: str, rule: Record) -> SplitTest:
    between = None if math.isnan(rule["low"]) else (float(rule["low"]), float(rule["high"]))
    return SplitTest(name, float(rule["threshold"]), between)


class NumericFeature:
    """Cut `i` sends the node's distinct values up to `values[i]` to the first child."""

    def __init__(self, search: Search, feature: int) -> None:
        self.search, self.feature = search, feature
        self.column = search.tree.dataset.features[feature]
        cells = self.column.values[search.rows]
        self.known = ~np.isnan(cells)
        self.values, ranks = np.unique(cells[self.known], return_inverse=True)
        #: Each row's place in `values`; a missing cell comes after them all.
        self.ranks = np.full(len(cells), len(self.values))
        self.ranks[self.known] = ranks
        self.n_cuts = max(len(self.values) - 1, 0)
        self._best = self._cut_at(search.rules["threshold"][feature])

    def _cut_at(self, threshold: float) -> int:
        """NaN, which is no threshold, gives a cut that no threshold has."""
        return (
            -2 if math.isnan(threshold) else int(self.values.searchsorted(threshold, "right")) - 1
        )

    def _totals_between(self, cuts: Integers) -> Floats:
        """The stretches that these rising cuts part, and then the missing rows."""
        starts = np.bincount(cuts + 1, minlength=len(self.values) + 1)
        starts[-1] += 1
        return totals_by(self.search, starts.cumsum()[self.ranks], len(cuts) + 2)

    def _score(self, cuts: Integers) -> Scores:
        totals = self._totals_between(cuts)
        left, right = totals[:-2].cumsum(axis=0), totals[-2:0:-1].cumsum(axis=0)[::-1]
        return score(self.search, self.feature, np.stack([left, right], axis=1), totals[-1])

    def _tests(self, cuts: Integers) -> list[SplitTest]:
        tree, row_of = self.search.tree, np.empty(len(self.values) + 1, np.int64)
        row_of[self.ranks] = self.search.rows
        rules = blank_rules(len(cuts))
        rules["feature"] = self.feature
        rules["low_row"], rules["high_row"] = row_of[cuts], row_of[cuts + 1]
        place_thresholds(rules, tree.dataset, tree.options, tree.rows)
        return [
            SplitTest(self.column.name, threshold, (low, high))
            for threshold, low, high in rules[["threshold", "low", "high"]].tolist()
        ]

    def _workings(self, cuts: Integers, tests: Sequence[SplitTest]) -> list[Working]:
        return workings(self.search, self.feature, self._score(cuts), tests, cuts == self._best)

    def working(self, test: SplitTest) -> Working:
        assert test.threshold is not None
        cut = self._cut_at(test.threshold)
        inside = 0 <= cut < self.n_cuts
        between = (float(self.values[cut]), float(self.values[cut + 1])) if inside else None
        return self._workings(np.array([cut]), [SplitTest(test.feature, test.threshold, between)])[
            0
        ]

    def splits(self, most: int) -> Splits | None:
        """None where there are more than `most`."""
        if self.n_cuts > most:
            return None
        cuts = np.arange(self.n_cuts)
        found = self._workings(cuts, self._tests(cuts))
        if self.search.settings["missing"] == BEST_SIDE and 0 < self.known.mean() < 1:
            found.append(self.working(SplitTest(self.column.name, HIGHEST)))
        return Splits(self.column.name, found, complete=True)

    @cached_property
    def _axis(self) -> tuple[Floats, bool]:
        """Each value's place from 0 to 1, and whether that is by rank."""
        halves, count = self.values / 2, len(self.values)  # halved, so that no range overflows
        places = (halves - halves[:1]) / (np.ptp(halves) or 1.0) if count else halves
        if count >= MIN_RANKED and places[count * 9 // 10] - places[count // 10] < MIN_BULK:
            return np.linspace(0, 1, count), True
        return places, False

    def _thinned(self, wanted: list[int]) -> Integers:
        """The peak of each stretch of the axis, cuts at even steps of rank, and those wanted."""
        if self.n_cuts <= MAX_POINTS:
            return np.arange(self.n_cuts)
        stride = math.ceil(self.n_cuts * len(self.search.total) / MAX_SCORED)
        cuts = np.arange(0, self.n_cuts, stride)
        scores = self._score(cuts)
        stretch = (self._axis[0][cuts] * (MAX_POINTS * 2 // 3)).astype(np.int64)
        edges = [0, *(np.diff(stretch).nonzero()[0] + 1).tolist(), len(cuts)]
        peaks = [low + scores.gain[low:high].argmax() for low, high in pairwise(edges)]
        even = np.linspace(0, self.n_cuts - 1, MAX_POINTS // 3).astype(np.int64)
        kept = [cut for cut in wanted if 0 <= cut < self.n_cuts]
        ties = cuts[scores.tied][:MAX_TIES]
        return np.unique(np.concatenate([cuts[peaks], even, ties, np.array(kept, np.int64)]))

    def _bins(self) -> list[Bin]:
        """A bin is a whole number of the finest step, or rounded values would show as a comb."""
        if not len(self.values):
            return []
        (places, by_rank), halves = self._axis, self.values / 2
        step = max(float(np.diff(places).min(initial=1.0)), 1e-9)
        width = step * math.ceil((1 + step) / step / MAX_BINS - 1e-6)
        number = ((places + step / 2) / width).astype(np.int64)
        last = np.diff(number).nonzero()[0]
        starts = np.append(number[last], number[-1]) * width - step / 2
        edges = np.stack([starts, starts + width], axis=1)
        with np.errstate(over="ignore"):
            if by_rank:
                edges = np.interp(edges, places, halves) * 2
            else:
                edges = (halves[0] + edges * (np.ptp(halves) or 0.5)) * 2
        groups = groups_of(self.search, self._totals_between(last)[:-1])
        bounds = edges.clip(-HIGHEST, HIGHEST).tolist()
        return [Bin(low, high, rows) for (low, high), rows in zip(bounds, groups, strict=True)]

    def _dots(self) -> Dots | None:
        search = self.search
        rows = search.rows[self.known]
        if len(rows) > MAX_DOTS:
            return None
        x, y = self.column.values[rows], search.tree.dataset.target.values[rows]
        return Dots(x.tolist(), y.tolist(), search.weights[self.known].tolist())

    def spread(self, shown: SplitTest | None) -> Spread:
        marked = [] if not shown or shown.threshold is None else [self._cut_at(shown.threshold)]
        cuts = self._thinned([self._best, *marked])
        curve = self._workings(cuts, self._tests(cuts))
        bins, by_rank = self._bins(), self._axis[1]
        return Spread(self.column.name, curve, self.n_cuts, bins, by_rank, self._dots(), [])
