"""The engine against the fastest other exact tool that can grow the same tree."""

import os
from functools import partial

from . import peers
from .tables import Table, mixed, standard_tables
from .timing import race, report_ratio, report_skipped

ROWS = int(os.environ.get("BENCH_ROWS", "100000"))


def against_the_fastest(name: str, data: Table, criterion: str, depth: int) -> None:
    able = [peer for peer in peers.exact_peers(data, criterion) if peers.installed(peer)]
    if able:
        # One run of each picks the peer to race.
        fastest = min(able, key=lambda peer: peer(data, criterion, depth).seconds)
        ours, peer = race(
            *(partial(side, data, criterion, depth) for side in (peers.ours, fastest))
        )
        note = f"{ours.result()}; {fastest.__name__} {peer.result()}"
        report_ratio(f"{name}, {criterion}, depth {depth}", ours.seconds, peer.seconds, 2, note)


def with_surrogates(depth: int) -> None:
    data = mixed(ROWS)
    ours, peer = race(
        partial(peers.ours, data, "gini", depth), partial(peers.rpart, data, "gini", depth, 5)
    )
    note = f"{ours.result()}; rpart {peer.result()}"
    report_ratio(
        f"Mixed, 10% missing, surrogates, depth {depth}", ours.seconds, peer.seconds, 5, note
    )


def main() -> None:
    for peer in (peers.rpart, peers.xgboost, peers.ydf):
        if not peers.installed(peer):
            report_skipped(peer.__name__, "not installed")
    for depth in (6, peers.DEEPEST):
        if peers.installed(peers.rpart):
            with_surrogates(depth)
        for name, data, criterion in standard_tables(ROWS):
            against_the_fastest(name, data, criterion, depth)
