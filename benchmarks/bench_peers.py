"""The engine against the fastest other exact tool that can grow the same tree."""

from functools import partial

from . import peers
from .tables import Table, mixed, standard_tables
from .timing import race, report_ratio, report_skipped

ROWS = 100_000


def against_the_fastest(name: str, data: Table, criterion: str, depth: int) -> None:
    if fastest := peers.fastest_exact(data, criterion, depth):
        ours, peer = peers.race_with(fastest, data, criterion, depth)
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


def standard(rows: int) -> None:
    for peer in (peers.rpart, peers.xgboost, peers.ydf):
        if not peers.installed(peer):
            report_skipped(peer.__name__, "not installed")
    for name, data, criterion in standard_tables(rows):
        for depth in (6, peers.DEEPEST):
            against_the_fastest(name, data, criterion, depth)


def main() -> None:
    standard(ROWS)
    if peers.installed(peers.rpart):
        for depth in (6, peers.DEEPEST):
            with_surrogates(depth)
