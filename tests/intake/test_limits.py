"""Each limit lets a table of its own size through, and refuses the next by name."""

import io

import pytest
import xlsxwriter

from app.intake import Limits
from core.text import Refusal
from tests.intake.reading import read, said, workbook


def grid(rows, columns):
    return [[f"c{c}" for c in range(columns)], *([[0.5] * columns] * rows)]


def as_text(rows):
    return "".join(",".join(map(str, row)) + "\n" for row in rows)


@pytest.mark.parametrize("write", [as_text, lambda rows: workbook(a=rows)], ids=["csv", "xlsx"])
@pytest.mark.parametrize(
    ("limit", "larger", "cause"),
    [
        ({"max_rows": 10}, (11, 3), "10 rows"),
        ({"max_rows": 10}, (900, 3), "10 rows"),
        ({"max_columns": 3}, (10, 4), "3 columns"),
        ({"max_cells": 30}, (8, 4), "30 cells"),
    ],
)
def test_the_shape_of_a_table_is_limited(write, limit, larger, cause):
    assert read(write(grid(10, 3)), Limits(**limit)).n_rows == 10
    with pytest.raises(Refusal, match=f"limit of {cause}"):
        read(write(grid(*larger)), Limits(**limit))


def test_titles_line_breaks_in_cells_and_empty_lines_are_not_rows():
    text = "Title\n\na,b\n" + '1,"x\ny"\n' * 10 + ",\n" * 50
    assert read(text, Limits(max_rows=10)).n_rows == 10
    assert read("a,b\n" + "1,x\n\n" * 10, Limits(max_rows=10)).n_rows == 10


def test_a_workbook_is_limited_by_its_unpacked_size():
    data = workbook(a=grid(3000, 3))
    with pytest.raises(Refusal, match="Unpacked, the workbook is larger than the limit"):
        read(data, Limits(max_bytes=2 * len(data)))


def test_a_stray_cell_in_the_far_corner_of_a_sheet_is_refused_before_it_fills_memory():
    output = io.BytesIO()
    with xlsxwriter.Workbook(output, {"in_memory": True}) as book:
        sheet = book.add_worksheet()
        sheet.write("A1", "x")
        sheet.write("BXX1048576", 1)
    with pytest.raises(Refusal, match="limit of 50,000,000 cells"):
        read(output.getvalue())


def test_too_many_categories_leave_a_column_out_and_refuse_it_when_asked_for():
    text = "x,z,y\n" + "".join(f"{row},z{row % 30},{'ab'[row % 2]}\n" for row in range(90))
    assert len(read(text, Limits(max_categories=30)).select().dataset.features) == 2
    for most in (29, 2):
        table = read(text, Limits(max_categories=most, max_classes=2))
        assert f"“z”: it has 30 different values, over the limit of {most}" in said(table)
        with pytest.raises(Refusal, match=f"limit of {most} categories"):
            table.select(features=["z"])


@pytest.mark.parametrize("prefix", ["", "c"])
def test_too_many_classes_are_refused_but_the_upload_is_kept_for_another_target(
    make_client, prefix
):
    client = make_client(max_classes=3)
    text = "x,y\n" + "".join(f"{row % 2},{prefix}{row % 4}\n" for row in range(20))
    table = client.post("/api/datasets", content=text).json()
    spec = {"dataset": table["id"], "task": "classification"}
    assert "limit of 3 classes" in client.post("/api/trees", json=spec).json()["detail"]
    assert client.post("/api/trees", json=spec | {"target": "x"}).status_code == 200
