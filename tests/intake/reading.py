"""Short ways to read a table in a test, and to compare what was read."""

import io
import math
from datetime import UTC, datetime
from pathlib import Path

import xlsxwriter

from app.intake import Limits, Reading, read_table

INPUTS = Path(__file__).parent / "inputs"


def read(content, limits=None, **reading):
    data = content.encode() if isinstance(content, str) else content
    return read_table(data, Reading(**reading), limits or Limits())


def plain(column):
    """A column's cells as Python values: None, a float, a label or a datetime."""

    def cell(value):
        if math.isnan(value):
            return None
        if column.kind == "date":
            return datetime.fromtimestamp(value, UTC).replace(tzinfo=None)
        return column.categories[int(value)] if column.kind == "categorical" else value

    return [cell(value) for value in column.values.tolist()]


def contents(table):
    return {name: plain(field.column) for name, field in table.fields.items()}


def said(source):
    return "\n".join(notice.en for notice in source.notices)


def one_column(cells, name="x", separator="\t", **reading):
    """Reads these cells beside a target. Returns their values and the notices."""
    rows = (f"{cell}{separator}{'ab'[row % 2]}\n" for row, cell in enumerate(cells))
    table = read(f"{name}{separator}y\n" + "".join(rows), **reading)
    return contents(table)[name], said(table)


def workbook(**sheets):
    """An .xlsx file with a list of rows on each sheet."""
    output = io.BytesIO()
    options = {"in_memory": True, "default_date_format": "yyyy-mm-dd", "strings_to_urls": False}
    with xlsxwriter.Workbook(output, options) as book:
        for name, rows in sheets.items():
            sheet = book.add_worksheet(name)
            for index, row in enumerate(rows):
                sheet.write_row(index, 0, row)
    return output.getvalue()
