"""The working of pruning, read off the page and compared with the worked examples."""

import re

import pytest
from playwright.sync_api import expect

from tests.browser.driver import settle

EIGHTY = {
    "dataset": "pruning_80",
    "min_samples_split": 6,
    "min_impurity": 0.13,
    "ccp_cost": "error",
}
MELONS = {"dataset": "watermelon_train", "test_dataset": "watermelon_validation"}
MELONS |= {"algorithm": "id3", "class_tie": "first_seen"}


def expect_rows(page, table, *rows):
    """Each row is its cells' texts, with spaces between."""
    patterns = [
        re.compile(r"^\s*" + r"\s*".join(map(re.escape, row.split())) + r"\s*$") for row in rows
    ]
    expect(page.locator(f"table.{table} tbody tr")).to_have_text(patterns, use_inner_text=True)


def press(page, name):
    page.get_by_role("button", name=name, exact=True).click()


def choose_method(page, method):
    page.get_by_role("combobox", name="Pruning method").select_option(method)


def expect_reading(page, text):
    expect(page.locator(".transport .readings")).to_contain_text(text)


def test_eighty_rows_link_by_link(open_page):
    page = open_page(spec=EIGHTY, mode="prune")
    expect_rows(
        page,
        "links",
        "t4 weakest 4/80 3/80 2 0.0125",
        "t2 10/80 3/80 4 0.02917",
        "t3 5/80 2/80 2 0.0375",
        "t1 25/80 5/80 6 0.05",
        "t5 4/80 0/80 2 0.05",
    )
    expect(page.locator("[data-node].strong")).to_contain_text("0.0125")
    press(page, "t2")
    expect(page.locator(".cut-working")).to_contain_text(
        re.compile(r"10/80−3/80\s*4−1\s*=7240=0.02917")
    )

    page.get_by_role("slider", name="Alpha").press("ArrowRight")
    tied = "t2 tie 10/80 4/80 3 0.0375", "t3 tie 5/80 2/80 2 0.0375"
    expect_rows(page, "links", *tied, "t5 4/80 0/80 2 0.05", "t1 25/80 6/80 5 0.05938")
    expect(page.locator("[data-node].strong")).to_have_count(2)
    expect(page.get_by_role("spinbutton", name="cp")).to_have_value("0.04")
    press(page, "Next step")
    expect_rows(page, "links", "t1 weakest 25/80 15/80 2 0.125")

    choose_method(page, "one_at_a_time")
    expect_reading(page, "0 / 4")
    press(page, "Next step")
    press(page, "Next step")
    expect_rows(page, "links", "t3 weakest 5/80 2/80 2 0.0375", "t1 25/80 12/80 3 0.08125")

    choose_method(page, "alpha")
    page.get_by_role("combobox", name="Cost R(t)").select_option("entropy")
    expect(page.locator("table.links tr.best")).to_contain_text(re.compile(r"t3[\s\S]*7\.3155"))


def test_eighty_rows_by_the_other_methods(open_page):
    page = open_page(spec=EIGHTY, mode="prune", method="pep", verdict="all")
    expect_rows(
        page,
        "verdicts",
        "t1 25.5 8 2.6833 keep",
        "t2 10.5 5 2.1409 keep",
        "t3 5.5 3 1.5969 keep",
        "t4 4.5 4 1.9183 cut",
        "t5 4.5 1 0.9487 keep",
    )
    press(page, "t4")
    expect(page.locator(".verdict-working")).to_contain_text("√(4 × (50 − 4) / 50)")

    def play(method, last):
        choose_method(page, method)
        expect_reading(page, f"0 / {last}")
        press(page, "Last step")

    play("mep", 5)
    mep = "t4 0.09615 0.08116", "t5 0.4167 0.1417", "t2 0.1774 0.09124", "t3 0.2727 0.1597"
    expect_rows(page, "verdicts", *(f"{row} keep" for row in (*mep, "t1 0.3171 0.1083")))
    page.get_by_role("spinbutton", name="m =").fill("20")
    page.keyboard.press("Enter")
    expect_reading(page, "5 leaves")

    play("error_based", 5)
    page.get_by_role("checkbox", name="Subtree raising").uncheck()
    based = "t4 6.0561 5.7672", "t5 5.5598 2.4094", "t2 12.6299 8.1765", "t3 6.9356 4.719"
    expect_rows(page, "verdicts", *(f"{row} keep" for row in (*based, "t1 28.3865 12.8955")))

    play("entropy_loss", 3)
    for alpha, leaves in ("9.5", "4 leaves"), ("9.8", "2 leaves"):
        page.get_by_role("spinbutton", name="in bits").fill(alpha)
        page.keyboard.press("Enter")
        expect_reading(page, leaves)


