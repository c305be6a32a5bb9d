"""Reads the worked examples off the page, and plays with splits as a student would."""

import math
import re
from fractions import Fraction
from typing import get_args

import pytest
from playwright.sync_api import expect

from app.answers.tree_json import StopName
from tests.browser.driver import PHONE, in_module, settle

FIVE = {"dataset": "five_features", "threshold_rule": "lower", "min_impurity": 0.1}


def panel_of(page):
    panel = page.locator("[data-panel=split][aria-busy=false]:has(.why)")
    panel.wait_for()
    return panel


def unfold(page, title):
    panel_of(page).get_by_text(title, exact=True).click()


def formula(page, step):
    """One line of the arithmetic as text, with a fraction as a/b."""
    return page.locator(f".why-arithmetic [data-step={step}] .why-formula").evaluate(
        """(line) => {
            const copy = line.cloneNode(true);
            for (const fraction of copy.querySelectorAll("mfrac")) fraction.children[0].after("/");
            for (const power of copy.querySelectorAll("msup")) power.children[0].after("^");
            return copy.textContent.replace(/\\s/g, "");
        }"""
    )


def candidates(page, column):
    page.locator(".why-candidates").wait_for()
    names = page.locator(".why-candidates tbody th .clip").all_text_contents()
    cells = page.locator(f".why-candidates [data-column={column}]").all_text_contents()
    return dict(zip(names, cells, strict=True))


def test_example_1_in_exact_fractions_with_its_ties(open_page):
    page = open_page(spec=FIVE, step=1)
    unfold(page, "The arithmetic")
    unfold(page, "All candidates")
    assert candidates(page, "after") == {
        "x0 ≤ 0": "28/75 0.3733",
        "x0 ≤ 1": "8/25 0.3200",
        "x1 ≤ 0": "8/25 0.3200",
        "x2 ≤ 0": "8/27 0.2963",
        "x3 ≤ 0": "28/75 0.3733",
        "x3 ≤ 1": "56/165 0.3394",
        "x4 ≤ 2": "8/21 0.3810",
        "x4 ≤ 3.5": "24/65 0.3692",
        "x4 ≤ 8": "8/21 0.3810",
    }
    assert formula(page, "parent") == "Gini(D)=1−4/15^2−11/15^2=88/225≈0.3911"
    assert formula(page, "after") == "Gini(D,x2)=9/15×40/81+6/15×0=8/27≈0.2963"
    assert formula(page, "gain") == "gain=88/225−8/27=64/675≈0.0948"
    expect(page.locator("[data-remark=siblings]")).to_contain_text("Every branch predicts 1")
    for test, rival, after in [("x0 ≤ 1", "x1", "8/27"), ("x1 ≤ 0", "x4", "4/15")]:
        page.get_by_role("button", name="Next step").click()
        expect(panel_of(page).locator("h3")).to_have_text(f"Best: {test}")
        expect(page.locator(".why-reason")).to_have_text(
            f"Tied with {rival}; the first column wins."
        )
        assert f"={after}≈" in formula(page, "after")


def test_example_2_by_gain_ratio_and_by_gini(open_page):
    page = open_page(spec={"dataset": "loan", "algorithm": "c45"}, step=1)
    panel_of(page).get_by_role("button", name="Full working").click()
    for column, expected in [
        ("gain", ["0.0830", "0.3237", "0.4200", "0.3630"]),
        ("information", ["1.5850", "0.9183", "0.9710", "1.5656"]),
        ("ratio", ["0.0524", "0.3524", "0.4325", "0.2319"]),
    ]:
        assert list(candidates(page, column).values()) == expected
    assert formula(page, "parent") == "H(D)=−6/15log26/15−9/15log29/15≈0.9710"
    assert formula(page, "ratio") == "gainratio=0.4200/0.9710≈0.4325"

    page = open_page(spec={"dataset": "loan", "categorical_split": "one_vs_rest"}, step=2)
    unfold(page, "All candidates")
    assert {name: cell.split()[0] for name, cell in candidates(page, "after").items()} == {
        "age is young": "13/30",
        "age is middle": "8/21",
        "age is old": "1/3",
        "has_job is no": "0",
        "credit is fair": "4/15",
        "credit is good": "2/5",
        "credit is excellent": "1/3",
    }


@pytest.mark.parametrize(
    ("criterion", "expected"),
    [
        ("squared_error", "22.6480 17.7022 12.1935 7.3787 3.3587 5.0740 10.0525 15.1778 21.3280"),
        ("sigma", "4.7590 4.3805 3.7719 3.2580 2.5454 2.9336 3.6716 4.1022 4.6182"),
    ],
)
def test_example_6(open_page, criterion, expected):
    page = open_page(spec={"dataset": "regression_10", "criterion": criterion}, step=1)
    unfold(page, "The arithmetic")
    unfold(page, "All candidates")
    assert list(candidates(page, "after").values()) == expected.split()
    assert "Σy−6.618²" in formula(page, "parent") and "27.6324" in formula(page, "parent")
    expect(page.locator(".why-chart [data-row]")).to_have_count(10)


