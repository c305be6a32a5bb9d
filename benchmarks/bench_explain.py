"""Opening a node's explanation: the search run again, the curve, and the answer as JSON."""

from typing import Any

import numpy as np
import orjson

from core.explain import explain, replay
from core.grow import grow
from core.options import resolve
from core.threads import CORES

from . import tables
from .timing import race, report_time

ROWS = 100_000
BUDGET = 0.1


def open_nodes(name: str, table: tables.Table, **given: Any) -> None:
    dataset = table.dataset()
    tree = grow(dataset, resolve(dataset.task, given), threads=CORES)
    inner = (~tree.is_leaf).nonzero()[0]
    deepest = int(inner[np.argmax(tree.nodes["depth"][inner])])
    nodes = {"root": 0, "its larger child": max(tree.children(0), key=tree.nodes["weight"].item)}
    for where, node in (nodes | {"deepest split": deepest}).items():
        (timed,) = race(lambda node=node: orjson.dumps(explain(replay(tree, node))))
        note = f"{len(timed.result) / 1000:.0f} kB"
        report_time(f"{name}: {where}", timed.seconds, BUDGET, note)


def main() -> None:
    two_classes = tables.continuous(ROWS)
    open_nodes("100,000 x 20, Gini", two_classes)
    open_nodes("100,000 x 20, C4.5", two_classes, algorithm="c45")
    open_nodes("10 classes, entropy", tables.continuous(ROWS, 10), criterion="entropy")
    open_nodes("regression", tables.continuous(ROWS, 0))
    open_nodes("mixed, 10% missing", tables.mixed(ROWS))
    open_nodes("33,600 x 784", tables.digit_images())
