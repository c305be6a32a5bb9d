"""A server to measure, and a client light enough to share its cores."""

import gzip
import http.client
import re
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

import orjson

from tests.servers import Server, running_server

from .timing import report_amount, report_skipped


@contextmanager
def fresh_server(**settings: object) -> Iterator[Server]:
    with tempfile.TemporaryDirectory() as folder, running_server(folder, **settings) as server:
        yield server


class Client:
    """One connection. A `remote` one gives a host name, and so gets compressed answers."""

    def __init__(self, server: Server, remote: bool = False) -> None:
        self.connection = http.client.HTTPConnection(server.url.partition("//")[2], timeout=300)
        self.headers = {"Content-Type": "application/json", "Accept-Encoding": "gzip"}
        if remote:
            self.headers["Host"] = "lectern"

    def send(self, path: str, body: object) -> bytes:
        content = body if isinstance(body, bytes) else orjson.dumps(body)
        self.connection.request("POST", path, content, self.headers)
        answer = self.connection.getresponse()
        content = answer.read()
        if answer.status >= 300:
            raise RuntimeError(f"{path}: {answer.status} {content.decode()}")
        return gzip.decompress(content) if answer.getheader("Content-Encoding") else content

    def post(self, path: str, body: object) -> Any:
        return orjson.loads(self.send(path, body))

    def upload(self, csv: bytes) -> str:
        return str(self.post("/api/datasets?name=table.csv", csv)["id"])


def report_memory(
    what: str, server: Server, *, peak: bool = False, most_mb: float | None = None
) -> None:
    status, field = Path(f"/proc/{server.process.pid}/status"), "VmHWM" if peak else "VmRSS"
    if status.exists() and (found := re.search(rf"{field}:\s+(\d+)", status.read_text())):
        report_amount(what, int(found[1]) * 1024 / 1e6, " MB", most_mb)
    else:
        report_skipped(what, "needs Linux")
