"""Opening a node's explanation: in the engine up to its JSON, and in Chromium up to the paint."""

from statistics import median
from typing import Any

import numpy as np
import orjson

from core.explain import explain, replay
from core.grow import grow
from core.options import resolve
from core.threads import CORES
from tests.browser.driver import DESKTOP, address, chromium, in_module, settle

from . import tables
from .client import Client, fresh_server
from .timing import race, report_time

ROWS = 100_000
BUDGET = 0.1
#: Selects nodes that have not been opened yet, and times each until its panel has been painted.
OPEN_IN_TURN = """async ({ selected, tree }) => {
    const panel = document.querySelector("[data-panel=split]");
    const frame = () => new Promise((done) => requestAnimationFrame(() => setTimeout(done)));
    const times = [];
    for (const { id } of tree.value.nodes.filter((node) => node.split).slice(2, 12)) {
        const start = performance.now();
        selected.value = id;
        while (panel.ariaBusy === "true") await new Promise((done) => setTimeout(done));
        await frame();
        times.push((performance.now() - start) / 1000);
        await new Promise((done) => setTimeout(done, 250));
    }
    return times;
}"""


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


def open_in_page(named: dict[str, tables.Table]) -> None:
    with fresh_server(max_upload_mb=400) as server, chromium() as browser:
        for name, table in named.items():
            spec = {"dataset": Client(server).upload(table.csv()), "target": "y"}
            page = browser.new_page(viewport=DESKTOP, reduced_motion="reduce")
            page.goto(address(server.url, spec=spec, step="all", node=0))
            settle(page)
            page.wait_for_selector("[data-panel=split][aria-busy=false] .why")
            page.wait_for_load_state("networkidle")
            times = in_module(page, "state.js", OPEN_IN_TURN)
            note = f"slowest of {len(times)}: {max(times) * 1000:.0f} ms"
            report_time(f"{name}: select to paint", median(times), BUDGET, note)
            page.close()


def main() -> None:
    two_classes, images = tables.continuous(ROWS), tables.digit_images()
    open_nodes("100,000 x 20, Gini", two_classes)
    open_nodes("100,000 x 20, C4.5", two_classes, algorithm="c45")
    open_nodes("10 classes, entropy", tables.continuous(ROWS, 10), criterion="entropy")
    open_nodes("regression", tables.continuous(ROWS, 0))
    open_nodes("mixed, 10% missing", tables.mixed(ROWS))
    open_nodes("33,600 x 784", images)
    open_in_page({"100,000 x 20": two_classes, "33,600 x 784": images})
