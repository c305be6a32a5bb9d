"""Dates as people write them: 2024-03-05, 5/3/24 2:30 PM, 5 Mar 2024, 2024年3月5日."""

import re
from typing import NamedTuple

import numpy as np
import polars as pl

from core.dataset import Floats

from .reading import DateOrder

MONTHS = [
    *("january", "february", "march", "april", "may", "june", "july"),
    *("august", "september", "october", "november", "december"),
]
MONTH_NUMBERS = {
    name[:length]: number for number, name in enumerate(MONTHS, 1) for length in (3, 4, 9)
}
WEEKDAY = (
    r"\b(?:mon|tue|wed|thu|fri|sat|sun)[a-z]*\b[.,]?|\(?(?:星期|周|週)[一二三四五六日天]\)?"
    r"|\([月火水木金土日]\)"
)
# Rarer spellings, each rewritten as one that DATE reads.
RESPELLINGS = {
    r"^([0-9]{1,2})([a-z]{3})([0-9]{2,4})": "${1}-${2}-${3}",  # 05mar2024
    r"^([a-z]{3})-([0-9]{2})$": "1-${1}-${2}",  # Excel's Mar-24
    r"^([a-z]{3} +[0-9]+) ([0-9:]{8}) (?:utc |gmt )?([0-9]{4})$": "${1} ${3} ${2}",  # C's ctime
    r" at ": " ",
    r"([0-9])([时時点])$": "${1}${2}00",
    r"(?:utc|gmt)([+-])([0-9])\b": "${1}0${2}",
    r"^(?:[0-9]\.[0-9]+\.[0-9]{2}|[0-9]+\.[0-9]+)$": "",  # 1.2.10 is a version, 2024.5 a number
}
DATE = (
    r"^(?<a>[0-9]{1,4}|[a-z]{3,9})(?:st|nd|rd|th)?[-/.年, ]+"
    r"(?<b>[0-9]{1,2}|[0-9]{4}|[a-z]{3,9})(?:st|nd|rd|th)?"
    r"(?:[-/.月, ]+(?<c>[0-9]{1,4}) ?[日号]?|月份?)?"
    r"(?:(?:[t, ]+|\b|[日号])(?<before>上午|下午)? ?"
    r"(?<hour>[0-9]{1,2})[:时時点](?<minute>[0-9]{2})分?"
    r"(?::?(?<second>[0-9]{2}(?:\.[0-9]+)?)秒?)? ?(?<after>[ap])?(?:\.?m\.?)?"
    r" ?(?:z|utc|gmt)?(?:(?<sign>[+-])(?<zone_hour>[0-9]{2}):?(?<zone_minute>[0-9]{2})?)?)?$"
)
# A quick first test: two numbers with something between, eight digits, or a month and a number.
MAY_BE_DATE = r"\d\D+\d|\d{8}|[A-Za-z]{3}(?:[-/., ]+\d{4}|-\d\d$)"
DATE_NAME = re.compile(r"(?<![a-z])(?:date|dob)(?![a-z])|Date|DATE|日期|年月")
YEAR_MONTH = r"^((?:19|20)[0-9]{2})\.(0?[1-9]|1[0-2])$"
CLOCK = r"^([0-9]{1,4}):([0-5][0-9])(?::([0-5][0-9](?:\.[0-9]+)?))?(?i: ?[ap]m)?$"
ISO_FORMATS = {10: "%Y-%m-%d", 19: "%Y-%m-%d %H:%M:%S"}
ORDERS: dict[DateOrder, str] = {"dmy": "cba", "mdy": "cab", "ymd": "abc"}  # year, month, day
EXCEL_DAY_OF_1970 = 25_569
CENTURY_PIVOT = 69  # as in POSIX: 68 is 2068, and 69 is 1969


class Dates(NamedTuple):
    values: Floats  # seconds since 1970 in UTC; NaN where the text is no date
    order: DateOrder | None  # None where no cell depends on it
    doubt: str | None  # a cell that reads two ways, where nothing settles which


