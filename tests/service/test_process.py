"""A real server that is killed, stopped, short of disk or short of memory."""

import platform
import re
import signal
import socket
import sys
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import httpx2
import pytest

from app.settings import MB
from tests.servers import wait_until

linux_only = pytest.mark.skipif(sys.platform != "linux", reason="limits another process")
SMALL = b"x,y\n1,a\n2,b\n3,b\n"


def post(server, path, **request):
    return httpx2.post(server.url + path, timeout=120, trust_env=False, **request)


def upload(server, content):
    return post(server, "/api/datasets?name=a.csv", content=content)


def start_upload(server, sent, promised):
    """A connection that has sent only the start of a file."""
    address = httpx2.URL(server.url)
    connection = socket.create_connection((address.host, address.port), timeout=30)
    head = (
        f"POST /api/datasets?name=a.csv HTTP/1.1\r\nHost: localhost\r\nContent-Length: {promised}"
    )
    connection.sendall(head.encode() + b"\r\n\r\n" + b"1,2\n" * (sent // 4))
    return connection


def files(server, folder):
    return sorted(path.name for path in (server.data_dir / folder).iterdir())


def half_written(server):
    return sum(path.stat().st_size >= MB for path in server.data_dir.glob("incoming/*"))


def limit(server, resource_name, value):
    import resource

    resource.prlimit(server.process.pid, getattr(resource, resource_name), (value, value))


def test_a_kill_loses_nothing_confirmed_and_leaves_nothing_half_written(start_server, make_client):
    server = start_server()
    confirmed = sorted(upload(server, SMALL).json()["id"] for _ in range(3))
    with start_upload(server, 2 * MB, 9 * MB), start_upload(server, 2 * MB, 9 * MB):
        wait_until(lambda: half_written(server) == 2)
        make_client().app.state.services.store.prepare()
        assert half_written(server) == 2, "another replica leaves live uploads alone"
        server.process.kill()
        server.process.wait()

    server = start_server()
    assert files(server, "incoming") == []
    assert files(server, "uploads") == confirmed
    for dataset in confirmed:
        assert post(server, "/api/trees", json={"dataset": dataset}).json()["rows"] == 3

    with start_upload(server, 2 * MB, 9 * MB):
        wait_until(lambda: half_written(server) == 1)
    wait_until(lambda: files(server, "incoming") == [])  # a cancelled upload goes at once

    server.process.terminate()
    assert server.process.wait(10) == 0


@linux_only
def test_each_limit_is_refused_under_a_memory_cap_and_so_is_a_full_disk(start_server):
    server = start_server(max_nodes=1000)
    kept = upload(server, SMALL).json()["id"]
    status = Path(f"/proc/{server.process.pid}/status").read_text()
    limit(server, "RLIMIT_DATA", int(re.search(r"VmData:\s+(\d+)", status)[1]) * 1024 + 600 * MB)

    def refusal(answer):
        assert answer.is_client_error, answer.text[:200]
        return answer.json()["detail"].replace(",", "")

    with start_upload(server, 0, 10**12) as connection:
        assert connection.recv(4096).startswith(b"HTTP/1.1 413")
    assert "200 MB" in refusal(upload(server, (b"1,2\n" * MB for _ in range(51))))
    assert "8 MB" in refusal(post(server, "/api/trees", json={"dataset": "x" * 9 * MB}))
    assert "2000000" in refusal(upload(server, b"x,y\n" + b"1,2\n" * 10_000_000))
    assert "2000" in refusal(upload(server, (b"1," * 500_000 + b"1\n") * 3))
    assert re.search(
        "50000000|50 million", refusal(upload(server, (b"1," * 999 + b"1\n") * 51_000))
    )

    rows = "".join(f"{row},c{row % 101},k{row % 1001},{'ab'[row % 2]}\n" for row in range(3003))
    dataset = upload(server, f"x,many,more,y\n{rows}".encode()).json()["id"]
    for spec, named in [
        ({"target": "many", "features": ["x"]}, "100"),
        ({"target": "y", "features": ["more"]}, "1000"),
        ({"target": "y", "features": ["x"]}, "1000"),
    ]:
        assert named in refusal(post(server, "/api/trees", json={"dataset": dataset} | spec))

    limit(server, "RLIMIT_FSIZE", MB)
    assert upload(server, SMALL + b"4,a\n" * MB).status_code == 507
    assert files(server, "incoming") == []
    assert files(server, "uploads") == sorted([kept, dataset])
    assert post(server, "/api/trees", json={"dataset": kept}).is_success


@pytest.mark.skipif(platform.libc_ver()[0] != "glibc", reason="only glibc keeps a heap a thread")
def test_threads_add_no_heaps_so_memory_can_level_off(start_server, capfd):
    program = (
        "import ctypes, signal; from app.cli import main;"
        "signal.signal(signal.SIGUSR1, lambda *_: ctypes.CDLL(None).malloc_stats()); main()"
    )
    server = start_server(command=(sys.executable, "-c", program))

    def heaps():
        printed = []
        server.process.send_signal(signal.SIGUSR1)
        wait_until(lambda: printed.append(capfd.readouterr().err) or "Total" in "".join(printed))
        return "".join(printed).count("Arena")

    before = heaps()
    with ThreadPoolExecutor(12) as pool:
        assert all(pool.map(lambda _: upload(server, SMALL).is_success, range(24)))
    assert heaps() == before > 0
