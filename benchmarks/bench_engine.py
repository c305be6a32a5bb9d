"""The engine against scikit-learn: arrays in memory to tree and pruning path, sort included."""

from collections.abc import Iterable

from sklearn.datasets import load_digits, load_iris, load_wine

from . import peers
from .tables import Table, digit_images, standard_tables, table
from .timing import RUNS, report_ratio


def against_sklearn(
    name: str, data: Table, criterion: str, target: float | None, runs: int = RUNS
) -> None:
    for depth in (6, None):
        ours, peer = peers.race_with(peers.sklearn, data, criterion, depth, runs)
        what = f"{name}, {criterion}, {'depth 6' if depth else 'full'}"
        report_ratio(what, ours.seconds, peer.seconds, target, f"{ours.result()}; {peer.result()}")


def standard(tables: Iterable[tuple[str, Table, str]], runs: int = RUNS) -> None:
    for name, data, criterion in tables:
        target = 8 if "rounded" in name else 15 if data.classes else 12
        against_sklearn(name, data, criterion, target, runs)


def main() -> None:
    for name, load in (("iris", load_iris), ("wine", load_wine), ("digits", load_digits)):
        x, y = load(return_X_y=True)
        against_sklearn(name, table(x, y, int(y.max()) + 1), "gini", 2, 40 * RUNS)
    against_sklearn("33,600 x 784 binary", digit_images(), "gini", 8)
    standard(standard_tables(10_000), 3 * RUNS)
    standard(standard_tables(100_000))
