"""The scatter plot. What it paints at a spot is compared with what the server predicts there."""

import pytest
from playwright.sync_api import expect

from tests.browser.driver import in_module

PLOT = ".side svg.scatter[data-ready]"
IRIS = {"dataset": "iris"}

# Spots on a lattice, with their values and the fill under each. "hatched" claims nothing.
SURVEY = """async ({ mainSample }, selector) => {
  const { planeOf } = await import(new URL("features/regions/plane.js", MAIN));
  const { paletteOf } = await import(new URL("model/colour.js", MAIN));
  const svg = document.querySelector(selector);
  const plane = planeOf(mainSample.value.value, svg.viewBox.baseVal, 12);
  const paths = [...svg.querySelectorAll(".fills path, .hatched")];
  const under = (x, y) => paths.filter((path) => path.isPointInFill(new DOMPoint(x, y)));
  const spots = [];
  for (let x = plane.left + 3.5; x < plane.right - 2; x += 11) {
    for (let y = plane.top + 3.5; y < plane.bottom - 2; y += 9) {
      const found = under(x, y);
      const values = [plane.x.invert(x), plane.y.invert(y)];
      const row = plane.axes.map(({ name, categories }, i) =>
        [name, categories[Math.round(values[i])] ?? values[i]]);
      const fill = found[0]?.getAttribute("fill");
      const name = plane.tree.classes.find((one) => paletteOf(plane.tree).of(one) === fill);
      const painted = name ?? "hatched";
      spots.push({ row: Object.fromEntries(row), layers: found.length, painted });
    }
  }
  return spots;
}""".replace("MAIN", 'document.querySelector("script[type=module]").src')


def cuts(page):
    return page.locator(f"{PLOT} .cut.all").get_attribute("d").count("M")


def point_at(page, across, up):
    """Moves the pointer to shares of the frame's width and height."""
    box = page.locator(f"{PLOT} .fills").bounding_box()
    page.mouse.move(box["x"] + across * box["width"], box["y"] + (1 - up) * box["height"])


@pytest.mark.parametrize(
    ("spec", "axes", "elsewhere", "hatched"),
    [
        ({"dataset": "moons-200-0.2"}, {}, [{}], False),
        (
            IRIS,
            {},
            [{"sepal_length": 4, "sepal_width": 2}, {"sepal_length": 8, "sepal_width": 5}],
            True,
        ),
        (
            {"dataset": "penguins", "features": ["island", "bill_length_mm"], "algorithm": "id3"},
            {},
            [{}],
            False,
        ),
        (
            {"dataset": "penguins", "max_depth": 2},
            {"x": "island", "y": "flipper_length_mm"},
            [{"bill_length_mm": 30}, {"bill_length_mm": 60}],
            True,
        ),
    ],
)
def test_a_colour_is_the_prediction_whatever_the_other_features(
    open_page, server_url, spec, axes, elsewhere, hatched
):
    page = open_page(spec=spec, step="all", **axes)
    page.wait_for_selector(PLOT)
    spots = in_module(page, "features/regions/chart.js", SURVEY, PLOT)
    assert {spot["layers"] for spot in spots} == {1}
    solid = [spot for spot in spots if spot["painted"] != "hatched"]
    assert len(solid) > 50
    assert (len(solid) < len(spots)) == hatched
    expect(page.locator(f"{PLOT} .key", has_text="depends on")).to_have_count(int(hatched))
    for others in elsewhere:
        body = {"tree": spec, "rows": [spot["row"] | others for spot in solid]}
        answer = page.request.post(f"{server_url}/api/predictions", data=body).json()
        assert answer["predictions"] == [spot["painted"] for spot in solid]


def test_stepping_back_and_forth_leaves_the_picture_that_a_link_draws(open_page):
    def fills(page):
        paths = page.locator(f"{PLOT} .fills path")
        expect(paths.first).to_be_attached()
        return sorted(paths.evaluate_all("all => all.map((path) => path.outerHTML)"))

    spec = {"dataset": "moons-1000-0.4"}
    page = open_page(spec=spec, step=90)
    before = fills(page)
    in_module(page, "state.js", "({ goTo }) => [3, 120, 60, 61].forEach((step) => goTo(step))")
    assert before != fills(page) == fills(open_page(spec=spec, step=61))


