"""A typed column with the story of how it was read, and the spellings that it was read from."""

from collections.abc import Collection
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np
import polars as pl
from numpy.typing import NDArray

from core.dataset import Column, Integers
from core.text import Text

from .reading import DateOrder, DecimalMark


@dataclass(frozen=True)
class Field:
    """Beside the column, whatever is needed to read a second file the same way."""

    column: Column
    missing: int
    distinct: int = 0  # categories; far past the limit they are only counted, and not kept
    missing_spellings: frozenset[str] = frozenset()
    decimal: DecimalMark | None = None
    date_order: DateOrder | None = None
    order_in_doubt: bool = False
    exact_labels: bool = False
    notices: tuple[Text, ...] = ()
    left_out: Text | None = None  # why it is not a feature by default

    @property
    def name(self) -> str:
        return self.column.name


class Spellings(NamedTuple):
    """The different texts of a column. Each is judged once, however many cells hold it."""

    texts: pl.Series
    counts: Integers
    codes: NDArray[np.unsignedinteger]  # for each row, the index of its text

    @staticmethod
    def of(cells: pl.Series) -> "Spellings":
        if cells.dtype != pl.String:
            cells = cells.cast(pl.String).str.strip_suffix(".0")
        cells = cells.fill_null("")
        texts = cells.unique(maintain_order=True)
        codes = cells.cast(pl.Enum(texts)).to_physical().to_numpy()
        return Spellings(texts.str.strip_chars(), np.bincount(codes), codes)

    def among(self, words: Collection[str]) -> NDArray[np.bool_]:
        return self.texts.str.to_lowercase().is_in(list(words)).to_numpy()
