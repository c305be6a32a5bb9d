"""Hosts, origins, headers and sub-paths."""

import asyncio
import gc
import re
import weakref

import pytest

from app.settings import MB, Settings
from app.web.guard import Guard

CSV = b"x,y\n1,a\n2,b\n"


@pytest.mark.parametrize(
    "host", ["localhost:8000", "127.0.0.1", "[::1]:8000", "192.168.1.20:80", "Lab-PC", "mac.local"]
)
def test_addresses_and_local_names_are_served(client, host):
    assert client.get("/openapi.json", headers={"Host": host}).status_code == 200


@pytest.mark.parametrize(
    "host", ["site.example", "site.example.:8000", "localhost.site.example", "127.0.0.1.example"]
)
def test_a_web_site_cannot_point_its_name_at_the_server(client, host):
    answer = client.get("/api/samples", headers={"Host": host})
    assert answer.status_code == 403
    assert "--allowed-hosts" in answer.json()["detail"]


def test_the_operator_can_name_hosts(make_client):
    client = make_client(allowed_hosts="a.example, *.b.example", public_url="https://c.example")
    hosts = ["a.example:8000", "x.b.example", "c.example", "xb.example", "d.example"]
    statuses = [client.get("/openapi.json", headers={"Host": host}).status_code for host in hosts]
    assert statuses == [200, 200, 200, 403, 403]


@pytest.mark.parametrize(
    ("headers", "status"),
    [
        ({"Sec-Fetch-Site": "cross-site"}, 403),
        ({"Sec-Fetch-Site": "cross-site", "Sec-Fetch-Mode": "navigate"}, 403),
        ({"Sec-Fetch-Site": "same-site"}, 403),
        ({"Origin": "http://site.example"}, 403),
        ({"Origin": "http://testserver:9000"}, 403),
        ({"Origin": "null"}, 403),
        ({"Origin": "http://testserver"}, 201),
        ({"Sec-Fetch-Site": "same-origin"}, 201),
        ({}, 201),
    ],
)
def test_only_our_own_page_and_scripts_can_upload(client, headers, status):
    answer = client.post("/api/datasets?name=a.csv", content=CSV, headers=headers)
    assert answer.status_code == status


def test_another_site_can_link_to_the_page_but_read_nothing(client):
    foreign = {"Sec-Fetch-Site": "cross-site", "Origin": "http://site.example"}
    assert client.get("/", headers=foreign | {"Sec-Fetch-Mode": "navigate"}).status_code == 200
    answer = client.get("/api/samples", headers=foreign | {"Sec-Fetch-Mode": "cors"})
    assert answer.status_code == 403
    assert "access-control-allow-origin" not in answer.headers
    assert answer.headers["cross-origin-resource-policy"] == "same-origin"


def test_the_page_runs_only_its_own_scripts(client):
    first, second = (client.get("/").headers["content-security-policy"] for _ in range(2))
    assert first.startswith("default-src 'none'")
    assert not re.search(r"unsafe|http|\*", first)
    assert first != second, "each page has a nonce of its own"


def test_static_files_are_versioned_compressed_and_confined(client):
    script = re.search(r"static/\w+/js/[\w/-]+\.js", client.get("/").text)[0]
    answer = client.get(script)
    assert answer.headers["content-type"].startswith("text/javascript")
    assert answer.headers["content-encoding"] == "gzip"
    assert "immutable" in answer.headers["cache-control"]
    stale = re.sub(r"static/\w+", "static/old", script)
    assert client.get(stale).headers["cache-control"] == "no-store"
    assert client.get("/static/old/..%2Fsettings.py").status_code == 404


@pytest.mark.parametrize("prefix", ["", "/course/trees"], ids=["proxy strips", "proxy keeps"])
def test_it_works_under_a_sub_path(make_client, prefix):
    client = make_client(public_url="https://uni.example/course/trees/")
    page = client.get(f"{prefix}/").text
    assert not re.search(r'(href|src)="/', page)
    style = re.search(r"static/\w+/css/[\w/-]+\.css", page)[0]
    assert client.get(f"{prefix}/{style}").status_code == 200
    origin = {"Origin": "https://uni.example"}
    answer = client.post(f"{prefix}/api/trees", json={"dataset": "iris"}, headers=origin)
    assert answer.status_code == 200
    assert client.get("/course/trees").url.path == "/course/trees/"


@pytest.mark.parametrize("chunked", [False, True])
@pytest.mark.parametrize(("path", "limit"), [("trees", "1 MB"), ("datasets?name=a.csv", "2 MB")])
def test_a_large_body_is_refused_with_its_limit(make_client, path, limit, chunked):
    body = b"1,2\n" * MB
    answer = make_client(max_request_mb=1, max_upload_mb=2).post(
        f"/api/{path}",
        content=iter([body]) if chunked else body,
        headers={"Content-Type": "application/json"},
    )
    assert answer.status_code == 413
    assert limit in answer.json()["detail"]


def test_a_request_is_freed_without_the_garbage_collector():
    bodies = []

    async def route(scope, receive, send):
        bodies.append(weakref.ref(receive))

    class Connection:
        """As in uvicorn, the object that receives the body also holds the scope."""

        def __init__(self):
            self.scope = {"type": "http", "path": "/", "headers": [(b"host", b"localhost")]}

        async def receive(self):
            return {"type": "http.request"}

    async def is_freed():
        connection = Connection()
        await Guard(route, Settings())(connection.scope, connection.receive, None)
        del connection
        return bodies[0]() is None

    gc.disable()
    try:
        assert asyncio.run(is_freed())
    finally:
        gc.enable()