def test_the_plot_gains_each_cut_and_loses_it_as_alpha_rises(open_page):
    page = open_page(spec=IRIS)
    expect(page.locator(f"{PLOT} .title")).to_have_text(["→ petal_length", "↑ petal_width"])
    expect(page.locator(f"{PLOT} > .dots")).to_have_attribute("data-count", "150")
    for made, threshold in enumerate(["2.45", "1.75", "4.95"]):
        assert cuts(page) == made
        page.get_by_role("button", name="Next step").click()
        expect(page.locator(f"{PLOT} .cut-label")).to_have_text(threshold)
    page.get_by_role("tab", name="Prune").click()
    page.get_by_role("slider", name="Alpha").focus()
    for key, left in (("End", 0), ("ArrowLeft", 1), ("ArrowLeft", 2)):
        page.keyboard.press(key)
        assert cuts(page) == left


def test_each_view_lights_up_the_other(open_page):
    page = open_page(spec=IRIS, step=2)
    page.locator('[data-node="3"]').hover()
    expect(page.locator(f"{PLOT} .lit")).to_have_attribute("data-count", "54")
    point_at(page, 0.1, 0.9)
    expect(page.locator('[data-node="1"]')).to_contain_class("hovered")
    page.mouse.down()
    page.mouse.up()
    expect(page.locator('[data-node="1"]')).to_have_attribute("aria-selected", "true")
    expect(page.locator(f"{PLOT} .lit")).to_have_attribute("data-count", "50")


def test_a_cut_beneath_another_feature_is_drawn_for_its_own_rows_only(open_page):
    page = open_page(spec=IRIS, step=2, x="petal_width", y="sepal_width")
    expect(page.locator(f"{PLOT} .cut.chosen")).to_contain_class("dashed")
    expect(page.locator(f"{PLOT} .lit")).to_have_attribute("data-count", "100")
    assert cuts(page) == 0
    page.get_by_label("Vertical axis").select_option("petal_length")
    expect(page.locator(f"{PLOT} .title").last).to_have_text("↑ petal_length")
    assert cuts(page) == 2
    assert "y=petal_length" in page.url


def test_a_click_in_predict_takes_that_row_or_that_spot(open_page):
    page = open_page(spec=IRIS, step="all", mode="predict")
    expect(page.locator(f"{PLOT} .marked circle")).to_have_count(1)
    dots = page.locator(f"{PLOT} > .dots").bounding_box()
    # Row 119 has the longest petal, 6.9, at a width of 2.3.
    page.mouse.click(dots["x"] + dots["width"] - 3, dots["y"] + dots["height"] * 0.2 / 2.4 + 3)
    page.wait_for_url("**row=118*")
    point_at(page, 0.1, 0.9)
    page.mouse.down()
    page.mouse.up()
    values = in_module(page, "features/predict/row.js", "({ edits }) => edits.value")
    assert values == pytest.approx({"petal_length": 1.4, "petal_width": 2.34}, abs=0.03)


def test_one_feature_of_a_regression_gives_a_step_for_each_leaf(open_page):
    page = open_page(spec={"dataset": "sine-100-0.2"}, step=4)
    steps = page.locator(f"{PLOT} .steps").get_attribute("d")
    assert (steps.count("M"), steps.count("H")) == (1, 5)


def test_dates_stand_on_an_axis_as_dates(open_page, server_url):
    lines = [f"{2015 + i // 6}-{1 + i % 6:02}-15,{i % 7}.5,{'ab'[i > 19]}" for i in range(40)]
    page = open_page()
    table = "day,size,y\n" + "\n".join(lines)
    uploaded = page.request.post(f"{server_url}/api/datasets?name=d.csv", data=table).json()
    page = open_page(spec={"dataset": uploaded["id"], "features": ["day", "size"]}, step=1)
    expect(page.locator(f"{PLOT} .axis text", has_text="2018")).to_have_text("2018")
    expect(page.locator(f"{PLOT} .cut-label")).to_have_text("2018-03-01")
