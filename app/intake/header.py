"""Finding the table among the first rows: titles above it, its header, a row of units."""

import re
from collections import Counter
from collections.abc import Set
from itertools import pairwise

import numpy as np
import polars as pl

from core.text import Refusal

from .dates import read_dates
from .grid import Layout, Row
from .labels import NEVER_A_NUMBER, label_key, tidy
from .numbers import read_numbers
from .phrases import about_lines

SEARCHED_ROWS = 40
JUDGED_COLUMNS = 60
DECORATION = re.compile(r"```\w*|:?-{3,}:?|={3,}")  # code fences and rules
UNIT = re.compile(r"[(\[（].*[)\]）]|[-–/]?")


def find_layout(head: list[Row], header_row: int | None, known: Set[str] = frozenset()) -> Layout:
    """Lay out a grid from its first rows. `known` holds the keys of column names to expect."""
    rows = [row for row in head if any(c and not DECORATION.fullmatch(c) for c in row.cells)]
    if not rows:
        raise Refusal("The file is empty: it has no rows of data.", "文件是空的，没有任何数据行。")
    survey = _Survey(rows)
    if header_row is None:
        at = _named(rows, known)
        at = survey.header() if at is None else at
    else:
        at = _index_of_line(rows, header_row) if header_row else None

    start = survey.first_full() if at is None else at + 1
    above = [row.line for row in rows[: start if at is None else at]]
    notices = about_lines(
        above if not header_row else [],
        "Skipped {} above the table.",
        "已跳过表格上方的{}。",
    )
    if at is None and header_row is None:
        notices += about_lines(
            [rows[start].line],
            "The file seems to have no header: {} was read as data. You can change that under Data.",
            "文件似乎没有表头：{}已按数据读取。可在“数据”中更改。",
        )
    if at is not None and start + 1 < len(rows) and survey.is_units(start):
        notices += about_lines(
            [rows[start].line],
            "Skipped {} under the header, which holds units or notes.",
            "已跳过表头下方的{}，其内容是单位或说明。",
        )
        start += 1
    if start == len(rows):
        raise no_rows()

    data = rows[start:]
    lengths = Counter(len(row.cells) for row in data)
    width = max(lengths, key=lambda length: (lengths[length], length))
    if at is None:
        return Layout(None, data[0].line, width, notices)
    names = list(rows[at].cells)
    if len(names) in lengths and lengths[len(names)] == lengths[width]:
        width = len(names)
    if len(names) == width - 1 and _has_row_names(data, width):
        names.insert(0, "")
    elif at > 0 and rows[at - 1].line == rows[at].line - 1 and len(rows[at - 1].cells) == width:
        names = _completed(names, rows[at - 1].cells)
    width = max(width, *(index + 1 for index, name in enumerate(names) if name), 1)
    return Layout(Row(rows[at].line, (names + [""] * width)[:width]), data[0].line, width, notices)


def no_rows() -> Refusal:
    return Refusal(
        "The file has a header but no rows of data. Export it again with its rows.",
        "文件只有表头，没有数据行。请连同数据重新导出。",
    )


def column_names(layout: Layout) -> list[str]:
    """A name of its own for each column. The first to claim a name keeps it."""
    cells = layout.header.cells if layout.header else [""] * layout.width
    given = [" ".join(tidy(cell).split()) for cell in cells]
    taken, names, copies = set(given), [], Counter[str]()
    for position, cell in enumerate(given, 1):
        name = base = cell or f"column_{position}"
        if copies[base] or not cell:
            while name in taken:
                copies[base] = max(copies[base], 1) + 1
                name = f"{base}_{copies[base]}"
        copies[base] = max(copies[base], 1)
        taken.add(name)
        names.append(name)
    return names


def _index_of_line(rows: list[Row], line: int) -> int:
    for index, row in enumerate(rows):
        if row.line == line:
            return index
    raise Refusal(
        f"Line {line} is empty, so it cannot be the header. Choose another line.",
        f"第 {line} 行是空的，不能作为表头。请另选一行。",
    )


def _named(rows: list[Row], known: Set[str]) -> int | None:
    """The row that holds most of the expected names."""
    if not known:
        return None
    hits = [len(known & set(map(label_key, row.cells))) for row in rows[:SEARCHED_ROWS]]
    return hits.index(max(hits)) if 2 * max(hits) >= min(len(known), len(rows[-1].cells)) else None


def _has_row_names(data: list[Row], width: int) -> bool:
    """R's write.table gives the column of row names no cell in the header."""
    whole = [row.cells for row in data if len(row.cells) == width]
    return any(cells[-1] for cells in whole) and len({cells[0] for cells in whole}) == len(whole)


def _completed(names: list[str], above: list[str]) -> list[str]:
    """In a header of two rows, a name merged across both stands in the upper one."""
    if sum(map(bool, above)) < 2:
        return names
    return [name or upper for name, upper in zip(names, above, strict=False)]


