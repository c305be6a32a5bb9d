"""Using a tree of 20,000 nodes: predicting a million rows, and writing each export."""

import sqlite3
from collections.abc import Callable
from contextlib import closing
from functools import partial
from typing import Any

import httpx2
import numpy as np
from sklearn.tree import DecisionTreeClassifier

from core.grow import grow
from core.options import resolve
from core.predict import predict
from tests.browser.driver import DESKTOP, address, chromium, settle

from .client import fresh_server
from .tables import Table, continuous
from .timing import race, report_ratio, report_time

TRAINING_ROWS, NEW_ROWS, TYPED_ROWS = 120_000, 1_000_000, 10_000
THREADS = 2


def _tables() -> tuple[Table, Table]:
    """Rows that grow 20,000 nodes, and new rows near them, which spread over the whole tree."""
    training, random = continuous(TRAINING_ROWS), np.random.default_rng(0)
    near = random.integers(TRAINING_ROWS, size=NEW_ROWS)
    x = training.x[near] + random.normal(0, 0.3, (NEW_ROWS, training.x.shape[1]))
    return training, Table(np.asfortranarray(x.astype(np.float32), float), training.y[near], 2)


def _engine(training: Table, new: Table) -> None:
    tree = grow(training.dataset(), resolve("classification", {}), threads=THREADS)
    peer = DecisionTreeClassifier(random_state=0).fit(training.x, training.y)
    # Each side gets the rows in the layout and precision that it likes best.
    columns, matrix = list(new.x.T), np.ascontiguousarray(new.x, np.float32)
    *ours, theirs = race(
        *(partial(predict, tree, columns, threads) for threads in (THREADS, 1)),
        lambda: peer.predict(matrix),
    )
    errors = [float((found != new.y).mean()) for found in (ours[0].result.value, theirs.result)]
    assert abs(errors[0] - errors[1]) < 0.005, errors
    note = f"{len(tree):,} and {peer.tree_.node_count:,} nodes, errors {np.round(errors, 3)}"
    report_ratio("predict 1,000,000 rows, scikit-learn", ours[0].seconds, theirs.seconds, 2, note)
    report_ratio("the same on one thread", ours[1].seconds, theirs.seconds, None)


def _time(what: str, work: Callable[[], Any]) -> Any:
    (timed,) = race(work)
    size = f"{len(timed.result) / 1e6:.1f} MB" if isinstance(timed.result, bytes) else ""
    report_time(what, timed.seconds, note=size)
    return timed.result


def _run_exports(files: dict[str, bytes], rows: list[dict[str, float]]) -> None:
    module: dict[str, Any] = {}
    exec(files["python"], module)
    with closing(sqlite3.connect(":memory:")) as database:
        database.execute(f"CREATE TABLE data ({', '.join(rows[0])})")
        marks = ", ".join(f":{name}" for name in rows[0])
        database.executemany(f"INSERT INTO data VALUES ({marks})", rows)
        in_python = _time(
            f"run the exported Python on {len(rows):,} rows",
            lambda: [(module["predict"](row),) for row in rows],
        )
        in_sqlite = _time(
            f"run the exported SQL on {len(rows):,} rows",
            lambda: database.execute(files["sql"].decode()).fetchall(),
        )
    assert in_python == in_sqlite


def _page(url: str, spec: dict[str, str]) -> None:
    with chromium() as browser:
        page = browser.new_page(viewport=DESKTOP)
        page.goto(address(url, spec=spec, step="all"))
        settle(page)

        def saved(item: str, button: str | None = None) -> bytes:
            with page.expect_download() as download:
                page.get_by_role("button", name="Export").click()
                page.get_by_role("button", name=item).click()
                if button:
                    page.get_by_role("button", name=button).first.click()
            page.keyboard.press("Escape")
            return download.value.path().read_bytes()

        _time("offline page, menu to file", partial(saved, "Offline page"))
        for kind in ("SVG", "PNG"):
            _time(f"{kind} of the tree, menu to file", partial(saved, "Pictures", kind))


def _server(url: str, training: Table, new: Table) -> None:
    with httpx2.Client(base_url=url, timeout=300) as client:

        def upload(table: Table) -> str:
            answer = client.post("/api/datasets?name=table.csv", content=table.csv())
            return str(answer.raise_for_status().json()["id"])

        spec = {"dataset": upload(training), "target": "y"}

        def ask(route: str, **body: Any) -> bytes:
            answer = client.post(f"/api/{route}", json={"tree": spec, **body})
            return answer.raise_for_status().content

        files = {
            name: _time(f"POST /api/exports, {name}", partial(ask, "exports", format=name))
            for name in ("python", "sql", "dot", "rules", "json")
        }
        rows = [{f"x{i}": x for i, x in enumerate(row)} for row in new.x[:TYPED_ROWS].tolist()]
        _run_exports(files, rows)
        _time(f"POST /api/predictions, {len(rows):,} rows", partial(ask, "predictions", rows=rows))
        # A new value each time, so that no answer comes from the cache.
        typed = ({"x0": x} for x in new.x[:, 0].tolist())
        _time("POST /api/journeys, one row", lambda: ask("journeys", row=0, values=next(typed)))
        scores = partial(ask, "scores/file", dataset=upload(new))
        file = _time("POST /api/scores/file, 1,000,000 rows, once read", scores)
        assert file.count(b"\n") == NEW_ROWS + 1
    _page(url, spec)


def main() -> None:
    training, new = _tables()
    _engine(training, new)
    with fresh_server() as server:
        _server(server.url, training, new)
