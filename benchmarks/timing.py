"""How every benchmark measures and reports."""

import os
import time
from collections.abc import Callable
from statistics import median
from typing import Any, NamedTuple

#: Timed runs of each side, after a warm-up.
RUNS = int(os.environ.get("BENCH_RUNS", "5"))


class Timed(NamedTuple):
    seconds: float
    result: Any


def race(*sides: Callable[[], Any], runs: int = RUNS, warm: bool = False) -> list[Timed]:
    """Each side's median time and last result. They take turns, so that drift hits all alike.

    A side that returns `Timed` has timed itself. Unless they are `warm`, each first runs untimed.
    """
    results = [None if warm else side() for side in sides]
    times: list[list[float]] = [[] for _ in sides]
    for _ in range(runs):
        for i, side in enumerate(sides):
            results[i] = None
            start = time.perf_counter()
            results[i] = side()
            seconds = time.perf_counter() - start
            if isinstance(results[i], Timed):
                seconds, results[i] = results[i]
            times[i].append(seconds)
    return [Timed(median(each), result) for each, result in zip(times, results, strict=True)]


def duration(seconds: float) -> str:
    return f"{seconds:.3g} s" if seconds >= 0.9995 else f"{seconds * 1000:.3g} ms"


def _line(what: str, figures: str, target: str, met: bool | None, note: str) -> None:
    verdict = "" if met is None else f"{target} {'met' if met else 'MISSED'}"
    print(f"{what:<60} {figures:<38} {verdict:<20} {note}".rstrip(), flush=True)


def report_ratio(what: str, ours: float, peer: float, target: float | None, note: str = "") -> None:
    """`target` is how many times as fast as the peer we mean to be."""
    figures = f"{duration(ours):>9} against {duration(peer):>9} {peer / ours:6.1f}x"
    _line(what, figures, f"{target}x", None if target is None else peer / ours >= target, note)


def report_time(what: str, seconds: float, budget: float | None = None, note: str = "") -> None:
    met = None if budget is None else seconds <= budget
    _line(what, f"{duration(seconds):>9}", duration(budget or 0), met, note)


def report_amount(what: str, amount: float, unit: str, most: float | None = None) -> None:
    met = None if most is None else amount <= most
    _line(what, f"{amount:9.4g}{unit}", f"{most}{unit}", met, "")


def report_skipped(what: str, why: str) -> None:
    _line(what, f"skipped: {why}", "", None, "")
