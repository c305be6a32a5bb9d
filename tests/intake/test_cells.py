"""Numbers, dates, labels and missing cells, each judged within its column."""

from datetime import datetime

import pytest

from core.text import Refusal
from tests.intake.reading import contents, one_column, plain, read, said


@pytest.mark.parametrize(
    ("cells", "values"),
    [
        (["1,234.5", "12", "-1,000,000"], [1234.5, 12, -1e6]),
        (["1.234,5", "1.234", "0,25"], [1234.5, 1234, 0.25]),
        (["1\u202f234,5", "1 234", ",5"], [1234.5, 1234, 0.5]),
        (["1'234.5", "12,34,567.5", "+.5"], [1234.5, 1234567.5, 0.5]),
        (["$5.50", "-$3", "$(1,200.00)", "$ 7"], [5.5, -3, -1200, 7]),
        (["5,50 €", "1.200 €", "3,25- €"], [5.5, 1200, -3.25]),
        (["12元", "3.5元"], [12, 3.5]),
        (["3.3%", "12 %", "１０％"], [3.3, 12, 10]),
        (["１２．５", "－３", "−4", "\u3000５"], [12.5, -3, -4, 5]),
        (["1e-300", "1.5E+20", "0.30000000000000004"], [1e-300, 1.5e20, 0.30000000000000004]),
        (["1,5E+3", "2,25"], [1500, 2.25]),
    ],
)
def test_numbers_are_read_as_people_write_them(cells, values):
    assert one_column(cells) == (values, "")


@pytest.mark.parametrize(
    ("separator", "cell", "value"),
    [("\t", "1,234", 1234), ("\t", "1.234", 1.234), (";", "1,234", 1.234), (",", '"1,234"', 1234)],
)
def test_a_mark_that_reads_both_ways_gets_a_notice(separator, cell, value):
    values, notices = one_column([cell, "7"], separator=separator)
    assert values == [value, 7]
    assert "In “x”, “1" in notices


def test_the_decimal_mark_is_settled_by_another_column_or_by_the_user():
    table = read("a;b;y\n1.234;0,5;x\n2.000;1,5;z\n")
    assert (contents(table)["a"], said(table)) == ([1234, 2000], "")
    assert one_column(["1.234", "7"], decimal=",") == ([1234, 7], "")


def test_what_comes_after_the_first_rows_is_read_with_the_same_care():
    start = ["1,5"] * 300
    assert one_column([*start, "1.234"], separator=";")[0][-1] == 1234
    assert one_column(["7"] * 300 + ["2.5"], separator=",")[0][-1] == 2.5
    assert "may have a decimal" in one_column(["7"] * 300 + ["1.234"], separator=";")[1]
    assert "“lost” on line 302" in one_column([*start, "lost"], separator=";")[1]


NUMBERS = [str(n + 0.5) for n in range(12)]


@pytest.mark.parametrize(
    ("odd", "notice"),
    [
        ("about 5", "“x” has text that is not a number, taken as missing: “about 5” on line 14"),
        ("10³", "“10³” on line 14"),
        ("1,2,3", "“1,2,3” on line 14"),
        ("-inf", "“x” is infinite on line 14"),
        ("1e999", "“x” is infinite on line 14"),
        ("None", "Read “None” as missing in “x”"),
        ("#DIV/0!", "Read “#DIV/0!” as missing in “x”"),
        ("无", "Read “无” as missing in “x”"),
        ("-", "Read “-” as missing in “x”"),
    ],
)
def test_a_cell_that_is_no_number_is_missing_and_reported(odd, notice):
    values, notices = one_column([*NUMBERS, odd])
    assert values == [*map(float, NUMBERS), None]
    assert notice in notices


def test_mixed_units_are_reported_and_one_shared_unit_is_dropped():
    assert "“x” mixes units: “$”, “€”" in one_column(["$5", "€6"])[1]
    assert "“x” mixes units: “%”, “0.06”" in one_column(["5%", "0.06"])[1]
    values, notices = one_column([f"{n} kg" for n in NUMBERS])
    assert values == list(map(float, NUMBERS))
    assert "without its unit “kg”" in notices
    assert one_column(["25岁", "31岁"])[0] == ["25岁", "31岁"]
    assert one_column(["25岁", "31岁"], kinds={"x": "numeric"})[0] == [25, 31]


