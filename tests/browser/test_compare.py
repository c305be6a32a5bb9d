"""The three views of the Compare tab, read against the API and the textbook."""

import re
from collections import Counter

from playwright.sync_api import expect

from tests.browser.driver import in_module

SENTENCE = ".compare-view .sentence"
MOONS = {"dataset": "moons-200-0.3"}


def ask(page, route, **body):
    return page.request.post(f"{page.url.split('#')[0]}api/{route}", data=body).json()


def percent(share):
    return f"{round(100 * share, 1):g}%"


def pane(page, side):
    return page.locator(f'[data-side="{side}"]')


def test_id3_and_c45_part_ways_on_the_watermelons_with_the_books_numbers(open_page):
    page = open_page(spec={"dataset": "watermelon_zh"}, mode="compare")
    expect(page.locator(SENTENCE)).to_contain_text("first disagree under “纹理 is 清晰”")
    # Three features tie at a gain of 0.458 there, and the one with two values has the best ratio.
    left, right = pane(page, "left"), pane(page, "right")
    expect(left.locator(".dispute h3")).to_contain_text("根蒂")
    expect(left.locator('[data-step="gain"]')).to_contain_text("0.4581")
    expect(left.locator(".dispute .hint")).to_contain_text("ties at 0.4581")
    expect(right.locator(".dispute h3")).to_contain_text("触感")
    expect(right.locator('[data-step="ratio"]')).to_contain_text("0.4989")
    expect(page.locator(".pane .node.strong")).to_have_count(2)

    page.get_by_role("button", name="Previous step").click()
    expect(page.locator(SENTENCE)).to_contain_text("They agree at the root")
    expect(page.locator("[data-other-node]")).to_have_count(8)
    page.keyboard.press("End")
    expect(page.locator(SENTENCE)).to_contain_text("Both are finished")
    expect(page.locator('[data-score="leaves"] td')).to_have_text(["9", "9"])
    left.get_by_role("button", name="In full").click()
    expect(page.locator("dialog .why-arithmetic")).to_have_count(2)


def test_each_side_has_options_of_its_own_and_the_scores_follow(open_page):
    wine = {"dataset": "wine"}
    page = open_page(spec=wine, mode="compare", pair="criterion")
    expect(page.locator(SENTENCE)).to_contain_text("first disagree at the root")
    page.get_by_role("button", name="Settings of the right tree").click()
    page.get_by_role("dialog").get_by_label("Criterion").select_option("gini")
    expect(page.locator(".score-card")).to_contain_text("They agree on all 178 rows")
    expect(page.locator(".pane .node.strong")).to_have_count(0)
    page.keyboard.press("Escape")

    page.get_by_label("Pruning of the right tree").select_option("cv_one_se")
    expected = ask(
        page, "comparisons", left={"tree": wine}, right={"tree": wine, "pruning": "cv_one_se"}
    )
    for _ in ("as chosen", "from the link"):
        expect(pane(page, "right").locator(".dispute")).to_contain_text("cross-validation chose α")
        errors = [percent(side["error"]) for side in expected["sides"]]
        expect(page.locator('[data-score="error"] td')).to_have_text(errors)
        rows = [str(difference["row"]) for difference in expected["differences"]]
        expect(page.locator(".differences tbody th")).to_have_text(rows)
        page.reload()


def test_forced_splits_are_set_against_the_greedy_tree(open_page):
    forced = [{"path": [], "feature": "x1", "threshold": 0}]
    page = open_page(spec={"dataset": "xor-200-0", "forced": forced}, mode="compare")
    expect(page.locator("[data-side] h2")).to_have_text(["My tree", "Greedy"])
    expect(page.locator(SENTENCE)).to_contain_text("at the root: My tree splits on “x1 ≤ 0”")


def test_splits_match_when_they_part_the_rows_alike(page):
    matches = in_module(
        page,
        "features/compare/pairing.js",
        """({ matchingBranches }, pairs) => pairs.map((splits) => {
            const trees = splits.map((split) => ({ nodes: [
                { split: { feature: "f", ...split }, children: [1, 2, 3] },
                ...(split.rows ?? [1, 1, 1]).map((samples) => ({ samples }))] }));
            const found = matchingBranches(trees, trees.map(({ nodes }) => nodes[0]));
            return found && [...found];
        })""",
        [
            [{"threshold": 1.5, "between": [1, 2]}, {"threshold": 1, "between": [1, 2]}],
            [{"threshold": 1.5, "between": [1, 2]}, {"threshold": 2.5, "between": [2, 3]}],
            [{"groups": [["b"], ["a"]]}, {"groups": [["a"], ["b"], ["c"]], "rows": [1, 1, 0]}],
            [{"groups": [["a"], ["b", "c"]]}, {"groups": [["a"], ["b"], ["c"]]}],
            [{"groups": [["a"], ["b"], ["c"]]}, {"groups": [["a"], ["b", "c"]]}],
        ],
    )
    assert matches == [[[0, 0], [1, 1]], None, [[0, 1], [1, 0]], None, None]


def test_resamples_show_who_wins_the_root_and_each_opens_in_grow(open_page):
    wine = {"dataset": "wine"}
    page = open_page(spec=wine, mode="compare", view="instability")
    answer = ask(
        page, "forests/pictures", tree=wine, trees=100, max_features="all", x="hue", y="ash"
    )
    roots = [member["top"][0]["split"]["feature"] for member in answer["members"]]
    expect(page.locator(".sketch .clip")).to_have_text(roots[:20])
    for feature, wins in Counter(roots).most_common(3):
        expect(page.locator(".contest tr", has_text=feature).locator(".wins")).to_have_text(
            str(wins)
        )
    expect(page.locator(SENTENCE)).to_contain_text(f"it wins in {roots.count('proline')}.")
    expect(page.locator(".crowd path").first).to_be_attached()
    expect(page.locator(".scatter .key title")).to_contain_text("Other features are averaged out")

    page.locator(".sketch").nth(4).click()
    expect(page.locator(".banner", has_text="Tree 5 of the forest")).to_be_visible()
    page.get_by_role("button", name="Next step").click()
    expect(page.locator('[data-node="0"]')).to_contain_text(roots[4][:8])
    page.get_by_role("button", name="Back to all the trees").click()
    page.get_by_role("button", name="Draw again").click()
    expect(page.locator(".sketch .clip")).to_have_count(20)
    expect(page.locator(".sketch .clip")).not_to_have_text(roots[:20])
    assert "resample" not in page.url


