"""A tree as plain Python values, which every text format is written from."""

import json
import math
import sys
from dataclasses import dataclass, field
from datetime import datetime, timedelta
from functools import cached_property
from typing import NamedTuple

from ..dataset import Column
from ..kernels.records import NONE
from ..tree import Tree

_EPOCH = datetime(1970, 1, 1)


class Habits(NamedTuple):
    """What reading the training file showed, beyond its values."""

    #: Features that have missing cells.
    with_gaps: frozenset[str] = frozenset()
    #: Features whose categories differ by letter case alone.
    case_sensitive: frozenset[str] = frozenset()
    #: Numbers that stand for a missing cell, such as -999.
    sentinels: tuple[float, ...] = ()


class Test(NamedTuple):
    """`x <= threshold` leads to the first child (the second if flipped), or each group to one."""

    column: Column
    threshold: float
    flipped: bool
    groups: list[list[str]] | None

    @property
    def parts_known_from_missing(self) -> bool:
        return self.threshold == sys.float_info.max

    def comparison(self, child: int) -> tuple[str, float]:
        return comparison(self.threshold, above=bool(child) != self.flipped)


class Node(NamedTuple):
    id: int
    children: range
    #: The split, then its surrogates.
    tests: list[Test]
    #: The child for a row that no test places. None: all children share it.
    fallback: int | None
    rows: float
    prediction: str | float


@dataclass(frozen=True)
class Outline:
    tree: Tree
    habits: Habits = field(default_factory=Habits)

    @cached_property
    def nodes(self) -> dict[int, Node]:
        """Those that the root leads to, parents first, under the numbers they have in the tree."""
        tree, classes = self.tree, self.tree.dataset.classes
        fields = ["first_child", "n_children", "first_rule", "n_rules", "fallback", "weight"]
        rules = tree.store.rules[["feature", "threshold", "flipped"]].tolist()
        predictions, wanted = tree.prediction.tolist(), {0}

        def test(number: int, sides: int) -> Test:
            feature, threshold, flipped = rules[number]
            column = tree.dataset.features[feature]
            if column.kind == "categorical":
                return Test(column, math.nan, False, tree.groups(tree.store.rules[number], sides))
            return Test(column, threshold, flipped, None)

        nodes = {}
        for number, record in enumerate(tree.nodes[fields].tolist()):
            if number in wanted:
                child, sides, rule, n_rules, fallback, rows = record
                children = range(child, child + sides)
                wanted.update(children)
                nodes[number] = Node(
                    number,
                    children,
                    [test(rule + i, sides) for i in range(n_rules)] if sides else [],
                    None if fallback == NONE else fallback,
                    rows,
                    classes[predictions[number]] if classes else predictions[number],
                )
        return nodes

    @property
    def n_leaves(self) -> int:
        return sum(not node.children for node in self.nodes.values())

    @property
    def shares_rows(self) -> bool:
        return any(node.children and node.fallback is None for node in self.nodes.values())

    @property
    def columns(self) -> list[Column]:
        """The features that some test asks about, in the table's order."""
        asked = {test.column for node in self.nodes.values() for test in node.tests}
        return [column for column in self.tree.dataset.features if column in asked]


def comparison(threshold: float, above: bool) -> tuple[str, float]:
    """One side of a threshold. `<= 2.4499999999999997` is written as its equal, `< 2.45`."""
    following = math.nextafter(threshold, sys.float_info.max)
    if len(repr(following)) + 3 < len(repr(threshold)):
        return ">=" if above else "<", following
    return ">" if above else "<=", threshold


def moment(seconds: float) -> datetime:
    """The last microsecond that is not after this time."""
    microseconds = round(seconds * 1e6)
    return _EPOCH + timedelta(microseconds=microseconds - (microseconds / 10**6 > seconds))


def threshold_text(column: Column, threshold: float) -> str:
    """With every digit, for a person to read."""
    if column.kind == "date":
        return str(moment(threshold)).removesuffix(" 00:00:00")
    return repr(threshold).removesuffix(".0")


def one_line(text: str) -> str:
    """In quotes, with escapes for whatever would break a line or not show."""
    return json.dumps(text, ensure_ascii=not text.isprintable())


def rows_text(rows: float) -> str:
    return f"{rows:.2f}".rstrip("0").rstrip(".") if rows >= 0.01 else f"{rows:.1g}"