def read_dates(
    texts: pl.Series,
    order: DateOrder | None,
    *,
    likely: DateOrder | None = None,
    compact: bool = False,
) -> Dates:
    """Read one column, in `order` if there is one, or else in the order that reads most dates.

    `likely` settles a draw. With `compact`, 20240305, 2024.3 and Excel's day 45356 are dates too.
    """
    if compact and (is_serial := texts.str.contains(r"^[0-9]{5}(?:\.[0-9]+)?$")).any():
        days = texts.cast(pl.Float64, strict=False).set(~is_serial, None) - EXCEL_DAY_OF_1970
        moments = pl.from_epoch((days * 86_400).round().cast(pl.Int64))
        texts = moments.dt.strftime("%F %T").zip_with(is_serial, texts)
    if not texts.str.contains(MAY_BE_DATE).any():
        return Dates(np.full(len(texts), np.nan), order, None)
    if (seconds := _read_iso(texts)) is not None:
        return Dates(seconds, order, None)
    tidy = texts.str.normalize("NFKC").str.to_lowercase().str.replace(WEEKDAY, "").str.strip_chars()
    if compact:
        tidy = tidy.str.replace(r"^([0-9]{4})([0-9]{2})([0-9]{2})$", "${1}-${2}-${3}")
        if tidy.str.contains(r"^[0-9]{4}\.0[1-9]$").any():  # beside 1970.01, 1970.1 has lost a zero
            tidy = tidy.str.replace(r"^([0-9]{4})\.1$", "${1}.10")
        tidy = tidy.str.replace(YEAR_MONTH, "${1}-${2}")
    for pattern, usual in RESPELLINGS.items():
        tidy = tidy.str.replace(pattern, usual)
    parts = tidy.str.extract_groups(DATE).struct.unnest()
    readings = {
        name: parts.select(_day(places) * 86_400.0 + _time()).to_series().to_numpy()
        for name, places in ORDERS.items()
        if order in (None, name)
    }
    unread = {name: int(np.isnan(values).sum()) for name, values in readings.items()}
    best, *rivals = (name for name in readings if unread[name] == min(unread.values()))
    if likely in rivals or likely == best:
        return Dates(readings[likely], likely, None)
    values = readings[best]
    for rival in rivals:
        differing = np.flatnonzero(np.abs(readings[rival] - values) > 0)
        if len(differing):
            return Dates(values, best, texts[int(differing[0])])
    return Dates(values, None if len(rivals) == len(ORDERS) - 1 else best, None)


def read_clock(texts: pl.Series) -> Floats | None:
    """Times of day or durations such as 8:30, as 8.5; None unless all the texts are such."""
    if texts.is_empty() or not texts.str.contains(CLOCK).all():
        return None
    parts = texts.str.extract_groups(CLOCK).struct.unnest().cast(pl.Float64).fill_null(0)
    seconds = parts.to_numpy() @ [3600, 60, 1]
    am, pm = (texts.str.contains(f"(?i){half}m$").to_numpy() for half in "ap")
    hours: Floats = np.where(am | pm, seconds % 43_200 + 43_200 * pm, seconds) / 3600
    return hours


def _read_iso(texts: pl.Series) -> Floats | None:
    """The commonest spelling in large files, many times faster than the general pattern."""
    filled = texts.filter(texts != "")
    if filled.is_empty() or not filled.str.contains("^[12][0-9]{3}-").all():
        return None
    spaced = texts.str.replace("T", " ", literal=True)
    moments = spaced.str.to_datetime(ISO_FORMATS.get(len(filled[0]), "%F"), strict=False)
    if moments.count() < len(filled):
        return None
    return moments.dt.epoch("s").cast(pl.Float64).to_numpy()


def _number(part: str) -> pl.Expr:
    return pl.col(part).cast(pl.Int32, strict=False)


def _day(places: str) -> pl.Expr:
    """Days since 1970. A four-digit year or a month's name overrules the order of `places`."""
    a, b, c = (pl.col(part) for part in "abc")
    first = pl.lit("1")
    cases = [
        (c.is_null() & (a.str.len_bytes() == 4) & _number("a").is_not_null(), (a, b, first)),
        (c.is_null() & (b.str.len_bytes() == 4), (b, a, first)),
        (_number("a").is_null(), (c, a, b)),
        (a.str.len_bytes() == 4, (a, b, c)),
        (_number("b").is_null(), (c, b, a)),
    ]

    def pick(position: int) -> pl.Expr:
        chosen = pl.col(places[position])
        for condition, parts in reversed(cases):
            chosen = pl.when(condition).then(parts[position]).otherwise(chosen)
        return chosen

    year, month, day = pick(0), pick(1), pick(2)
    short = year.cast(pl.Int32, strict=False)
    full_year = (
        pl.when(year.str.len_bytes() == 2)
        .then(short + pl.when(short < CENTURY_PIVOT).then(2000).otherwise(1900))
        .when(short.is_between(1000, 2999) | (short == 9999))
        .then(short)
    )
    month = month.replace({name: str(number) for name, number in MONTH_NUMBERS.items()})
    iso = pl.concat_str(full_year, month.str.zfill(2), day.str.zfill(2), separator="-")
    return iso.str.to_date("%Y-%m-%d", strict=False).cast(pl.Int32)


def _time() -> pl.Expr:
    """Seconds since midnight in UTC. A time with no zone is taken as it stands."""
    half = pl.coalesce("before", "after")
    hour = _number("hour").fill_null(0)
    hour = pl.when(half.is_null()).then(hour).otherwise(hour % 12 + 12 * half.is_in(["p", "下午"]))
    minute = _number("minute").fill_null(0)
    zone = 60 * _number("zone_hour").fill_null(0) + _number("zone_minute").fill_null(0)
    zone = pl.when(pl.col("sign") == "-").then(-zone).otherwise(zone)
    seconds = 60 * (60 * hour + minute - zone) + pl.col("second").cast(pl.Float64).fill_null(0)
    return pl.when((hour <= 24) & (minute < 60)).then(seconds)
