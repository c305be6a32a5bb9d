"""Starts Chromium and opens the page, for tests, benchmarks and the README's pictures."""

import json
import os
import shutil
from contextlib import contextmanager
from urllib.parse import urlencode

from playwright.sync_api import sync_playwright

DESKTOP = {"width": 1366, "height": 768}
PROJECTOR = {"width": 1920, "height": 1080}
PHONE = {"width": 390, "height": 844}


@contextmanager
def chromium():
    """The one on PATH, else the one that Playwright downloaded."""
    found = map(shutil.which, ["chromium", "chromium-browser", "google-chrome"])
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(
            executable_path=os.environ.get("CARTLENS_CHROMIUM") or next(filter(None, found), None),
            args=["--disable-gpu", "--disable-quic"],
        )
        try:
            yield browser
        finally:
            browser.close()


def address(url, **state):
    """The link to a page state, such as `spec={"dataset": "iris"}, step=3`."""
    pairs = {name: json.dumps(value) for name, value in state.items()}
    return f"{url}/#{urlencode(pairs)}" if pairs else f"{url}/"


def settle(page):
    """Waits until the tree that the state asks for is drawn and nothing moves."""
    still = "#page[data-ready]:not(:has([data-moving]))"
    page.wait_for_selector(still)
    # A view learns of its new size in one frame and redraws in the next.
    page.evaluate(
        "async () => { for (const _ of [1, 2]) await new Promise(requestAnimationFrame) }"
    )
    page.wait_for_selector(still)


def in_module(page, path, body, *arguments):
    """Calls `body`, a JavaScript function, with the page's module js/`path` and the arguments."""
    return page.evaluate(
        f"""async ([path, values]) => {{
            const main = document.querySelector("script[type=module]").src;
            return ({body})(await import(new URL(path, main)), ...values);
        }}""",
        [path, list(arguments)],
    )
