"""A tree as conditions that nest very little, however deep it is.

Python stops at 100 levels of indentation, and SQLite at fewer than 20 nested CASEs. So one child of
each node carries on at its parent's level, as a further rung of an "if, else if, ..." ladder, and
only the others nest. With the most demanding child carrying on, the levels needed are the tree's
Strahler number: 1 for a chain of any length, and at most log2 of the leaves.
"""

from collections.abc import Callable, Iterator, Sequence
from typing import NamedTuple, Protocol

from ..dataset import Column
from .outline import Node, Outline, Test


class Dialect(Protocol):
    """Conditions in one language. A comparison with a missing value does not hold."""

    def compare(self, column: Column, operator: str, threshold: float) -> str: ...

    def among(self, column: Column, categories: Sequence[str]) -> str: ...

    def not_among(self, column: Column, categories: Sequence[str]) -> str:
        """Holds for a missing value too."""

    def is_missing(self, column: Column, missing: bool) -> str: ...

    def either(self, first: str, second: str) -> str: ...

    def first_answer(self, yes_and_no: Sequence[tuple[str, str]], otherwise: bool) -> str:
        """Yes or no, from the first pair in which one condition holds."""


class Ladder(NamedTuple):
    """The first rung whose condition holds leads to its node; if none does, `last` is the leaf."""

    rungs: list[tuple[str, Node]]
    last: Node


def _side(dialect: Dialect, test: Test, child: int) -> str:
    if test.groups is not None:
        return dialect.among(test.column, test.groups[child])
    return dialect.compare(test.column, *test.comparison(child))


def _condition(dialect: Dialect, node: Node, child: int) -> str:
    """What holds for exactly the rows that a node sends to this child."""
    split, takes_rest = node.tests[0], child == node.fallback
    if len(node.tests) > 1:
        pairs = [(_side(dialect, t, child), _side(dialect, t, 1 - child)) for t in node.tests]
        return dialect.first_answer(pairs, takes_rest)
    if split.parts_known_from_missing and node.fallback == 1:
        return dialect.is_missing(split.column, takes_rest)
    if not takes_rest:
        return _side(dialect, split, child)
    if split.groups is None:
        return dialect.either(_side(dialect, split, child), dialect.is_missing(split.column, True))
    others = [name for i, group in enumerate(split.groups) if i != child for name in group]
    return dialect.not_among(split.column, others)


class Ladders:
    def __init__(self, outline: Outline, dialect: Dialect) -> None:
        self._nodes, self._dialect = outline.nodes, dialect
        self._carries_on: dict[int, int] = {}
        levels: dict[int, int] = {}
        for node in reversed(self._nodes.values()):
            levels[node.id] = 0
            if node.children:
                # Between equals it is the fallback, which then needs no condition of its own.
                *_, (second, _, _), (first, _, child) = sorted(
                    (levels[id_], i == node.fallback, i) for i, id_ in enumerate(node.children)
                )
                self._carries_on[node.id], levels[node.id] = child, max(first, second + 1)
        self.levels = levels[0]

    def _ladder(self, node: Node) -> Ladder:
        rungs = []
        while node.children:
            onward = self._carries_on[node.id]
            rungs += [
                (_condition(self._dialect, node, child), self._nodes[id_])
                for child, id_ in enumerate(node.children)
                if child != onward
            ]
            node = self._nodes[node.children[onward]]
        return Ladder(rungs, node)

    def lines(self, write: Callable[[Ladder], list[str | Node]]) -> Iterator[str]:
        """`write` gives one ladder's lines, with a node wherever a nested ladder belongs."""
        waiting: list[tuple[str | Node, int]] = [(self._nodes[0], 0)]
        while waiting:
            item, level = waiting.pop()
            if isinstance(item, str):
                yield "    " * level + item
            else:
                parts = write(self._ladder(item))
                waiting += [(part, level + 1) for part in reversed(parts)]
