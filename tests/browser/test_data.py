"""Getting a table into the page, and changing how it is read."""

import re
from urllib.parse import unquote

from playwright.sync_api import expect

from tests.browser.driver import in_module, settle
from tests.intake.reading import INPUTS, workbook

PETS = "size\tweight\tkind\n1.5\t30\tcat\n2.5\t41\tdog\n3.5\t35\tcat\n"


def tree_of(page):
    settle(page)
    return in_module(
        page, "state.js", "({ tree }) => ({ ...tree.value, nodes: tree.value.nodes.slice(0, 1) })"
    )


def choose(page, name, content=None):
    data = (INPUTS / name).read_bytes() if content is None else content
    page.locator(".header input[type=file]").set_input_files(
        {"name": name, "mimeType": "application/octet-stream", "buffer": data}
    )


def upload(page, name, content=None):
    choose(page, name, content)
    expect(page.locator(".data-name")).to_have_text(name)
    return tree_of(page)


def open_panel(page):
    page.get_by_role("button", name="Data", exact=True).click()
    return page.get_by_role("dialog", name="Data")


def test_an_upload_draws_its_root_shows_its_notices_and_is_remembered_until_deleted(open_page):
    page = open_page(refusals=True, step=2)
    assert upload(page, "id_columns.csv")["rows"] == 30
    expect(page.locator("[data-node]")).to_have_count(1)
    expect(page.locator(".notices")).to_contain_text(re.compile("student_id.*ticket", re.DOTALL))
    link = page.url

    choose(page, "header_only.csv")
    expect(page.locator(".toast.error")).to_contain_text("no rows of data")
    assert (page.url, tree_of(page)["rows"]) == (link, 30)

    page.reload()
    page.locator(".data-name").click()
    page.get_by_role("button", name="Delete id_columns.csv").click()
    page.get_by_role("button", name="Delete", exact=True).click()
    expect(page.locator(".data-name")).to_have_text("Penguins")
    settle(page)
    page.goto(link)
    expect(page.locator(".toast.error")).to_contain_text("no such data set")


def test_a_file_can_be_dropped_and_cells_pasted(page):
    send = """([type, text]) => {
        const data = new DataTransfer();
        const options = { bubbles: true, dataTransfer: data, clipboardData: data };
        if (type === "drop") data.items.add(new File([text], "pets.tsv"));
        else data.setData("text/plain", text);
        const Kind = type === "drop" ? DragEvent : ClipboardEvent;
        document.body.dispatchEvent(new Kind(type, options));
    }"""
    page.evaluate(send, ["drop", PETS])
    expect(page.locator(".data-name")).to_have_text("pets.tsv")
    page.evaluate(send, ["paste", PETS + "0.5\t12\tdog\n"])
    expect(page.locator(".data-name")).to_have_text("Pasted cells")
    assert tree_of(page)["nodes"][0]["counts"] == [2, 2]


def test_a_slow_upload_shows_progress_and_can_be_cancelled(page):
    held = []
    page.route("**/api/datasets?*", lambda route: held.append(route))
    choose(page, "loans.csv")
    expect(page.locator(".messages")).to_contain_text("Uploading loans.csv")
    page.get_by_role("button", name="Cancel").click()
    expect(page.locator(".messages")).not_to_contain_text("Uploading")
    assert (len(held), tree_of(page)["target"]) == (1, "species")


def test_the_choices_in_the_panel_change_the_tree_and_survive_a_reload(page):
    upload(page, "dates_ambiguous.csv")
    panel = open_panel(page)
    expect(panel.locator("tbody td").first).to_have_text("2024-01-03")
    panel.get_by_label("Date order").select_option("mdy")
    expect(panel.locator("tbody td").first).to_have_text("2024-03-01")
    panel.get_by_label("Kind of items").select_option("categorical")
    expect(panel.locator('[data-column="items"] .category').first).to_be_visible()
    panel.get_by_label("Use ordered").uncheck()
    expect(page).to_have_url(re.compile("features"))
    page.reload()
    tree = tree_of(page)
    assert [(each["name"], each["kind"]) for each in tree["features"]] == [("items", "categorical")]
    assert '"date_order":"mdy"' in unquote(page.url)


