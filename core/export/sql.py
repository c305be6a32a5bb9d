"""A tree as one SELECT."""

import math
from collections.abc import Sequence
from decimal import Decimal

from ..dataset import Column
from ..text import Refusal
from .ladders import Ladder, Ladders
from .outline import Node, Outline, moment, one_line

#: SQLite before 3.46 has a parser stack of 100 entries, and each nested CASE takes six.
MOST_LEVELS = 14
#: Decimal exponents within which a power of ten is exact in a double.
_EXACT_POWERS = 22
_TINY = 2.0**-500

_HEAD = """\
-- A decision tree from cartlens that predicts {target}. Leaves: {leaves:,}.
-- It reads a table or view named data, in which a missing cell is NULL, numbers are stored as
-- numbers, categories are spelled as below, and dates are timestamps or ISO 8601 text in UTC.
SELECT"""


def number_literal(value: float) -> str:
    """Digits that SQLite reads back as this very double.

    It does not round correctly: it scales the digits in extended precision, and rounds again. The
    shortest digits can lie so near halfway between two doubles that it lands on the other one.
    Eighteen digits never do. Near the least double it loses that precision, so those are products.
    """
    if 0 < abs(value) < _TINY * _TINY * 2.0**100:
        return f"({number_literal(value / _TINY)} * {number_literal(_TINY)})"
    short = Decimal(repr(value))
    gap = abs(value - math.nextafter(value, 0.0)) or 1.0
    clear = abs(short - Decimal(value)) < Decimal(gap) * Decimal("0.499")
    if clear and abs(int(short.as_tuple().exponent)) <= _EXACT_POWERS:
        return repr(value)
    return f"{value:.17e}"


def _text(text: str) -> str:
    return "'" + text.replace("'", "''") + "'"


class _Sql:
    def __init__(self, sentinels: Sequence[float]) -> None:
        self._sentinels = sentinels

    def _cell(self, column: Column) -> str:
        # Without the table's name, SQLite takes a column that is not there for a string.
        cell = 'data."' + column.name.replace('"', '""') + '"'
        for sentinel in self._sentinels if column.kind == "numeric" else ():
            cell = f"NULLIF({cell}, {number_literal(sentinel)})"
        return cell

    def compare(self, column: Column, operator: str, threshold: float) -> str:
        cell = self._cell(column)
        if column.kind == "date":
            # As text, a date with fewer parts sorts before the same moment written in full,
            # so only "up to" and "after" are safe.
            if operator in ("<", ">="):
                operator = "<=" if operator == "<" else ">"
                threshold = math.nextafter(threshold, -math.inf)
            limit = moment(threshold).isoformat(" ", "microseconds")
            return f"REPLACE(CAST({cell} AS VARCHAR(32)), 'T', ' ') {operator} '{limit}'"
        if abs(threshold) >= 2**53:
            cell = f"CAST({cell} AS DOUBLE PRECISION)"  # the tree saw such integers rounded
        return f"{cell} {operator} {number_literal(threshold)}"

    def among(self, column: Column, categories: Sequence[str]) -> str:
        if len(categories) < 2:
            return f"{self._cell(column)} = {_text(categories[0])}" if categories else "1 = 0"
        return f"{self._cell(column)} IN ({', '.join(map(_text, categories))})"

    def not_among(self, column: Column, categories: Sequence[str]) -> str:
        return self.either(f"NOT ({self.among(column, categories)})", self.is_missing(column, True))

    def is_missing(self, column: Column, missing: bool) -> str:
        return f"{self._cell(column)} IS {'NULL' if missing else 'NOT NULL'}"

    def either(self, first: str, second: str) -> str:
        return f"{first} OR {second}"

    def first_answer(self, yes_and_no: Sequence[tuple[str, str]], otherwise: bool) -> str:
        answers = " ".join(f"WHEN {yes} THEN 1 WHEN {no} THEN 0" for yes, no in yes_and_no)
        return f"CASE {answers} ELSE {otherwise:d} END = 1"


def _value(leaf: Node) -> str:
    value = leaf.prediction
    return _text(value) if isinstance(value, str) else number_literal(value)


def _case(ladder: Ladder) -> list[str | Node]:
    if not ladder.rungs:
        return [_value(ladder.last)]
    parts: list[str | Node] = ["CASE"]
    for condition, node in ladder.rungs:
        when = f"  WHEN {condition} THEN"
        parts += [when, node] if node.children else [f"{when} {_value(node)}"]
    return [*parts, f"  ELSE {_value(ladder.last)}", "END"]


def to_sql(outline: Outline) -> str:
    if outline.shares_rows:
        raise Refusal(
            "This tree shares a row with a missing or unseen value among several leaves, in "
            "fractions, and a SQL CASE can follow only one branch. Export it as Python, or fill in "
            "missing values instead (missing = impute), which changes no split of a table without "
            "blanks.",
            "这棵树会把含缺失值或未见过取值的样本按权重分到多个叶结点，"
            "而 SQL 的 CASE 只能走一个分支。"
            "请改为导出 Python，或把缺失值处理改为填补（missing = impute）；"
            "若表格没有空值，这不会改变任何划分。",
        )
    ladders = Ladders(outline, _Sql(outline.habits.sentinels))
    if ladders.levels > MOST_LEVELS:
        raise Refusal(
            f"This tree needs {ladders.levels} nested CASEs, and databases are sure to accept only "
            f"{MOST_LEVELS}. Prune it, or export it as Python.",
            f"这棵树需要嵌套 {ladders.levels} 层 CASE，而数据库只保证支持 {MOST_LEVELS} 层。"
            "请先剪枝，或改为导出 Python。",
        )
    target = one_line(outline.tree.dataset.target.name)
    head = _HEAD.format(target=target, leaves=outline.n_leaves)
    return "\n".join([head, *ladders.lines(_case)]) + " AS prediction\nFROM data\n"
