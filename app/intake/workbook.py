"""One sheet of an Excel workbook."""

import io
import re
import zipfile
import zlib
from collections import defaultdict
from collections.abc import Set
from datetime import datetime
from functools import reduce
from xml.etree import ElementTree

import fastexcel
import numpy as np
import polars as pl

from core.text import Refusal, Text

from .grid import HEAD_ROWS, Body, Layout, Row
from .limits import Limits
from .numbers import NumberStyle
from .phrases import quoted, some
from .reading import Reading

ZIP_MARK = b"PK\x03\x04"
OLD_OFFICE_MARK = b"\xd0\xcf\x11\xe0"
TITLE_ROWS = 200  # allowed for above the table, until the header is known
MERGE_DOWN = re.compile(rb"""mergeCell ref=["']([A-Z]{1,3})(\d{1,7}):\1(\d{1,7})["']""")
DAY_ZERO = datetime(1899, 12, 31)
LATER_DATE = r"^(?:19[1-9]\d|190[1-9]|2\d{3})-\d\d-\d\d "
DAMAGE = (
    fastexcel.FastExcelError,
    pl.exceptions.PolarsError,
    zipfile.BadZipFile,
    zlib.error,
    ElementTree.ParseError,
    EOFError,
    KeyError,
    NotImplementedError,
    RuntimeError,
    ValueError,
)


def is_workbook(data: bytes) -> bool:
    return data.startswith((ZIP_MARK, OLD_OFFICE_MARK))


class Workbook:
    style = NumberStyle(".")

    def __init__(self, data: bytes, reading: Reading, limits: Limits) -> None:
        self.notices: list[Text] = []
        try:
            self._load(data, reading.sheet, limits)
        except DAMAGE:
            raise Refusal(
                "This file is not a readable .xlsx workbook: it may be an old .xls file, a zip "
                "archive, another kind of document, damaged or locked with a password. "
                "Save the table as .xlsx or CSV.",
                "这个文件不是可读取的 .xlsx 工作簿：可能是旧版 .xls、压缩包、其他文档，"
                "或已损坏、设有密码。请将表格另存为 .xlsx 或 CSV。",
            ) from None
        self.head = [
            Row(index + 1, [(cell or "").strip() for cell in cells])
            for index, cells in enumerate(self.frame.head(HEAD_ROWS).iter_rows())
        ]

    def _load(self, data: bytes, chosen: str | None, limits: Limits) -> None:
        archive = zipfile.ZipFile(io.BytesIO(data))
        limits.check_bytes(sum(part.file_size for part in archive.infolist()), unpacked=True)
        parts = _visible_sheets(archive)
        self.sheets = tuple(parts)
        if chosen is not None and chosen not in parts:
            names = some(self.sheets)
            raise Refusal(
                f"The workbook has no sheet {quoted(chosen)}. It has {names.en}.",
                f"工作簿中没有工作表{quoted(chosen)}，现有{names.zh}。",
            )
        name = chosen or _first_table(archive, parts)
        sheet = archive.read(parts[name])
        _check_extent(sheet, limits)
        self.merges = _merges_down(sheet)
        self.frame = _cells(fastexcel.read_excel(data), name)
        self.found = Reading(sheet=name)
        if chosen is None and len(parts) > 1:
            others = some([other for other in parts if other != name])
            self.notices.append(
                Text(
                    f"Read the sheet {quoted(name)}. Under Data you can choose {others.en}.",
                    f"已读取工作表{quoted(name)}。可在“数据”中改选{others.zh}。",
                )
            )

    def body(self, layout: Layout, text_columns: Set[int]) -> Body:
        frame = self.frame.slice(layout.first_line - 1)
        for index, spans in self.merges.items():
            if index < frame.width:  # a merged cell's value is stored in its top row alone
                source = np.arange(frame.height)
                for top, bottom in np.array(spans) - layout.first_line:
                    if top >= 0:
                        source[top : bottom + 1] = top
                frame = frame.with_columns(frame.to_series(index).gather(source))
        return Body(frame, np.arange(frame.height) + layout.first_line)


