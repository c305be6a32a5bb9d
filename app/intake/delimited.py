"""Text with a separator between cells.

Polars reads a well-formed file, numbers included, in one pass. Any other file is first
rewritten by the standard library's more forgiving reader.
"""

import csv
import io
import re
from collections.abc import Set
from contextlib import suppress
from itertools import islice

import numpy as np
import polars as pl

from core.text import Refusal, Text

from .decoding import to_utf8
from .grid import HEAD_ROWS, Body, Layout, Row
from .limits import Limits
from .numbers import NumberStyle, guess_style, is_plain
from .reading import Reading
from .records import filled_width, records, sniff

HEAD_BYTES = 2**19
SPARE_COLUMNS = 20
LEGACY_NAMES = {"gb18030": "GBK", "big5": "Big5", "cp932": "Shift-JIS", "cp1252": "Windows-1252"}
# Polars panics on a lone quotation mark where it expects a number.
NOT_READ = (pl.exceptions.PolarsError, pl.exceptions.PanicException)
OTHER_FORMATS = re.compile(rb'\s*(?:<(?:!doctype|html|\?xml|table)|\[?\s*\{\s*"|\{\\rtf)', re.I)
ARFF = re.compile(rb"(?:\s|%[^\n]*\n)*+@relation\s", re.I)


