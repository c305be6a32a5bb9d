"""What a text file and a workbook have in common: numbered lines of cells."""

from collections.abc import Sequence, Set
from dataclasses import dataclass
from typing import NamedTuple, Protocol

import polars as pl

from core.dataset import Integers
from core.text import Text

from .numbers import NumberStyle, number_label
from .reading import Reading

HEAD_ROWS = 250


def cell_text(cell: str | float | None) -> str:
    return "" if cell is None else cell.strip() if isinstance(cell, str) else number_label(cell)


class Row(NamedTuple):
    line: int  # from 1, as an editor or a spreadsheet counts
    cells: list[str]  # without spaces around them


@dataclass(frozen=True)
class Layout:
    """Where the table lies in a grid."""

    header: Row | None  # with one cell for each column
    first_line: int  # of the data
    width: int
    notices: list[Text]


class Body(NamedTuple):
    frame: pl.DataFrame  # text, or floats where a whole column is plain numbers; null where empty
    lines: Integers
    long: Sequence[int] = ()  # the lines with too many cells, which are joined in the last column
    short: Sequence[int] = ()
    unclosed: Sequence[int] = ()  # with a quotation mark that is never closed


class Grid(Protocol):
    head: list[Row]  # the first rows, which the guesses are made from
    found: Reading  # the sheet, encoding and separator in use
    style: NumberStyle
    sheets: tuple[str, ...]
    notices: list[Text]

    def body(self, layout: Layout, text_columns: Set[int]) -> Body:
        """The data rows. The columns in `text_columns` come as text, whatever they hold."""
        ...
