"""A second file's own rows with the tree's answers beside them, as CSV that is safe in Excel."""

from collections.abc import Callable, Iterable
from io import BytesIO

import polars as pl

from core.dataset import Floats
from core.predict import class_shares, predict
from core.text import Language, Text
from core.tree import Tree

from ..intake import Matched

_CELLS_AT_A_TIME = 2_000_000
#: What a spreadsheet takes for the start of a formula; the last four are full-width.
_FORMULA = r"^(?:[\t\r]|\s*[-+=@－＋＝＠])"
#: A lone dash, or a signed amount such as -1,234.5, -3e-7, -$5 or +2%, which is no formula.
_SIGNED_NUMBER = r"^\s*(?:-+|[-+]\p{Sc}? ?[0-9.,]+(?:[eE][-+]?[0-9]+)? ?[%\p{Sc}]?)\s*$"


def _inert(cells: pl.Expr) -> pl.Expr:
    """An apostrophe in front makes a spreadsheet show the cell as text."""
    risky = cells.str.contains(_FORMULA) & ~cells.str.contains(_SIGNED_NUMBER)
    return pl.when(risky).then("'" + cells).otherwise(cells)


def _headings(own: Iterable[str], added: Iterable[str]) -> list[str]:
    """A file that was scored before keeps its old answers."""
    headings = dict.fromkeys(own)
    for stem in added:
        name, copies = stem, 1
        while name in headings:
            copies += 1
            name = f"{stem}_{copies}"
        headings[name] = None
    return list(headings)


def _answers(
    tree: Tree, columns: list[Floats], language: Language, threads: int
) -> list[pl.Series]:
    value, node = predict(tree, columns, threads)
    leaf = pl.Series(node)
    if not (at_leaf := tree.is_leaf[node]).all():
        shared = Text("shared at ", "分流于 ").into(language)
        leaf = leaf.cast(pl.String).zip_with(pl.Series(at_leaf), shared + leaf.cast(pl.String))
    if not (classes := tree.dataset.classes):
        return [pl.Series(value), leaf]
    shares = class_shares(tree, columns, threads)
    return [pl.Series(classes).gather(value), *map(pl.Series, shares.T), leaf]


def scored_csv(
    tree: Tree, rows: Matched, language: Language, checkpoint: Callable[[float], None], threads: int
) -> bytes:
    added = [
        Text("prediction", "预测值"),
        *(Text(f"share_{name}", f"占比_{name}") for name in tree.dataset.classes),
        Text("leaf", "叶结点"),
    ]
    headings = _headings(rows.cells, (text.into(language) for text in added))
    # Where files come with semicolons, that is what Excel splits them on.
    separator = ";" if rows.found.separator == ";" else ","
    # Excel reads a file as UTF-8 only after a byte order mark.
    file = BytesIO()
    file.write("\ufeff".encode())

    def write(columns: Iterable[pl.Series]) -> None:
        frame = pl.DataFrame(column.alias(str(i)) for i, column in enumerate(columns))
        frame.with_columns(_inert(pl.col(pl.String)).name.keep()).write_csv(
            file,
            include_header=False,
            separator=separator,
            line_terminator="\r\n",
            decimal_comma=rows.found.decimal == ",",
        )

    write(pl.Series([heading]) for heading in headings)
    size = max(_CELLS_AT_A_TIME // len(headings), 1)
    for first in range(0, rows.n_rows, size):
        checkpoint(first / rows.n_rows)
        batch = slice(first, first + size)
        answers = _answers(tree, [c.values[batch] for c in rows.features], language, threads)
        write([*(cells[batch] for cells in rows.cells.values()), *answers])
    return file.getvalue()
