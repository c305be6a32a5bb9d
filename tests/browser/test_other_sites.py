"""A page from another origin, in a real browser, tries to use the visitor's cartlens."""

import threading
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer

import pytest

TRY_TO_UPLOAD_AND_READ = """async (url) => {
    const tried = (request) => request.then((answer) => answer.text(), () => "");
    const upload = { method: "POST", body: "x,y\\n1,a\\n2,b\\n" };
    navigator.sendBeacon(`${url}/api/datasets`, upload.body);
    return [
        await tried(fetch(`${url}/api/datasets`, { ...upload, mode: "no-cors" })),
        await tried(fetch(`${url}/api/datasets`, upload)),
        await tried(fetch(`${url}/api/samples`)),
    ];
}"""


@pytest.fixture
def other_site(tmp_path):
    handler = partial(SimpleHTTPRequestHandler, directory=tmp_path)
    with ThreadingHTTPServer(("127.0.0.1", 0), handler) as server:
        threading.Thread(target=server.serve_forever, args=(0.01,), daemon=True).start()
        yield f"http://localhost:{server.server_port}/"
        server.shutdown()


def test_another_site_can_neither_upload_nor_read(browser, live_server, other_site):
    def uploads():
        return len(list(live_server.data_dir.glob("uploads/*")))

    before = uploads()
    with browser.new_context() as context:
        page = context.new_page()
        page.goto(other_site)
        assert page.evaluate(TRY_TO_UPLOAD_AND_READ, live_server.url) == ["", "", ""]
        assert uploads() == before

        # The same script works from our own page, which that site may link to.
        page.evaluate("(url) => { location.href = url }", live_server.url)
        page.wait_for_selector("[data-node]")
        assert all(page.evaluate(TRY_TO_UPLOAD_AND_READ, live_server.url))
        assert uploads() > before
