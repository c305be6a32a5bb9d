"""A tree in Graphviz's DOT language."""

from ..text import Language, Text
from .outline import Node, Outline, rows_text, threshold_text

#: Light tints of the page's first eight class colours (Okabe and Ito), which text can be read on.
_TINTS = ("#f5d999", "#bbe1f6", "#99d8c7", "#ebc9dc", "#99c7e0", "#eebf99", "#f9f4b3", "#d1d1d1")
_LONGEST_NAME = 200
_MOST_LISTED = 12
_SIGNS = {"<=": "≤", ">=": "≥"}
_MISSING = Text("missing", "缺失")
_ESCAPES = str.maketrans({"\\": "\\\\", '"': '\\"', "&": "&amp;", "\n": "\\n", "\r": ""})

_HEAD = """\
digraph tree {
  graph [ordering=out, nodesep=0.3, ranksep=0.45];
  node [shape=box, style="rounded,filled", fillcolor=white, color="#8c8c8c", margin="0.15,0.08"];
  node [fontname=Helvetica, fontsize=11];
  edge [color="#8c8c8c", arrowhead=none, fontname=Helvetica, fontsize=10];"""


def _short(name: str) -> str:
    """Graphviz refuses a string of more than 16 KB, and cannot draw control characters."""
    name = "".join(c if c.isprintable() or c in "\r\n" else " " for c in name)
    return name if len(name) <= _LONGEST_NAME else name[: _LONGEST_NAME - 1] + "…"


def _label(lines: list[str]) -> str:
    return 'label="' + "\n".join(lines).translate(_ESCAPES) + '"'


def _fill(class_number: int) -> str:
    if class_number < len(_TINTS):
        return _TINTS[class_number]
    return f"{class_number * 0.382 % 1:.3f} 0.3 0.95"


def _branch(outline: Outline, node: Node, child: int, language: Language) -> list[str]:
    split, missing = node.tests[0], _MISSING.into(language)
    if split.groups is not None:
        group = split.groups[child]
        lines = [*map(_short, group[:_MOST_LISTED])]
        lines += [f"+{len(group) - _MOST_LISTED}"] * (len(group) > _MOST_LISTED)
    elif split.parts_known_from_missing:
        lines = [] if child else [Text("known", "已知").into(language)]
    else:
        operator, limit = split.comparison(child)
        lines = [f"{_SIGNS.get(operator, operator)} {threshold_text(split.column, limit)}"]
    has_gaps = split.column.name in outline.habits.with_gaps
    if not lines or (has_gaps and child == node.fallback and len(node.tests) == 1):
        lines.append(f"({missing})")
    return [f" {line} " for line in lines]


def _box(outline: Outline, node: Node, language: Language) -> str:
    tree, rows = outline.tree, rows_text(node.rows)
    size = Text(f"{rows} {'row' if rows == '1' else 'rows'}", f"{rows} 行").into(language)
    if isinstance(node.prediction, str):
        counts = ", ".join(map(rows_text, tree.counts[node.id].tolist()))
        size, value, fill = f"{size} [{counts}]", _short(node.prediction), tree.prediction[node.id]
    else:
        value, fill = f"{node.prediction:.10g}", len(_TINTS) - 1
    if node.children:
        return _label([f"{_short(node.tests[0].column.name)}?", size])
    return f'{_label([value, size])}, fillcolor="{_fill(int(fill))}"'


def to_dot(outline: Outline, language: Language = "en") -> str:
    lines, total = [_HEAD], outline.nodes[0].rows
    for node in outline.nodes.values():
        lines.append(f"  {node.id} [{_box(outline, node, language)}];")
        for child, number in enumerate(node.children):
            width = 1 + 5 * outline.nodes[number].rows / total
            label = _label(_branch(outline, node, child, language))
            lines.append(f"  {node.id} -> {number} [{label}, penwidth={width:.2f}];")
    return "\n".join([*lines, "}\n"])
