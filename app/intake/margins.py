"""What people write at the ends of a table: totals, other statistics, and notes."""

import re
from collections.abc import Callable
from functools import cached_property

import numpy as np
import polars as pl

from core.dataset import Floats, Mask

from .grid import cell_text
from .labels import NEVER_A_NUMBER
from .numbers import read_numbers

FOOT_ROWS = 10
SAMPLED_ROWS = 20
FEWEST_ROWS = 8  # for figures to agree by more than chance
SUBTOTALS = ("Subtotal", "subtotal", "Grand Total", "小计", "合计", "总计", "小計", "合計", "總計")
TOTAL = re.compile(
    r"(?:(?:grand |sub-?)?totals?|summe|gesamt|[合总總小共]\s*[计計]|总和|汇总"
    r"|std\.?(?: ?dev\.?)?|stdev|standard deviation|variance|平均[值分数]|均值|最[高低大小][分值]"
    r"|标准差|方差|中位数) *(?:[:：]|\(.*)?",
    re.I,
)
GROUP_TOTAL = r"(?: (?:[Ss]ubt|[Tt])otal| Ergebnis| ?(?:汇总|[小合][计計]))$"
# These can be a rating or a name too.
STATISTIC = re.compile(
    r"(?:sum|average|avg|mean|median|min(?:imum)?|max(?:imum)?|count|sd|平均) *[:：]?", re.I
)
STATISTICS: list[Callable[[Floats], float]] = [np.sum, np.mean, np.median, np.min, np.max, len]
ROW_COUNT = re.compile(r"\(?\d+ (?:rows?|records?)\b.*")
CAPTION = re.compile(r"[^\W\d][^\d:：]{0,30}(?:: |：|:$)|[*※] ?[^\W\d]")  # Source: ..., * rounded


def margin_rows(frame: pl.DataFrame, rows: Mask, *, with_notes: bool) -> Mask:
    """Which of these rows are not data."""
    found = np.zeros(frame.height, bool)
    if frame.width > 1 and frame.dtypes[0] == pl.String:
        found |= frame.to_series().is_in(SUBTOTALS).fill_null(False).to_numpy()
    numbers = np.flatnonzero(rows & ~found)
    foot = [_Row(frame, number) for number in numbers[1:][-FOOT_ROWS:].tolist()]
    data = rows & ~found
    data[[row.number for row in foot if row.has_label(TOTAL) or row.has_label(STATISTIC)]] = False
    for row in reversed(foot):
        was_data, data[row.number] = data[row.number], False
        if not (row.is_summary(data) or (with_notes and row.is_note(data))):
            data[row.number] = was_data
            break
        found[row.number] = True
    if found.any():  # Excel's subtotals end in a grand total
        found |= _group_totals(frame)
    if len(numbers) > FEWEST_ROWS:  # yearbooks put the whole country above its regions
        data[numbers[0]] = False
        found[numbers[0]] = _Row(frame, int(numbers[0])).is_named_sum(data)
    return found


def _group_totals(frame: pl.DataFrame) -> Mask:
    """`North Total`, straight under the last row of North."""
    found = np.zeros(frame.height, bool)
    for column in frame:
        if column.dtype == pl.String and column.str.contains(GROUP_TOTAL).any():
            group = column.str.extract(f"(.+?){GROUP_TOTAL}")
            found |= (group == column.shift()).fill_null(False).to_numpy()
    return found


