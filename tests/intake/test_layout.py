"""Finding the table in a file: its separator, header and rows."""

import io
from datetime import datetime

import pytest
import xlsxwriter

from core.text import Refusal
from tests.intake.reading import contents, read, said, workbook

HEADER = "size,weight,kind"
ROWS = ["1.5,30,cat", "2.5,41,dog", "3.5,35,cat", "0.5,12,dog", "4.5,77,cat", "2.0,19,dog"]
BODY = "\n".join(ROWS) + "\n"
CLEAN = f"{HEADER}\n{BODY}"
TABLE = {
    "size": [1.5, 2.5, 3.5, 0.5, 4.5, 2.0],
    "weight": [30, 41, 35, 12, 77, 19],
    "kind": ["cat", "dog"] * 3,
}
WORDS = "sunny,hot,no\nrainy,mild,yes\nsunny,mild,no\nrainy,hot,yes\nsunny,hot,yes\nrainy,mild,no\n"


@pytest.mark.parametrize(
    ("text", "notice"),
    [
        (CLEAN.replace(",", "   "), ""),
        (CLEAN.replace(",", "，"), ""),
        (CLEAN.replace("\n", "\r\r\n"), ""),
        (CLEAN.replace("\n", "," * 5000 + "\n"), ""),
        (HEADER + "\n" + BODY.replace("\n", ",\n"), ""),
        (HEADER + ",\n" + BODY, ""),
        (CLEAN.replace(",cat", ', "cat"').replace(",dog", ',"dog" '), ""),
        (f"# {CLEAN}", ""),
        (f"```csv\n{CLEAN}```\n", ""),
        ("".join(f"| {r.replace(',', ' | ')} |\n" for r in [HEADER, "---,---,---", *ROWS]), ""),
        (f"{HEADER}\n\n{BODY}", ""),
        (f"Pets, by size\n\n{CLEAN}", "line 1 above"),
        (f"Pets,,\n,,\n{CLEAN}", "line 1 above"),
        (f"Source,the vet\nRows,6\n\n{CLEAN}", "lines 1, 2 above"),
        (f"Source,the vet\nRows,6\n{CLEAN}", "lines 1, 2 above"),
        (f"# one, two, three, four\n{CLEAN}", "line 1 above"),
        ("note\n" * 60 + CLEAN, "and 55 more above"),
        (f"Body,,Other\n{CLEAN}", "line 1 above"),
        (f"Body,,kind\nsize,weight,\n{BODY}", "line 1 above"),
        (f"{HEADER}\ncm,kg,\n{BODY}", "line 2 under the header"),
        (f"{HEADER}\n-,(kg),-\n{BODY}", "line 2 under the header"),
        (f"{HEADER}\nHow long?,How heavy?,Which pet?\n{BODY}", "line 2 under the header"),
        (CLEAN + "Total,214,\n", "line 8: totals"),
        (CLEAN + "14.5,214,Total\n", "line 8: totals"),
        (CLEAN + "14.5,214,\n", "line 8: totals"),
        (CLEAN + "合计,214,-\nAverage,35.7,\n\nSource: the vet\n", "lines 8, 9, 11: totals"),
        (CLEAN + "(6 rows)\n", "line 8: totals"),
        (CLEAN.replace("0.5,12", "小计,106,\n0.5,12"), "line 5: totals"),
        (CLEAN.replace("0.5,12", f"{HEADER}\n0.5,12"), "copy of the header on line 5"),
        (CLEAN.replace("0.5,12", "9,9,big,cat\n0.5,12"), "Left out line 5: more than"),
        (CLEAN.replace("0.5,12,dog", '0.5,12,"dog'), "never closed on line 5"),
    ],
)
def test_what_surrounds_the_table_changes_nothing_but_the_notices(text, notice):
    table = read(text)
    assert contents(table) == TABLE
    assert notice in said(table)
    assert len(table.notices) == bool(notice)


