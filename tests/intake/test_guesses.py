"""The target, the task, and which columns are features."""

import random

import pytest

from app.intake import Limits
from core.text import Refusal
from tests.intake.reading import plain, read, said

ROWS = 40


def table_of(**columns):
    rows = zip(*columns.values(), strict=True)
    return read("\n".join(",".join(map(str, row)) for row in [columns, *rows]))


def cycle(*values):
    return [values[row % len(values)] for row in range(ROWS)]


MEASURED = [round(random.Random(row).random(), 3) for row in range(ROWS)]
SCATTERED = random.Random(0).sample(range(10**5, 10**6), ROWS)


@pytest.mark.parametrize(
    ("name", "cells", "is_feature"),
    [
        ("student", range(1, ROWS + 1), False),
        ("PassengerId", SCATTERED, False),
        ("学号", SCATTERED, False),
        ("order_no", SCATTERED, False),
        ("code", [f"K{n}" for n in SCATTERED], False),
        ("review", [f"the long story of my visit number {n % 30}" for n in range(ROWS)], False),
        ("notes", [""] * ROWS, False),
        ("price", SCATTERED, True),
        ("paid", SCATTERED, True),
        ("casino", SCATTERED, True),
        ("ts", range(1_717_000_000, 1_717_000_000 + ROWS), True),
        ("season", range(1980, 1980 + ROWS), True),
        ("age", range(18, 18 + ROWS), True),
        ("store_id", cycle(1, 2, 3), True),
        ("seen", [f"2024-01-01 00:00:{n:02}" for n in range(ROWS)], True),
    ],
)
def test_identifiers_and_free_text_are_left_out_but_measurements_are_not(name, cells, is_feature):
    table = table_of(**{name: cells}, size=MEASURED, kind=cycle("a", "b"))
    assert (name in [column.name for column in table.select().dataset.features]) == is_feature
    assert (f"Left out “{name}”" in said(table)) != is_feature


def test_a_counter_is_left_out_in_any_column_but_the_last():
    chosen = table_of(size=MEASURED, pupil=range(1, ROWS + 1), y=range(ROWS)).select().dataset
    assert ([column.name for column in chosen.features], chosen.target.name) == (["size"], "y")


def test_a_counter_is_kept_where_it_is_the_only_feature():
    assert table_of(n=range(ROWS), y=MEASURED).select().dataset.features[0].name == "n"


def test_a_column_that_was_left_out_can_be_asked_for():
    table = table_of(id=[f"A{n}" for n in range(ROWS)], size=MEASURED, kind=cycle("a", "b"))
    chosen = table.select(features=["size", "id"])
    assert [len(column.categories) for column in chosen.dataset.features] == [ROWS, 0]
    assert chosen.notices == ()


@pytest.mark.parametrize(
    ("names", "target"),
    [
        (["a", "b", "c"], "c"),
        (["label", "pixel0", "pixel1"], "label"),
        (["class", "cap", "habitat"], "class"),
        (["pclass", "Survived", "fare"], "Survived"),
        (["class", "sex", "survived"], "survived"),
        (["age", "class", "fare"], "fare"),
        (["y", "x1", "x2"], "y"),
        (["y", "x", "colour"], "colour"),
    ],
)
def test_the_target_is_the_last_column_unless_another_is_plainly_it(names, target):
    assert table_of(**{name: cycle(0, 1, 1) for name in names}).target == target


def test_a_phone_number_is_an_identifier_and_a_first_column_of_digits_the_target():
    table = table_of(
        digit=cycle(0, 1, 2),
        手机号=[13_800_000_000 + 7919 * n for n in range(ROWS)],
        a=cycle(4, 5, 9),
    )
    assert (table.target, [c.name for c in table.select().dataset.features]) == ("digit", ["a"])


def test_the_target_is_never_guessed_to_be_an_identifier_a_date_or_a_remark():
    table = table_of(
        size=MEASURED,
        kind=cycle("a", "b"),
        id=SCATTERED,
        seen=cycle("2024-01-01", "2024-02-01"),
        remarks=cycle("checked", "", ""),
    )
    assert table.target == "kind"


def test_digit_images_with_no_header_have_their_label_first():
    rows = [[row % 10, *(row * n % 256 for n in range(60)), 0] for row in range(ROWS)]
    assert read("\n".join(",".join(map(str, row)) for row in rows)).target == "column_1"


@pytest.mark.parametrize(
    ("cells", "task"),
    [
        (cycle(0, 1), "classification"),
        (cycle(2, 4, 8), "classification"),
        (cycle(*range(1, 13)), "classification"),
        (cycle(0.5, 1.5, 2.5), "regression"),
        (cycle(100, 250, 400, 900, 1200, 2000), "regression"),
        (list(range(ROWS)), "regression"),
    ],
)
def test_a_few_integer_codes_are_classes(cells, task):
    assert table_of(size=MEASURED, y=cells).select().dataset.task == task


def test_the_task_can_be_set_either_way():
    codes = table_of(size=MEASURED, y=cycle(10, 2, 1))
    assert codes.select().dataset.classes == ("1", "2", "10")
    assert plain(codes.select(task="regression").dataset.target) == cycle(10, 2, 1)
    halves = table_of(size=MEASURED, y=cycle(2.5, -0.5, 0.0)).select(task="classification")
    assert plain(halves.dataset.target) == cycle("2.5", "-0.5", "0")


def test_rows_with_no_target_are_left_out_and_named():
    chosen = read("x,y\n1,a\n2,\n3,b\n4,?\n").select()
    assert (plain(chosen.dataset.features[0]), chosen.rows.tolist()) == ([1, 3], [0, 2])
    assert "Left out lines 3, 5, with no value for the target “y”" in said(chosen)


@pytest.mark.parametrize(
    ("choice", "cause"),
    [
        ({"target": "z"}, "no column “z”"),
        ({"features": ["z"]}, "no column “z”"),
        ({"features": ["y"]}, "“y” is the target"),
        ({"features": []}, "no column to predict “y” from"),
        ({"task": "regression"}, "“y” holds categories"),
        ({"target": "when"}, "“when” holds dates"),
        ({"target": "none"}, "“none” has no values"),
    ],
)
def test_a_choice_that_gives_no_data_set_is_refused(choice, cause):
    with pytest.raises(Refusal, match=cause):
        read("x,when,none,y\n1,2024-01-01,,a\n2,2024-01-02,,b\n").select(**choice)


def test_a_named_identifier_past_the_limit_of_categories_is_called_an_identifier():
    rows = "".join(f"C{row},{row % 7},{row % 2}\n" for row in range(ROWS))
    assert "identifier" in said(read(f"客户编号,size,y\n{rows}", Limits(max_categories=3)))
