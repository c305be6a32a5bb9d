"""A file -> named columns of untyped cells, less the rows and columns that are not data."""

from collections.abc import Set
from dataclasses import dataclass

import numpy as np
import polars as pl

from core.dataset import Integers
from core.text import Text

from .dates import DATE_NAME
from .delimited import DelimitedText
from .grid import Grid, Row
from .header import column_names, empty_file, find_layout, no_rows
from .limits import Limits
from .numbers import NumberStyle
from .phrases import about_lines, some
from .reading import Reading
from .rows import data_rows, is_blank
from .workbook import Workbook, is_workbook

SHOWN_ROWS = 12


@dataclass(frozen=True)
class Cells:
    columns: dict[str, pl.Series]  # text, or floats where a whole column is plain numbers
    lines: Integers  # the line of the file that each row starts on
    shifted: Integers  # rows with too many cells, which only a file to be scored keeps
    unnamed: frozenset[str]  # columns that the header gives no name
    found: Reading  # the choices in use, guessed or given
    style: NumberStyle
    sheets: tuple[str, ...]
    top: list[Row]  # the first lines as they stand, for choosing the header
    notices: list[Text]  # on what was dropped or renamed
    remarks: list[Text]  # on guesses that are seldom wrong


def read_cells(
    data: bytes, reading: Reading, limits: Limits, like: Set[str] | None = None
) -> Cells:
    """With `like`, the keys of the names to expect, every cell is kept as text."""
    limits.check_bytes(len(data))
    if not data:
        raise empty_file()
    grid: Grid = (Workbook if is_workbook(data) else DelimitedText)(data, reading, limits)
    layout = find_layout(grid.head, reading.header_row, like or frozenset())
    limits.check_shape(0, layout.width)
    names = column_names(layout)
    as_text = {
        index
        for index, name in enumerate(names)
        if like is not None
        or reading.kinds.get(name, "numeric") != "numeric"
        or DATE_NAME.search(name)  # as a number, 1970.10 would be 1970.1
    }
    body = grid.body(layout, as_text)
    kept, notices = data_rows(body, layout, to_score=like is not None)
    frame, lines = body.frame if kept.all() else body.frame.filter(kept), body.lines[kept]
    if frame.is_empty():
        raise no_rows()
    limits.check_shape(*frame.shape)

    given = layout.header.cells if layout.header else [""] * layout.width
    columns = {}
    for name, cell, column in zip(names, given, frame, strict=True):
        if cell:
            columns[name] = column
            continue
        filled = np.flatnonzero(~is_blank(column))
        if len(filled) > (len(lines) // 10 if layout.header else 0):
            columns[name] = column
        else:
            notices += about_lines(
                lines[filled],
                "Ignored a cell under no heading on {}. Check that the row has not shifted.",
                "{}有位于表头之外的单元格，已忽略。请检查该行是否错位。",
            )
    renamed = [
        new
        for new, old in zip(names, given, strict=True)
        if old and given.count(old) > 1 and new != old
    ]
    if renamed:
        listed = some(renamed)
        notices.append(
            Text(f"Repeated column names became {listed.en}.", f"重复的列名已改为{listed.zh}。")
        )
    header_row = layout.header.line if layout.header else 0
    return Cells(
        columns=columns,
        lines=lines,
        shifted=np.flatnonzero(np.isin(lines, body.long)),
        unnamed=frozenset(
            n for n, cell in zip(names, given, strict=True) if header_row and not cell
        ),
        found=grid.found.model_copy(
            update={"header_row": header_row, "decimal": grid.style.decimal}
        ),
        style=grid.style,
        sheets=grid.sheets,
        top=[
            Row(line, [c[:40] for c in cells[:8]])
            for line, cells in grid.head[: header_row + SHOWN_ROWS]
        ],
        notices=notices,
        remarks=[*layout.notices, *grid.notices],
    )
