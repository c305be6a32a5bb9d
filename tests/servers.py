"""A real cartlens process on a free loopback port, for tests and benchmarks."""

import os
import re
import subprocess
import sys
import time
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path

import httpx2

ROOT = Path(__file__).parents[1]


@dataclass
class Server:
    url: str  # with no final slash
    process: subprocess.Popen
    data_dir: Path


def wait_until(condition, seconds=30):
    """Returns the first true value of `condition()`."""
    give_up = time.monotonic() + seconds
    while not (value := condition()):
        assert time.monotonic() < give_up, f"still false after {seconds} s"
        time.sleep(0.02)
    return value


@contextmanager
def running_server(
    data_dir, *, command=(sys.executable, "-m", "app"), cwd=ROOT, ready=True, env=None, **settings
):
    """Keywords are settings, as in `quota_mb=1`. Unless `ready` is false, waits for the engine."""
    settings = {"port": 0, "data_dir": data_dir, "no_browser": True} | settings
    variables = {f"CARTLENS_{name.upper()}": str(value) for name, value in settings.items()}
    environment = os.environ | variables | (env or {})
    with subprocess.Popen(
        command, cwd=cwd, env=environment, stdout=subprocess.PIPE, text=True
    ) as process:
        try:
            address = re.search(r"http://[^/]+", process.stdout.readline())
            assert address, "the server did not start"
            with httpx2.Client(base_url=address[0], timeout=120, trust_env=False) as client:
                wait_until(lambda: client.get("/healthz").is_success or not ready, seconds=600)
            yield Server(address[0], process, Path(data_dir))
        finally:
            process.kill()
