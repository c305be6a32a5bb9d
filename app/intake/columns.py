"""One column of cells -> numbers, dates or categories."""

import re
from collections import Counter, defaultdict
from collections.abc import Collection
from dataclasses import dataclass, field, replace
from typing import NamedTuple

import numpy as np
import polars as pl
from numpy.typing import NDArray

from core.dataset import Column, Floats, Integers, Kind
from core.text import Text

from .dates import read_dates
from .labels import NEVER_A_NUMBER, in_order, label_key, missing_labels, tidy
from .numbers import read_numbers, units_in
from .phrases import on_lines, quoted, some
from .reading import DateOrder, DecimalMark, Reading

TRIED_SPELLINGS = 200
DATE_NAME = re.compile(r"(?<![a-z])(?:date|day|dob)(?![a-z])|Date|DATE|日期")
ORDER_NAMES: dict[DateOrder | None, Text] = {
    "dmy": Text("day first", "日/月/年"),
    "mdy": Text("month first", "月/日/年"),
    "ymd": Text("year first", "年/月/日"),
}


@dataclass(frozen=True)
class Field:
    """A column, and how it was read, so that a second file can be read the same way."""

    column: Column
    missing: int
    distinct: int = 0  # of a categorical column; past the limit, its categories are not kept
    missing_spellings: frozenset[str] = frozenset()
    decimal: DecimalMark | None = None
    date_order: DateOrder | None = None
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
        cells = cells.fill_null("")
        texts = cells.unique(maintain_order=True)
        codes = cells.cast(pl.Enum(texts)).to_physical().to_numpy()
        return Spellings(texts.str.strip_chars(), np.bincount(codes), codes)

    def among(self, words: Collection[str]) -> NDArray[np.bool_]:
        return self.texts.str.to_lowercase().is_in(list(words)).to_numpy()