def test_shared_rows_in_chinese_on_a_phone(open_page):
    spec = {"dataset": "watermelon_missing_zh", "algorithm": "id3"}
    page = open_page(spec=spec, step=1, context={"locale": "zh-CN", "viewport": PHONE})
    expect(page.locator("[data-remark=missing]")).to_contain_text("7/15 进入“清晰”")
    unfold(page, "计算过程")
    expect(page.locator(".why-arithmetic")).to_be_visible()
    assert formula(page, "gain") == "信息增益=15/17×0.9968−0.5168≈0.4236"
    assert panel_of(page).evaluate("(panel) => panel.scrollWidth <= panel.clientWidth")


def test_a_threshold_follows_the_pointer_and_the_keys_with_no_request(open_page):
    page = open_page(spec={"dataset": "regression_10"}, step=1)
    slider = panel_of(page).get_by_role("slider", name="Threshold of x")
    after, asked = page.locator(".why-summary [data-step=after] mn"), []
    page.wait_for_load_state("networkidle")
    page.on("request", lambda request: "explanations" in request.url and asked.append(request))
    box = slider.bounding_box()
    page.mouse.move(box["x"] + box["width"] / 2, box["y"] + 20)
    page.mouse.down()
    page.mouse.move(box["x"] + box["width"] / 5, box["y"] + 20, steps=5)
    page.mouse.up()
    expect(after).to_have_text("17.7022")
    expect(page.locator("[data-child='0']")).to_contain_text("2 rows")
    slider.press("ArrowRight")
    expect(after).to_have_text("12.1935")
    assert asked == []
    expect(page).to_have_url(re.compile("step=1"))
    page.get_by_label("Type a threshold").fill("7.2")
    page.keyboard.press("Enter")
    expect(after).to_have_text("10.0525")


def test_a_category_moves_across_and_the_grouping_can_be_used(open_page):
    page = open_page(spec={"dataset": "loan"}, step=1)
    panel_of(page).locator("[data-feature=credit] button").click()
    after = page.locator(".why-summary [data-step=after] mfrac")
    expect(after).to_have_text("825")
    page.get_by_role("button", name="Move good to the other side").click()
    expect(after).to_have_text("411")
    page.get_by_role("button", name="Use this split").click()
    expect(panel_of(page).locator("h3")).to_have_text("Your split: credit is excellent")
    expect(page.locator(".why-reason")).to_contain_text("owns_house")


def test_taking_over_xor_beats_greed_and_can_be_shared_and_undone(open_page):
    page = open_page(spec={"dataset": "xor-200-0"})
    panel_of(page).get_by_label("Type a threshold").fill("0")
    page.keyboard.press("Enter")
    expect(page.locator(".why-trial")).to_contain_text("gains nothing")
    page.get_by_role("button", name="Use this split").click()
    expect(page.locator(".stage")).to_contain_text("your split")

    expect(page).to_have_url(re.compile("step=1"))
    page = open_page(url=page.url)
    expect(page.locator("[data-tree=yours]")).to_contain_text("4 leaves, training error 0%")
    expect(page.locator(".why-score-strip")).to_contain_text("greedy is not optimal")
    page.get_by_role("button", name="Next step").click()
    expect(panel_of(page).locator("h3")).to_contain_text("Best: x2")
    page.get_by_role("button", name="Stop here").click()
    expect(page.locator(".why-reason")).to_have_text("You chose to stop here.")
    expect(page.locator("[data-tree=yours]")).to_contain_text("3 leaves, training error 25%")
    page.get_by_role("button", name="Undo last").click()
    expect(page.locator("[data-tree=yours]")).to_contain_text("4 leaves")
    page.get_by_role("button", name="Undo last").click()
    expect(page.locator(".why-score-strip")).to_have_count(0)
    expect(page).not_to_have_url(re.compile("forced"))


def test_a_leaf_says_why_it_stopped_and_lists_its_rule_and_rows(open_page):
    page = open_page(spec={"dataset": "iris", "max_depth": 2}, step="all", node=3)
    expect(page.locator(".why-reason")).to_have_text("It is at the greatest depth allowed, 2.")
    unfold(page, "Rule and rows")
    expect(page.locator(".why-rule")).to_have_text("If petal_length > 2.45 and petal_width ≤ 1.75")
    expect(page.locator(".why-rows tbody th").first).to_have_text("51")
    page.get_by_role("button", name="Next page").click()
    expect(page.locator("[data-detail=rows]")).to_contain_text("11–20 of 54")
    expect(page.locator(".why-rows tbody th").first).to_have_text("61")


def test_a_clicked_node_is_explained_before_its_step_comes(open_page):
    page = open_page(spec={"dataset": "iris"}, step=1)
    page.locator("[data-node='2']").click()
    expect(panel_of(page).locator("h3")).to_have_text("Best: petal_width ≤ 1.75")
    expect(page.locator(".why-reason")).to_contain_text("It will split at step 2.")


def test_a_link_to_other_data_keeps_the_split_being_tried(open_page):
    page = open_page(spec={"dataset": "iris"})
    panel_of(page)
    state = {"spec": FIVE, "trial": {"node": 0, "feature": "x4", "threshold": 3.5}}
    in_module(page, "lib/url.js", "({ setPageState }, state) => setPageState(state)", state)
    expect(page.locator(".why-summary [data-step=after] mfrac")).to_have_text("2465")