def test_the_target_and_task_can_be_changed_even_under_id3(open_page):
    page = open_page(spec={"dataset": "penguins", "algorithm": "id3"})
    page.get_by_label("Target").select_option("body_mass_g")
    assert tree_of(page)["task"] == "regression"
    page.get_by_label("Target").select_option("year")
    assert tree_of(page)["classes"] == ["2007", "2008", "2009"]
    open_panel(page).get_by_role("button", name="Regression").click()
    assert tree_of(page)["task"] == "regression"


def test_a_file_that_gives_no_tree_opens_in_the_panel_to_be_mended(page):
    choose(page, "colons.txt", PETS.replace("\t", ":").encode())
    panel = page.get_by_role("dialog", name="Data")
    expect(panel.get_by_role("alert")).to_contain_text("check its separator")
    panel.get_by_label("Separator").select_option(":")
    expect(panel.get_by_role("alert")).to_have_count(0)
    assert tree_of(page)["classes"] == ["cat", "dog"]


def test_another_sheet_can_be_chosen_and_a_wide_one_is_paged(page):
    pixels = [["label", *(f"pixel{n}" for n in range(784))]]
    pixels += [[row % 3, *(row * n % 7 for n in range(784))] for row in range(12)]
    pets = [line.split("\t") for line in PETS.splitlines()] + [["4", "9", "dog"]] * 4
    assert upload(page, "two.xlsx", workbook(pets=pets, digits=pixels))["target"] == "kind"
    panel = open_panel(page)
    panel.get_by_label("Sheet").select_option("digits")
    expect(panel).to_contain_text("from 784 of 784 columns")
    expect(panel.locator("[data-column]")).to_have_count(30)
    panel.get_by_label("Find a column").fill("pixel78")
    expect(panel.locator("[data-column]")).to_have_count(5)
    panel.get_by_role("button", name="Leave these out").click()
    tree = tree_of(page)
    assert (tree["target"], len(tree["features"])) == ("label", 779)


def test_the_menu_opens_samples_with_their_credit_settings_and_controls(page):
    page.locator(".data-name").click()
    book = page.get_by_role("button", name="Three features: the book's tree")
    book.hover()
    expect(page.locator(".data-about")).to_contain_text("MachineLearningWithMe")
    book.click()
    assert tree_of(page)["options"]["reuse_features"] is False
    page.get_by_role("button", name="Three features: standard CART").click()
    assert tree_of(page)["options"]["reuse_features"] is True

    page.locator(".data-name").click()
    page.get_by_role("button", name="Moons").click()
    page.get_by_role("slider", name="Size").press("ArrowRight")
    page.get_by_role("slider", name="Noise").press("Home")
    expect(page).to_have_url(re.compile("moons-400-0$"))
    assert tree_of(page)["rows"] == 400


def test_a_chinese_reader_gets_the_chinese_table_and_no_upload_where_that_is_off(
    open_page, start_server
):
    page = open_page(start_server(no_uploads=True).url, context={"locale": "zh-CN"})
    expect(page.locator(".header input[type=file]")).to_have_count(0)
    page.locator(".data-name").click()
    page.get_by_role("button", name="西瓜：ID3").click()
    assert tree_of(page)["target"] == "好瓜"


def test_the_preview_tells_long_column_names_apart(open_page):
    page = open_page(spec={"dataset": "breast_cancer"})
    page.get_by_role("button", name="Data", exact=True).click()
    name = page.locator("[data-column=mean_concavity] b")
    assert name.evaluate("(name) => name.scrollWidth <= name.clientWidth")