class _Row:
    """One row, to be held up against those that are `data`."""

    def __init__(self, frame: pl.DataFrame, number: int) -> None:
        self.frame, self.number = frame, number
        cells = map(cell_text, frame.row(number))
        self.filled = {index: text for index, text in enumerate(cells) if text}
        self.label = next((text for text in self.filled.values() if text[0].isalpha()), "")

    def has_label(self, pattern: re.Pattern[str]) -> bool:
        return bool(pattern.fullmatch(self.label))

    @cached_property
    def figures(self) -> dict[int, float]:
        values = _numbers(pl.Series(list(self.filled.values()), dtype=pl.String)).tolist()
        return {i: x for i, x in zip(self.filled, values, strict=True) if not np.isnan(x)}

    @cached_property
    def words(self) -> list[int]:
        return [
            i for i, text in self.filled.items() if i not in self.figures and text.strip("-–—/")
        ]

    @property
    def has_gaps(self) -> bool:
        return len(self.figures) + len(self.words) < self.frame.width

    def is_summary(self, data: Mask) -> bool:
        if self.label and not (TOTAL.match(self.label) or STATISTIC.match(self.label)):
            return self.is_named_sum(data)
        if not self.words:
            is_telling = len(self.figures) > (0 if self.has_gaps else 2)
            return is_telling and all(self._sums(index, data) for index in self.figures)
        if not self.label or not self._is_unique(self.words[0]):
            return False
        is_first, is_alone = self.words[0] == 0, len(self.words) == 1
        if self.has_label(TOTAL) and (is_first or (is_alone and self.has_gaps)):
            return True
        is_statistic = self.has_label(STATISTIC) and is_first and is_alone
        if is_statistic and (self.has_gaps or self._holds_statistic(data)):
            return True
        return any(self._sums(index, data) for index in self.figures)

    def is_named_sum(self, data: Mask) -> bool:
        """Under a label in any language, which no other row has, every figure adds up."""
        first = next(iter(self.filled), 0)
        if not self.label or self.filled[first] != self.label or data.sum() < FEWEST_ROWS:
            return False
        sums = (self._sums(index, data) for index in self.figures)
        return self._is_unique(first) and bool(self.figures) and all(sums)

    def is_note(self, data: Mask) -> bool:
        (first, text), *others = self.filled.items()
        if self.frame.width == 1:
            return False
        if not others and first == 0:
            is_long = self.frame.width > 2 or len(text.encode()) > 15
            is_prose = is_long and not re.match(r"[-+(]?\W?\d", text)
            return bool(ROW_COUNT.fullmatch(text)) or (is_prose and self._is_unique(first))
        if text != self.label or text.lower() in NEVER_A_NUMBER or not self._is_unique(first):
            return False
        above = self.frame[np.flatnonzero(data)[-SAMPLED_ROWS:], first]
        is_out_of_place = 2 * np.isnan(_numbers(above)).sum() < len(above)
        if CAPTION.match(text) and not any(CAPTION.match(cell_text(cell)) for cell in above):
            return bool(is_out_of_place) or (self.has_gaps and not self.figures)
        has_nothing_usual = not self.figures and all(map(self._is_unique, self.filled))
        return bool(is_out_of_place) and has_nothing_usual

    def _is_unique(self, index: int) -> bool:
        column = self.frame.to_series(index)
        return bool((column == column[self.number]).sum() == 1)

    def _column(self, index: int, data: Mask) -> Floats:
        values = _numbers(self.frame.to_series(index))[data]
        return values[np.isfinite(values)]

    def _sums(self, index: int, data: Mask) -> bool:
        figure = self.figures[index]
        sample = _numbers(self.frame[np.flatnonzero(data[:SAMPLED_ROWS]), index])
        with np.errstate(over="ignore", invalid="ignore"):
            if not (sample < 0).any() and np.nansum(sample) > 1.001 * figure:
                return False  # and a long column need not be read
            values = self._column(index, data)
            return int((values > 0).sum()) > 2 and bool(np.isclose(values.sum(), figure, 1e-4, 0))

    def _holds_statistic(self, data: Mask) -> bool:
        """The same one of every column, to the digits that are shown."""
        columns = {index: self._column(index, data) for index in self.figures}
        if len(columns) < 2 and re.match("min|max", self.label, re.I):
            return False  # Max may well have the top mark in one subject

        def is_shown(index: int, value: float) -> bool:
            decimals = re.search(r"[.,](\d+)\D*$", self.filled[index])
            rounding = 0.501 * 10.0 ** -len(decimals[1] if decimals else "")
            return bool(np.isclose(value, self.figures[index], 1e-9, rounding))

        with np.errstate(over="ignore", invalid="ignore"):
            return min(map(len, columns.values()), default=0) >= FEWEST_ROWS and any(
                all(is_shown(index, statistic(values)) for index, values in columns.items())
                for statistic in STATISTICS
            )


def _numbers(cells: pl.Series) -> Floats:
    if cells.dtype == pl.String:
        return read_numbers(cells.fill_null(""), None).values
    return cells.to_numpy()
