"""Upload to ready, against a bare `polars.read_csv`, and the server's peak memory."""

import polars as pl

from app.intake import Limits, Reading, read_table

from . import tables
from .client import Client, fresh_server, report_memory
from .timing import race, report_amount, report_ratio, report_time

ROWS = 1_000_000


def _against_polars(clean: bytes) -> None:
    european = clean.translate(bytes.maketrans(b",.", b";,"))
    with fresh_server(cache_mb=1) as server:
        client = Client(server)
        for name, data, most in (
            ("clean", clean, 2.5),
            ("semicolons, decimal commas", european, 6),
        ):
            bare, reading, upload = race(
                lambda: pl.read_csv(clean).height,
                lambda data=data: read_table(data, Reading(), Limits()).n_rows,
                lambda data=data: client.post("/api/datasets", data)["rows"],
            )
            assert bare.result == reading.result == upload.result == ROWS
            report_ratio(f"Reading 1,000,000 x 20, {name}", reading.seconds, bare.seconds, None)
            report_time(f"Upload to ready, {name}", upload.seconds)
            report_amount(
                "  times a bare polars.read_csv", upload.seconds / bare.seconds, "x", most
            )


def _peak_memory(clean: bytes) -> None:
    with fresh_server() as server:
        client = Client(server)
        client.send("/api/trees", {"dataset": client.upload(clean)})
        what = "Server's peak memory, upload to tree, 1,000,000 x 20"
        report_memory(what, server, peak=True, most_mb=1500)


def _refusal(client: Client, data: bytes) -> str:
    try:
        return client.upload(data)
    except RuntimeError as refusal:
        return str(refusal)


def _digits_and_refusals() -> None:
    digits = tables.digit_images(42_000)
    pixels = pl.from_numpy(digits.x.astype("u1") * 255, [f"pixel{i}" for i in range(784)])
    data = pixels.insert_column(0, pl.Series("label", digits.y, pl.UInt8)).write_csv().encode()
    with fresh_server(cache_mb=1) as server:
        client = Client(server)
        (upload,) = race(lambda: client.post("/api/datasets", data))
        assert (upload.result["rows"], upload.result["target"]) == (42_000, "label")
        report_time("Upload to ready, 42,000 x 785 digit pixels", upload.seconds)
        too_long = b"x,y\n" + b"1.5,a\n" * 20_000_000
        (refusal,) = race(lambda: _refusal(client, too_long))
        assert "2,000,000 rows" in refusal.result
        report_time("Refusing 20,000,000 rows, upload included", refusal.seconds)


def main() -> None:
    clean = tables.continuous(ROWS).csv()
    _against_polars(clean)
    _peak_memory(clean)
    _digits_and_refusals()
