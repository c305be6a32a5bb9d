"""Running kernels side by side. They release the GIL, so plain threads will do."""

import os
from collections.abc import Callable, Sequence
from concurrent.futures import ThreadPoolExecutor
from typing import TypeVar

Item = TypeVar("Item")
Result = TypeVar("Result")

CORES = len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1
#: Below this many cells, waking a thread costs more than it saves.
MIN_PARALLEL_CELLS = 50_000

_pool = ThreadPoolExecutor(4 * CORES, thread_name_prefix="kernel")


def map_threads(
    function: Callable[[Item], Result], items: Sequence[Item], threads: int
) -> list[Result]:
    """Results in order. The caller is one of the threads, so a busy pool only makes it slower."""
    if threads <= 1 or len(items) <= 1:
        return [function(item) for item in items]
    results: dict[int, Result] = {}
    queue = list(enumerate(items))[::-1]

    def drain() -> None:
        while True:
            try:
                position, item = queue.pop()
            except IndexError:
                return
            try:
                results[position] = function(item)
            except BaseException:
                queue.clear()
                raise

    others = [_pool.submit(drain) for _ in range(min(threads, len(items)) - 1)]
    try:
        drain()
    finally:
        for other in others:
            if not other.cancel():
                other.result()
    return [results[position] for position in range(len(items))]