def test_a_step_sweeps_the_threshold_to_the_best(open_page):
    page = open_page(spec={"dataset": "iris"}, context={"reduced_motion": "no-preference"})
    panel_of(page).locator(".why-handle").wait_for()
    page.clock.install()
    page.clock.pause_at(page.evaluate("Date.now()") / 1000 + 1)
    page.get_by_role("button", name="Next step").dispatch_event("click")
    places = []
    for _ in range(8):
        places.append(float(page.locator(".why-handle").get_attribute("cx")))
        page.clock.run_for(40)
    assert places == sorted(places) and len(set(places)) >= 3
    expect(page.get_by_role("slider", name="Threshold")).to_have_attribute(
        "aria-valuetext", "petal_length ≤ 2.45, gain 0.3333"
    )


def test_stepping_does_not_wait_for_an_explanation(open_page):
    page = open_page(spec={"dataset": "iris"})
    panel_of(page)
    page.route("**/api/explanations", lambda route: None)
    for _ in range(3):
        page.get_by_role("button", name="Next step").click()
    settle(page)
    expect(page.locator("[data-node]")).to_have_count(7)
    expect(page.locator("[data-panel=split]")).to_have_attribute("aria-busy", "true")


EVERY_NODE_AS_TEXT = """async (reasons, specs) => {
    const main = document.querySelector("script[type=module]").src;
    const load = (name) => import(new URL(`${name}.js`, main));
    const [{ post }, { language }] = await Promise.all(["api", "lib/text"].map(load));
    const [{ arithmetic, summary }, { children }, tables, { thresholdChart }] = await Promise.all(
        ["arithmetic", "groups", "tables", "chart"].map((name) => load(`features/explain/${name}`)),
    );
    const { render } = await import("lit");
    const said = [], sheet = document.createElement("div");
    for (const spec of specs) {
        const tree = await post("api/trees", spec);
        for (const node of tree.nodes.slice(0, 13)) {
            const answer = await post("api/explanations", { tree: spec, node: node.id });
            const { shown, spread } = answer;
            language.value = node.id % 2 ? "zh" : "en";
            render([
                Object.values(reasons.headline(tree, answer)),
                reasons.remarks(tree, answer).map(({ text }) => text),
                tables.ranking(tree, answer), tables.candidateTable(tree, answer),
                shown && [children, summary, arithmetic].map((show) => show(tree, shown)),
                spread?.bins.length
                    ? thresholdChart(tree, spread, { width: 360, height: 120, size: 12 })(shown)
                    : null,
            ], sheet);
            said.push({ stop: node.stop ?? "split", markup: sheet.innerHTML });
        }
    }
    return said;
}"""


def test_every_option_and_every_stop_is_put_into_words(page):
    penguins, iris = {"dataset": "penguins", "max_depth": 2}, {"dataset": "iris"}
    specs = [
        *(penguins | {"missing": rule} for rule in ("fractional", "best_side", "impute")),
        penguins | {"target": "body_mass_g", "criterion": "sigma", "max_features": 2},
        {"dataset": "house_votes", "preset": "j48"},
        {"dataset": "watermelon", "algorithm": "id3"},
        {"dataset": "three_features", "reuse_features": False},
        {"dataset": "three_features", "split_without_gain": False, "features": ["A3"]},
        {"dataset": "diabetes", "max_leaf_nodes": 2},
        iris | {"preset": "rpart"},
        iris | {"min_samples_leaf": 60},
        iris | {"min_impurity": 0.6},
        iris | {"min_impurity_decrease": 0.3},
        iris | {"min_gain": 0.5},
        iris | {"forced": [{"path": [1]}]},
    ]
    said = in_module(page, "features/explain/reasons.js", EVERY_NODE_AS_TEXT, specs)
    assert {node["stop"] for node in said} == {"split", *get_args(StopName)} - {"pruned"}
    for node in said:
        assert not re.search(r"NaN|undefined|null|Infinity|\[object", node["markup"]), node


def test_a_small_fraction_is_recovered_and_no_other_number_passes_for_one(page):
    small = [Fraction(top, bottom) for bottom in (7, 225, 2925, 9973) for top in range(1, 30)]
    others = [math.log2(n + 0.5) / 16 for n in range(2, 500)] + [1 / 10007, 1e300]
    found = in_module(
        page,
        "features/explain/figures.js",
        "({ asFraction }, values) => values.map(asFraction)",
        [*map(float, small), *others],
    )
    assert found == [[f.numerator, f.denominator] for f in small] + [None] * len(others)


def test_regression_says_how_variance_sse_and_mse_relate(open_page):
    page = open_page(spec={"dataset": "diabetes"}, step=1)
    expect(page.locator(".why-reason")).to_contain_text("SSE = rows × variance")
    # The variance and total sum of squares of scikit-learn's diabetes target.
    expect(page.locator("[data-remark=squares]")).to_contain_text("442 × 5929.8849 ≈ 2,621,009")
