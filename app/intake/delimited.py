"""Text with a separator between cells.

Polars reads a well-formed file, numbers included, in one pass. Any other file is first
rewritten by the standard library's more forgiving reader.
"""

import csv
import io
import re
from collections.abc import Iterator, Set
from contextlib import suppress
from itertools import islice

import clevercsv
import numpy as np
import polars as pl

from core.text import Refusal, Text

from .decoding import to_utf8
from .grid import HEAD_ROWS, Body, Layout, Row
from .limits import Limits
from .numbers import guess_decimal, is_plain
from .phrases import about_lines
from .reading import Reading

HEAD_BYTES = 2**19
SEPARATORS = "\t;|,，；"
SNIFFED_CHARACTERS = 4_000
OTHER_FORMATS = re.compile(rb'\s*(?:<(?:!doctype|html|\?xml|table)|\[?\s*\{\s*"|\{\\rtf)', re.I)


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
        if re.search(rb"\r[^\n]", self.data[:HEAD_BYTES]):
            self.data = self.data.replace(b"\r\r\n", b"\n").replace(b"\r\n", b"\n")
            self.data = self.data.replace(b"\r", b"\n")

        end = self.data.find(b"\n", HEAD_BYTES)
        lines = self.data[: end + 1 or None].splitlines(keepends=True)
        declared = (
            re.match(r'"?sep=(.)', lines[0][:20].decode(errors="ignore"), re.I) if lines else None
        )
        self.separator = reading.separator or (declared[1] if declared else _sniff(lines))
        if self.separator != " ":  # before a line of millions of cells is split
            limits.check_shape(0, max(map(self._width_at_least, lines), default=0))
        rows = islice(_records(lines, 1 if declared else 0, self.separator, []), HEAD_ROWS)
        self.head = [Row(line, [cell.strip() for cell in cells]) for line, cells in rows]
        self.decimal = reading.decimal or guess_decimal(self.head, self.separator)
        self.found = Reading.model_construct(
            encoding=encoding, separator=self.separator, decimal=self.decimal
        )
        self.notices: list[Text] = []
        if reading.encoding is None and not encoding.startswith("utf"):
            self.notices.append(
                Text(
                    f"The text was read as {encoding.upper()}. If it looks wrong, "
                    "choose another encoding under Data.",
                    f"文本按 {encoding.upper()} 编码读取。若出现乱码，请在“数据”中另选编码。",
                )
            )

    def _width_at_least(self, line: bytes) -> int:
        """Separators outside quotes, short of any empty cells at the end."""
        separator = self.separator.encode()
        return re.sub(rb'"[^"]*"', b"x", line).rstrip(separator + b"\r\n").count(separator) // 2

    def body(self, layout: Layout, text_columns: Set[int]) -> Body:
        skipped = layout.first_line - 1
        line_count = self.data.count(b"\n") + (not self.data.endswith(b"\n")) - skipped
        if not self.limits.allows(line_count, layout.width):
            self._check_size(layout)
        rows = [row.cells for row in self.head if row.line >= layout.first_line]
        numeric = {
            index
            for index in range(layout.width)
            if index not in text_columns
            and is_plain([cells[index] for cells in rows if index < len(cells)], self.decimal)
        }
        quote_after_space = f'{self.separator} "'.encode() in self.data[:HEAD_BYTES]
        if self.separator.isascii() and self.separator != " " and not quote_after_space:
            with suppress(pl.exceptions.PolarsError):
                frame = self._parse(self.data, self.separator, skipped, layout.width, numeric)
                if frame.height == line_count and not self._has_short_line(frame, skipped):
                    return Body(frame, np.arange(line_count) + layout.first_line, [])
        data, lines, notices = self._rewritten(layout)
        return Body(
            self._parse(data, "\t", 0, layout.width, numeric), np.array(lines, np.int64), notices
        )

    def _check_size(self, layout: Layout) -> None:
        """Count again, without the line breaks in cells and the empty rows at the end."""
        self.limits.check_shape(0, layout.width)
        filled = self.data.rstrip(b" \r\n" + self.separator.encode())
        rows = pl.scan_csv(filled, has_header=False, infer_schema=False, raise_if_empty=False)
        try:
            count = rows.select(pl.len()).collect().item()
        except pl.exceptions.PolarsError:
            count = filled.count(b"\n") + 1
        self.limits.check_shape(count - layout.first_line + 1, layout.width)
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
                decimal_comma=self.decimal == ",",
                missing_columns="insert",
                raise_if_empty=False,
            )

        if numeric:
            with suppress(pl.exceptions.ComputeError):  # a cell further down is not a plain number
                frame = read(numeric)
                if self.decimal != "," or not _has_point_in_number(data, skipped, frame):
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

    def _rewritten(self, layout: Layout) -> tuple[bytes, list[int], list[Text]]:
        """The data as well-formed tab-separated text, and the line that each row came from."""
        width = layout.width
        named = width if layout.header is None else _filled_width(layout.header.cells)
        output = io.BytesIO()
        text = io.TextIOWrapper(output, "utf-8", newline="", write_through=True)
        writer = csv.writer(text, delimiter="\t")
        kept: list[int] = []
        long: list[int] = []
        short: list[int] = []
        unclosed: list[int] = []
        lines = self.data.splitlines(keepends=True)
        for line, cells in _records(lines, layout.first_line - 1, self.separator, unclosed):
            if len(cells) != width:
                filled = _filled_width(cells)
                if filled > width:
                    long.append(line)
                if filled > width or filled == 0:
                    continue
                if len(cells) < named and not cells[0].startswith("```"):
                    short.append(line)
                cells = (cells + [""] * width)[:width]  # noqa: PLW2901
            kept.append(line)
            writer.writerow(cells)
        notices = [
            *about_lines(
                long,
                f"Left out {{}}: more than the table's {width} cells. "
                "A cell that holds the separator needs quotes around it.",
                f"已略去{{}}：单元格多于表格的 {width} 列。含有分隔符的单元格需要加引号。",
            ),
            *about_lines(
                short,
                f"Fewer than {named} cells on {{}}. The last ones were taken as missing.",
                f"{{}}的单元格不足 {named} 个，末尾缺少的按缺失值处理。",
            ),
            *about_lines(
                unclosed,
                "A quotation mark is never closed on {}, and was ignored.",
                "{}有未闭合的引号，已忽略该引号。",
            ),
        ]
        return output.getvalue(), kept, notices


