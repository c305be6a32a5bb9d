"""Totals, statistics and notes at the ends of a table, and merged cells in a workbook."""

import io
from datetime import time, timedelta

import pytest
import xlsxwriter

from tests.intake.reading import contents, read, said

HEADER = "region,a,b\n"
A, B = [3, 9, 4, 12, 7, 5, 20, 8, 6, 11], [50, 20, 35, 10, 80, 45, 15, 60, 25, 71]
BODY = "".join(f"{'NSW'[i % 3]},{a},{b}\n" for i, (a, b) in enumerate(zip(A, B, strict=True)))


@pytest.mark.parametrize(
    "foot",
    [
        "All,85,411",
        "Insgesamt,85,411",
        "Total sales,85,41.1",
        "Average,8.5,41.1",
        "Total,85,411\nMean,8.5,41\nMin,3,10\nMax,20,80\nStd,5.0,24.1",
        "平均分,8.5,41.1\n最高分,20,80\n最低分,3,10",
        "制表人：张三,,",
        ",Generated on,Monday",
        ",Source: the census,2024",
    ],
)
def test_what_stands_under_the_table_is_left_out_with_a_notice(foot):
    table = read(f"{HEADER}{BODY}{foot}\n")
    assert contents(table) == contents(read(HEADER + BODY))
    assert "totals or notes" in said(table)


def test_a_total_above_its_parts_is_left_out():
    table = read(f"{HEADER}全国,85,411\n{BODY}")
    assert contents(table)["a"] == A
    assert "line 2: totals" in said(table)


@pytest.mark.parametrize(
    "last", ["Max,20,35", "Average,7,30", "All,85,12", "N,85,411", "Alien: Covenant,4,", "E,n/k,5"]
)
def test_a_row_that_only_resembles_them_is_data(last):
    assert read(f"{HEADER}{BODY}{last}\n").n_rows == 11


def sheet_of(fill):
    output = io.BytesIO()
    with xlsxwriter.Workbook(output, {"in_memory": True}) as book:
        fill(book.add_worksheet(), book.add_format)
    return output.getvalue()


def test_merged_cells_name_groups_of_columns_and_fill_groups_of_rows():
    def fill(sheet, style):
        merged = {"A1:A2": "class", "B1:C1": "mid", "D1:E1": "end", "A3:A6": "one", "A7:A12": "two"}
        for cells, text in merged.items():
            sheet.merge_range(cells, text, style())
        sheet.write_row("B2", ["math", "art"] * 2)
        for corner, values in {"B3": A, "C3": B, "D3": B, "E3": A}.items():
            sheet.write_column(corner, values)

    assert contents(read(sheet_of(fill))) == {
        "class": ["one"] * 4 + ["two"] * 6,
        **{"mid math": A, "mid art": B, "end math": B, "end art": A},
    }


def test_times_and_durations_in_a_workbook_are_hours_as_in_its_csv():
    def fill(sheet, style):
        sheet.write_row("A1", ["start", "took"])
        sheet.write_column("A2", [time(8, 30), time(23, 15)], style({"num_format": "hh:mm"}))
        spans = [timedelta(minutes=45), timedelta(hours=30)]
        sheet.write_column("B2", spans, style({"num_format": "[h]:mm"}))

    assert contents(read(sheet_of(fill))) == {"start": [8.5, 23.25], "took": [0.75, 30]}


@pytest.mark.parametrize(("group", "grand"), [(" Total", "Grand Total"), (" 汇总", "总计")])
def test_the_subtotals_that_excel_inserts_are_left_out(group, grand):
    table = read(f"g,a\nN,1\nN,2\nN{group},3\nS,5\nS,7\nS{group},12\n{grand},15\n")
    assert contents(table) == {"g": ["N", "N", "S", "S"], "a": [1, 2, 5, 7]}


def test_figures_worked_out_beside_the_table_are_not_the_target():
    asides = [",,mean,8.5", ",,max,20", ",,min,3", *[",,,"] * 7]
    rows = [row + aside for row, aside in zip(BODY.split(), asides, strict=True)]
    assert read("\n".join(["region,a,b,,,", *rows])).target == "b"