def test_watermelon_rows_that_prune_are_not_called_a_test(open_page):
    page = open_page(spec=MELONS, mode="prune", method="rep", verdict="all", lower="errors")
    expect_reading(page, "3 leaves")
    expect_reading(page, "pruning rows (not a test) 28.6%")
    expect(page.locator("[data-panel=errors]")).to_contain_text("no test")
    page.get_by_role("checkbox", name="Cut on a tie").uncheck()
    expect_reading(page, "7 leaves")

    press(page, "Side by side")
    rows = page.locator("table.methods tbody tr")
    expect(rows.filter(has_text="not a test")).to_have_text(
        [re.compile("held-out rows"), re.compile("REP")]
    )
    expect(rows.first).to_contain_text(re.compile(r"11\s*0%\s*57.1%"))
    press(page, "CCP, best on the held-out rows")
    expect(page.get_by_role("slider", name="Alpha")).to_be_visible()
    expect_reading(page, "not a test")
    press(page, "Side by side")
    press(page, "Pessimistic (PEP)")
    expect_reading(page, "held-out")
    expect(page.get_by_role("combobox", name="Pruning method")).to_have_value("pep")


def test_the_buttons_go_to_the_alphas_that_cross_validation_chooses(open_page, client):
    spec = {"dataset": "diabetes", "max_depth": 4}
    answer = client.post("/api/cross-validation", json={"tree": spec, "folds": 10}).json()
    leaves = {subtree["alpha"]: subtree["leaves"] for subtree in answer["path"]}
    assert answer["best_alpha"] < answer["one_se_alpha"]
    page = open_page(spec=spec, mode="prune", upper="alpha", lower="errors")
    for button, alpha in ("Minimum", "best_alpha"), ("1-SE", "one_se_alpha"):
        press(page, button)
        expect(page.locator(".transport .readings b").nth(1)).to_have_text(
            f"{leaves[answer[alpha]]} leaves"
        )
    expect(page.locator(".transport .band")).to_be_visible()
    expect(page.get_by_role("img", name="Cross-validated error")).to_be_visible()
    expect(page.get_by_role("img", name="Predicted against actual")).to_be_visible()


def test_a_second_file_is_scored_on_both_timelines_and_in_the_nodes(open_page):
    page = open_page(spec=EIGHTY, step="all", lower="errors")
    expect_rows(page, "confusion", "A 52 3", "B 2 23")
    press(page, "Test")
    with page.expect_file_chooser() as chooser:
        press(page, "Use a second file…")
    rows = b"x1,x2,class\n10,10,A\n10,10,B\n90,90,B\n90,90,B\n"
    chooser.value.set_files({"name": "second.csv", "mimeType": "text/csv", "buffer": rows})
    expect_reading(page, "held-out 25%")
    expect_rows(page, "confusion", "A 1 0", "B 1 2")
    page.get_by_role("checkbox", name="Count them in the nodes").check()
    expect(page.locator("[data-node='0']")).to_contain_text("[1, 3]")
    page.keyboard.press("Escape")
    page.get_by_role("tab", name="Prune").click()
    page.get_by_role("slider", name="Alpha").press("End")
    expect_reading(page, "held-out 75%")


@pytest.mark.parametrize("preset", ["rpart", "j48"])
def test_a_preset_starts_with_its_tools_pruning_and_a_link_keeps_a_change(open_page, preset):
    page = open_page(spec={"dataset": "iris"}, mode="prune", alpha=0.3)
    press(page, "Options")
    page.get_by_role("combobox", name="Match a tool").select_option(preset)
    page.keyboard.press("Escape")
    if preset == "rpart":
        expect(page.get_by_role("spinbutton", name="cp")).to_have_value("0.01")
        page.get_by_role("spinbutton", name="cp").fill("0")
        page.keyboard.press("Enter")
        expect(page).not_to_have_url(re.compile("alpha="))
        expect(open_page(page.url).get_by_role("spinbutton", name="cp")).to_have_value("0")
    else:
        expect(page.locator(".sentence")).to_contain_text("Done: 5 leaves")
        choose_method(page, "alpha")
        expect(page).not_to_have_url(re.compile("method="))
        expect(open_page(page.url).get_by_role("slider", name="Alpha")).to_be_visible()


def test_subtree_raising_draws_the_tree_that_the_server_has(open_page, client):
    spec = {
        "dataset": "moons-100-0.4",
        "algorithm": "c45",
        "min_samples_leaf": 2,
        "test_fraction": 0.2,
    }
    shown = {"tree": spec, "pruning": {"method": "error_based"}}
    at = client.post("/api/pruning", json=shown).json()["raises"][0]["verdict"]
    page = open_page(spec=spec, mode="prune", method="error_based", verdict=at)
    expect_reading(page, f"verdicts {at} /")
    for button, verdicts in ("Next step", at + 1), ("Previous step", at), ("Last step", None):
        press(page, button)
        settle(page)
        body = shown | {"verdicts": verdicts}
        links = client.post("/api/weakest-links", json=body).json()
        error = client.post("/api/evaluation", json=body).json()["training"]["error"]
        expect_reading(page, f"{links['count'] + 1} leaves")
        expect_reading(page, f"training error {int(1000 * error + 0.5001) / 10:g}%")
    expect(page.locator("[data-node]:not([data-pruned])")).to_have_count(2 * links["count"] + 1)


def test_the_last_cut_is_told_from_the_next(open_page):
    page = open_page(spec={"dataset": "penguins"}, mode="prune", alpha=0.02)
    expect(page.locator("[data-node].active")).to_contain_text("just cut")
    expect(page.locator("[data-node].strong")).to_contain_text("g(t3)")
