"""Rows that are not data: empty ones, copies of the header, totals, and notes under the table."""

import numpy as np
import polars as pl

from core.dataset import Mask
from core.text import Text

from .grid import Body, Layout
from .margins import margin_rows
from .phrases import about_lines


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
    long = np.isin(lines, body.long)
    totals = margin_rows(frame, ~(blank | copies | long), with_notes=not to_score)
    kept = ~(blank | copies | totals)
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
