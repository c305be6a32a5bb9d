"""The main job in a real browser: upload, step, slide, and a URL that holds it all."""

import re
from pathlib import Path

import pytest
from playwright.sync_api import expect

from tests.browser.driver import address, in_module, settle

IRIS_FILE = Path(__file__).parents[2] / "app/samples/data/iris.csv"
IRIS = {"dataset": "iris"}
# scikit-learn's cost_complexity_pruning_path on iris has subtrees of these sizes.
IRIS_LEAVES = [9, 7, 5, 4, 3, 2, 1]


def nodes(page):
    return page.locator("[data-node]:not([data-pruned])")


def drawn_ids(page):
    settle(page)
    return sorted(nodes(page).evaluate_all("all => all.map(node => Number(node.dataset.node))"))


def press(page, name):
    page.get_by_role("button", name=name, exact=True).click()


def test_upload_step_and_slide(page):
    press(page, "Make the first split")
    expect(nodes(page)).to_have_count(3)

    page.locator("input[type=file]").first.set_input_files(IRIS_FILE)
    expect(page.locator("[data-node='0']")).to_contain_text("150 rows · Gini 0.667")
    expect(nodes(page)).to_have_count(1)

    press(page, "Next step")
    expect(page.locator("[data-node='0']")).to_contain_text("petal_length ≤ 2.45?")
    expect(page.locator(".sentence")).to_have_text(
        "“petal_length ≤ 2.45” divides 150 rows into 50 and 100. Gini falls from 0.667 to 0.333."
    )
    expect(page.locator(".stage .tab")).to_have_text(["", "≤ 2.45", "> 2.45"])
    press(page, "Last step")
    expect(nodes(page)).to_have_count(17)
    press(page, "Previous step")
    expect(nodes(page)).to_have_count(15)

    page.get_by_role("tab", name="Prune").click()
    slider = page.get_by_role("slider", name="Alpha")
    for leaves in IRIS_LEAVES:
        expect(nodes(page)).to_have_count(2 * leaves - 1)
        slider.press("ArrowRight")
    slider.press("Home")
    expect(nodes(page)).to_have_count(17)
    slider.press("End")
    expect(nodes(page)).to_have_count(1)


def test_the_tree_steps_and_slides_with_the_server_gone(open_page):
    page = open_page(spec=IRIS, refusals=True)
    page.route("**/api/**", lambda route: route.abort())
    page.keyboard.press("End")
    expect(nodes(page)).to_have_count(17)
    page.get_by_role("tab", name="Prune").click()
    page.keyboard.press("ArrowRight")
    expect(nodes(page)).to_have_count(13)


def test_cut_branches_fade_in_place_until_the_slider_is_released(open_page):
    page = open_page(spec=IRIS, mode="prune")
    expect(page.locator("[data-node='0']")).to_contain_text("0.0833")
    settle(page)
    places = "all => all.map(node => [node.dataset.node, node.getAttribute('transform')])"
    before = page.locator("[data-node]").evaluate_all(places)
    box = page.get_by_role("slider", name="Alpha").bounding_box()
    y = box["y"] + box["height"] / 2
    page.mouse.move(box["x"] + 5, y)
    page.mouse.down()
    page.mouse.move(box["x"] + box["width"] * 0.5, y, steps=4)
    expect(nodes(page)).to_have_count(5)
    expect(page.locator("[data-pruned]")).to_have_count(12)
    assert page.locator("[data-node]").evaluate_all(places) == before
    page.mouse.up()
    expect(page.locator("[data-node]")).to_have_count(5)


def test_play_runs_to_the_end_with_motion(open_page):
    page = open_page(spec=IRIS | {"max_depth": 2}, context={"reduced_motion": "no-preference"})
    page.get_by_label("Speed").select_option("4")
    page.get_by_role("tab", name="Grow").click()
    page.keyboard.press("Space")
    expect(nodes(page)).to_have_count(5)
    expect(page.get_by_role("button", name="Play", exact=True)).to_be_visible()
    settle(page)
    assert page.locator(".stage .travellers circle").count() == 0


