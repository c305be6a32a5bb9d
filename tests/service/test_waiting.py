"""What a client sees while it waits, and what happens when it stops waiting."""

import socket
import threading
from concurrent.futures import ThreadPoolExecutor

import httpx2
import pytest
import uvicorn

from app import main
from app.settings import Settings
from app.web import body
from app.web.call import Call
from core.text import Text
from tests.servers import wait_until


@pytest.fixture
def endless(tmp_path):
    """The address of a server with a job that never ends, and its workshop."""
    app = main.create_app(Settings(data_dir=tmp_path))

    def work(job):
        while not threading.Event().wait(0.01):
            job.report(Text("Counting", "正在计数"), 0.25)

    @app.get("/endless")
    async def route(call: Call):
        await call.run(work)

    server = uvicorn.Server(uvicorn.Config(app, lifespan="off", ws="none", log_level="error"))
    with socket.create_server(("127.0.0.1", 0)) as listener:
        thread = threading.Thread(target=server.run, args=([listener],), daemon=True)
        thread.start()
        yield listener.getsockname(), app.state.services.workshop
        server.should_exit = True
        thread.join(10)


def test_a_job_shows_its_progress_and_is_dropped_when_its_client_hangs_up(endless):
    (host, port), workshop = endless
    with httpx2.Client(base_url=f"http://{host}:{port}", trust_env=False) as client:

        def progress():
            return client.get("/api/progress/mine", headers={"Accept-Language": "zh"}).json()

        with socket.create_connection((host, port)) as connection:
            connection.sendall(b"GET /endless HTTP/1.1\r\nHost: a\r\nX-Progress: mine\r\n\r\n")
            wait_until(lambda: progress() == {"message": "正在计数", "done": 0.25})
        wait_until(lambda: not workshop.jobs)
        assert progress() == {"message": None, "done": None}


def test_an_upload_that_stalls_is_dropped(endless, monkeypatch, tmp_path):
    monkeypatch.setattr(body, "IDLE_SECONDS", 0.05)
    with socket.create_connection(endless[0], timeout=30) as connection:
        connection.sendall(
            b"POST /api/datasets HTTP/1.1\r\nHost: a\r\nContent-Length: 9\r\n\r\nx,y"
        )
        assert connection.recv(4096).startswith(b"HTTP/1.1 408")
    assert not list(tmp_path.glob("*/*"))


def test_large_bodies_share_the_queue_and_give_their_room_back(make_client):
    client = make_client(queue_mb=1)

    def status(size):
        content = b'{"dataset": "iris"}' + b" " * size
        headers = {"Content-Type": "application/json"}
        return client.post("/api/trees", content=content, headers=headers).status_code

    assert [status(size) for size in (700_000, 1_100_000, 700_000)] == [200, 503, 200]


def test_an_engine_that_fails_to_compile_is_not_healthy(make_client, monkeypatch):
    monkeypatch.setattr(main, "warm_up", lambda: 1 / 0)
    client = make_client()
    wait_until(lambda: "could not be compiled" in client.get("/healthz").text)
    assert client.get("/healthz").status_code == 503


def test_the_page_is_up_and_says_so_while_the_engine_compiles(make_client, monkeypatch):
    compiled = threading.Event()
    monkeypatch.setattr(main, "warm_up", compiled.wait)
    client = make_client()
    assert client.get("/").status_code == 200
    assert client.get("/healthz").status_code == 503
    with ThreadPoolExecutor() as pool:
        request = {"json": {"dataset": "iris"}, "headers": {"X-Progress": "first"}}
        tree = pool.submit(client.post, "/api/trees", **request)
        try:
            wait_until(lambda: "Compiling" in client.get("/api/progress/first").text)
        finally:
            compiled.set()
        assert tree.result().json()["rows"] == 150
    assert client.get("/healthz").status_code == 200