def test_a_short_line_is_named_and_its_last_cells_are_missing():
    table = read("kind,size,weight\ncat,1,2\ndog,3\ncat,5,\ndog,7,8\n")
    assert contents(table)["weight"] == [2, None, None, 8]
    assert said(table).startswith("Too few cells on line 3.")


def test_lines_are_counted_as_in_an_editor_after_a_cell_with_a_line_break():
    table = read(CLEAN.replace("30,cat", '30,"c\nat"').replace("77", "many"))
    assert "“many” on line 7" in said(table)


def test_rows_that_all_outgrow_the_header_are_reported():
    table = read("age,income,kind\n30,5,618,a\n30,4,200,b\n41,7,150,a\n41,1,100,b\n")
    assert "header on line 1 has fewer names" in said(table)


def test_a_cell_pushed_into_an_empty_column_is_reported():
    rows = [f"{row},," for row in ROWS * 2]
    rows[3] = "0.5,12,big,dog,"
    table = read("\n".join([HEADER + ",,", *rows]))
    assert list(table.fields) == list(TABLE)
    assert "no heading on line 5" in said(table)


@pytest.mark.parametrize("rows", [['5" nail', "bolt", "pin"], ['5" nail', "bolt", '3" pin']])
def test_an_inch_mark_is_part_of_its_cell(rows):
    text = "part,n\n" + "".join(f"{part},{n}\n" for n, part in enumerate(rows))
    assert contents(read(text)) == {"part": rows, "n": [0, 1, 2]}


@pytest.mark.parametrize(
    ("text", "names", "rows"),
    [
        (BODY, ["column_1", "column_2", "column_3"], 6),
        (WORDS, ["column_1", "column_2", "column_3"], 6),
        ("foggy,hot,no\n" + WORDS, ["column_1", "column_2", "column_3"], 7),
        ("1.0,?,bird\n" + BODY, ["column_1", "column_2", "column_3"], 7),
        ("1,2,3\n4,1,7\n5,5,2\n8,0,1\n", ["column_1", "column_2", "column_3"], 4),
        ("sky,heat,play\n" + WORDS, ["sky", "heat", "play"], 6),
        ("sky,heat,play\nfoggy,cold,maybe\n" + WORDS, ["sky", "heat", "play"], 7),
        ("sky,hot,play\n" + WORDS, ["sky", "hot", "play"], 6),
        ("size,weight,cat\n" + BODY, ["size", "weight", "cat"], 6),
        ("2019,2020,kind\n" + BODY, ["2019", "2020", "kind"], 6),
        ("size,2020,kind\n" + BODY, ["size", "2020", "kind"], 6),
        ("0,1,2\n4,1,7\n5,5,2\n8,0,1\n", ["0", "1", "2"], 3),
        ("a,a,a_2,\n1,2,3,4\n5,6,7,8\n", ["a", "a_3", "a_2", "column_4"], 2),
        ("a,,,d,\n1,2,3,4,5\n5,6,7,8,9\n", ["a", "column_2", "column_3", "d", "column_5"], 2),
        ('"a" "b"\n"1" 5 "x y"\n"2" 7 "z"\n', ["column_1", "a", "b"], 2),
        (",x\n0,5.5\n1,7.5\n2,3.5\n", ["column_1", "x"], 3),
        ("town\nNew York\nOslo\nOslo\n", ["town"], 3),
        ("x;y\n1,5;2,5\n3,5;4,5\n", ["x", "y"], 2),
        ("1,5;2,5\n3,5;4,5\n", ["column_1", "column_2"], 2),
        ("rating,n,kind\nGood,1,a\nPoor,2,b\nGood,4,a\nAverage,3,b\n", ["rating", "n", "kind"], 4),
        ("shop,n\nAldi,1\nLidl,2\nSpar,4\nTotal Wine,3\n", ["shop", "n"], 4),
    ],
)
def test_the_header_is_told_from_the_data(text, names, rows):
    table = read(text)
    assert (list(table.fields), table.n_rows) == (names, rows)


