"""A tour of every mode and dialog: axe-core in light and dark, the keyboard, and both languages."""

import re

import pytest
from axe_playwright_python.sync_playwright import Axe
from playwright.sync_api import expect

from tests.browser.driver import in_module, settle
from tests.browser.teaching import WAITING, go_to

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
MOUSE_ONLY = """() => {
    const keyed = "a[href], button, input, select, summary, label, [tabindex='0']:is([role], svg)";
    const invites = (one) => getComputedStyle(one).cursor === "pointer";
    return [...document.querySelectorAll("body *")]
        .filter((one) => one.checkVisibility() && invites(one) && !invites(one.parentElement))
        .filter((one) => !one.closest(`${keyed}, [aria-hidden=true]`) && !one.querySelector(keyed))
        .map((one) => one.outerHTML.slice(0, 120));
}"""
WORDS = """() => {
    const texts = document.createTreeWalker(document.body, NodeFilter.SHOW_TEXT), found = [];
    while (texts.nextNode()) {
        const { data, parentElement } = texts.currentNode;
        if (!parentElement.closest("code, pre, kbd, noscript, math, [lang=en], .sr-only")) found.push(data);
    }
    for (const name of ["aria-label", "aria-valuetext", "title", "placeholder"])
        for (const one of document.querySelectorAll(`[${name}]`)) found.push(one.getAttribute(name));
    return found.join(" ");
}"""
NAMES = {"cartlens", "Bagging", "Python", "rpart", "scikit", "learn", "Weka", "Alpha", "sigma"}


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
