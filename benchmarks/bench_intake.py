"""Upload to ready, against a bare `polars.read_csv`, and the server's peak memory."""

import re
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

import httpx2
import polars as pl

from app.intake import Limits, Reading, read_table
from tests.servers import running_server

from . import tables
from .timing import race, report_amount, report_ratio, report_skipped, report_time

ROWS = 1_000_000


@contextmanager
def _server(**settings: object) -> Iterator[tuple[httpx2.Client, int]]:
    with (
        tempfile.TemporaryDirectory() as folder,
        running_server(folder, **settings) as server,
        httpx2.Client(base_url=server.url, timeout=300, trust_env=False) as client,
    ):
        yield client, server.process.pid


def _upload(client: httpx2.Client, data: bytes) -> httpx2.Response:
    pieces = (data[start : start + 2**20] for start in range(0, len(data), 2**20))
    return client.post("/api/datasets", content=pieces, headers={"Content-Length": str(len(data))})


def _against_polars(clean: bytes) -> None:
    european = clean.translate(bytes.maketrans(b",.", b";,"))
    with _server(cache_mb=1) as (client, _):
        for name, data, most in (
            ("clean", clean, 2.5),
            ("semicolons, decimal commas", european, 6),
        ):
            bare, reading, upload = race(
                lambda: pl.read_csv(clean).height,
                lambda data=data: read_table(data, Reading(), Limits()).n_rows,
                lambda data=data: _upload(client, data).json()["rows"],
            )
            assert bare.result == reading.result == upload.result == ROWS
            report_ratio(f"Reading 1,000,000 x 20, {name}", reading.seconds, bare.seconds, None)
            report_time(f"Upload to ready, {name}", upload.seconds)
            report_amount(
                "  times a bare polars.read_csv", upload.seconds / bare.seconds, "x", most
            )


def _peak_memory(clean: bytes) -> None:
    what = "Server's peak memory, upload to tree, 1,000,000 x 20"
    with _server() as (client, pid):
        status = Path(f"/proc/{pid}/status")
        if not status.exists():
            report_skipped(what, "needs /proc")
            return
        spec = {"dataset": _upload(client, clean).json()["id"]}
        client.post("/api/trees", json=spec).raise_for_status()
        kilobytes = int(re.findall(r"VmHWM:\s*(\d+)", status.read_text())[0])
        report_amount(what, kilobytes * 1024 / 1e9, " GB", 1.5)


def _digits_and_refusals() -> None:
    digits = tables.digit_images(42_000)
    pixels = pl.from_numpy(digits.x.astype("u1") * 255, [f"pixel{i}" for i in range(784)])
    data = pixels.insert_column(0, pl.Series("label", digits.y, pl.UInt8)).write_csv().encode()
    with _server(cache_mb=1) as (client, _):
        (upload,) = race(lambda: _upload(client, data).json())
        assert (upload.result["rows"], upload.result["target"]) == (42_000, "label")
        report_time("Upload to ready, 42,000 x 785 digit pixels", upload.seconds)
        too_long = b"x,y\n" + b"1.5,a\n" * 20_000_000
        (refusal,) = race(lambda: _upload(client, too_long).json()["detail"])
        assert "2,000,000 rows" in refusal.result
        report_time("Refusing 20,000,000 rows, upload included", refusal.seconds)


def main() -> None:
    clean = tables.continuous(ROWS).csv()
    _against_polars(clean)
    _peak_memory(clean)
    _digits_and_refusals()
