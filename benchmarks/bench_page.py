"""The page's budgets, measured in Chromium with every side panel at work."""

import gzip
import tempfile
from pathlib import Path
from statistics import median, quantiles

from playwright.sync_api import Browser, Page
from sklearn.tree import DecisionTreeClassifier

from tests.browser.driver import DESKTOP, address, chromium, in_module, settle
from tests.servers import running_server

from . import tables
from .timing import RUNS, race, report_amount, report_ratio, report_time

MOVES = 12 * RUNS
#: Rows of the continuous table that grow more than 20,000 nodes.
LARGE_TREE_ROWS = 120_000

# A move costs its own script and layout, and then whatever it left for the next frame.
TIME_MOVES = """async ({ goTo, setMode, sequence, scrubbing }, mode, dragged, moves) => {
  const laidOut = () => document.body.offsetHeight && performance.now();
  // Asked for ahead of the page's own callbacks, so it runs first in every frame.
  let frameStarts, request;
  (function watch() {
    frameStarts = performance.now();
    request = requestAnimationFrame(watch);
  })();
  setMode(mode);
  const { last } = sequence.value;
  const first = dragged ? 0 : Math.max(0, Math.floor((last - moves) / 2));
  goTo(first);
  await new Promise((resolve) => setTimeout(resolve, 600));
  scrubbing.value = dragged;
  const times = [];
  for (let move = 1; move <= moves; move++) {
    const start = performance.now();
    goTo(dragged && last > moves ? Math.round((last * move) / moves) : (first + move) % (last + 1));
    await Promise.resolve();
    const own = laidOut() - start;
    await new Promise(requestAnimationFrame);
    times.push(own + laidOut() - frameStarts);
    await new Promise((resolve) => setTimeout(resolve, 30));
  }
  scrubbing.value = false;
  cancelAnimationFrame(request);
  return times;
}"""

TIME_OPTION = """async ({ changeSpec, fit }, depth) => {
  const start = performance.now();
  changeSpec({ max_depth: depth });
  await new Promise((done) => fit.subscribe(({ spec }) => spec.max_depth === depth && done()));
  await new Promise(requestAnimationFrame);
  return performance.now() - start;
}"""

NODES = "({ tree }) => tree.value.nodes.length"
NEXT_TREE = """({ fit }, before) => new Promise((done) =>
  fit.subscribe(({ spec, tree }) => spec.dataset !== before && done(tree.rows)))"""


def _first_load(browser: Browser, url: str) -> None:
    page, responses = browser.new_page(viewport=DESKTOP), []
    page.on("response", lambda response: responses.append(response))
    page.goto(url, wait_until="networkidle")
    settle(page)
    size = sum(len(gzip.compress(response.body())) for response in responses)
    report_amount(f"First load, compressed, in {len(responses)} requests", size / 1000, " KB", 350)
    page.close()


def _moves(page: Page) -> None:
    nodes = in_module(page, "state.js", NODES)
    for what, mode, dragged in (
        ("A step", "grow", False),
        # Opening Prune starts cross-validation, which here shares the browser's cores.
        ("Alpha by one, Prune just opened", "prune", False),
        ("Alpha by one subtree", "prune", False),
        ("Alpha dragged", "prune", True),
    ):
        times = in_module(page, "state.js", TIME_MOVES, mode, dragged, MOVES)
        p95, note = quantiles(times, n=20)[-1], f"median {median(times):.1f} ms"
        report_time(f"{what}, {nodes:,} nodes, p95", p95 / 1000, 0.016, note)
        if mode == "prune":
            page.locator(".readings", has_text="cross-validated").wait_for()


def _options(page: Page) -> None:
    times = [in_module(page, "state.js", TIME_OPTION, depth) for depth in range(2, 4 + RUNS)]
    report_time("An option on a sample, to the new picture", median(times[1:]) / 1000, 0.1)


def _choose(page: Page, path: Path, rows: int) -> None:
    before = in_module(page, "state.js", "({ fit }) => fit.value.spec.dataset")
    page.locator("input[type=file]").first.set_input_files(path)
    assert in_module(page, "state.js", NEXT_TREE, before) == rows
    settle(page)


def _upload(page: Page, folder: Path) -> None:
    table, path = tables.continuous(100_000), folder / "table.csv"
    lines = table.csv().splitlines(keepends=True)

    def next_file() -> None:
        """The rows in another order each time, so that nothing comes from a cache."""
        lines.append(lines.pop(1))
        path.write_bytes(b"".join(lines))

    _, ours, peer = race(
        next_file,
        lambda: _choose(page, path, len(table.y)),
        lambda: DecisionTreeClassifier().fit(table.x, table.y),
    )
    report_ratio("File chosen to tree on screen, 100,000 x 20", ours.seconds, peer.seconds, 2.5)


def _open_large_tree(page: Page, folder: Path) -> None:
    (path := folder / "large.csv").write_bytes(tables.continuous(LARGE_TREE_ROWS).csv())
    _choose(page, path, LARGE_TREE_ROWS)
    assert in_module(page, "state.js", NODES) >= 20_000


def main() -> None:
    with (
        tempfile.TemporaryDirectory() as folder,
        running_server(Path(folder) / "data") as server,
        chromium() as browser,
    ):
        _first_load(browser, server.url)
        page = browser.new_page(viewport=DESKTOP)
        page.goto(address(server.url, step="all"))
        settle(page)
        _moves(page)
        _options(page)
        _upload(page, Path(folder))
        _open_large_tree(page, Path(folder))
        _moves(page)
