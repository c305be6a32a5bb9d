"""A lecturer's page and a student's, side by side."""

import re

from playwright.sync_api import expect

from tests.browser.driver import address, settle
from tests.browser.teaching import button, go_to, over_plain_http, state_of, teach
from tests.servers import wait_until

IRIS = {"dataset": "iris"}


def present(page):
    """Returns the join link."""
    teach(page, "Present")
    link = page.get_by_role("textbox", name="Link").input_value()
    page.keyboard.press("Escape")
    return link


def join(open_page, link, **options):
    student = open_page(**options | {"url": f"{link}#"})
    expect_status(student, "following")
    return student


def expect_status(page, status):
    expect(page.locator(".room-strip")).to_have_attribute("data-room", status, timeout=30_000)


def expect_together(lecturer, student):
    wait_until(lambda: state_of(student) == state_of(lecturer))
    settle(student)


def test_a_student_follows_wanders_and_rejoins_on_plain_http(open_page, server_url):
    lecturer = open_page(**over_plain_http(server_url), spec=IRIS)
    link = present(lecturer)
    assert re.fullmatch(r"http://classroom/\?join=\w{4}-\w{4}-\w{4}", link)
    student = join(open_page, link, **over_plain_http(server_url))
    expect(lecturer.locator(".room-strip")).to_contain_text("1 connected")

    button(lecturer, "Next step").click()
    expect(student.locator("[data-node]")).to_have_count(3)
    lecturer.locator('[data-node="2"]').click()
    expect_together(lecturer, student)
    assert state_of(student) == {"spec": IRIS, "step": 1, "node": 2}

    # The page sets this preset's alpha by itself when the tree arrives, which is not wandering.
    button(student, "中文").click()
    button(student, "English").click()
    go_to(lecturer, spec={"dataset": "wine", "preset": "rpart"}, mode="prune")
    wait_until(lambda: "alpha" in state_of(lecturer))
    expect_together(lecturer, student)
    expect_status(student, "following")

    student.get_by_role("tab", name="Grow").click()
    expect_status(student, "exploring")
    own = state_of(student)
    with lecturer.expect_response(
        lambda answer: (
            "diabetes" in (answer.request.post_data or "") and answer.request.method == "PUT"
        )
    ):
        go_to(lecturer, spec={"dataset": "diabetes"}, step=2)
    settle(lecturer)
    assert state_of(student) == own
    button(student, "Rejoin").click()
    expect_together(lecturer, student)
    assert state_of(lecturer) == {"spec": {"dataset": "diabetes"}, "step": 2}

    button(student, "Share").click()
    assert "join" not in student.get_by_role("textbox", name="Link").input_value()
    student.keyboard.press("Escape")

    lecturer.reload()
    button(lecturer, "Next step").click()
    wait_until(lambda: state_of(student).get("step") == 3)

    button(lecturer, "Stop presenting").click()
    expect_status(student, "ended")
    button(student, "Leave").click()
    assert "join" not in student.url
    assert present(lecturer) != link


def test_an_upload_is_followed_and_a_new_tab_takes_up_the_same_room(open_page):
    lecturer = open_page()
    link = present(lecturer)
    student = join(open_page, link)
    table = {
        "name": "marks.csv",
        "mimeType": "text/csv",
        "buffer": b"hours,pass\n1,no\n2,no\n8,yes\n",
    }
    lecturer.locator("input[type=file]").first.set_input_files(table)
    expect(student.locator('[data-node="0"]')).to_contain_text("3 rows")

    second_tab = lecturer.context.new_page()
    second_tab.goto(address(lecturer.url.partition("/#")[0], spec=IRIS))
    assert present(second_tab) == link
    expect(lecturer.locator(".room-strip")).to_have_count(0)
    expect(student.locator('[data-node="0"]')).to_contain_text("150 rows")


def test_a_class_guesses_in_private_and_the_presenter_reveals(open_page):
    lecturer = open_page(spec=IRIS, mode="guess")
    student = join(open_page, present(lecturer))
    student.get_by_role("slider", name="sepal_width").press("End")
    expect(student.locator(".quiz-foot")).to_contain_text("The presenter will reveal")
    expect_status(student, "following")
    button(lecturer, "Just show me").click()
    expect(student.locator("[data-working=yours]")).to_contain_text("sepal_width ≤ 4.3")
    expect(lecturer.locator("[data-working]")).to_have_count(1)


def test_both_pages_recover_from_a_restart_and_from_a_silent_drop(open_page, start_server):
    server = start_server()
    lecturer = open_page(url=server.url, refusals=True, spec=IRIS)
    student = join(open_page, present(lecturer), refusals=True)
    server.process.kill()
    server.process.wait()
    button(lecturer, "Next step").click()
    for page in (lecturer, student):
        expect_status(page, "lost")

    start_server(port=server.url.rpartition(":")[2])
    expect_status(lecturer, "presenting")
    expect_status(student, "following")
    expect(student.locator("[data-node]")).to_have_count(3)

    student.clock.install()
    student.reload()
    expect_status(student, "following")
    with student.expect_request(re.compile("/events$")):
        student.clock.fast_forward(13_000)
    expect_status(student, "following")


def test_a_wrong_join_link_says_so(open_page, server_url):
    page = open_page(url=f"{server_url}/?join=0000-0000-0000#")
    expect_status(page, "absent")
    page.goto(f"{server_url}/?join=../healthz")
    expect_status(page, "mistyped")