def test_a_scale_with_an_open_end_is_categories():
    values, notices = one_column(["0", "1", "2", "0", "1", "3+"] * 3)
    assert values[:6] == ["0", "1", "2", "0", "1", "3+"]
    assert "“x” was read as categories, since it holds “3+”" in notices


@pytest.mark.parametrize(
    "cell",
    [
        *("2024-03-25", "2024/3/25", "2024.03.25", "25/03/2024", "3/25/2024", "25.3.2024"),
        *("25-Mar-24", "25 March 2024", "Mar 25, 2024", "March 25th, 2024", "25MAR2024"),
        *("Monday, March 25, 2024", "3/25/24", "2024年3月25日", "２０２４年０３月２５日"),
        *("2024年3月25日 星期一", "2024年3月25号", "2024-03-25 00:00:00"),
    ],
)
def test_dates_are_read_in_their_usual_spellings(cell):
    assert one_column([cell, ""]) == ([datetime(2024, 3, 25), None], "")


@pytest.mark.parametrize(
    "cell",
    [
        *(
            "2024-03-25T14:30:00",
            "2024/3/25 14:30",
            "3/25/2024 2:30 PM",
            "2024-03-25T14:30:00.000Z",
        ),
        *("2024-03-25 22:30:00+08:00", "2024-03-25T09:30-0500", "2024/3/25 下午2:30:00"),
        "2024年3月25日14时30分",
    ],
)
def test_times_of_day_and_zones_count(cell):
    assert one_column([cell, cell]) == ([datetime(2024, 3, 25, 14, 30)] * 2, "")


@pytest.mark.parametrize("cell", ["2024-03", "2024年3月", "Mar 2024", "03/2024"])
def test_a_month_is_its_first_day(cell):
    assert one_column([cell])[0] == [datetime(2024, 3, 1)]


@pytest.mark.parametrize("cell", ["1.2.10", "10-19", "2019-20", "May", "192.168.1.1"])
def test_what_only_resembles_a_date_stays_a_label(cell):
    assert one_column([cell])[0] == [cell]


def test_times_without_a_date_are_hours():
    values, notices = one_column(["08:30", "23:15:00", "-"])
    assert values == [8.5, 23.25, None]
    assert "times in “x” were read as numbers" in notices


def test_eight_digits_are_a_date_only_under_a_name_that_says_so():
    assert one_column(["20240325"], name="order_date")[0] == [datetime(2024, 3, 25)]
    assert one_column(["20240325"], name="price")[0] == [20240325]
    assert one_column(["20240325"], kinds={"x": "date"})[0] == [datetime(2024, 3, 25)]


def test_excel_day_numbers_are_pointed_out_and_can_be_read_as_dates():
    assert "“date” looks like Excel's day numbers" in one_column(["45376"], name="date")[1]
    values, _ = one_column(["45376.5", "2024-03-26"], kinds={"x": "date"})
    assert values == [datetime(2024, 3, 25, 12), datetime(2024, 3, 26)]


def test_the_order_of_day_and_month_is_settled_by_another_column_or_by_the_user():
    assert "“x”, such as “01/02/2024”" in one_column(["01/02/2024"])[1]
    assert one_column(["01/02/2024"] * 2, date_order="mdy") == ([datetime(2024, 1, 2)] * 2, "")
    table = read("a,b,y\n01/02/2024,01/25/2024,x\n01/03/2024,01/26/2024,z\n")
    assert (contents(table)["a"][0], said(table)) == (datetime(2024, 1, 2), "")


def test_a_day_that_does_not_exist_is_reported():
    values, notices = one_column([f"2023-02-{day}" for day in range(20, 30)])
    assert values[-2:] == [datetime(2023, 2, 28), None]
    assert "not a date, taken as missing: “2023-02-29” on line 11" in notices


