"""One thing overtakes another: a change of mode, a slow answer, a module that never arrives."""

from playwright.sync_api import expect

from tests.browser.driver import DESKTOP, in_module, settle
from tests.browser.teaching import button, state_of


def test_play_ends_when_its_timeline_leaves_the_page(open_page):
    page = open_page(spec={"dataset": "diabetes"})
    button(page, "Play").click()
    expect(button(page, "Pause")).to_be_visible()
    page.get_by_role("tab", name="Compare").click()
    assert not in_module(page, "player.js", "({ player }) => player.playing.value")


def test_the_workspace_stops_working_behind_a_page_of_its_own(open_page):
    page = open_page(spec={"dataset": "iris"}, step=1)
    tree = page.locator(".main-tree").element_handle()
    page.get_by_role("tab", name="Compare").click()
    assert tree.evaluate("(element) => element.childElementCount") == 0


def test_a_step_that_is_overtaken_keeps_its_entry_for_back(open_page):
    page = open_page(spec={"dataset": "iris"})
    in_module(page, "state.js", "async (m) => { m.goTo(2); await null; m.setMode('prune') }")
    page.go_back()
    expect(page.get_by_role("tab", name="Grow")).to_have_attribute("aria-selected", "true")
    assert state_of(page)["step"] == 2


def test_a_part_that_cannot_be_loaded_says_so(browser, server_url):
    with browser.new_context(viewport=DESKTOP, locale="en-US") as context:
        page = context.new_page()
        page.route("**/compare/page.js", lambda route: route.abort())
        page.goto(server_url)
        settle(page)
        page.get_by_role("tab", name="Compare").click()
        expect(page.get_by_role("alert")).to_contain_text("Reload the page")
