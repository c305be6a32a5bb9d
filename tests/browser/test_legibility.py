"""No label of the tree overlaps another, leaves its card or the view, or is too small to read."""

import httpx2
import numpy as np
import pytest
from playwright.sync_api import expect

from tests.browser.driver import DESKTOP, PHONE, PROJECTOR, in_module, settle

FAULTS = """(least) => {
  const view = document.querySelector(".stage svg.tree").getBoundingClientRect();
  const box = (element) => element.getBoundingClientRect();
  const meet = (a, b) => Math.min(a.right, b.right) - Math.max(a.left, b.left) > 0.5
    && Math.min(a.bottom, b.bottom) - Math.max(a.top, b.top) > 1.5;
  const within = (a, b) => a.left >= b.left - 1 && a.right <= b.right + 1
    && a.top >= b.top - 1 && a.bottom <= b.bottom + 1;
  const all = (selector) => [...document.querySelectorAll(`.stage svg.tree ${selector}`)];
  const texts = all("text").filter((text) => text.textContent);
  const faults = texts.length ? [] : ["no text"];
  for (const text of texts) {
    const size = parseFloat(getComputedStyle(text).fontSize) * text.getScreenCTM().a;
    const frame = text.closest(".node")?.querySelector(".frame");
    if (size < least - 0.01) faults.push(`${size} px: ${text.textContent}`);
    if (!within(box(text), frame ? box(frame) : view)) faults.push(`cut: ${text.textContent}`);
  }
  for (const things of [texts, all(".frame")]) {
    const boxes = things.map(box);
    boxes.forEach((a, i) => {
      const other = things[boxes.findIndex((b, j) => j > i && meet(a, b))];
      const name = (thing) => thing.parentNode.textContent;
      if (other) faults.push(`overlap: ${name(things[i])} and ${name(other)}`);
      if (!within(a, view)) faults.push(`outside: ${name(things[i])}`);
    });
  }
  const page = document.documentElement;
  if (page.scrollWidth > innerWidth) faults.push("the page scrolls sideways");
  if (innerWidth > 1000 && page.scrollHeight > innerHeight) faults.push("the page scrolls");
  return faults;
}"""

MOVE = """({ setMode, goTo, sequence }, mode, share) => {
  setMode(mode);
  goTo(Math.ceil(sequence.value.last * share));
}"""
MOMENTS = [("grow", 0.001), ("grow", 0.5), ("grow", 1), ("prune", 0.6)]


def upload(url, header, *columns):
    rows = zip(*columns, strict=True)
    text = "\n".join([header, *(",".join(map(str, row)) for row in rows)])
    answer = httpx2.post(f"{url}/api/datasets?name=t.csv", content=text, trust_env=False)
    return {"dataset": answer.json()["id"]}


@pytest.fixture(scope="module")
def specs(server_url):
    rng = np.random.default_rng(0)
    x, y = rng.normal(size=(2, 40_000)).round(4)
    twelve = [
        f"a class with a long name {int(v * 12)}" for v in rng.random(600) * 0.2 + (x[:600] % 0.8)
    ]
    long_names = "a measurement with a very long name indeed,一个名字非常非常非常长的特征列,y"
    return [
        {"dataset": "iris"},
        {"dataset": "penguins"},
        {"dataset": "diabetes"},
        {"dataset": "watermelon_missing_zh", "algorithm": "c45"},
        upload(server_url, long_names, x[:600], y[:600], twelve),
        # Random labels grow about 20,000 nodes.
        upload(server_url, "u,v,y", x[:26_000], y[:26_000], rng.choice(["yes", "no"], 26_000)),
    ]


