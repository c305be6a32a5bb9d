"""What a client sees while it waits, and what happens when it stops waiting."""

import socket
import threading
from concurrent.futures import ThreadPoolExecutor

import httpx2
import pytest
import uvicorn

from app import main
from app.call import Call
from app.settings import Settings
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
