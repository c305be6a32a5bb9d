"""A second file, and typed rows, read like the training table."""

from datetime import datetime

import pytest

from app.intake import read_like, rows_like
from core.text import Refusal
from tests.intake.reading import plain, read, said, workbook

TRAINING = read(
    "size,zip,region,seen,y\n1.5,01,EU,01/25/2024,1\n2.5,02,NA,01/26/2024,2\n3.5,01,US,01/27/2024,1\n",
    kinds={"zip": "categorical"},
).select()
FEATURES = [[4.5, None], ["02", "01"], ["NA", "US"], [datetime(2024, 2, 3), datetime(2024, 2, 4)]]


def features(matched):
    return [plain(column) for column in matched.features]


@pytest.mark.parametrize(
    "data",
    [
        "size,zip,region,seen\n4.5,02,NA,02/03/2024\n?,01,us,02/04/2024\n",
        "Title\n\nSEEN;extra;Region;zip;size\n2024-02-03;x;NA;02;4,5\n2024-02-04;y;US;01;\n",
        "4.5,02,NA,02/03/2024\n,01,US,02/04/2024\n",
        workbook(a=[["size", "zip", "region", "seen"], *zip(*FEATURES, strict=True)]),
    ],
    ids=["same style", "other style", "no header", "workbook"],
)
def test_columns_are_matched_by_name_and_read_with_the_training_kinds(data):
    matched = read_like(data.encode() if isinstance(data, str) else data, TRAINING)
    assert features(matched) == FEATURES
    assert matched.target is None


def test_dates_that_rule_out_the_training_order_are_read_in_their_own():
    matched = read_like(b"size,zip,region,seen\n1,01,EU,25/01/2024\n1,01,EU,02/03/2024\n", TRAINING)
    assert features(matched)[3] == [datetime(2024, 1, 25), datetime(2024, 3, 2)]


def test_names_match_whatever_stands_between_their_words():
    training = read("body_mass,y\n1,a\n2,b\n").select()
    assert features(read_like(b"Body mass\n7\n", training)) == [[7]]


def test_a_missing_column_is_named():
    with pytest.raises(Refusal, match="no column “zip”, “seen”"):
        read_like(b"size,region\n1,EU\n", TRAINING)


def test_unseen_categories_are_missing_and_unseen_classes_are_new():
    text = "size,zip,region,seen,y\n$1.50,01,Asia,,2.0\n2,01,EU,,7\n3,01,EU,,\n"
    matched = read_like(text.encode(), TRAINING)
    assert features(matched)[2] == [None, "EU", "EU"]
    assert "never saw “Asia” in “region”" in said(matched)
    assert matched.cells["size"].to_list() == ["$1.50", "2", "3"]
    held_out, notices = matched.labelled()
    assert (held_out.classes, plain(held_out.target)) == (("1", "2", "7"), ["2", "7"])
    assert "line 4" in notices[0].en


def test_every_row_of_a_file_to_score_is_kept_however_little_it_holds():
    training = read("colour,size,weight,y\nred,1,2,a\nblue,2,3,b\n").select()
    data = "colour,size,weight\nred,1,2\n,,\nblue,1,2,3\ngreen,,\n"
    matched = read_like(data.encode(), training)
    assert features(matched) == [["red", None, None], [1, None, None], [2, None, None]]
    assert matched.lines.tolist() == [2, 4, 5]
    assert matched.cells["colour"].to_list() == ["red", "blue", "green"]
    assert "on line 4 as missing" in said(matched)
    assert "line 3: every cell is empty" in said(matched)


def test_typed_rows_take_numbers_text_and_null():
    rows = [
        {"size": 4.5, "zip": "02", "region": "NA", "seen": "2024-02-03"},
        {"size": None, "zip": "01", "region": " us", "seen": 1707004800},
    ]
    matched = rows_like(rows, TRAINING)
    assert (features(matched), said(matched)) == (FEATURES, "")


def test_a_typed_number_keeps_its_point_when_the_training_file_had_commas():
    training = read("x;y\n1,5;a\n1.234;b\n").select()
    assert features(rows_like([{"x": 1.234}], training)) == [[1.234]]


def test_typed_rows_report_what_was_absent_unknown_or_unreadable():
    notices = said(rows_like([{"size": "big", "colour": "red", "zip": "01"}], TRAINING))
    assert "No value was given for “region”, “seen”" in notices
    assert "Ignored “colour”" in notices
    assert "“big”" in notices


def test_a_typed_comma_is_the_decimal_mark_where_the_table_has_it_so():
    training = read("size;y\n1,5;a\n2,25;b\n").select()
    typed = rows_like([{"size": "1,500"}, {"size": 1.234}], training)
    assert plain(typed.features[0]) == [1.5, 1.234]