def _filled_width(cells: list[str]) -> int:
    return max((index + 1 for index, cell in enumerate(cells) if cell.strip()), default=0)


def _has_point_in_number(data: bytes, skipped: int, frame: pl.DataFrame) -> bool:
    """Among decimal commas Polars still reads 1.234 as a fraction, where it means 1234."""
    start = sum(map(len, islice(io.BytesIO(data), skipped)))
    if data.find(b".", start) < 0:
        return False
    texts = (column for column in frame if column.dtype == pl.String)
    in_text = sum(column.str.count_matches(".", literal=True).sum() for column in texts)
    return data.count(b".", start) > in_text


def _records(
    lines: list[bytes], start: int, separator: str, unclosed: list[int]
) -> Iterator[tuple[int, list[str]]]:
    """Each record from index `start` on, with its line number. A stray quote spoils only its line."""

    def decoded(first: int) -> Iterator[str]:
        texts = (lines[index].decode() for index in range(first, len(lines)))
        return (
            (text.replace("\t", " ").strip() + "\n" for text in texts)
            if separator == " "
            else texts
        )

    while start < len(lines):
        reader = csv.reader(decoded(start), delimiter=separator, skipinitialspace=True, strict=True)
        first = start
        try:
            for cells in reader:
                yield start + 1, cells
                start = first + reader.line_num
        except csv.Error:
            text = next(decoded(start)).rstrip("\r\n")
            start += 1
            if text.count('"') % 2:
                unclosed.append(start)
                text = text.replace('"', "")
            if len(text) > csv.field_size_limit():
                yield start, text.split(separator)
            else:
                yield (
                    start,
                    next(csv.reader([text], delimiter=separator, skipinitialspace=True), []),
                )


def _sniff(lines: list[bytes]) -> str:
    """The separator. The last lines of the head are asked, as the first may be a title."""
    filled = (
        line[:SNIFFED_CHARACTERS].decode(errors="ignore") for line in lines[:60] if line.strip()
    )
    sample = list(filled)[-30:]
    bare = re.sub(r'"[^"]*"', "x", "".join(sample)).splitlines()

    def is_usual(mark: str) -> bool:
        return 2 * sum(mark in line for line in bare) >= max(len(bare), 1)

    candidates = [mark for mark in SEPARATORS if is_usual(mark)]
    if len(candidates) > 1:
        # A mark that the header lacks is part of the cells: a decimal comma, or a list.
        steady = [mark for mark in candidates if all(mark in line for line in bare)]
        candidates = steady or candidates
    if len(candidates) > 1:
        dialect = clevercsv.Detector().detect("\n".join(bare)[:SNIFFED_CHARACTERS], candidates)
        if dialect is not None and dialect.delimiter in candidates:
            return str(dialect.delimiter)
    if candidates:
        return candidates[0]
    widths = [len(line.split()) for line in bare[len(bare) // 2 :]]
    return " " if widths and min(widths) == max(widths) > 1 else ","
