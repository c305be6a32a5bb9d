"""Columns of numbers and of dates."""

from dataclasses import replace

import numpy as np
import polars as pl

from core.dataset import Column, Floats, Integers, Kind
from core.text import Text

from .dates import DATE_NAME, YEAR_MONTH, read_clock, read_dates
from .field import Field, Spellings
from .labels import NEVER_A_NUMBER
from .numbers import MAY_BE_VALUE, NumberStyle, read_numbers, shared_unit, signs_in
from .phrases import on_lines, quoted, some
from .reading import DateOrder, Reading

TRIED_SPELLINGS = 200
FEW_SPELLINGS = 10
BARE_NUMBER = r"^[-+]?[\d.,]*[1-9][\d.,]*$"  # but not 0, which is the same in any unit
EXCEL_DAYS = (15_000, 60_000)  # 1941 to 2064
ORDER_NAMES: dict[DateOrder | None, Text] = {
    "dmy": Text("day first", "日/月/年"),
    "mdy": Text("month first", "月/日/年"),
    "ymd": Text("year first", "年/月/日"),
}


def is_compact_date(number: float) -> bool:
    return 1900_01_01 <= number <= 2100_12_31


class ValueReader:
    """Reads the numbers and dates of one file."""

    def __init__(self, reading: Reading, lines: Integers, style: NumberStyle) -> None:
        self.reading, self.lines, self.style = reading, lines, style
        declared = [text.strip().lower() for text in reading.missing]
        self.no_value = [*NEVER_A_NUMBER, *declared]
        self.sentinels = (
            read_numbers(pl.Series(declared), style.decimal).values if declared else None
        )

    def read_as(
        self, name: str, cells: pl.Series, kind: Kind, likely: DateOrder | None = None
    ) -> Field:
        """Whatever is not of this kind is missing, with a notice."""
        if kind == "numeric" and (plain := self._plain_numbers(name, cells)):
            return plain
        spellings = Spellings.of(cells)
        field, is_convincing = self._read(name, spellings, kind, likely)
        if (
            kind == "numeric"
            and not is_convincing
            and (unit := shared_unit(self._tried(spellings)))
        ):
            return self._with_unit(name, spellings, unit)
        return field

    def guess(self, name: str, cells: pl.Series) -> Field | Spellings:
        """The column as numbers or dates; or its spellings, if it is neither."""
        first = cells.head(TRIED_SPELLINGS).cast(pl.Float64, strict=False).drop_nulls()
        is_dated = bool(DATE_NAME.search(name))
        are_dates = is_dated and (
            all(map(is_compact_date, first)) or first.cast(pl.String).str.contains(YEAR_MONTH).all()
        )
        may_be_plain = len(first) > 0 and not are_dates
        if may_be_plain and (plain := self._plain_numbers(name, cells)):
            if is_dated and first.is_between(*EXCEL_DAYS).all():
                return replace(plain, notices=(_day_numbers(name), *plain.notices))
            return plain
        spellings = Spellings.of(cells)
        tried = self._tried(spellings)
        if 3 * tried.str.contains(MAY_BE_VALUE).sum() <= len(tried):
            return spellings
        kinds: list[Kind] = ["date", "numeric"] if is_dated else ["numeric", "date"]
        for kind in kinds:
            # A sample first, since a million identifiers are slow to rule out one by one.
            if (
                len(spellings.texts) < TRIED_SPELLINGS
                or self._read(name, Spellings.of(tried), kind, None, is_dated)[1]
            ):
                field, is_convincing = self._read(name, spellings, kind, None, is_dated)
                if is_convincing:
                    return field
        if len(tried) > FEW_SPELLINGS and (unit := shared_unit(tried)):
            return self._with_unit(name, spellings, unit)
        return spellings

    def _tried(self, spellings: Spellings) -> pl.Series:
        present = spellings.texts.filter(~spellings.among(self.no_value))
        return present.gather_every(len(present) // TRIED_SPELLINGS + 1)

    def _plain_numbers(self, name: str, cells: pl.Series) -> Field | None:
        """The quick way, for plain numbers with perhaps a few NA among them."""
        if cells.dtype != pl.String:
            return self._finished(name, "numeric", cells.to_numpy(writable=True))
        text = cells
        if self.style.decimal == "," or "." in self.style.doubted:
            if self.style.doubts_comma or cells.str.contains(".", literal=True).any():
                return None
            if self.style.decimal == ",":
                text = cells.str.replace(",", ".", literal=True)
        numbers = text.cast(pl.Float64, strict=False).fill_nan(None)
        others: list[str] = []
        if numbers.null_count() > cells.null_count():
            spellings = cells.filter(numbers.is_null()).drop_nulls().unique().str.strip_chars()
            if not spellings.str.to_lowercase().is_in(self.no_value).all():
                return None
            others = spellings.to_list()
        field = self._finished(name, "numeric", numbers.to_numpy(writable=True))
        return replace(field, missing_spellings=frozenset(others))

    def _read(
        self,
        name: str,
        spellings: Spellings,
        kind: Kind,
        likely: DateOrder | None,
        compact: bool = True,
    ) -> tuple[Field, bool]:
        """The field, and whether enough of its cells were of this kind to believe in it."""
        texts, counts, codes = spellings
        absent = spellings.among(self.no_value)
        present = texts.filter(~absent)
        values = np.full(len(texts), np.nan)
        if kind == "date":
            dates = read_dates(present, self.reading.date_order, likely=likely, compact=compact)
            values[~absent] = dates.values
            field = self._finished(name, kind, values[codes])
            field = replace(field, date_order=dates.order, order_in_doubt=dates.doubt is not None)
            notices = [_date_doubt(name, dates.doubt, dates.order)] if dates.doubt else []
        elif (hours := read_clock(present)) is not None:
            values[~absent] = hours
            field = self._finished(name, kind, values[codes])
            notices = [_clock_notice(name)]
        else:
            forced = self.reading.decimal is not None
            numbers = read_numbers(present, self.style.decimal, forced=forced)
            values[~absent] = numbers.values
            field = replace(self._finished(name, kind, values[codes]), decimal=numbers.decimal)
            notices = self._number_doubts(
                name, present.filter(~np.isnan(numbers.values)), numbers.doubt
            )
        parsed = ~np.isnan(values)
        stray = ~parsed & ~absent
        if stray.any():
            notices.append(
                _stray_text(name, kind, texts.filter(stray), self.lines[: len(codes)][stray[codes]])
            )
        field = replace(
            field,
            missing_spellings=frozenset(texts.filter(absent)),
            notices=(*notices, *field.notices),
        )
        return field, _mostly_values(counts[parsed], counts[stray])

    def _with_unit(self, name: str, spellings: Spellings, unit: str) -> Field:
        bare = spellings._replace(texts=spellings.texts.str.strip_suffix(unit))
        field = self._read(name, bare, "numeric", None)[0]
        notice = Text(
            f"{quoted(name)} was read as numbers, without its unit {quoted(unit.strip())}.",
            f"{quoted(name)}已去掉单位{quoted(unit.strip())}，按数值读取。",
        )
        unitless = spellings.texts.filter(spellings.texts.str.contains(BARE_NUMBER))
        mixed = [_mixed_units(name, [unit.strip(), unitless[0]])] if len(unitless) else []
        return replace(field, notices=(notice, *mixed, *field.notices))

    def _finished(self, name: str, kind: Kind, values: Floats) -> Field:
        if self.sentinels is not None:
            values[np.isin(values, self.sentinels)] = np.nan
        missing = len(values) - int(np.count_nonzero(np.isfinite(values)))
        notices = []
        if missing and (infinite := np.isinf(values)).any():
            values[infinite] = np.nan
            where = on_lines(self.lines[: len(values)][infinite])
            notices.append(
                Text(
                    f"{quoted(name)} is infinite on {where.en}, which was taken as missing.",
                    f"{quoted(name)}在{where.zh}为无穷大，已按缺失值处理。",
                )
            )
        return Field(
            Column(name, kind, values), missing, decimal=self.style.decimal, notices=tuple(notices)
        )

    def _number_doubts(self, name: str, texts: pl.Series, example: str | None) -> list[Text]:
        notices = []
        if example and any(mark in example for mark in self.style.doubted):
            mark = quoted(self.style.decimal)
            notices.append(
                Text(
                    f"In {quoted(name)}, {quoted(example)} may have a decimal or a thousands mark. "
                    f"{mark} was taken as the decimal mark; you can change that under Data.",
                    f"{quoted(name)}中{quoted(example)}的符号可能是小数点，也可能是千位分隔符。"
                    f"现以{mark}为小数点，可在“数据”中更改。",
                )
            )
        if len(signs := signs_in(texts)) > 1:
            notices.append(_mixed_units(name, signs))
        return notices


def _mostly_values(parsed: Integers, stray: Integers) -> bool:
    """Given the rows of each spelling: is this numbers with stray text, or text?"""
    if len(parsed) == 0 or len(stray) == 0:
        return len(parsed) > 0
    if len(parsed) <= FEW_SPELLINGS and stray.max() >= 3:  # a scale such as 0, 1, 2, 3+
        return False
    share = parsed.sum() / (parsed.sum() + stray.sum())
    return bool(share >= 0.8 or (share >= 0.5 and len(parsed) >= 4 * len(stray)))


def _stray_text(name: str, kind: Kind, texts: pl.Series, lines: Integers) -> Text:
    words, where = some(texts), on_lines(lines)
    en, zh = ("date", "日期") if kind == "date" else ("number", "数值")
    return Text(
        f"{quoted(name)} has text that is not a {en}, taken as missing: {words.en} on {where.en}.",
        f"{quoted(name)}中有不是{zh}的内容，已按缺失值处理：{where.zh}的{words.zh}。",
    )


def _mixed_units(name: str, examples: list[str]) -> Text:
    listed = some(examples)
    return Text(
        f"{quoted(name)} mixes units: {listed.en}. Nothing was converted.",
        f"{quoted(name)}混用了不同的单位：{listed.zh}。数值未作换算。",
    )


def _day_numbers(name: str) -> Text:
    return Text(
        f"{quoted(name)} looks like Excel's day numbers. If so, set its kind to Date under Data.",
        f"{quoted(name)}像是 Excel 的日期序列号。若是，请在“数据”中将其类型改为日期。",
    )


def _clock_notice(name: str) -> Text:
    return Text(
        f"The times in {quoted(name)} were read as numbers: 8:30 is 8.5.",
        f"{quoted(name)}中的时间已按数值读取：8:30 即 8.5。",
    )


def _date_doubt(name: str, example: str, order: DateOrder | None) -> Text:
    taken = ORDER_NAMES[order]
    return Text(
        f"The dates in {quoted(name)}, such as {quoted(example)}, can be read in more than one "
        f"order. They were read {taken.en}; you can change that under Data.",
        f"{quoted(name)}中的日期（如{quoted(example)}）有不止一种读法。"
        f"现按{taken.zh}读取，可在“数据”中更改。",
    )