class DelimitedText:
    sheets: tuple[str, ...] = ()

    def __init__(self, data: bytes, reading: Reading, limits: Limits) -> None:
        self.limits = limits
        self.data, encoding = to_utf8(data, reading.encoding)
        if OTHER_FORMATS.match(self.data, 0, 1000):
            raise Refusal(
                "This file is HTML, XML, JSON or rich text. Save the table as CSV or .xlsx.",
                "这个文件是 HTML、XML、JSON 或富文本。请将表格另存为 CSV 或 .xlsx。",
            )
        if ARFF.match(self.data, 0, HEAD_BYTES):
            raise Refusal(
                "This is an ARFF file. Open it in Weka and save it as CSV.",
                "这是 ARFF 文件。请用 Weka 打开后另存为 CSV。",
            )
        if re.search(rb"\r[^\n]", self.data[:HEAD_BYTES]):
            self.data = self.data.replace(b"\r\r\n", b"\n").replace(b"\r\n", b"\n")
            self.data = self.data.replace(b"\r", b"\n")

        end = self.data.find(b"\n", HEAD_BYTES)
        lines = self.data[: end + 1 or None].splitlines(keepends=True)
        declared = re.match(r'"?sep=(.)', self.data[:20].decode(errors="ignore"), re.I)
        self.separator = reading.separator or (declared[1] if declared else sniff(lines))
        long_lines = (line for line in lines if len(line) > limits.max_columns)
        limits.check_shape(0, max(map(self._width, long_lines), default=0))
        self.head = _head(lines, 1 if declared else 0, self.separator)
        self.style = (
            NumberStyle(reading.decimal)
            if reading.decimal
            else guess_style([row.cells for row in self.head], self.separator)
        )
        self.found = Reading.model_construct(encoding=encoding, separator=self.separator)
        self.notices: list[Text] = []
        if reading.encoding is None and (name := LEGACY_NAMES.get(encoding)):
            self.notices.append(
                Text(
                    f"The text was read as {name}. If it looks wrong, "
                    "choose another encoding under Data.",
                    f"文本按 {name} 编码读取。若出现乱码，请在“数据”中另选编码。",
                )
            )

    def _width(self, line: bytes) -> int:
        """Counted before the line is split, as it may hold millions of cells."""
        separator = self.separator.encode()
        bare = re.sub(rb'"[^"]*"', b"x", line).rstrip(separator + b"\r\n")
        if self.separator == " ":
            return len(bare.split(maxsplit=self.limits.max_columns))
        return bare.count(separator)

    def body(self, layout: Layout, text_columns: Set[int]) -> Body:
        skipped = layout.first_line - 1
        line_count = _line_breaks(self.data) + (not self.data.endswith(b"\n")) - skipped
        if not self.limits.allows(line_count, layout.width):
            self._check_size(layout)
        rows = [row.cells for row in self.head if row.line >= layout.first_line]
        numeric = {
            index
            for index in range(layout.width)
            if index not in text_columns
            and not self.style.doubts_comma
            and is_plain([cells[index] for cells in rows if index < len(cells)], self.style.decimal)
        }
        quote_after_space = f'{self.separator} "'.encode() in self.data[:HEAD_BYTES]
        if self.separator.isascii() and self.separator != " " and not quote_after_space:
            with suppress(*NOT_READ):
                frame = self._parse(self.data, self.separator, skipped, layout.width, numeric)
                if frame.height == line_count and not self._has_short_line(frame, skipped):
                    return Body(frame, np.arange(line_count) + layout.first_line)
        return self._rewritten(layout, numeric)

    def _check_size(self, layout: Layout) -> None:
        """Count again, without empty lines and the line breaks in cells."""
        self.limits.check_shape(0, layout.width)
        filled = self.data.rstrip(b" \r\n" + self.separator.encode())
        count = _line_breaks(filled) + 1
        rows = pl.scan_csv(filled, has_header=False, infer_schema=False, raise_if_empty=False)
        with suppress(pl.exceptions.PolarsError):
            count = rows.select(pl.len()).collect().item() if b'"' in filled else count
        empty = min(filled.count(b"\n\n") + filled.count(b"\n\r\n"), count // 2)
        self.limits.check_shape(count - empty - layout.first_line + 1, layout.width)
        self.data = self.data[: self.data.find(b"\n", len(filled)) + 1 or None]

    def _parse(
        self, data: bytes, separator: str, skipped: int, width: int, numeric: Set[int]
    ) -> pl.DataFrame:
        def read(floats: Set[int]) -> pl.DataFrame:
            return pl.read_csv(
                data,
                has_header=False,
                separator=separator,
                skip_lines=skipped,
                schema={str(i): pl.Float64 if i in floats else pl.String for i in range(width)},
                decimal_comma=self.style.decimal == ",",
                missing_columns="insert",
                raise_if_empty=False,
            )

        if numeric:
            with suppress(*NOT_READ):  # a cell further down is not a plain number
                frame = read(numeric)
                is_settled = self.style.decimal == "." and "." not in self.style.doubted
                if is_settled or not _has_point_in_number(data, skipped, frame):
                    return frame
        return read(set())

    def _has_short_line(self, frame: pl.DataFrame, skipped: int) -> bool:
        """Polars pads a line that has too few cells, and says nothing."""
        ends_empty = frame.to_series(-1).is_null()
        if not ends_empty.any():
            return False
        lines = pl.read_lines(self.data).to_series().slice(skipped).filter(ends_empty)
        marks = lines.str.replace_all('"[^"]*"', "").str.count_matches(self.separator, literal=True)
        return bool(((marks < frame.width - 1) & (lines.str.strip_chars() != "")).any())

    def _rewritten(self, layout: Layout, numeric: Set[int]) -> Body:
        """Reads the data by way of well-formed tab-separated text."""
        width = layout.width
        named = width if layout.header is None else filled_width(layout.header.cells)
        output = io.BytesIO()
        text = io.TextIOWrapper(output, "utf-8", newline="", write_through=True)
        writer = csv.writer(text, delimiter="\t")
        kept: list[int] = []
        long: list[int] = []
        short: list[int] = []
        unclosed: list[int] = []
        lines = self.data.splitlines(keepends=True)
        for line, cells in records(lines, layout.first_line - 1, self.separator, unclosed):
            if len(cells) != width:
                filled = filled_width(cells)
                if filled > width:
                    long.append(line)
                    cells[width - 1] = self.separator.join(cells[width - 1 : filled])
                if filled and len(cells) < named:
                    short.append(line)
                cells = (cells + [""] * width)[:width]
            kept.append(line)
            writer.writerow(cells)
        del lines
        frame = self._parse(output.getvalue(), "\t", 0, width, numeric)
        return Body(frame, np.array(kept, np.int64), long, short, unclosed)


def _head(lines: list[bytes], start: int, separator: str) -> list[Row]:
    rows = list(islice(records(lines, start, separator, []), HEAD_ROWS))
    # Excel saves thousands of empty cells in each row once whole rows have been formatted.
    width = max((filled_width(cells) for _, cells in rows), default=0) + SPARE_COLUMNS
    return [Row(line, [cell.strip() for cell in cells[:width]]) for line, cells in rows]


def _line_breaks(data: bytes) -> int:
    """Several times as fast as `bytes.count`, and other threads can run meanwhile."""
    codes, block = np.frombuffer(data, np.uint8), 2**19
    blocks = (codes[start : start + block] for start in range(0, len(codes), block))
    return sum(int(np.count_nonzero(each == ord("\n"))) for each in blocks)


def _has_point_in_number(data: bytes, skipped: int, frame: pl.DataFrame) -> bool:
    """Polars reads 1.234 as a fraction even among decimal commas, where it means 1234."""
    start = sum(map(len, islice(io.BytesIO(data), skipped)))
    if data.find(b".", start) < 0:
        return False
    texts = (column for column in frame if column.dtype == pl.String)
    in_text = sum(column.str.count_matches(".", literal=True).sum() for column in texts)
    return data.count(b".", start) > in_text