def test_reload_back_and_a_pasted_link_restore_the_picture(open_page):
    page = open_page(spec=IRIS)
    page.get_by_label("Order of growth").select_option("depth")
    for _ in range(4):
        press(page, "Next step")
    page.locator("[data-node='3']").click()
    expect(page).to_have_url(re.compile("node=3"))
    grown, link = drawn_ids(page), page.url
    assert len(grown) == 9

    page.get_by_role("tab", name="Prune").click()
    page.get_by_role("slider", name="Alpha").press("ArrowRight")
    pruned = drawn_ids(page)
    expect(page).to_have_url(re.compile("alpha="))
    page.reload()
    assert drawn_ids(page) == pruned != grown

    page.go_back()
    page.go_back()
    expect(page.get_by_role("tab", name="Grow")).to_have_attribute("aria-selected", "true")
    assert drawn_ids(page) == grown
    pasted = open_page(url=link)
    assert drawn_ids(pasted) == grown
    expect(pasted.locator("[data-node='3']")).to_have_attribute("aria-selected", "true")


def test_a_damaged_link_still_shows_a_tree(open_page, server_url):
    page = open_page(refusals=True, spec={"dataset": "no-such-table"})
    expect(page.get_by_role("alert").first).to_be_visible()
    expect(page.locator("[data-node='0']")).to_contain_text("344 rows")
    for state in [
        "spec.dataset=iris&spec.max_depth=-4&spec.colour=red&step=1e99&node=99999&focus=77777",
        "spec=[]&mode=<b>&alpha=-1&order=7&upper={}&step=%ZZ&__proto__.step=2&.=&=&verdict=all",
        "spec.dataset=iris&mode=prune&alpha=1e308&node=16&from=x&step=" + "[" * 20_000,
        "spec.dataset=iris&spec.forced=7&spec.features=[[]]&spec.reading=x&spec.preset={}",
    ]:
        page.goto("about:blank")
        page.goto(f"{server_url}/#{state}")
        settle(page)
        expect(page.locator("[data-node='0']")).to_be_visible()


def test_a_refused_option_keeps_the_picture_and_says_why(open_page):
    page = open_page(spec={"dataset": "diabetes"}, step=2, refusals=True)
    in_module(page, "state.js", "state => state.changeSpec({ algorithm: 'id3' })")
    expect(page.get_by_role("alert").first).to_contain_text("ID3 needs classes")
    assert len(drawn_ids(page)) == 5
    assert "id3" not in page.url


def test_options_redraw_at_once_and_senseless_ones_are_disabled(open_page, server_url):
    page = open_page(spec=IRIS, step="all")
    press(page, "Options")
    page.get_by_label("Max depth").fill("2")
    expect(nodes(page)).to_have_count(5)
    page.get_by_label("Match a tool").select_option("rpart")
    expect(page.locator(".changes")).to_contain_text(re.compile(r"Min rows to split\s*20"))
    expect(page.locator("[data-node='0']")).to_contain_text("petal_length < 2.45?")
    expect(page.get_by_label("Criterion").locator("[value=sigma]")).to_be_disabled()

    page.goto(address(server_url, spec={"dataset": "diabetes"}))
    expect(page.get_by_role("button", name="ID3", exact=True)).to_be_disabled()


def test_the_drawer_offers_every_option_and_choice_of_the_api(page, client):
    schema = client.get("/openapi.json").json()["components"]["schemas"]
    offered = in_module(
        page,
        "features/options/catalogue.js",
        """({ SECTIONS }) => Object.fromEntries(SECTIONS.flatMap(({ options }) => options)
            .map(({ name, choices }) => [name, Object.keys(choices ?? {}).sort()]))""",
    )
    assert offered == {
        name: sorted(option.get("enum", []))
        for name, option in schema["Options"]["properties"].items()
        if name in schema["Spec"]["properties"] and name not in ("algorithm", "preset", "forced")
    }


def test_a_tree_past_the_node_limit_is_shown_less_deep(open_page, start_server):
    server = start_server(max_nodes=200)
    page = open_page(server.url, spec={"dataset": "diabetes"}, step="all", refusals=True)
    expect(page.locator(".toast.notice")).to_contain_text("stops at depth")
    expect(page.locator("[data-node='0']")).to_contain_text("442 rows")
    assert "max_depth" in page.url


