"""A million rows against scikit-learn, and how time and memory grow."""

import tracemalloc
from functools import partial

from . import peers
from .bench_engine import standard
from .tables import Table, continuous, standard_tables
from .timing import race, report_amount


def peak_bytes(data: Table) -> int:
    tracemalloc.start()
    peers.ours(data, "gini", None)
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    return peak


def scaling() -> None:
    tables = [continuous(rows) for rows in (10_000, 100_000, 1_000_000)]
    times = [
        timed.seconds for timed in race(*(partial(peers.ours, t, "gini", None) for t in tables))
    ]
    peaks = [peak_bytes(data) for data in tables]
    for i in (1, 2):
        step = f"{len(tables[i - 1].y):,} to {len(tables[i].y):,} rows"
        report_amount(f"Time, {step}", times[i] / times[i - 1], "x", 15)
        report_amount(f"Memory, {step}", peaks[i] / peaks[i - 1], "x", 11)


def main() -> None:
    scaling()
    standard(standard_tables(1_000_000))
