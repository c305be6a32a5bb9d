"""A file -> named columns of untyped cells, less the rows and columns that are not data."""

import re
from collections.abc import Set
from dataclasses import dataclass

import numpy as np
import polars as pl
from numpy.typing import NDArray

from core.dataset import Integers
from core.text import Refusal, Text

from .delimited import DelimitedText
from .grid import Body, Grid, Layout, Row
from .header import column_names, find_layout, no_rows
from .limits import Limits
from .numbers import number_label, read_numbers
from .phrases import about_lines, some
from .reading import Reading
from .workbook import Workbook, is_workbook

FOOT_ROWS = 10
SHOWN_ROWS = 12
TOTAL = re.compile(
    r"(?:(?:grand |sub-?)?totals?|sum|summe|gesamt|average|mean|[合总總小共] *[计計]|总和|汇总|平均值?)"
    r"(?: *[:：]| *\(.*\))?",
    re.IGNORECASE,
)


@dataclass(frozen=True)
class Cells:
    columns: dict[str, pl.Series]  # text, or floats where a whole column is plain numbers
    lines: Integers  # the line of the file that each row starts on
    unnamed: frozenset[str]  # columns that the header gives no name
    found: Reading  # the choices in use, guessed or given
    sheets: tuple[str, ...]
    top: list[Row]  # the first lines as they stand, for choosing the header
    notices: list[Text]


def read_cells(
    data: bytes, reading: Reading, limits: Limits, like: Set[str] | None = None
) -> Cells:
    """With `like`, the keys of the names to expect, every cell is kept as text."""
    limits.check_bytes(len(data))
    if not data:
        raise Refusal("The file is empty: it has no rows of data.", "文件是空的，没有任何数据行。")
    grid: Grid = (Workbook if is_workbook(data) else DelimitedText)(data, reading, limits)
    layout = find_layout(grid.head, reading.header_row, like or frozenset())
    limits.check_shape(0, layout.width)
    names = column_names(layout)
    as_text = {
        index
        for index, name in enumerate(names)
        if like is not None or reading.kinds.get(name, "numeric") != "numeric"
    }
    frame, lines, notices = _data_rows(grid.body(layout, as_text), layout)
    if frame.is_empty():
        raise no_rows()
    limits.check_shape(*frame.shape)

    given = layout.header.cells if layout.header else [""] * layout.width
    columns = {}
    for name, cell, column in zip(names, given, frame, strict=True):
        filled = [] if cell else np.flatnonzero(~_is_blank(column))
        if cell or len(filled) > (len(lines) // 10 if layout.header else 0):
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
        unnamed=frozenset(
            n for n, cell in zip(names, given, strict=True) if header_row and not cell
        ),
        found=grid.found.model_copy(update={"header_row": header_row}),
        sheets=grid.sheets,
        top=[
            Row(line, [c[:40] for c in cells[:8]])
            for line, cells in grid.head[: header_row + SHOWN_ROWS]
        ],
        notices=[*grid.notices, *layout.notices, *notices],
    )


def cell_text(cell: str | float | None) -> str:
    return "" if cell is None else cell.strip() if isinstance(cell, str) else number_label(cell)


def _is_blank(column: pl.Series) -> NDArray[np.bool_]:
    if column.dtype != pl.String:
        return column.is_null().to_numpy()
    return (column.str.strip_chars(" \t\r\n\x1a\u00a0\u3000") == "").fill_null(True).to_numpy()


def _data_rows(body: Body, layout: Layout) -> Body:
    """Drop empty rows, copies of the header, and the totals and notes under the table."""
    frame, lines, notices = body
    blank = np.ones(frame.height, bool)
    for column in sorted(frame, key=lambda column: column.dtype == pl.String):
        if not blank.any():
            break
        blank &= _is_blank(column)
    dropped = blank

    if layout.header and all(column.dtype == pl.String for column in frame):
        copies = np.ones(frame.height, bool)
        for column, name in zip(frame, layout.header.cells, strict=True):
            if copies.any():
                copies &= (column.str.strip_chars().fill_null("") == name).to_numpy()
        dropped = blank | copies
        notices += about_lines(
            lines[copies], "Left out a copy of the header on {}.", "已略去{}重复出现的表头。"
        )

    last = np.flatnonzero(~dropped)[1:][-FOOT_ROWS:].tolist()
    foot: list[int] = []
    while last and _is_foot(frame, last[-1], dropped):
        foot.append(last.pop())
        dropped[foot[-1]] = True
    notices += about_lines(
        [lines[row] for row in reversed(foot) if not cell_text(frame[row, 0]).startswith("```")],
        "Left out {} under the table: totals or notes, not data.",
        "已略去表格末尾的{}：是合计或备注，不是数据。",
    )
    if dropped.any():
        frame, lines = frame.filter(pl.Series(~dropped)), lines[~dropped]
    return Body(frame, lines, notices)


def _is_foot(frame: pl.DataFrame, row: int, dropped: NDArray[np.bool_]) -> bool:
    cells = [cell_text(cell) for cell in frame.row(row)]
    filled = [index for index, cell in enumerate(cells) if cell]
    if not filled:
        return False
    first, label = frame.to_series(filled[0]), cells[filled[0]]
    if first.dtype == pl.String and not re.match(r"[-+(]?\W?\d", label):
        if (first == first[row]).sum() > 1 and label != "```":
            return False
        is_note = (
            len(filled) == 1
            and frame.width > 1
            and (frame.width > 2 or " " in label or label == "```")
        )
        return is_note or bool(TOTAL.fullmatch(label))
    if len(filled) == 1 and re.fullmatch(r"\(?\d+ (?:rows?|records?)\b.*", label):
        return True
    return (
        len(filled) < frame.width and row > 3 and _sums_rows_above(frame[:, filled], row, dropped)
    )


def _sums_rows_above(frame: pl.DataFrame, row: int, dropped: NDArray[np.bool_]) -> bool:
    """A totals row with no label, or with its label further along."""
    sums = 0
    for column in frame:
        if TOTAL.fullmatch(cell_text(column[row])):
            continue
        if column.dtype == pl.String:
            if np.isnan(read_numbers(column[row : row + 1], None).values[0]):
                return False
            values = read_numbers(column.fill_null(""), None).values
        else:
            values = column.to_numpy()
        above = values[:row][~dropped[:row]]
        if np.count_nonzero(above > 0) < 3 or not np.isclose(
            np.nansum(above), values[row], 1e-4, 0
        ):
            return False
        sums += 1
    return sums > 0
