"""What the first rows of a grid look like: which are titles, which read as names, which as data."""

import re
from collections import Counter
from itertools import pairwise

import numpy as np
import polars as pl

from .dates import read_dates
from .grid import Row
from .labels import NEVER_A_NUMBER
from .numbers import MAY_BE_VALUE, read_numbers

JUDGED_COLUMNS = 30  # at each end of a wide table
UNIT = re.compile(r"[(\[（].*[)\]）]|[-–—/]?")


class Survey:
    """The lower half of the rows is taken to be data, and each row is held up against it."""

    def __init__(self, rows: list[Row]) -> None:
        self.rows = rows
        widths = [sum(map(bool, row.cells)) for row in rows]
        titles = next((index for index, width in enumerate(widths) if width > 1), 0)
        half = (titles + len(rows)) // 2
        lower = [row.cells for row in rows[half:]]
        self.length = Counter(map(len, lower)).most_common(1)[0][0]
        self.usually_filled = sorted(widths[half:])[3 * len(lower) // 4]
        whole = [cells for cells in lower if len(cells) == self.length]
        #: R's write.table gives the column of row names no cell in the header.
        self.may_have_row_names = any(cells[-1] for cells in whole) and (
            2 * len({cells[0] for cells in whole}) == 2 * len(whole) > len(lower)
        )
        self.cells = [self._judged(row.cells) for row in rows]
        self.columns = [Counter(column) for column in zip(*self.cells, strict=True)]

        texts = pl.Series(list(set[str]().union(*self.columns)), dtype=pl.String)
        rest = texts.filter(texts.cast(pl.Float64, strict=False).fill_nan(None).is_null())
        self.values = set(texts) - set(rest)
        if len(odd := rest.filter(rest.str.contains(MAY_BE_VALUE))):
            unread = np.isnan(read_numbers(odd, ".").values) & np.isnan(
                read_dates(odd, None).values
            )
            self.values.update(odd.filter(~unread))
        self.words = {text for text in rest if text.lower() not in NEVER_A_NUMBER} - self.values

        #: Columns of numbers or dates, and columns of a few labels that come again and again.
        self.typed: list[int] = []
        self.labelled: list[int] = []
        for index, column in enumerate(zip(*self.cells[half:], strict=True)):
            words = [cell for cell in column if cell in self.words]
            if sum(cell in self.values for cell in column) >= max(len(words), 1):
                self.typed.append(index)
            elif 2 * sum(self.columns[index][word] > 1 for word in words) > len(words):
                self.labelled.append(index)

    def _judged(self, cells: list[str]) -> list[str]:
        if self.may_have_row_names and len(cells) == self.length - 1:
            cells = ["", *cells]
        cells = cells[: self.length] + [""] * (self.length - len(cells))
        return cells[:JUDGED_COLUMNS] + cells[JUDGED_COLUMNS:][-JUDGED_COLUMNS:]

    def _count(self, index: int, texts: set[str]) -> int:
        return sum(self.cells[index][column] in texts for column in self.typed)

    def _labels(self, index: int) -> tuple[int, int]:
        """How many of a row's labels are new to their column, and how many come again."""
        cells = self.cells[index]
        seen = [self.columns[c][cells[c]] for c in self.labelled if cells[c] in self.words]
        # Files that were joined repeat their header, but never as often as they repeat a label.
        copies = self.cells.count(cells)
        once = copies if len(seen) > 2 and 10 * copies < len(self.rows) else 1
        return sum(count <= once for count in seen), sum(count > once for count in seen)

    def is_title(self, index: int) -> bool:
        """Too narrow to be part of the table, or a comment, or a `Key:` with its value."""
        cells = self.rows[index].cells
        texts = [cell for cell in cells if cell]
        filled = len(texts)
        if filled == 2 and [text.endswith((":", "：")) for text in texts] == [True, False]:
            return True
        if len(cells) != self.length and cells[0].startswith("#") and cells[0] != "#":
            return True
        if filled == 1 and len(cells) < self.length:
            return True
        is_sparse_data = len(cells) == self.length and (
            self._labels(index)[1]
            or (self._count(index, self.values) and cells[0] not in self.words)
        )
        is_row_names_header = (
            self.may_have_row_names and cells[0] == "" and filled == self.length - 1
        )
        return 2 * filled <= self.usually_filled and not (is_sparse_data or is_row_names_header)

    def names_numbers(self, index: int) -> bool:
        """Words over numbers: the surest sign of a header."""
        return self._count(index, self.words) > self._count(index, self.values)

    def reads_as_names(self, index: int) -> bool:
        if self.typed:
            return self.names_numbers(index)
        new, recurring = self._labels(index)
        return new > recurring or not self.labelled

    def is_all_new(self, index: int) -> bool:
        """Names beyond doubt, even where a row above might be the header."""
        new, recurring = self._labels(index)
        return not recurring and (self.names_numbers(index) if self.typed else new > 0)

    def name_count(self, index: int) -> int:
        return len({cell for cell in self.rows[index].cells if not UNIT.fullmatch(cell)})

    def lacks_names(self, index: int) -> bool:
        """Gaps or repeats, as in a row of group names. The corner cell may be empty."""
        corner = self.rows[index].cells[0] == "" and self.may_have_row_names
        return self.name_count(index) + corner < self.usually_filled

    def divides_groups(self, index: int) -> bool:
        """Names that repeat, under each gap that merged group names leave in the row above."""
        pairs = list(zip(self.cells[index - 1], self.cells[index], strict=True))[1:]
        under_gaps = [name for upper, name in pairs if not upper]
        repeat = any(self.cells[index].count(name) > 1 for name in under_gaps)
        return repeat and not any(map(UNIT.fullmatch, under_gaps))

    def is_units(self, index: int) -> bool:
        cells = self.cells[index]
        if self._count(index, self.values) or self._labels(index)[1]:
            return False
        others = [cell for c, cell in enumerate(cells) if c not in self.typed]
        return self._count(index, self.words) > 1 or all(map(UNIT.fullmatch, others))

    def has_numbers_for_names(self, index: int) -> bool:
        """Headers such as `0,1,2,3` from pandas, or `country,2019,2020,2021`."""
        new, recurring = self._labels(index)
        signs = new + self._count(index, self.words)
        if recurring or signs > 1:
            return not recurring
        numbers = self._rising_numbers(index)
        if len(numbers) < 2 or self.cells.count(self.cells[index]) > 1:
            return False
        if all(b - a == 1 for a, b in pairwise(numbers[:JUDGED_COLUMNS])):
            return bool(signs) or 1900 <= numbers[0] <= 2100 or numbers[:3] == [0, 1, 2]
        # Wavelengths, say, which rise from column to column as the data do not.
        others = sum(bool(self._rising_numbers(i)) for i in range(index + 1, len(self.rows)))
        return len(numbers) > (3 if signs else 8) and 10 * others < len(self.rows)

    def _rising_numbers(self, index: int) -> list[float]:
        numbers = [float(c) for c in self.cells[index] if re.fullmatch(r"\d+(?:\.\d+)?", c)]
        return numbers if all(a < b for a, b in pairwise(numbers)) else []

    def holds_numbers(self, index: int) -> bool:
        return self._count(index, self.values) > 0
