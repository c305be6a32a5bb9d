"""Any link, however mangled, ends in a working page. `open_page` fails on a script error."""

import json
import os
import random
import re
from pathlib import Path
from urllib.parse import quote

from playwright.sync_api import expect

from tests.browser.driver import settle

LINKS = int(os.environ.get("DAMAGED_LINKS", "40"))
SOURCES = (Path(__file__).parents[2] / "app" / "static" / "js").rglob("*.js")
FIELDS = sorted(
    {n for p in SOURCES for n in re.findall(r'field\(\s*"(\w+)"', p.read_text("utf-8"))}
)
NAMES = [*FIELDS, "spec.max_depth", "spec.forced", "spec.reading", "spec.__proto__", "__proto__"]
VALUES = [
    None,
    True,
    -1,
    0,
    1,
    3,
    2.5,
    1e308,
    10**9,
    "",
    "all",
    "rep",
    "constructor",
    "<b>",
    "forest",
]
VALUES += [[], [None], [[0]], {}, {"feature": 1}, {"of": None, "is": 7}, {"method": "pep"}]
MODES = ["grow", "prune", "compare", "predict"]


def damaged_link(rng):
    pairs = {"spec.dataset": "iris", "mode": rng.choice(MODES), "step": 3}
    pairs |= {name: rng.choice(VALUES) for name in rng.sample(NAMES, 5)}
    text = "&".join(f"{name}={quote(json.dumps(value))}" for name, value in pairs.items())
    return text[: rng.randrange(len(text))] if rng.random() < 0.2 else text


def test_no_link_breaks_the_page(open_page):
    assert {"spec", "step", "alpha", "node"} <= set(FIELDS)
    page, rng = open_page(refusals=True), random.Random(0)
    for _ in range(LINKS):
        page.evaluate("(hash) => { location.hash = hash }", damaged_link(rng))
        page.wait_for_timeout(120)
    page.evaluate("location.hash = 'spec.dataset=iris&step=2'")
    settle(page)
    expect(page.locator("[data-node]")).to_have_count(5)