@dataclass
class ColumnReader:
    """Reads the columns of one file."""

    reading: Reading
    lines: Integers
    usual_decimal: DecimalMark | None
    max_categories: int
    missing_seen: set[str] = field(default_factory=set)  # spellings met among numbers and dates

    def __post_init__(self) -> None:
        self.declared = {text.strip().lower() for text in self.reading.missing}
        self.no_value = NEVER_A_NUMBER | self.declared
        declared = pl.Series(list(self.declared), dtype=pl.String)
        self.sentinels = read_numbers(declared, self.usual_decimal).values if self.declared else []

    def read_all(self, columns: dict[str, pl.Series]) -> list[Field]:
        """Text columns come last, as the others show how this file spells a missing cell."""
        kinds = self.reading.kinds
        first = {
            name: self.read_values(name, cells, kinds.get(name)) for name, cells in columns.items()
        }
        return [
            read if isinstance(read, Field) else self.read_labels(name, read)
            for name, read in first.items()
        ]

    def read_values(self, name: str, cells: pl.Series, kind: Kind | None) -> Field | Spellings:
        """The column as numbers or dates; or its spellings, if it is neither."""
        if kind in (None, "numeric") and not (kind is None and _is_compact_date(name, cells)):
            if cells.dtype != pl.String:
                return self._finished(name, "numeric", cells.to_numpy(writable=True))
            if (plain := self._plain_numbers(name, cells)) is not None:
                return plain
        spellings = Spellings.of(
            cells.cast(pl.String).str.strip_suffix(".0") if cells.dtype != pl.String else cells
        )
        if kind == "categorical":
            return spellings
        present = spellings.texts.filter(~spellings.among(self.no_value))
        tried = present.gather_every(len(present) // TRIED_SPELLINGS + 1)
        kinds: list[Kind] = ["date", "numeric"] if DATE_NAME.search(name) else ["numeric", "date"]
        for candidate in [kind] if kind else kinds:
            if kind or tried.str.contains(r"\d").sum() * 3 > len(tried):
                if not kind and len(tried) < len(present):
                    if np.isnan(self._parse(name, tried, candidate, guessing=True)[0]).mean() > 0.6:
                        continue
                if read := self._typed(name, spellings, candidate, guessing=kind is None):
                    return read
        return spellings

    def _plain_numbers(self, name: str, cells: pl.Series) -> Field | None:
        """A shortcut for the commonest column of text: plain numbers with a few NA."""
        if self.usual_decimal != "." or not cells.head(100).cast(pl.Float64, strict=False).count():
            return None
        numbers = cells.cast(pl.Float64, strict=False).fill_nan(None)
        others = cells.filter(numbers.is_null()).drop_nulls().unique().str.strip_chars()
        if not numbers.count() or not others.str.to_lowercase().is_in(list(self.no_value)).all():
            return None
        self.missing_seen.update(others)
        read = self._finished(name, "numeric", numbers.to_numpy(writable=True))
        return replace(read, missing_spellings=frozenset(others))

    def _parse(
        self, name: str, texts: pl.Series, kind: Kind, *, guessing: bool
    ) -> tuple[Floats, DecimalMark | None, DateOrder | None, list[Text]]:
        if kind == "date":
            compact = not guessing or bool(DATE_NAME.search(name))
            dates = read_dates(texts, self.reading.date_order, compact=compact)
            notices = [_date_doubt(name, dates.doubt, dates.order)] if dates.doubt else []
            return dates.values, None, dates.order, notices
        numbers = read_numbers(texts, self.usual_decimal, forced=self.reading.decimal is not None)
        notices = [_number_doubt(name, numbers.doubt)] if numbers.doubt else []
        if len(units := units_in(texts)) > 1:
            signs = some(units)
            notices.append(
                Text(
                    f"{quoted(name)} mixes the units {signs.en}. Nothing was converted.",
                    f"{quoted(name)}混用了单位{signs.zh}，数值未作换算。",
                )
            )
        return numbers.values, numbers.decimal, None, notices

    def _typed(
        self, name: str, spellings: Spellings, kind: Kind, *, guessing: bool
    ) -> Field | None:
        texts, counts, codes = spellings
        absent = spellings.among(self.no_value)
        present = pl.select(
            pl.when(pl.Series(absent)).then(pl.lit("")).otherwise(texts)
        ).to_series()
        values, decimal, order, notices = self._parse(name, present, kind, guessing=guessing)
        parsed = ~np.isnan(values)
        stray = ~parsed & ~absent
        if guessing and not _mostly_values(counts[parsed], counts[stray]):
            return None
        if stray.any():
            words, where = some(texts.filter(stray)), on_lines(self.lines[stray[codes]])
            en, zh = ("date", "日期") if kind == "date" else ("number", "数值")
            notices.append(
                Text(
                    f"{quoted(name)} has text that is not a {en}, taken as missing: "
                    f"{words.en} on {where.en}.",
                    f"{quoted(name)}中有不是{zh}的内容，已按缺失值处理：{where.zh}的{words.zh}。",
                )
            )
        spelled = frozenset(texts.filter(absent))
        self.missing_seen.update(spelled)
        read = self._finished(name, kind, values[codes])
        return replace(
            read,
            missing_spellings=spelled,
            decimal=decimal,
            date_order=order,
            notices=(*notices, *read.notices),
        )

    def _finished(self, name: str, kind: Kind, values: Floats) -> Field:
        if len(self.sentinels):
            values[np.isin(values, self.sentinels)] = np.nan
        missing = len(values) - int(np.count_nonzero(np.isfinite(values)))
        notices = []
        if missing and (infinite := np.isinf(values)).any():
            values[infinite] = np.nan
            where = on_lines(self.lines[infinite])
            notices.append(
                Text(
                    f"{quoted(name)} is infinite on {where.en}, which was taken as missing.",
                    f"{quoted(name)}在{where.zh}为无穷大，已按缺失值处理。",
                )
            )
        column = Column(name, kind, values)
        return Field(column, missing, decimal=self.usual_decimal, notices=tuple(notices))

    def read_labels(self, name: str, spellings: Spellings) -> Field:
        texts, counts, codes = spellings
        if len(texts) > 10 * self.max_categories:  # too many, however they merge
            missing = int(counts[(texts == "").to_numpy()].sum())
            column = Column(name, "categorical", np.full(len(codes), np.nan))
            return Field(column, missing, distinct=len(texts) - bool(missing))

        labels = [tidy(text) for text in texts]
        absent = missing_labels(set(labels), self.missing_seen)
        absent |= {label for label in labels if label.lower() in self.declared}
        frequency = Counter[str]()
        for label, count in zip(labels, counts.tolist(), strict=True):
            if label not in absent:
                frequency[label] += count
        # Where case is all that tells labels apart, as in AA, Aa and aa, it means something.
        exact = self.reading.exact_labels or (
            len(frequency) > 1 and len(set(map(label_key, frequency))) == 1
        )
        groups = defaultdict(list)
        for label in sorted(frequency, key=lambda label: (-frequency[label], label)):
            groups[label_key(label, exact=exact)].append(label)
        categories = in_order(group[0] for group in groups.values())
        code_of = {
            label: float(code)
            for code, category in enumerate(categories)
            for label in groups[label_key(category, exact=exact)]
        }
        values = np.array([code_of.get(label, np.nan) for label in labels])[codes]
        return Field(
            Column(name, "categorical", values, tuple(categories)),
            missing=len(values) - frequency.total(),
            distinct=len(categories),
            missing_spellings=frozenset(absent),
            exact_labels=exact,
            notices=tuple(self._label_notices(name, list(groups.values()), frequency)),
        )

    def _label_notices(
        self, name: str, groups: list[list[str]], frequency: Counter[str]
    ) -> list[Text]:
        notices = []
        if merged := [" = ".join(group) for group in groups if len(group) > 1]:
            listed = some(merged)
            notices.append(
                Text(
                    f"In {quoted(name)}, spellings of the same label were merged: {listed.en}.",
                    f"{quoted(name)}中同一取值的不同写法已合并：{listed.zh}。",
                )
            )
        if "NA" in frequency:
            notices.append(
                Text(
                    f"In {quoted(name)}, “NA” was kept as a category. "
                    "If it means missing, say so under Data.",
                    f"{quoted(name)}中的“NA”已保留为一个取值。若它表示缺失，请在“数据”中注明。",
                )
            )
        words = [label for label in frequency if not re.fullmatch(r"[-+]?[\d.,/-]+", label)]
        in_words = sum(frequency[word] for word in words)
        if name not in self.reading.kinds and 2 * in_words < frequency.total():
            listed = some(words or list(frequency))
            notices.append(
                Text(
                    f"{quoted(name)} was read as categories, since it holds {listed.en}. "
                    "You can change its kind under Data.",
                    f"{quoted(name)}含有{listed.zh}，因此按类别型读取。可在“数据”中更改类型。",
                )
            )
        return notices


def _mostly_values(parsed: Integers, stray: Integers) -> bool:
    """Given the counts of each spelling: is this numbers with stray text, or text?"""
    if len(parsed) == 0 or len(stray) == 0:
        return len(parsed) > 0
    if len(parsed) <= 10 and stray.max() >= 3:  # a scale such as 0, 1, 2, 3+
        return False
    share = parsed.sum() / (parsed.sum() + stray.sum())
    return bool(share >= 0.8 or (share >= 0.5 and len(parsed) >= 4 * len(stray)))


def _is_compact_date(name: str, cells: pl.Series) -> bool:
    if not DATE_NAME.search(name):
        return False
    first = cells.head(TRIED_SPELLINGS).cast(pl.Float64, strict=False).drop_nulls()
    return len(first) > 0 and first.is_between(1900_01_01, 2100_12_31).all()


def _date_doubt(name: str, example: str, order: DateOrder | None) -> Text:
    taken = ORDER_NAMES[order]
    return Text(
        f"The dates in {quoted(name)}, such as {quoted(example)}, can be read in more than one "
        f"order. They were read {taken.en}; you can change that under Data.",
        f"{quoted(name)}中的日期（如{quoted(example)}）有不止一种读法。"
        f"现按{taken.zh}读取，可在“数据”中更改。",
    )


def _number_doubt(name: str, example: str) -> Text:
    return Text(
        f"In {quoted(name)}, the mark in {quoted(example)} could be a decimal or a thousands mark. "
        "The point was taken as the decimal mark; you can change that under Data.",
        f"{quoted(name)}中{quoted(example)}的符号可能是小数点，也可能是千位分隔符。"
        "现以“.”为小数点，可在“数据”中更改。",
    )
