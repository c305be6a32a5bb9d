"""The Predict tab, as a student uses it."""

import csv

from playwright.sync_api import expect

from tests.browser.driver import settle

IRIS = {"spec": {"dataset": "iris"}, "mode": "predict"}


def test_a_row_moves_as_it_is_typed_and_as_the_tree_is_stepped(open_page):
    page = open_page(**IRIS, step=2)
    answer, turns = page.locator(".answer strong"), page.locator(".turns li")
    expect(answer).to_have_text("setosa")
    page.get_by_role("spinbutton", name="petal_length").fill("2.46")
    expect(turns.locator("p")).to_have_text(
        ["petal_length is 2.46, which is > 2.45", "petal_width is 0.2, which is ≤ 1.75"]
    )
    expect(page.locator(".outcome")).to_contain_text("versicolor: 90.7% · virginica: 9.3%")
    expect(page.locator("[data-node].strong-end")).to_have_attribute("data-node", "3")
    page.get_by_role("button", name="Previous step").click()
    expect(turns).to_have_count(1)
    page.get_by_role("spinbutton", name="petal_length").fill("")
    expect(turns).to_contain_text(["petal_length is blank"])
    expect(turns).to_contain_text(["follows the majority"])


def test_a_value_beside_a_rounded_threshold_gets_the_exact_one(open_page):
    page = open_page(spec={"dataset": "diabetes"}, mode="predict", step=1, values={"s5": "4.6001"})
    expect(page.locator(".turns p")).to_contain_text("s5 is 4.6001, which is ≤ 4.6001")
    page.get_by_role("spinbutton", name="s5").fill("4.6")
    expect(page.locator(".turns p")).to_have_text("s5 is 4.6, which is ≤ 4.6")


def test_a_row_is_picked_from_the_table(open_page):
    page = open_page(**IRIS, step=2)
    page.get_by_role("button", name="Row 1").click()
    page.get_by_role("button", name="Wrong ones").click()
    page.get_by_role("button", name="71", exact=True).click()
    expect(page.locator(".answer")).to_contain_text("wrong: it is versicolor")
    expect(page.get_by_role("spinbutton", name="petal_width")).to_have_value("1.8")


def test_a_point_is_picked_in_the_scatter_plot(open_page):
    page = open_page(**IRIS, step=2)
    expect(page.locator(".answer strong")).to_have_text("setosa")
    plot = page.locator("svg.scatter")
    expect(plot.locator(".dots > *").first).to_be_attached()
    box = plot.bounding_box()
    page.mouse.click(box["x"] + 0.85 * box["width"], box["y"] + 0.15 * box["height"])
    expect(page.locator(".answer strong")).to_have_text("virginica")


def test_an_unseen_category_is_shared_and_the_page_says_so(open_page):
    spec = {"dataset": "weather_nominal", "algorithm": "id3"}
    page = open_page(spec=spec, mode="predict", step="all")
    page.get_by_role("combobox", name="outlook").select_option(label="(never seen)")
    expect(page.locator(".turns")).to_contain_text("outlook has a value that training never saw")
    expect(page.locator(".endings b")).to_have_text(["35.7%", "35.7%", "28.6%"])


def test_a_second_file_is_scored_and_downloaded(open_page, tmp_path):
    page = open_page(**IRIS, step=2, upper="scores", refusals=True)

    def choose(button, text):
        (path := tmp_path / "新花.csv").write_text(text, "utf-8")
        with page.expect_file_chooser() as chooser:
            page.get_by_role("button", name=button).click()
        chooser.value.set_files(path)

    choose("Choose a file", "sepal_length,sepal_width,petal_length\n5,3,1\n6,3,5\n")
    expect(page.locator(".scoring [role=alert]")).to_contain_text("petal_width")
    header = "sepal_length,sepal_width,petal_length,petal_width,species\n"
    choose("Another file", header + "5,3,1.4,0.2,setosa\n6,3,5,1.5,virginica\n")
    expect(page.locator(".scoring .answer strong")).to_have_text("50%")
    expect(page.locator(".scoring .confusion tbody td")).to_have_text(list("100000010"))
    with page.expect_download() as download:
        page.get_by_role("button", name="Download 2 rows").click()
    assert download.value.suggested_filename == "新花-scored.csv"
    rows = csv.DictReader(download.value.path().read_text("utf-8-sig").splitlines())
    assert [row["prediction"] for row in rows] == ["setosa", "versicolor"]


def test_the_rows_way_stays_lit_through_a_change_of_language(open_page):
    page = open_page(spec={"dataset": "iris"}, mode="predict", step="all", row=120)
    expect(page.locator("[data-node].lit")).to_have_count(4)
    with page.expect_response("**/api/trees"):
        page.get_by_role("button", name="中文").click()
    settle(page)
    expect(page.locator("[data-node].lit")).to_have_count(4)
