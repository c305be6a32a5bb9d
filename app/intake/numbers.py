"""Numbers as people write them: 1,234.5 or 1.234,5 or $(1 234.50) or ３.３％."""

import re
from collections import Counter
from typing import NamedTuple

import numpy as np
import polars as pl

from core.dataset import Floats

from .reading import DecimalMark

UNITS = (
    r"(?:US|HK|NT|[RAC])?\p{Sc}|%|‰|元|円"
    r"|\b(?:USD|EUR|GBP|CNY|RMB|JPY|CHF|kr|zł|Kč)\b"
)
# Not NFKC, which would turn 10³ into 103.
PLAIN_CHARACTERS = {chr(code + 0xFEE0): chr(code) for code in range(0x21, 0x7F)} | {
    **dict.fromkeys("\u00a0\u202f\u2009\u3000", " "),
    **dict.fromkeys("−–", "-"),
    "’": "'",
    "。": ".",
}
PLAIN_NUMBERS = {
    ".": re.compile(r"[+-]?(?:[0-9]+\.?[0-9]*|\.[0-9]+)(?:[eE][+-]?[0-9]+)?"),
    ",": re.compile(r"[+-]?[0-9]+(?:,[0-9]+)?(?:[eE][+-]?[0-9]+)?"),
}
PLAIN_FRACTION = re.compile(r"-?(?:0\.\d+|\d+\.(?:\d\d?|\d{4,}))")  # 1.234 could be thousands
# A quick first test. A digit straight after a letter, as in A12, starts no number or date.
MAY_BE_VALUE = r"(?:^|[^\p{L}\d])\d"


class Numbers(NamedTuple):
    values: Floats  # NaN where the text is no number
    decimal: DecimalMark
    doubt: str | None  # a cell that reads both ways, where no other in the column settles which


class NumberStyle(NamedTuple):
    """How a file writes its numbers."""

    decimal: DecimalMark
    doubted: str = ""  # the marks that its first rows leave open, so that 1,234 needs a notice

    @property
    def doubts_comma(self) -> bool:
        """Whether even 1,234 read as a plain fraction needs one."""
        return self.decimal == "," and bool(self.doubted)


def is_plain(cells: list[str], decimal: DecimalMark) -> bool:
    """Whether there are numbers here, and the CSV reader can take them all as they are."""
    filled = set(cells) - {""}
    return bool(filled) and all(map(PLAIN_NUMBERS[decimal].fullmatch, filled))


def number_label(value: float) -> str:
    return repr(float(value) + 0.0).removesuffix(".0")


def _bare(texts: pl.Series) -> pl.Series:
    """Only the sign, digits and marks. Accountants write a loss as (5) or 5-, and 5,00 as 5,-."""
    return (
        texts.str.replace_many(PLAIN_CHARACTERS)
        .str.replace_all(rf" *(?:{UNITS}) *", "")
        .str.strip_chars()
        .str.replace(r"([0-9][.,])--?$", "${1}00")
        .str.replace(r"([0-9]) ?[万萬]$", "${1}e4")
        .str.replace(r"([0-9]) ?[亿億]$", "${1}e8")
        .str.replace(r"^\((.+)\)$", "-${1}")
        .str.replace(r"^([0-9][0-9., ]*[.,][0-9]+)-$", "-${1}")
    )


def _read(bare: pl.Series, decimal: DecimalMark) -> Floats:
    group = "," if decimal == "." else "."
    thousands = rf"[1-9]\d{{0,2}}(?:[{group} ']\d{{3}})+"
    lakhs = r"[1-9]\d?(?:,\d\d)+,\d{3}"
    finite = rf"(?:\d*|{thousands}|{lakhs})(?:[{decimal}]\d*)?(?:[eE][+-]?\d+)?"
    pattern = rf"^[+-]?(?:(?-u:{finite})|(?i:inf|infinity)|∞)$"
    digits = bare.str.replace_many({group: "", " ": "", "'": "", decimal: ".", "∞": "inf"})
    values = digits.cast(pl.Float64, strict=False).to_numpy()
    return np.where(bare.str.contains(pattern).to_numpy(), values, np.nan)


def _both_ways(texts: pl.Series) -> tuple[Floats, Floats, DecimalMark | None]:
    """The values with a decimal point, with a decimal comma, and the mark that reads more."""
    bare = _bare(texts)
    point, comma = _read(bare, "."), _read(bare, ",")
    lead = int(np.isnan(comma).sum() - np.isnan(point).sum())
    return point, comma, None if lead == 0 else "." if lead > 0 else ","


def guess_style(rows: list[list[str]], separator: str) -> NumberStyle:
    cells = dict.fromkeys(cell for row in rows for cell in row if "." in cell or "," in cell)
    if not any("," in cell for cell in cells) and any(map(PLAIN_FRACTION.fullmatch, cells)):
        return NumberStyle(".")
    texts = pl.Series(list(cells), dtype=pl.String)
    point, comma, mark = _both_ways(texts)
    if mark is not None:
        return NumberStyle(mark)
    # Spreadsheets separate with semicolons where the comma is the decimal mark.
    leans_to_comma = separator == ";" and bool((np.abs(comma) < np.abs(point)).any())
    return NumberStyle("," if leans_to_comma else ".", "," if separator == "," else ",.")


def read_numbers(texts: pl.Series, usual: DecimalMark | None, *, forced: bool = False) -> Numbers:
    """Read one column. Its own cells settle the decimal mark; failing that, the file's `usual`."""
    point, comma, own = _both_ways(texts)
    decimal = (usual if forced else own or usual) or "."
    values, other = (point, comma) if decimal == "." else (comma, point)
    differing = np.flatnonzero((point < comma) | (point > comma))
    doubt = texts[int(differing[0])] if len(differing) and not (own or forced) else None
    return Numbers(values if forced else np.where(np.isnan(values), other, values), decimal, doubt)


def signs_in(texts: pl.Series) -> list[str]:
    """The currency and percent signs of some numbers. 0.05 among percentages counts as another."""
    signs = texts.str.replace_many(PLAIN_CHARACTERS).str.extract(f"({UNITS})")
    found = sorted(signs.drop_nulls().unique())
    unsigned = texts.filter(signs.is_null() & texts.str.contains("[1-9]"))
    return [*found, unsigned[0]] if "%" in found and len(unsigned) else found


def shared_unit(texts: pl.Series) -> str | None:
    """The word that follows the number in nearly every text, as in 12 kg or 25岁."""
    units = texts.str.extract(r"^[-+]?\d[\d.,]*( ?[\p{L}\p{So}/²³]{1,6})$")
    commonest = Counter(units.drop_nulls()).most_common(1)
    return commonest[0][0] if commonest and commonest[0][1] >= 0.8 * len(texts) else None
