"""One user over HTTP: start-up, and a tree with its JSON."""

import itertools
import time
from statistics import median

import orjson
from sklearn.tree import DecisionTreeClassifier

from .client import Client, fresh_server
from .tables import continuous
from .timing import RUNS, race, report_ratio, report_time


def start_to_ready() -> float:
    start = time.perf_counter()
    with fresh_server():
        return time.perf_counter() - start


def tree_over_http() -> None:
    table, turns = continuous(100_000), itertools.count()
    with fresh_server() as server:
        client, csv = Client(server), table.csv()
        # Each run has an upload of its own, so that neither the tree nor the sort is cached.
        uploads = [client.upload(csv) for _ in range(RUNS + 1)]
        ours, peer = race(
            lambda: client.send("/api/trees", {"dataset": uploads[next(turns)]}),
            lambda: DecisionTreeClassifier(random_state=0).fit(table.x, table.y),
        )
        leaves = sum(not node["children"] for node in orjson.loads(ours.result)["nodes"])
        note = f"{leaves} and {peer.result.get_n_leaves()} leaves, {len(ours.result) / 1e6:.1f} MB"
        report_ratio("POST /api/trees, 100,000 x 20, in full", ours.seconds, peer.seconds, 8, note)
        (again,) = race(lambda: client.send("/api/trees", {"dataset": uploads[0]}))
        report_time("The same, cached", again.seconds)


def main() -> None:
    start_to_ready()  # compiles, if this is the very first start
    report_time("Start to ready", median(start_to_ready() for _ in range(RUNS)), 2)
    tree_over_http()
