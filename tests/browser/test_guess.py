"""Guess, then reveal."""

import re

from playwright.sync_api import expect

from tests.browser.driver import in_module, settle
from tests.browser.teaching import button, go_to, teach

LOAN_ID = {"dataset": "loan_id", "features": ["id", "age", "has_job", "owns_house", "credit"]}
EIGHTY = {
    "dataset": "pruning_80",
    "min_samples_split": 6,
    "min_impurity": 0.13,
    "ccp_cost": "error",
}


def reveal(page, points, verdict=""):
    button(page, "Reveal").click()
    expect(page.locator(".quiz-points b")).to_have_text(str(points))
    expect(page.locator(".quiz-verdict")).to_contain_text(verdict)


def cut(page, feature, *keys):
    for key in keys:
        page.get_by_role("slider", name=feature).press(key)


def all_that_is_said(page):
    """Text, and what tooltips and screen readers add to it."""
    return page.locator("#page").inner_text() + page.locator("#page").aria_snapshot()


def test_a_split_is_scored_against_the_best_and_nothing_gives_that_away(open_page):
    page = open_page(spec={"dataset": "iris"}, step=1)
    teach(page, "Guess the next split")
    expect(page.locator(".quiz-card").get_by_role("slider")).to_have_count(4)
    names = ["sepal_length", "sepal_width", "petal_length", "petal_width"]
    expect(page.locator(".quiz-card h3")).to_have_text(names)
    cut(page, "petal_width", "Home", *["ArrowRight"] * 4)
    expect(page.locator(".quiz-foot")).to_contain_text("petal_width ≤ 1.45")
    assert not re.search(r"1\.75|0\.389|0\.39|0\.24|gain \d", all_that_is_said(page))
    expect(page.locator("[data-node]")).to_have_count(3)

    # [35, 1] and [15, 49] gain 0.2509; the best, [49, 5] and [1, 45], gains 0.3897.
    reveal(page, 64, "petal_width ≤ 1.75 wins")
    expect(page.locator("[data-working=yours] li[data-step=gain]")).to_contain_text("0.2509")
    expect(page.locator("[data-working=best] li[data-step=gain]")).to_contain_text("0.3897")
    expect(page.locator("[data-node]")).to_have_count(5)

    page.keyboard.press("Enter")
    expect(page.locator(".quiz-sheet h2")).to_contain_text("54 rows")
    expect(button(page, "Just show me")).to_be_focused()

    go_to(page, spec={"dataset": "iris"}, mode="guess")
    cut(page, "petal_width", "Home", *["ArrowRight"] * 5)
    reveal(page, 100, "ties with petal_length ≤ 2.45")
    expect(page.locator(".quiz-total")).to_have_text("Total 164 of 200")


def test_every_kind_of_split_can_be_guessed(open_page):
    page = open_page(spec=LOAN_ID | {"algorithm": "c45"}, mode="guess")
    page.get_by_role("button", name="Split on id").click()
    reveal(page, 57)  # gain ratios 0.2485 and 0.4325

    go_to(page, spec={"dataset": "weather_numeric", "algorithm": "c45"}, mode="guess")
    cut(page, "temperature", "End")
    reveal(page, 46, "below the average")  # gains 0.1134 and 0.2467

    go_to(page, spec={"dataset": "loan"}, mode="guess")
    page.locator(".why-sides button", has_text="fair").click()
    reveal(page, 75)  # Li Hang's 0.48 - 0.32, against 0.48 - 0.27

    go_to(page, spec={"dataset": "loan", "categorical_split": "one_vs_rest"}, mode="guess")
    page.get_by_role("group", name="owns_house").get_by_role("button", name="yes").click()
    reveal(page, 100)

    go_to(page, spec={"dataset": "regression_10"}, mode="guess")
    cut(page, "x", "Home", "ArrowRight")
    reveal(page, 41)  # of 27.63, the cut at 2.5 leaves 17.70 and the best 3.36

    go_to(page, spec={"dataset": "breast_cancer"}, mode="guess")
    page.get_by_role("searchbox").fill("worst_rad")
    expect(page.locator(".quiz-card h3")).to_have_text(["worst_radius"])

    go_to(page, spec={"dataset": "iris"}, mode="guess", step="all")
    button(page, "Start again").click()
    expect(page.locator(".quiz-sheet h2")).to_contain_text("150 rows")


def test_weakest_links_are_guessed_in_the_tree_or_in_the_table(open_page):
    page = open_page(spec=EIGHTY)
    teach(page, "Guess the weakest link")
    expect(page.locator(".links tbody th")).to_have_text(["t1", "t2", "t3", "t4", "t5"])
    expect(page.locator(".links tbody tr").nth(3)).to_contain_text("3/80")
    assert not re.search(r"0\.0125|0\.029|0\.0375|\b1/80", all_that_is_said(page))
    settle(page)
    page.locator('[data-node="2"]').click()
    reveal(page, 33, "t4")  # 1/80 against 3/80
    expect(page.locator("[data-working=yours]")).to_contain_text("0.0375")

    button(page, "Next question").click()
    expect(page.locator(".links tbody th")).to_have_text(["t1", "t2", "t3", "t5"])
    button(page, "t3").press("Enter")
    reveal(page, 100, "tie")


def test_a_large_tree_is_first_pruned_to_a_size_for_hand_work(open_page):
    page = open_page(spec={"dataset": "diabetes"}, mode="prune", method="one_at_a_time")
    teach(page, "Guess the weakest link")
    expect(page.locator(".links tbody tr")).to_have_count(9)


def test_a_greater_loss_earns_nothing_where_even_the_best_split_loses(page):
    answer = {"ranking": [], "best": {"score": -1, "gain": -1}}
    guess = {"test": {}, "allowed": True, "score": -3, "gain": -3, "shortfall": 2}
    score = "({ splitPoints }, answer, guess) => splitPoints(answer, guess)"
    assert in_module(page, "features/quiz/points.js", score, answer, guess) == 0
