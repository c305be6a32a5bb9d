"""Browser fixtures. A test fails on any console error, and on any request to another origin."""

import pytest
from playwright.sync_api import expect

from tests.browser.driver import DESKTOP, address, chromium, settle

PATIENCE = 30_000  # milliseconds; the first tree may wait for the kernels to compile
expect.set_options(timeout=10_000)


@pytest.fixture(scope="session")
def browser():
    with chromium() as running:
        yield running


@pytest.fixture
def open_page(browser, server_url, start_server):
    """`open_page(spec={"dataset": "iris"}, step=3)` is a new visitor, with that state drawn.

    `context` holds Playwright's options (viewport, locale, color_scheme), `url` names another
    server or a file, and `refusals=True` allows the browser's own log of a failed request.
    Asking for `start_server` makes a test's own servers outlive its pages.
    """
    contexts, faults = [], []

    def open_one(url=server_url, context=None, refusals=False, wait=True, **state):
        options = {"viewport": DESKTOP, "locale": "en-US", "reduced_motion": "reduce"}
        contexts.append(browser.new_context(**options | (context or {})))
        page = contexts[-1].new_page()
        page.set_default_timeout(PATIENCE)
        own = ("/".join(url.split("/")[:3]) + "/", "data:", "blob:")

        def check_message(message):
            allowed = refusals and message.text.startswith("Failed to load resource")
            if message.type == "error" and not allowed:
                faults.append(f"{message.text} at {message.location['url']}")

        def check_request(request):
            if not request.url.startswith(own):
                faults.append(f"request to {request.url}")

        page.on("console", check_message)
        page.on("request", check_request)
        page.on("pageerror", lambda error: faults.append(error.stack or error.message))
        page.goto(url if url.startswith("file:") or "#" in url else address(url, **state))
        if wait:
            settle(page)
        return page

    yield open_one
    for context in contexts:
        context.close()
    assert faults == []


@pytest.fixture
def page(open_page):
    """The first screen."""
    return open_page()
