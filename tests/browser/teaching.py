"""Moves that the tests of the Teach menu share."""

from tests.browser.driver import in_module

#: What stands on the page until an answer or a module has arrived, or because it failed to.
WAITING = (
    ":is(.stale, .stand-in, [aria-busy=true], .toast, .note.error, "
    ":is(.panel, .mode-page, .dialog-body):not(:has(*))):visible"
)


def button(page, name):
    return page.get_by_role("button", name=name, exact=True)


def teach(page, item):
    button(page, "Teach").click()
    page.locator("#teach-menu").get_by_role("button", name=item).click()


def state_of(page):
    return in_module(page, "lib/url.js", "({ pageState }) => pageState.value")


def go_to(page, **state):
    in_module(page, "lib/url.js", "({ setPageState }, state) => setPageState(state)", state)


def over_plain_http(server_url):
    """Options for `open_page`. The test's server stands proxy for a name that is not localhost."""
    return {"url": "http://classroom", "context": {"proxy": {"server": server_url}}}