def test_a_tree_survives_losing_some_rows_and_not_others(open_page):
    page = open_page(spec={"dataset": "iris"}, mode="compare", view="instability", shake="remove")
    # The shortest petal, in row 23, is the dot furthest to the left.
    frame = page.locator(".scatter[data-ready] > .dots").bounding_box()
    page.mouse.click(frame["x"] + 5, frame["y"] + frame["height"] * (1 - 0.1 / 2.4) - 5)
    numbers = page.get_by_label("Numbers of the removed rows")
    expect(numbers).to_have_value("23")
    expect(page.locator(SENTENCE)).to_contain_text("The tree survives: without 1 row,")
    numbers.fill("71, 120, 134")
    numbers.press("Enter")
    expect(page.locator(SENTENCE)).to_contain_text("changes under “petal_width ≤ 1.75”")
    expect(page.locator("[data-other-node='0']").last).to_contain_text("147 rows")
    page.get_by_role("button", name="Put all back").click()
    expect(page.locator(".pane .node.strong")).to_have_count(0)


def test_the_slider_adds_trees_and_reads_out_the_out_of_bag_error(open_page):
    page = open_page(spec=MOONS, mode="compare", view="forest")
    bagged, drawn = (
        ask(page, "forests", tree=MOONS, trees=100, max_features=count)["oob_errors"]
        for count in (2, 1)
    )
    one = ask(page, "cross-validation", tree=MOONS, folds=10)["path"][0]["error"]
    expect(page.locator('[data-line="own"] b')).to_have_text(percent(bagged[99]))
    expect(page.locator('[data-line="dashed"] b')).to_have_text(percent(one))
    alone, vote = (page.locator(".boundary").nth(side) for side in (0, 1))
    assert alone.get_attribute("d") != vote.get_attribute("d")

    slider = page.get_by_role("slider", name="Trees")
    slider.press("Home")
    expect(vote).to_have_attribute("d", alone.get_attribute("d"))
    slider.fill("12")
    page.get_by_role("button", name="Random forest").click()
    expect(page.locator('[data-line="own"] b')).to_have_text(percent(drawn[11]))
    expect(page.locator('[data-line="cost"] b')).to_have_text(percent(bagged[11]))

    size = page.locator(".pane header .muted").first.inner_text()
    page.get_by_role("button", name="Open this tree").click()
    page.get_by_role("button", name="Last step").click()
    expect(page.locator(".readings")).to_contain_text(size)


def test_the_vote_is_the_majority_or_the_mean_in_either_direction(page):
    votes = in_module(
        page,
        "features/compare/cells.js",
        """({ ballotBox }, members) => [3, 0].flatMap((classes) => {
            const box = ballotBox({ grid: { width: 3, height: 1 }, members }, classes);
            return [4, 2].map((size) => [...box(size).cells]);
        })""",
        [
            {"runs": {"lengths": lengths, "values": values}}
            for lengths, values in (([3], [2]), ([1, 2], [2, 1]), ([2, 1], [0, 1]), ([3], [0]))
        ],
    )
    assert votes == [[0, 0, 1], [2, 1, 1], [1, 0.75, 1], [2, 1.5, 1.5]]


def test_a_regression_forest_smooths_the_steps(open_page):
    page = open_page(spec={"dataset": "sine-100-0.2"}, mode="compare", view="forest")
    expect(page.get_by_role("button", name="Random forest")).to_be_disabled()
    expect(page.locator(".steps").last).to_have_attribute("d", re.compile("V"))
    alone, mean = (path.get_attribute("d").count("V") for path in page.locator(".steps").all())
    assert mean > 2 * alone


def test_leaving_a_view_drops_what_it_asked_for(open_page):
    page = open_page(spec=MOONS)
    page.route(re.compile("/api/(forests/pictures|comparisons)"), lambda _: None)
    for tab, work in [
        ("Compare", "Testing both trees"),
        ("Instability", "Growing the trees"),
        ("Forest", "Growing the trees"),
    ]:
        with page.expect_request(re.compile("forests|comparisons")):
            page.get_by_role("tab", name=tab).click()
        expect(page.locator(".toast")).to_have_text([re.compile(work)])
    page.get_by_role("tab", name="Grow").click()
    expect(page.locator(".toast")).to_have_count(0)


def test_a_long_run_can_be_cancelled_and_started_again(open_page):
    page = open_page(spec=MOONS, mode="compare")
    held = []
    page.route("**/api/forests/pictures", lambda route: held.append(route), times=1)
    page.get_by_role("tab", name="Forest").click()
    page.get_by_role("button", name="Cancel").click()
    page.get_by_role("button", name="Try again").click()
    expect(page.locator(SENTENCE)).to_contain_text("With 100 trees")


def test_two_regression_trees_share_one_scale_of_colour(open_page):
    page = open_page(spec={"dataset": "diabetes"}, mode="compare")
    left, right = (
        page.locator(f"[data-side={side}] [data-other-node='1'] .bar rect").get_attribute("fill")
        for side in ("left", "right")
    )
    assert left == right