def test_the_tree_can_be_walked_by_keyboard(open_page):
    page = open_page(spec=IRIS, step="all")
    page.get_by_role("tree").focus()
    for key in ["ArrowDown", "ArrowRight", "ArrowDown"]:
        page.keyboard.press(key)
    expect(page.get_by_role("treeitem", selected=True)).to_have_accessible_description(
        re.compile(r"^petal_width ≤ 1.75; 54 rows · Gini 0.168; Predicts versicolor")
    )
    expect(nodes(page)).to_have_count(17)
    page.keyboard.press("?")
    expect(page.get_by_role("dialog")).to_contain_text("Play or pause")


def test_folded_branches_open_and_account_for_every_leaf(open_page):
    page = open_page(spec={"dataset": "diabetes"}, step="all")
    wedges = page.locator(".wedge:has(text)")
    folded = [int(text.split()[0]) for text in wedges.all_text_contents()]
    drawn_leaves = page.locator("[data-node][aria-description$='Leaf']").count()
    assert sum(folded) + drawn_leaves == 432  # as scikit-learn's full tree

    heaviest = wedges.nth(folded.index(max(folded)))
    node = heaviest.get_attribute("data-wedge")
    before = drawn_ids(page)
    heaviest.locator("tspan").first.click()
    expect(page.locator(f"[data-wedge='{node}'] text")).to_have_count(0)
    assert set(drawn_ids(page)) - set(before)
    page.get_by_role("button", name="All rows").click()
    assert drawn_ids(page) == before

    press(page, "Zoom in")
    press(page, "Zoom in")
    assert len(drawn_ids(page)) > len(before)
    expect(page.locator("[data-node='0']")).to_be_in_viewport()


@pytest.mark.parametrize(
    ("locale", "root", "switch", "then"),
    [("zh-CN", "150 行 · 基尼 0.667", "English", "150 rows"), ("de", "150 rows", "中文", "150 行")],
)
def test_the_language_follows_the_browser_until_it_is_switched(
    open_page, locale, root, switch, then
):
    page = open_page(spec=IRIS, context={"locale": locale})
    expect(page.locator("[data-node='0']")).to_contain_text(root)
    press(page, switch)
    expect(page.locator("[data-node='0']")).to_contain_text(then)
    page.reload()
    expect(page.locator("[data-node='0']")).to_contain_text(then)


def test_names_with_markup_stay_text(page):
    table = b"<b>x</b>,y\n" + b"1,<img src=x>\n2,</text><script>\n" * 3
    file = {"name": "t.csv", "mimeType": "text/csv", "buffer": table}
    page.locator("input[type=file]").first.set_input_files(file)
    expect(page.locator(".stage .legend")).to_contain_text("<img src=x>")
    press(page, "Next step")
    page.locator("[data-node='0']").hover()
    expect(page.locator(".node-tip")).to_contain_text("<b>x</b> ≤ 1.5?")
    assert page.locator("#page img, #page script").count() == 0


def test_a_click_on_the_timeline_lands_on_the_step_beneath_it(open_page):
    page = open_page(spec={"dataset": "diabetes", "max_leaf_nodes": 101})
    tick = page.locator(".transport .axis text", has_text=re.compile("^40$")).bounding_box()
    page.mouse.click(tick["x"] + tick["width"] / 2, tick["y"] - 20)
    expect(page.get_by_role("slider", name="Step")).to_have_value("40")


def test_the_melons_are_pruned_as_in_their_book(page):
    press(page, "Penguins")
    page.get_by_role("button", name="Watermelon: pruning").click()
    expect(page.locator("[data-node='0']")).to_contain_text("10 rows")
    page.get_by_role("tab", name="Prune").click()
    expect(page.locator(".readings")).to_contain_text("verdicts")
    press(page, "Last step")
    expect(page.locator(".readings")).to_contain_text("7 leaves")  # Zhou's figure 4.7


def test_a_panel_that_is_left_stops_working(page):
    page.get_by_role("tab", name="Predict").click()
    expect(page.locator("svg.tree.tracing [data-node]")).to_have_count(25)
    page.get_by_role("tab", name="Grow").click()
    expect(page.locator("svg.tree.tracing")).to_have_count(0)
