"""Untyped cells -> typed columns. What one column shows of the file's habits helps the others."""

from collections.abc import Callable

import polars as pl

from .categories import read_categories
from .cells import Cells
from .field import Field, Spellings
from .limits import Limits
from .reading import Reading
from .values import ValueReader


def read_columns(
    cells: Cells, reading: Reading, limits: Limits, checkpoint: Callable[[float], None]
) -> list[Field]:
    reader = ValueReader(reading, cells.lines, cells.style)

    def first_pass(name: str, column: pl.Series) -> Field | Spellings:
        kind = reading.kinds.get(name)
        if kind is None:
            return reader.guess(name, column)
        return Spellings.of(column) if kind == "categorical" else reader.read_as(name, column, kind)

    read: dict[str, Field | Spellings] = {}
    for name, column in cells.columns.items():
        checkpoint(len(read) / len(cells.columns))
        read[name] = first_pass(name, column)
    typed = [each for each in read.values() if isinstance(each, Field)]
    missing = set[str]().union(*(field.missing_spellings for field in typed))
    orders = {field.date_order for field in typed if field.date_order and not field.order_in_doubt}

    def second_pass(name: str, each: Field | Spellings) -> Field:
        if isinstance(each, Spellings):
            most = max(limits.max_categories, limits.max_classes)
            return read_categories(name, each, reading, missing, most)
        if each.order_in_doubt and len(orders) == 1:
            return reader.read_as(name, cells.columns[name], "date", likely=next(iter(orders)))
        return each

    return [second_pass(name, each) for name, each in read.items()]
