"""Share: the link, its QR code, and the warning when only this machine can use them."""

from playwright.sync_api import expect

from tests.browser.driver import in_module
from tests.browser.teaching import button, go_to, over_plain_http, state_of

PICTURE = {"spec": {"dataset": "iris", "max_depth": 3}, "mode": "prune", "alpha": 0.03, "node": 2}

SQUARES_MATCH = """async (link) => {
    const { data } = (await import("qr")).encode(link, { border: 4, boostEcc: true });
    const path = document.querySelector(".qr path");
    return data.every((row, y) =>
        row.every((dark, x) => path.isPointInFill(new DOMPoint(x + 0.5, y + 0.5)) === dark));
}"""


def shared_link(page):
    button(page, "Share").click()
    return page.get_by_role("textbox", name="Link").input_value()


def test_the_link_and_its_code_open_the_same_picture(open_page):
    page = open_page(**PICTURE)
    link = shared_link(page)
    assert page.evaluate(SQUARES_MATCH, link)
    expect(page.get_by_role("dialog")).to_contain_text("Only this computer can open this link")
    expect(page.get_by_role("dialog")).to_contain_text("--host 0.0.0.0")
    assert state_of(open_page(url=link)) == PICTURE

    go_to(page, spec={"dataset": "iris"}, x="wide" * 800)
    expect(page.get_by_role("dialog")).to_contain_text("too long for a QR code")


def test_copying_works_on_plain_http(open_page, server_url):
    page = open_page(**over_plain_http(server_url), **PICTURE)
    assert page.evaluate("[isSecureContext, 'clipboard' in navigator]") == [False, False]
    link = shared_link(page)
    assert link.startswith("http://classroom/#")
    expect(page.locator(".local-only")).to_have_count(0)
    button(page, "Copy").click()
    expect(page.get_by_role("dialog").get_by_role("status")).to_have_text("Copied.")
    page.keyboard.press("Escape")
    page.evaluate("document.body.appendChild(document.createElement('textarea')).focus()")
    page.keyboard.press("ControlOrMeta+V")
    expect(page.locator("body > textarea")).to_have_value(link)


def test_the_public_address_is_used_and_local_ones_are_known(page):
    in_module(
        page, "config.js", "({ config }) => { config.public_url = 'https://a.example/trees' }"
    )
    assert shared_link(page) == "https://a.example/trees/"
    local = ["localhost:8000", "a.localhost", "127.0.0.1", "127.8.9.1", "[::1]:80", "0.0.0.0"]
    others = [
        "192.168.1.20",
        "127.example.org",
        "notlocalhost",
        "localhost.example.org",
        "[fd00::1]",
    ]
    are_local = "({ isLocalOnly }, hosts) => hosts.filter((host) => isLocalOnly(`http://${host}/`))"
    assert in_module(page, "features/share/address.js", are_local, local + others) == local
