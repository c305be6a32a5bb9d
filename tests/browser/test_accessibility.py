"""A tour of every mode and dialog: axe-core in light and dark, the keyboard, and both languages."""

import re

import pytest
from axe_playwright_python.sync_playwright import Axe
from playwright.sync_api import expect

from tests.browser.driver import in_module, settle
from tests.browser.teaching import WAITING, button, go_to

# The table is in Chinese, so that any English on the Chinese page is the page's own.
MELONS = {"dataset": "watermelon_missing_zh"}
HELD_OUT = MELONS | {"test_fraction": 0.3}
GROWN = {"spec": MELONS, "step": 2}
NUMBERS = {"spec": {"dataset": "sine-100-0.2"}, "step": 3}

#: A page state, then the buttons to press.
TOURS = {
    "grow": [
        ({"spec": MELONS},),
        (GROWN | {"upper": "node", "lower": "errors"},),
        (NUMBERS | {"lower": "importance"}, "Full working"),
        (NUMBERS | {"step": "all", "lower": "errors"},),
    ],
    "prune": [
        ({"spec": MELONS, "mode": "prune"},),
        ({"spec": HELD_OUT, "mode": "prune", "upper": "alpha"}, "Test"),
        ({"spec": HELD_OUT, "mode": "prune", "method": "rep", "verdict": 1},),
        ({"spec": MELONS, "mode": "prune", "method": "pep", "verdict": 1}, "Side by side"),
    ],
    "compare and predict": [
        ({"spec": MELONS, "mode": "compare"},),
        ({"spec": MELONS, "mode": "compare", "view": "instability"},),
        ({"spec": MELONS, "mode": "compare", "view": "instability", "shake": "remove"},),
        ({"spec": MELONS, "mode": "compare", "view": "forest"},),
        (GROWN | {"mode": "predict"},),
    ],
    "header": [(GROWN, name) for name in ("Options", "Data", "Export", "Share", "Display")],
    "teach": [
        (GROWN, "Teach", "Guided lessons"),
        (GROWN | {"lesson": "algorithms"}, "Teach", "Present"),
        ({"spec": MELONS, "mode": "guess"},),
        (NUMBERS | {"mode": "guess"}, "Just show me"),
        ({"spec": MELONS, "mode": "guess", "from": "prune"},),
    ],
}

ALL_RULES = {"rules": {"label-content-name-mismatch": {"enabled": True}}}
COLOUR_RULES = {"runOnly": ["color-contrast", "link-in-text-block"]}
SERIOUS = """async (options) => {
    const { violations } = await axe.run({ ...options, resultTypes: ["violations"] });
    return violations.filter(({ impact }) => ["serious", "critical"].includes(impact))
        .map(({ id, nodes: [node] }) => `${id}: ${node.html.slice(0, 200)} ${node.failureSummary}`);
}"""
#: What invites a click, and neither takes the focus nor is part of something that does.
#: A click on a picture is a short cut for the tree's own keys, or for the table beside it.
MOUSE_ONLY = """() => {
    const keyed = "a[href], button, input, select, summary, label, [tabindex='0']:is([role], svg)";
    const invites = (one) => getComputedStyle(one).cursor === "pointer";
    return [...document.querySelectorAll("body *")]
        .filter((one) => one.checkVisibility() && invites(one) && !invites(one.parentElement))
        .filter((one) => !one.closest(`${keyed}, [role=img], [aria-hidden=true]`))
        .filter((one) => !one.querySelector(keyed))
        .map((one) => one.outerHTML.slice(0, 120));
}"""
WORDS = """() => {
    const texts = document.createTreeWalker(document.body, NodeFilter.SHOW_TEXT), found = [];
    const isShown = (one) => (one.closest("select") ?? one).checkVisibility();
    while (texts.nextNode()) {
        const { data, parentElement } = texts.currentNode;
        const quoted = parentElement.closest("code, pre, kbd, noscript, math, [lang=en], .sr-only");
        if (!quoted && isShown(parentElement)) found.push(data);
    }
    for (const name of ["aria-label", "aria-valuetext", "title", "placeholder"])
        for (const one of document.querySelectorAll(`[${name}]`))
            if (isShown(one)) found.push(one.getAttribute(name));
    return found.join(" ").replace(/join=\\S+/g, "");
}"""
NAMES = {
    *("cartlens", "Alpha", "Bagging", "Breiman", "Quinlan", "sigma", "predict", "row"),
    *("Docker", "Excel", "Graphviz", "Python", "Weka", "rpart", "scikit", "learn"),
}
#: Notes where the focus lands, and whether the eye could tell.
WATCH_FOCUS = """() => {
    window.stops = [];
    const ringed = (one) => {
        const style = getComputedStyle(one);
        return style.outlineStyle !== "none" && style.opacity !== "0";
    };
    addEventListener("keyup", () => {
        const at = document.activeElement;
        if (at === document.body) return;
        const seen = [at.parentElement, ...at.parentElement.querySelectorAll("*")].some(ringed);
        stops.push({ name: at.ariaLabel ?? at.textContent.trim(), seen });
    });
}"""