def _visible_sheets(archive: zipfile.ZipFile) -> dict[str, str]:
    """Each sheet's name, and the part of the archive that holds it."""
    links = ElementTree.fromstring(archive.read("xl/_rels/workbook.xml.rels"))
    targets = {link.get("Id"): link.attrib["Target"] for link in links}
    parts = {}
    for sheet in ElementTree.fromstring(archive.read("xl/workbook.xml")).iterfind(".//{*}sheet"):
        target = next((targets[id] for key, id in sheet.items() if key.endswith("}id")), "")
        if sheet.get("state", "visible") == "visible" and "chartsheets/" not in target:
            parts[sheet.attrib["name"]] = target[1:] if target.startswith("/") else f"xl/{target}"
    return parts


def _first_table(archive: zipfile.ZipFile, parts: dict[str, str]) -> str:
    """The first sheet that is more than a cover note, or else the fullest."""
    cells = {}
    for name, part in parts.items():
        with archive.open(part) as sheet:
            cells[name] = len(re.findall(rb"</(?:\w+:)?c>", sheet.read(2**16)))
        if cells[name] >= 20:
            break
    return max(cells, key=cells.__getitem__)


def _check_extent(sheet: bytes, limits: Limits) -> None:
    """The reader fills the whole rectangle out to the last cell, so measure that first."""
    tags = pl.read_lines(sheet.replace(b"<", b"\n")).to_series()
    filled = tags.filter(tags.str.contains(r"^(?:\w+:)?c [^>]*[^/]>"))
    places = filled.str.extract(r"""\br=["']([A-Z]+[0-9]{1,9})""").drop_nulls()
    if places.is_empty():
        return
    rows = places.str.strip_chars_start("ABCDEFGHIJKLMNOPQRSTUVWXYZ").cast(pl.Int64).sort()[-1]
    letters = places.str.strip_chars_end("0123456789").unique()
    last = max(letters, key=lambda name: (len(name), name))
    limits.check_shape(rows - TITLE_ROWS, _column_number(last))


def _column_number(letters: str) -> int:
    """A is 1, and AA is 27."""
    return reduce(lambda number, letter: 26 * number + ord(letter) - ord("A") + 1, letters, 0)


def _merges_down(sheet: bytes) -> dict[int, list[tuple[int, int]]]:
    """For each column's index, the first and last line of every cell that is merged down it."""
    merges = defaultdict(list)
    for letters, top, bottom in MERGE_DOWN.findall(sheet):
        merges[_column_number(letters.decode()) - 1].append((int(top), int(bottom)))
    return merges


def _with_times(cells: pl.Series) -> pl.Series:
    """The reader gives a time of day or a duration as a moment after Excel's day zero."""
    if not cells.str.starts_with("1899-12-31 ").any() or cells.str.contains(LATER_DATE).any():
        return cells
    moment = pl.lit(cells).str.to_datetime("%Y-%m-%d %H:%M:%S%.f", strict=False).dt.round("1s")
    hours = (moment - DAY_ZERO).dt.total_hours()
    clock = pl.format("{}:{}", hours, moment.dt.strftime("%M:%S"))
    return pl.select(clock.fill_null(pl.lit(cells))).to_series()


def _cells(book: fastexcel.ExcelReader, name: str) -> pl.DataFrame:
    """Every cell as text. The reader's own text keeps nine decimals, so numbers are read twice."""
    texts = book.load_sheet(name, header_row=None, skip_rows=0, dtypes="string").to_polars()
    floats = book.load_sheet(name, header_row=None, skip_rows=0, dtypes="float").to_polars()

    def exact(text: pl.Series, number: pl.Series) -> pl.Series:
        rounded = (text.cast(pl.Float64, strict=False) != number).fill_null(False)
        return _with_times(number.cast(pl.String).zip_with(rounded, text))

    return pl.DataFrame(
        {str(index): exact(*pair) for index, pair in enumerate(zip(texts, floats, strict=True))}
    )
