"""A tree as IF ... THEN rules: one line a leaf, from left to right."""

import math
import re
from typing import NamedTuple

from ..dataset import Column
from ..text import Language, Text
from .outline import Node, Outline, comparison, one_line, rows_text, threshold_text

_PLAIN = re.compile(r"(?!.*\b(?:IF|AND|THEN|or|in|is|not|missing)\b)[\w.%/+-]+(?: [\w.%/+-]+)*")


class _Allowed(NamedTuple):
    """What the tests on a path leave of one feature's values."""

    above: float = -math.inf
    up_to: float = math.inf
    categories: frozenset[str] | None = None
    known: bool = True
    missing: bool = True


def _narrowed(allowed: _Allowed, node: Node, child: int) -> _Allowed:
    split = node.tests[0]
    # With surrogates, where a missing value goes depends on other columns.
    takes_rest = child == node.fallback and len(node.tests) == 1
    allowed = allowed._replace(missing=allowed.missing and takes_rest)
    if split.groups is not None:
        before = allowed.categories
        before = frozenset(split.column.categories) if before is None else before
        others = (group for i, group in enumerate(split.groups) if i != child)
        left = before.difference(*others) if takes_rest else before & set(split.groups[child])
        return allowed._replace(categories=left, known=bool(left))
    if split.parts_known_from_missing:
        return allowed._replace(known=allowed.known and child == 0)
    if child == 0:
        allowed = allowed._replace(up_to=min(allowed.up_to, split.threshold))
    else:
        allowed = allowed._replace(above=max(allowed.above, split.threshold))
    return allowed._replace(known=allowed.known and allowed.above < allowed.up_to)


def _word(text: str) -> str:
    """In quotes if it could be mistaken for part of the rule."""
    return text if _PLAIN.fullmatch(text) else one_line(text)


def _known_values(column: Column, allowed: _Allowed, language: Language) -> str:
    name = _word(column.name)
    if allowed.categories is not None:
        listed = [_word(category) for category in sorted(allowed.categories)]
        return f"{name} = {listed[0]}" if len(listed) == 1 else f"{name} in {{{', '.join(listed)}}}"
    ends = [
        comparison(limit, above)
        for limit, above in ((allowed.above, True), (allowed.up_to, False))
        if math.isfinite(limit)
    ]
    if not ends:
        return Text(f"{name} is known", f"{name} 已知").into(language)
    *lower, (operator, limit) = ends
    start = "".join(f"{threshold_text(column, at)} {sign.replace('>', '<')} " for sign, at in lower)
    return f"{start}{name} {operator} {threshold_text(column, limit)}"


def _condition(column: Column, allowed: _Allowed, has_gaps: bool, language: Language) -> str:
    if not allowed.known:
        name = _word(column.name)
        return Text(f"{name} is missing", f"{name} 缺失").into(language)
    known = _known_values(column, allowed, language)
    if allowed.missing and has_gaps:
        return Text(f"({known} or missing)", f"({known} 或缺失)").into(language)
    return known


def _rule(outline: Outline, leaf: Node, conditions: list[str]) -> Text:
    tree, rows = outline.tree, rows_text(leaf.rows)
    is_class = isinstance(leaf.prediction, str)
    value = _word(str(leaf.prediction)) if is_class else leaf.prediction
    outcome, quality = f"{_word(tree.dataset.target.name)} = {value}", Text("", "")
    if leaf.rows:
        loss = float(tree.errors[leaf.id]) / leaf.rows
        # Only a leaf with no wrong row is 100% right.
        right, spread = f"{min(100 - 100 * loss, 99.9 if loss else 100):.3g}%", math.sqrt(loss)
        quality = Text(f", RMSE {spread:.4g}", f"，均方根误差 {spread:.4g}")
        if is_class:
            quality = Text(f", accuracy {right}", f"，准确率 {right}")
    return Text(
        f"IF {' AND '.join(conditions) or 'true'} THEN {outcome}  "
        f"[leaf {leaf.id}: {rows} {'row' if rows == '1' else 'rows'}{quality.en}]",
        f"如果 {' 且 '.join(conditions) or '任何情况'} 则 {outcome}  "
        f"[叶结点 {leaf.id}：{rows} 行{quality.zh}]",
    )


def to_rules(outline: Outline, language: Language = "en") -> str:
    lines = []
    waiting: list[tuple[int, dict[Column, tuple[_Allowed, str]]]] = [(0, {})]
    while waiting:
        number, path = waiting.pop()
        node = outline.nodes[number]
        if not node.children:
            lines.append(_rule(outline, node, [text for _, text in path.values()]).into(language))
            continue
        column = node.tests[0].column
        before = path[column][0] if column in path else _Allowed()
        for child in reversed(range(len(node.children))):
            allowed = _narrowed(before, node, child)
            text = _condition(column, allowed, column.name in outline.habits.with_gaps, language)
            waiting.append((node.children[child], path | {column: (allowed, text)}))
    return "\n".join(lines) + "\n"