def come_to_rest(page):
    settle(page)
    expect(page.locator(WAITING)).to_have_count(0)


def switch(page, theme, language):
    in_module(page, "lib/appearance.js", "({ theme }, to) => { theme.value = to }", theme)
    in_module(page, "lib/text.js", "({ language }, to) => { language.value = to }", language)
    come_to_rest(page)


@pytest.mark.parametrize("tour", TOURS)
def test_axe_the_keyboard_and_the_translation(open_page, tour):
    page = open_page(**TOURS[tour][0][0])
    page.evaluate(Axe().axe_script)
    faults = set()
    for state, *presses in TOURS[tour]:
        go_to(page, **state)
        switch(page, "light", "en")
        for name in presses:
            page.get_by_role("button", name=re.compile(rf"^\s*{name}\b")).press("Enter")
            come_to_rest(page)
        faults |= {*page.evaluate(SERIOUS, ALL_RULES), *page.evaluate(MOUSE_ONLY)}
        switch(page, "dark", "zh")
        faults |= set(page.evaluate(SERIOUS, COLOUR_RULES))
        faults |= set(re.findall(r"\b[A-Za-z][a-z]{2,}\b", page.evaluate(WORDS))) - NAMES
        page.keyboard.press("Escape")
        expect(page.locator("dialog[open], :popover-open")).to_have_count(0)
    assert not faults, "\n".join(sorted(faults))


def test_tab_reaches_every_part_of_the_page_and_shows_where_it_is(open_page):
    page = open_page(spec={"dataset": "iris"}, step=1)
    come_to_rest(page)
    page.evaluate(WATCH_FOCUS)
    while page.evaluate(
        "stops.length < 80 && !stops.slice(1).some(one => one.name === stops[0].name)"
    ):
        page.keyboard.press("Tab")
    stops = page.evaluate("stops")
    assert len(stops) < 80, "the focus is trapped"
    wanted = {"Grow", "Options", "Share", "Teach", "Decision tree", "Next step", "Step"}
    assert wanted | {"Threshold of petal_length", "Regions"} <= {stop["name"] for stop in stops}
    assert [stop["name"] for stop in stops if not stop["seen"]] == []

    button(page, "Share").press("Enter")
    page.keyboard.press("Escape")
    expect(button(page, "Share")).to_be_focused()


def test_each_step_and_each_answer_is_announced(open_page):
    page = open_page(spec={"dataset": "iris"})
    live = page.locator("[aria-live=polite]")
    page.keyboard.press("ArrowRight")
    expect(live.filter(has_text="divides 150 rows into 50 and 100")).to_have_count(1)
    page.get_by_role("tab", name="Grow").press("ArrowRight")
    page.get_by_role("slider", name="Alpha").press("ArrowRight")
    expect(live.filter(has_text="weakest link")).to_have_count(1)
    go_to(page, spec={"dataset": "iris"}, mode="guess")
    button(page, "Just show me").press("Enter")
    expect(live.filter(has_text="petal_length ≤ 2.45 wins")).to_have_count(1)
