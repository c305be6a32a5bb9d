"""A categorical feature within one node: its categories, and the ways to group them."""

from itertools import product

import numpy as np

from ..dataset import Column, Integers
from ..kernels.records import BEST_SIDE, NONE, Shorts
from ..text import Refusal
from .answer import Category, Splits, SplitTest, Spread, Working
from .replay import Search
from .scoring import groups_of, score, totals_by, workings

#: With more categories than this in the node, only the best subset is listed.
MAX_LISTED = 6
#: With more than this, a feature's rival groupings are not sent with it.
MAX_RIVALS = 40


def grouping_test(column: Column, children: Shorts | Integers, n_children: int = 0) -> SplitTest:
    """`children` has each category's child, or NONE."""
    groups: list[list[str]] = [[] for _ in range(max(n_children, int(children.max()) + 1, 2))]
    for name, child in zip(column.categories, children.tolist(), strict=True):
        if child != NONE:
            groups[child].append(name)
    return SplitTest(column.name, groups=groups)


class CategoricalFeature:
    def __init__(self, search: Search, feature: int) -> None:
        self.search, self.feature = search, feature
        self.column = search.tree.dataset.features[feature]
        count = len(self.column.categories)
        codes = np.fmin(self.column.values[search.rows], count).astype(np.int64)
        totals = totals_by(search, codes, count + 1)
        self.totals, self.missing = totals[:-1], totals[-1]
        self.present = (self.totals[:, 0] > 0).nonzero()[0]

    def _is_best(self, children: Integers) -> bool:
        """Whether it parts the node's rows as the feature's candidate does."""
        best = self.search.children.get(self.feature)
        if best is None:
            return False
        mine, its = children[self.present].tolist(), best[self.present].tolist()
        return NONE not in mine and len(set(mine)) == len(set(its)) == len(set(zip(mine, its)))  # noqa: B905

    def _workings(self, groupings: list[Integers], n_children: int) -> list[Working]:
        """A category with no child counts as missing. The groupings must agree on those."""
        totals = np.zeros((len(groupings), n_children + 1, self.totals.shape[1]))
        for branches, children in zip(totals, groupings, strict=True):
            np.add.at(branches, children, self.totals)
        scores = score(self.search, self.feature, totals[:, :-1], totals[0, -1] + self.missing)
        tests = [grouping_test(self.column, children, n_children) for children in groupings]
        best = np.array([self._is_best(children) for children in groupings])
        return workings(self.search, self.feature, scores, tests, best)

    def working(self, test: SplitTest) -> Working:
        assert test.groups is not None
        name, count = self.column.name, len(self.column.categories)
        code_of = {category: code for code, category in enumerate(self.column.categories)}
        children = np.full(count, NONE)
        two_way = self.search.tree.options.missing in ("surrogate", "best_side")
        most = 2 if two_way else max(count, 2)
        if not 2 <= len(test.groups) <= most:
            raise Refusal(
                f"A split on “{name}” needs at least 2 groups and, here, at most {most}.",
                f"在“{name}”上的划分至少要有 2 个组，此处最多 {most} 个。",
            )
        for child, group in enumerate(test.groups):
            for category in group:
                if category not in code_of or children[code_of[category]] not in (NONE, child):
                    raise Refusal(
                        f"“{category}” must be a category of “{name}”, and in one group only.",
                        f"“{category}”必须是“{name}”的一个取值，且只能属于一个组。",
                    )
                children[code_of[category]] = child
        return self._workings([children], len(test.groups))[0]

    def _groupings(self) -> list[Integers]:
        count, kind = len(self.column.categories), self.search.tree.options.categorical_split
        if kind == "multiway":
            return [np.arange(count)] if len(self.present) > 1 else []
        movable = self.missing[0] > 0 and self.search.settings["missing"] == BEST_SIDE
        if kind == "one_vs_rest":
            # Of two categories, either one against the other is the same split.
            ones = self.present if movable or len(self.present) > 2 else self.present[:-1]
            alone = [*ones, NONE] if movable and len(self.present) > 1 else ones
            return [(np.arange(count) != one).astype(np.int64) for one in alone]
        groupings = []
        for others in product((1, 0), repeat=max(len(self.present) - 1, 0)):
            if len(self.present) and (movable or any(others)):
                groupings.append(np.full(count, NONE))
                groupings[-1][self.present] = 0, *others
        return groupings

    def splits(self, most: int) -> Splits | None:
        """None where there are more than `most`."""
        name, kind = self.column.name, self.search.tree.options.categorical_split
        if len(self.present) > most:
            return None
        if kind == "subset" and len(self.present) > MAX_LISTED:
            best = self.search.children.get(self.feature)
            found = [] if best is None else self._workings([best.astype(np.int64)], 2)
            return Splits(name, found, complete=False)
        groupings = self._groupings()
        n_children = len(self.column.categories) if kind == "multiway" else 2
        return Splits(name, self._workings(groupings, n_children) if groupings else [], True)

    def spread(self, _shown: SplitTest | None) -> Spread:
        groups = groups_of(self.search, self.totals[self.present])
        categories = [
            Category(self.column.categories[code], rows)
            for code, rows in zip(self.present.tolist(), groups, strict=True)
        ]
        listed = self.splits(MAX_RIVALS)
        curve = listed.splits if listed else []
        return Spread(self.column.name, curve, len(curve), [], False, None, categories)
