"""A tree as a Python file: plain `if`s or, where rows are shared among leaves, a table of nodes."""

import builtins
import keyword
import re
import unicodedata
from collections.abc import Iterable, Sequence

from ..dataset import Column
from ..tree import TIE
from . import python_parts as parts
from .ladders import Ladder, Ladders
from .outline import Node, Outline, rows_text, threshold_text

_TAKEN = {
    *keyword.kwlist,
    *dir(builtins),
    *("row", "isnan", "first_answer", "read_number", "read_date", "read_category"),
}


def _variables(columns: Sequence[Column]) -> dict[Column, str]:
    """A name for each column that looks like its own. Python compares names in NFKC form."""
    names: dict[Column, str] = {}
    taken = set(_TAKEN)
    for column in columns:
        letters = unicodedata.normalize("NFKC", column.name)
        name = stem = re.sub(r"\W+", "_", letters).strip("_")[:40]
        if not stem.isidentifier():
            name = stem = f"x_{stem}" if f"x_{stem}".isidentifier() else "x"
        copies = 1
        while name in taken:
            copies += 1
            name = f"{stem}_{copies}"
        names[column] = name
        taken.add(name)
    return names


def _read(column: Column) -> str:
    which = f", {column.name!r}" if column.kind == "categorical" else ""
    return f"{parts.READERS[column.kind][0]}(row.get({column.name!r}){which})"


class _Python:
    def __init__(self, columns: Sequence[Column]) -> None:
        self.names = _variables(columns)

    def compare(self, column: Column, operator: str, threshold: float) -> str:
        limit = repr(threshold)
        if column.kind == "date" and abs(threshold) < 1e12:
            limit = f"read_date({threshold_text(column, threshold)!r})"
        return f"{self.names[column]} {operator} {limit}"

    def among(self, column: Column, categories: Sequence[str]) -> str:
        if len(categories) == 1:
            return f"{self.names[column]} == {categories[0]!r}"
        return f"{self.names[column]} in {tuple(categories)!r}"

    def not_among(self, column: Column, categories: Sequence[str]) -> str:
        if len(categories) == 1:
            return f"{self.names[column]} != {categories[0]!r}"
        return f"{self.names[column]} not in {tuple(categories)!r}"

    def is_missing(self, column: Column, missing: bool) -> str:
        return f"{'' if missing else 'not '}isnan({self.names[column]})"

    def either(self, first: str, second: str) -> str:
        return f"{first} or {second}"

    def first_answer(self, yes_and_no: Sequence[tuple[str, str]], otherwise: bool) -> str:
        pairs = "".join(f"    ({yes}, {no}),\n" for yes, no in yes_and_no)
        return f"first_answer(\n{pairs}    otherwise={otherwise},\n)"


def _ifs(ladder: Ladder) -> list[str | Node]:
    leaf = ladder.last
    rungs: list[str | Node] = []
    for condition, node in ladder.rungs:
        rungs += [*f"if {condition}:".split("\n"), node]
    return [*rungs, f"return {leaf.prediction!r}  # leaf {leaf.id}, rows: {rows_text(leaf.rows)}"]


def _as_ifs(outline: Outline, columns: Sequence[Column]) -> list[str]:
    dialect = _Python(columns)
    reads = [f"    {name} = {_read(column)}" for column, name in dialect.names.items()]
    body = [*reads, *[""] * bool(reads), *Ladders(outline, dialect).lines(_ifs)]
    has_surrogates = any(len(node.tests) > 1 for node in outline.nodes.values())
    return ["\n".join(["def predict(row: dict):", *body]), *[parts.FIRST_ANSWER] * has_surrogates]


def _table(comment: str, name: str, entries: Iterable[tuple[object, str]]) -> str:
    lines = "".join(f"    {key!r}: {value},\n" for key, value in entries)
    return f"# {comment}\n{name} = {{\n{lines}}}"


def _as_table(outline: Outline, columns: Sequence[Column]) -> list[str]:
    tree, nodes, classes = outline.tree, outline.nodes.values(), outline.tree.dataset.classes

    def split(node: Node) -> str:
        test = node.tests[0]
        return repr((test.column.name, test.groups or test.threshold, list(node.children)))

    def value(leaf: Node) -> str:
        if not classes:
            return repr(leaf.prediction)
        shares = zip(classes, tree.shares[leaf.id].tolist(), strict=True)
        return repr({name: share for name, share in shares if share})

    reads = "".join(f"        {column.name!r}: {_read(column)},\n" for column in columns)
    sections = [
        _table(
            "The column, its threshold (<= comes first) or each child's categories, the children.",
            "SPLITS",
            ((node.id, split(node)) for node in nodes if node.children),
        ),
        _table(
            "The share of each class." if classes else "The mean.",
            "LEAVES",
            ((node.id, value(node)) for node in nodes if not node.children),
        ),
        _table("Training rows.", "ROWS", ((node.id, repr(node.rows)) for node in nodes)),
    ]
    if classes:
        order = [classes[number] for number in tree.class_preference]
        sections.append(f"# Of classes that tie, the first wins.\nCLASSES = {order}\nTIE = {TIE}")
    return [
        parts.BLENDED_CLASS if classes else parts.BLENDED_MEAN,
        parts.LEAVES_REACHED,
        f"def read(row):\n    return {{\n{reads}    }}",
        *sections,
    ]


def _readers(outline: Outline, columns: Sequence[Column], kinds: Sequence[str]) -> list[str]:
    habits, sections = outline.habits, [parts.READERS[kind][2] for kind in kinds]
    if "numeric" in kinds:
        sections.append(f"MEANS_MISSING = {list(habits.sentinels)}")
    if "categorical" in kinds:
        known = (
            (c.name, f"categories({list(c.categories)}, exact={c.name in habits.case_sensitive})")
            for c in columns
            if c.kind == "categorical"
        )
        sections.append(_table("What training saw in each column.", "CATEGORIES", known))
    return sections


def to_python(outline: Outline) -> str:
    columns = outline.columns
    kinds = [kind for kind in parts.READERS if any(column.kind == kind for column in columns)]
    imports = {line for kind in kinds for line in parts.READERS[kind][1]}
    ordered = sorted(imports, key=lambda line: (line.startswith("from"), line))
    target = f"TARGET = {outline.tree.dataset.target.name!r}"
    head = "\n".join([parts.HEAD, *ordered, *[""] * bool(ordered), target])
    body = (_as_table if outline.shares_rows else _as_ifs)(outline, columns)
    sections = [head, *body, *_readers(outline, columns, kinds)]
    return "\n\n\n".join(section.strip("\n") for section in sections) + "\n"