class _Survey:
    """What the first rows look like, column by column."""

    def __init__(self, rows: list[Row]) -> None:
        self.rows = rows
        lower = rows[len(rows) // 2 :]
        self.length = Counter(len(row.cells) for row in lower).most_common(1)[0][0]
        self.filled = [sum(map(bool, row.cells)) for row in rows]
        self.span = sorted(self.filled[len(rows) // 2 :])[3 * (len(lower) - 1) // 4]
        # A header with no cell for R's row names lines up with the data from the right.
        padded = [
            [""] * (len(row.cells) == self.length - 1 and bool(lower[-1].cells[-1]))
            + row.cells
            + [""] * self.length
            for row in rows
        ]
        judged = [c for c in range(self.length) if c < JUDGED_COLUMNS or c == self.length - 1]
        self.cells = [[cells[c] for c in judged] for cells in padded]
        self.columns = [Counter(column) for column in zip(*self.cells, strict=True)]

        texts = pl.Series(list({cell for cells in self.cells for cell in cells}), dtype=pl.String)
        parsed = ~np.isnan(read_numbers(texts, None).values)
        parsed |= ~np.isnan(read_dates(texts, "dmy").values) | ~np.isnan(
            read_dates(texts, "mdy").values
        )
        self.values = set(texts.filter(parsed))
        self.words = {text for text in texts.filter(~parsed) if text.lower() not in NEVER_A_NUMBER}
        self.typed = [
            index
            for index, column in enumerate(zip(*self.cells[len(rows) // 2 :], strict=True))
            if sum(c in self.values for c in column) > 2 * sum(c in self.words for c in column)
        ]

    def first_full(self) -> int:
        """The first row with about as many cells as the data have."""
        for index, row in enumerate(self.rows[:SEARCHED_ROWS]):
            is_comment = row.cells[0].startswith("#") and len(row.cells) != self.length
            is_full = 2 * self.filled[index] > self.span and len(row.cells) >= self.length - 1
            if (is_full and not is_comment) or (
                self._is_data(index)
                and len(row.cells) == self.length
                and self.cells[index][0] not in self.words - self._repeated(0)
            ):
                return index
        return 0

    def header(self) -> int | None:
        first = self.first_full()
        best, data_rows = None, 0
        for index in range(first, min(max(len(self.rows) - 1, first + 1), SEARCHED_ROWS)):
            after_gap = index > 0 and self.rows[index].line > self.rows[index - 1].line + 1
            if not self._reads_as_names(index) or (data_rows and not (after_gap and self.typed)):
                data_rows += self.filled[index] > 2 or self.span <= 2
                if data_rows > 5:
                    break
            elif best is None or self._name_count(index) + (
                after_gap and bool(self.typed)
            ) > self._name_count(best):
                best = index
        if best is None and self._has_numbers_for_names(first):
            return first
        return best

    def is_units(self, index: int) -> bool:
        cells = self.cells[index]
        if self.typed:
            return (
                self._reads_as_names(index)
                and not any(cells[c] in self.values for c in self.typed)
                and (len(self.typed) > 1 or self._only_units_beside_numbers(cells))
            )
        return all(map(UNIT.fullmatch, cells)) and self._reads_as_names(index)

    def _only_units_beside_numbers(self, cells: list[str]) -> bool:
        return all(UNIT.fullmatch(cell) for c, cell in enumerate(cells) if c not in self.typed)

    def _repeated(self, column: int) -> set[str]:
        return {cell for cell, count in self.columns[column].items() if count > 1}

    def _name_count(self, index: int) -> int:
        return len({cell for cell in self.rows[index].cells if not UNIT.fullmatch(cell)})

    def _is_data(self, index: int) -> bool:
        cells = [self.cells[index][c] for c in self.typed]
        return sum(c in self.values for c in cells) > sum(c in self.words for c in cells)

    def _recurring(self, index: int) -> int:
        """How many of a row's words come again in their column. A repeated header does not count."""
        cells = self.cells[index]
        copies = self.cells.count(cells) if self.typed else 1
        return sum(
            cell in self.words and column[cell] > copies
            for cell, column in zip(cells, self.columns, strict=True)
        )

    def _reads_as_names(self, index: int) -> bool:
        cells = self.cells[index]
        if self.typed:
            words = sum(cells[c] in self.words for c in self.typed)
            values = sum(cells[c] in self.values for c in self.typed)
            return words > values and (words > 1 or not self._recurring(index))
        if self.cells.count(cells) > 1 and self._recurring(index) and len(self.rows) > 1:
            copies = self.cells.count(cells)
            return (
                len(set(cells)) == len(cells) > 2
                and index == 0
                and copies * 10 < len(self.rows)
                and all(
                    column[cell] == copies for cell, column in zip(cells, self.columns, strict=True)
                )
            )
        return 3 * self._recurring(index) < sum(cell in self.words for cell in cells)

    def _has_numbers_for_names(self, index: int) -> bool:
        """Headers such as `0,1,2,3` from pandas, or `country,2019,2020,2021`."""

        def counts_up(cells: list[str]) -> bool:
            numbers = [float(c) for c in cells[:JUDGED_COLUMNS] if re.fullmatch(r"\d+(\.\d+)?", c)]
            steps = {round(b - a, 6) for a, b in pairwise(numbers)}
            return (
                len(steps) == 1
                and steps.pop() != 0
                and (len(numbers) > 2 or numbers[0] in range(1900, 2100))
            )

        cells = self.cells[index]
        labelled = [
            c
            for c, column in enumerate(self.columns)
            if c not in self.typed and 3 * len(column) <= len(self.rows)
        ]
        new_labels = [cells[c] and self.columns[c][cells[c]] == 1 for c in labelled]
        has_word = any(cells[c] in self.words for c in self.typed)
        if counts_up(cells) and all(new_labels):
            return 20 * sum(map(counts_up, self.cells[index + 1 :])) < len(self.rows) and (
                bool(labelled)
                or has_word
                or cells[0] in ("", "0")
                or cells[0] in self.words
                or len(cells) > 4
            )
        return all(new_labels) and has_word + len(new_labels) > 1
