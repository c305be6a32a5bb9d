"""Rows that are not data: empty ones, copies of the header, totals, and notes under the table."""

import re

import numpy as np
import polars as pl
from numpy.typing import NDArray

from core.text import Text

from .grid import Body, Layout
from .numbers import number_label, read_numbers
from .phrases import about_lines

Mask = NDArray[np.bool_]

FOOT_ROWS = 10
SUBTOTALS = ("Subtotal", "subtotal", "Grand Total", "小计", "合计", "总计", "小計", "合計", "總計")
TOTAL = re.compile(
    r"(?:(?:grand |sub-?)?totals?|summe|gesamt|[合总總小共]\s*[计計]|总和|汇总) *(?:[:：]|\(.*)?",
    re.I,
)
# These can be a rating or a name too.
STATISTIC = re.compile(r"(?:sum|average|avg|mean|median|min|max|count|平均[值分]?) *[:：]?", re.I)
ROW_COUNT = re.compile(r"\(?\d+ (?:rows?|records?)\b.*")


def cell_text(cell: str | float | None) -> str:
    return "" if cell is None else cell.strip() if isinstance(cell, str) else number_label(cell)


def is_blank(column: pl.Series) -> Mask:
    if column.dtype != pl.String:
        return column.is_null().to_numpy()
    return column.str.contains(r"^[\s\x1a]*$|^```$").fill_null(True).to_numpy()


def data_rows(body: Body, layout: Layout, *, to_score: bool) -> tuple[Mask, list[Text]]:
    """Which rows to keep. A file `to_score` keeps every row that may be data, however poor."""
    frame, lines = body.frame, body.lines
    blank = np.ones(frame.height, bool)
    for column in sorted(frame, key=lambda column: column.dtype == pl.String):
        if blank.any():
            blank &= is_blank(column)
    copies = _header_copies(frame, layout)
    totals = np.zeros(frame.height, bool)
    if frame.width > 1 and frame.dtypes[0] == pl.String:
        totals |= frame.to_series().is_in(SUBTOTALS).fill_null(False).to_numpy()

    kept = ~(blank | copies | totals)
    long = np.isin(lines, body.long)
    for row in reversed(np.flatnonzero(kept & ~long)[1:][-FOOT_ROWS:].tolist()):
        if not (_is_total(frame, row, kept) or (not to_score and _is_note(frame, row))):
            break
        totals[row], kept[row] = True, False
    gaps = blank & (lines < lines[kept].max(initial=0))
    advice = Text(
        f"more than the table's {frame.width} cells. A cell that holds the separator needs quotes.",
        f"单元格多于表格的 {frame.width} 列。含有分隔符的单元格需要加引号。",
    )
    on_long = (
        Text("Took every value on {} as missing: ", "{}的值全部按缺失处理：")
        if to_score
        else Text("Left out {}: ", "已略去{}：")
    )
    return kept if to_score else kept & ~long, [
        *about_lines(body.long, on_long.en + advice.en, on_long.zh + advice.zh),
        *about_lines(
            lines[kept & np.isin(lines, body.short)],
            "Too few cells on {}. The last ones were taken as missing.",
            "{}的单元格不足，末尾缺少的按缺失值处理。",
        ),
        *about_lines(
            lines[gaps] if to_score else [],
            "Left out {}: every cell is empty.",
            "已略去{}：所有单元格都是空的。",
        ),
        *about_lines(
            body.unclosed,
            "A quotation mark is never closed on {}, and was ignored.",
            "{}有未闭合的引号，已忽略该引号。",
        ),
        *about_lines(
            lines[copies], "Left out a copy of the header on {}.", "已略去{}重复出现的表头。"
        ),
        *about_lines(
            lines[totals],
            "Left out {}: totals or notes, not data.",
            "已略去{}：是合计或备注，不是数据。",
        ),
    ]


def _header_copies(frame: pl.DataFrame, layout: Layout) -> Mask:
    """Files that were joined end to end keep their headers."""
    if layout.header is None or frame.width < 2 or set(frame.dtypes) != {pl.String}:
        return np.zeros(frame.height, bool)
    copies = np.ones(frame.height, bool)
    for column, name in zip(frame, layout.header.cells, strict=True):
        if copies.any():
            copies &= (column.str.strip_chars(" \t\ufeff").fill_null("") == name).to_numpy()
    return copies


def _filled(frame: pl.DataFrame, row: int) -> dict[int, str]:
    return {index: text for index, cell in enumerate(frame.row(row)) if (text := cell_text(cell))}


def _is_unique(frame: pl.DataFrame, row: int, index: int) -> bool:
    column = frame.to_series(index)
    return bool((column == column[row]).sum() == 1)


def _is_note(frame: pl.DataFrame, row: int) -> bool:
    (index, text), *others = _filled(frame, row).items()
    if others or index > 0 or frame.width == 1:
        return False
    is_prose = not re.match(r"[-+(]?\W?\d", text) and (frame.width > 2 or len(text.encode()) > 15)
    return bool(ROW_COUNT.fullmatch(text)) or (is_prose and _is_unique(frame, row, index))


def _is_total(frame: pl.DataFrame, row: int, kept: Mask) -> bool:
    filled = _filled(frame, row)
    labels = [text for text in filled.values() if text[0].isalpha()]
    if labels and not (TOTAL.match(labels[0]) or STATISTIC.match(labels[0])):
        return False
    numbers = read_numbers(pl.Series(list(filled.values())), None).values
    figures = [index for index, number in zip(filled, numbers, strict=True) if not np.isnan(number)]
    words = [index for index in filled if index not in figures and filled[index].strip("-–—/")]
    has_gaps = len(figures) + len(words) < frame.width
    if words:
        label, is_first, is_alone = filled[words[0]], words[0] == 0, len(words) == 1
        if not labels or not _is_unique(frame, row, words[0]):
            return False
        if TOTAL.fullmatch(label) and (is_first or (is_alone and has_gaps)):
            return True
        if STATISTIC.fullmatch(label) and is_first and is_alone and has_gaps:
            return True
    # With no label, or a doubtful one, the figures have to add up.
    sums = (_sums_column(frame.to_series(index), row, kept) for index in figures)
    return bool(figures) and (has_gaps or bool(words) or len(figures) > 2) and all(sums)


def _sums_column(column: pl.Series, row: int, kept: Mask) -> bool:
    is_text = column.dtype == pl.String
    values = read_numbers(column.fill_null(""), None).values if is_text else column.to_numpy()
    above = values[:row][kept[:row]]
    with np.errstate(over="ignore", invalid="ignore"):
        return int(np.count_nonzero(above > 0)) > 2 and bool(
            np.isclose(np.nansum(above), values[row], 1e-4, 0)
        )