def test_spellings_of_one_label_take_the_commonest():
    cells = ["Café", "CAFÉ", "Cafe\u0301", " café.", "Ｃafé", "tea"]
    values, notices = one_column(cells)
    assert values == ["Café"] * 5 + ["tea"]
    assert "In “x”, spellings of the same label were merged" in notices


def test_letter_case_is_kept_where_it_is_the_only_difference_or_when_asked():
    assert one_column(["AA", "Aa", "aa"])[0] == ["AA", "Aa", "aa"]
    assert one_column(["a", "A", "b"], exact_labels=True)[0] == ["a", "A", "b"]


@pytest.mark.parametrize(
    ("labels", "number", "is_missing"),
    [
        (["male", "female"], "NA", True),
        (["y", "n"], "1", True),
        (["EU", "APAC"], "NA", False),
        (["Europe", "Asia"], "1", False),
    ],
)
def test_na_among_words_is_judged_by_its_company(labels, number, is_missing):
    table = read(f"x,n,y\n{labels[0]},{number},a\n{labels[1]},2,b\nNA,3,a\n")
    assert contents(table)["x"] == [*labels, None if is_missing else "NA"]
    assert "“NA”" in said(table)


def test_the_user_can_name_more_spellings_of_missing():
    table = read("x,z,y\n-999,NA,a\n-999.0,EU,b\n5,US,a\n", missing=("-999", "NA"))
    assert contents(table) == {"x": [None, None, 5], "z": [None, "EU", "US"], "y": ["a", "b", "a"]}


def test_numbers_as_categories_keep_their_spelling_and_sort_by_value():
    column = read("x,y\n10,a\n007,b\n9,a\n", kinds={"x": "categorical"}).fields["x"].column
    assert column.categories == ("007", "9", "10")


@pytest.mark.parametrize(
    ("cells", "values"),
    [
        (["4.7万", "8000", "1.2亿元"], [47_000, 8_000, 120_000_000]),
        (["12,-", "12,50", "1.300,- €"], [12, 12.5, 1300]),
        (["12:30 AM", "8:30 am", "12:00 PM", "1:15PM"], [0.5, 8.5, 12, 13.25]),
        (["Mar-24", "Dec-99"], [datetime(2024, 3, 1), datetime(1999, 12, 1)]),
        (["2024年3月5日 8时", "2024年3月5日(火)"], [datetime(2024, 3, 5, 8), datetime(2024, 3, 5)]),
        (
            ["Tue Mar  5 14:05:00 2024", "March 5, 2024 at 2:05 PM", "2024/3/5 10:05:00 PM GMT+8"],
            [datetime(2024, 3, 5, 14, 5)] * 3,
        ),
    ],
)
def test_rarer_spellings_of_amounts_and_times(cells, values):
    assert one_column(cells)[0] == values


def test_numbers_without_the_unit_of_the_others_get_a_notice():
    assert "mixes units: “k”, “900”" in one_column([*(f"{n}k" for n in range(1, 13)), "900"])[1]


def test_an_arff_file_is_refused_by_name():
    with pytest.raises(Refusal, match="ARFF"):
        read("% weather\n\n@RELATION w\n@attribute a numeric\n@attribute y {p,q}\n@data\n1,p\n")


def test_a_dash_that_is_missing_among_numbers_is_so_among_words_but_not_beside_a_plus():
    table = read("age,city,test,y\n-,Oslo,+,a\n30,-,-,b\n41,Rome,?,a\n")
    assert plain(table.field("city").column) == ["Oslo", None, "Rome"]
    assert plain(table.field("test").column) == ["+", "-", None]
    assert "Read “-” as missing in “age”, “city”.\nRead “?” as missing in “test”." in said(table)


@pytest.mark.parametrize("cells", [["1970.1", "1970.10"], ["1970.01", "1970.1"]])
def test_a_year_and_month_is_no_decimal_under_a_name_that_says_so(cells):
    assert one_column(cells, name="出生年月")[0] == [datetime(1970, 1, 1), datetime(1970, 10, 1)]
    assert one_column(cells, name="price")[0] == [float(cell) for cell in cells]