@pytest.mark.parametrize(
    ("viewport", "locale", "least"),
    [(DESKTOP, "en-US", 12), (PHONE, "zh-CN", 12), (PROJECTOR, "en-US", 18)],
    ids=["laptop", "phone", "projector"],
)
def test_every_label_can_be_read(open_page, specs, viewport, locale, least):
    page = open_page(context={"viewport": viewport, "locale": locale})
    if least > 12:
        page.keyboard.press("p")
    faults = {}
    for spec in specs:
        in_module(page, "state.js", "(state, spec) => state.openSpec(spec)", spec)
        settle(page)
        for moment in MOMENTS:
            in_module(page, "state.js", MOVE, *moment)
            settle(page)
            if found := page.evaluate(FAULTS, least):
                faults[spec["dataset"], *moment] = found
    assert not faults, str(faults)
    assert in_module(page, "state.js", "({ tree }) => tree.value.nodes.length") > 18_000


def test_a_small_tree_in_a_low_view_is_drawn_whole(open_page):
    low = {"viewport": {"width": 1366, "height": 560}}
    page = open_page(spec={"dataset": "iris"}, mode="prune", alpha=0.01, context=low)
    page.locator("[data-node].strong").wait_for()
    settle(page)
    assert page.locator("[data-node] .title").count() == 9
    assert page.evaluate(FAULTS, 12) == []


def test_the_deepest_node_of_a_very_deep_tree_can_be_reached(open_page, server_url):
    spec = upload(server_url, "x,y", np.arange(1500) / 2, ["even", "odd"] * 750)
    page = open_page(spec=spec, step="all", node=2998)
    page.locator("[data-node='2998'][aria-level='1500']").wait_for()
    assert page.evaluate(FAULTS, 12) == []


@pytest.mark.parametrize("viewport", [DESKTOP, PHONE], ids=["laptop", "phone"])
def test_a_weakest_link_deep_in_a_wedge_is_drawn_and_leads_there(open_page, client, viewport):
    tree = client.post("/api/trees", json={"dataset": "diabetes"}).json()
    now, then = (subtree["alpha"] for subtree in tree["path"][100:102])
    weakest = next(node for node in tree["nodes"] if node.get("alpha") == then)
    context = {"viewport": viewport}
    page = open_page(spec={"dataset": "diabetes"}, mode="prune", alpha=now, context=context)
    card = page.locator(f"[data-node='{weakest['id']}'].strong")
    expect(card).to_be_visible()
    settle(page)
    parent = page.locator(f"[data-node='{weakest['parent']}']")
    expect(parent).to_have_count(0)
    expect(page.locator(".tab", has_text="levels down")).to_have_count(1)
    assert page.evaluate(FAULTS, 12) == []
    card.click()
    expect(parent).to_be_visible()


def test_a_deep_and_narrow_tree_spreads_across_the_view(open_page, server_url):
    # Each split peels the longest run off one end, and the ends take turns.
    runs = [64, 16, 4, 1, 2, 8, 32]
    labels = [name for name, length in zip("abcdefg", runs, strict=True) for _ in range(length)]
    page = open_page(spec=upload(server_url, "x,y", np.arange(127) / 2, labels), step="all")
    cards = [card.bounding_box() for card in page.locator("[data-node]").all()]
    taken = max(card["x"] + card["width"] for card in cards) - min(card["x"] for card in cards)
    assert len(cards) == 13
    assert taken > 0.6 * page.locator(".stage").bounding_box()["width"]


def test_large_counts_in_a_list_have_no_commas_of_their_own(open_page, server_url):
    labels = ["a"] * 1200 + ["b"] * 1100 + ["c"] * 3000
    page = open_page(spec=upload(server_url, "x,y", np.arange(5300) // 100, labels), step=1)
    expect(page.locator(".why-children")).to_contain_text("[1200, 1100, 0]")


def test_a_low_projector_shows_more_of_a_large_tree_than_its_first_split(open_page):
    page = open_page(spec={"dataset": "diabetes"}, mode="prune", alpha=20)
    page.keyboard.press("p")
    page.locator("[data-node].strong").wait_for()
    settle(page)
    assert page.locator("[data-node]").count() >= 8
    assert page.evaluate(FAULTS, 18) == []