def test_the_user_can_overrule_each_guess():
    assert read(CLEAN, header_row=0).n_rows == 7
    assert list(read(CLEAN, header_row=2).fields) == ["1.5", "30", "cat"]
    assert contents(read(CLEAN.replace(",", ":"), separator=":")) == TABLE
    assert list(read("вес,вид\n1,кот\n".encode("cp1251"), encoding="cp1251").fields) == [
        "вес",
        "вид",
    ]


@pytest.mark.parametrize(
    ("data", "reading", "cause"),
    [
        (b"", {}, "empty"),
        (b"\xef\xbb\xbf \r\n,,\r\n", {}, "empty"),
        (HEADER, {}, "no rows of data"),
        (f"Pets\n\n{HEADER}\n,,\n", {}, "no rows of data"),
        (b"%PDF-1.7\n1 0 obj\n<< /Type /Catalog >>\n", {}, "PDF"),
        (b"\x89PNG\r\n\x1a\n\0\0\0\rIHDR", {}, "picture"),
        (b"\xff\xd8\xff\xe0\0\x10JFIF\0", {}, "picture"),
        (b"\x1f\x8b\x08\0\0\0\0\0", {}, "archive"),
        (b"\xd0\xcf\x11\xe0\xa1\xb1\x1a\xe1" + bytes(600), {}, "old .xls"),
        (workbook(a=[[1, 2]])[:900], {}, "damaged"),
        (workbook(a=[]), {}, "empty"),
        (workbook(a=[[1, 2]]), {"sheet": "b"}, "no sheet “b”"),
        ('[{"size": 1, "kind": "cat"}]', {}, "JSON"),
        ("<!DOCTYPE html>\n<p>Sign in, please</p>", {}, "HTML"),
        ("a,b\n1,青绿\n".encode("gbk"), {"encoding": "utf-8"}, "Line 2 is not valid utf-8"),
        (CLEAN, {"header_row": 50}, "Line 50 is empty"),
        (CLEAN, {"kinds": {"age": "date"}}, "no column “age”"),
    ],
    ids=lambda value: value if isinstance(value, str) and len(value) < 30 else "",
)
def test_what_cannot_be_used_is_refused_with_its_cause(data, reading, cause):
    with pytest.raises(Refusal, match=cause):
        read(data, **reading)


def test_a_workbook_keeps_every_digit_and_its_dates():
    cells = [0.1234567890123456, 1e-12, "n/a", 1e20]
    when = datetime(2024, 3, 5, 14, 30)
    table = read(workbook(data=[["x", "when", "ok"], *([cell, when, True] for cell in cells)]))
    assert contents(table) == {
        "x": [0.1234567890123456, 1e-12, None, 1e20],
        "when": [when] * 4,
        "ok": ["true"] * 4,
    }


def test_the_first_sheet_with_a_table_is_read_unless_another_is_chosen():
    rows = [line.split(",") for line in CLEAN.split()]
    data = workbook(cover=[["Read me"]], pets=rows, other=[["a", "b"], [1, 2]])
    assert contents(read(data)) == TABLE
    assert "Read the sheet “pets”. Under Data you can choose “cover”, “other”" in said(read(data))
    assert contents(read(data, sheet="other")) == {"a": [1], "b": [2]}


def test_an_error_cell_in_a_workbook_is_missing():
    output = io.BytesIO()
    with xlsxwriter.Workbook(output, {"in_memory": True}) as book:
        sheet = book.add_worksheet()
        sheet.write_column("C3", ["x", 1.5, None, 2.5])
        sheet.write_column("D3", ["y", "a", "b", "a"])
        sheet.write_formula("C5", "=1/0", None, "#DIV/0!")
    table = read(output.getvalue())
    assert contents(table)["x"] == [1.5, None, 2.5]
    assert table.lines.tolist() == [4, 5, 6]
