"""The lessons drive the real page. What they say is checked in tests/teaching."""

from functools import partial

import pytest
from playwright.sync_api import expect

from app.lessons import read_lessons
from tests.browser.driver import settle
from tests.browser.teaching import WAITING, button, state_of, teach
from tests.servers import wait_until
from tests.teaching.numerals import numerals

#: Figures that a lesson works out itself, or takes from another frame of the timeline.
WORKED_OUT = {"88%", "0.04", "0.125", "0.0125", "3.9069", "0.9710"}


def shows(page, numeral):
    """Whether the page has the figure, perhaps to more places."""
    places = len(numeral.rstrip("%").partition(".")[2])
    said = page.locator("main").inner_text() + page.locator("main").aria_snapshot()
    figures = [found for found in numerals(said) if found.endswith("%") == numeral.endswith("%")]
    values = {f"{float(figure.rstrip('%').replace(',', '')):.{places}f}" for figure in figures}
    return numeral.rstrip("%") in values


@pytest.mark.parametrize("lesson", read_lessons(), ids=lambda lesson: lesson.name)
def test_each_part_sets_the_page_and_its_figures_are_there(open_page, lesson):
    page = open_page(lesson=lesson.name)
    for number, part in enumerate(lesson.parts, 1):
        expect(page.locator(".lesson p")).to_have_text(part.text.en)
        settle(page)
        # A forest is three requests in a row, each of which can wait its turn on a busy machine.
        expect(page.locator(WAITING)).to_have_count(0, timeout=30_000)
        for numeral in set(numerals(part.text.en)) - WORKED_OUT:
            if "." in numeral or "%" in numeral:
                print(f"part {number}: {numeral}")
                wait_until(partial(shows, page, numeral))
        # A field that the page does not know, or turns down, would not come back.
        place = {"lesson": lesson.name} | ({"part": number} if number > 1 else {})
        assert state_of(page) == part.state | place
        page.keyboard.press("PageDown")


def test_a_lesson_is_chosen_left_restored_translated_and_closed(page):
    teach(page, "Guided lessons")
    page.get_by_role("button", name="ID3, C4.5 and CART").click()
    expect(button(page, "Continue")).to_be_focused()
    page.keyboard.press("Enter")
    expect(page.locator("[data-node]").first).to_be_visible()
    expect(page.locator(".lesson h2")).to_contain_text("2 / 6")
    settle(page)
    written = state_of(page)

    button(page, "Previous step").click()
    button(page, "Restore the lesson’s picture").click()
    assert state_of(page) == written

    button(page, "中文").click()
    expect(page.locator('[data-node="0"]')).to_contain_text("编号")
    page.reload()
    expect(page.locator(".lesson h2")).to_contain_text("加上一列编号")
    button(page, "关闭课程").click()
    expect(page.locator(".lesson")).to_have_count(0)
    assert state_of(page)["spec"]["dataset"] == "loan_id_zh"
