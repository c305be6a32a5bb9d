"""Tables of other shapes against scikit-learn, and every algorithm and option on 100,000 rows."""

from collections.abc import Iterator
from functools import partial
from typing import Any

import numpy as np

from . import peers
from .bench_engine import against_sklearn
from .tables import Table, continuous, mixed, table, with_categories, with_gaps
from .timing import race, report_time

OPTIONS: list[dict[str, Any]] = [
    {},
    {"algorithm": "id3"},
    {"algorithm": "c45"},
    {"preset": "sklearn"},
    {"preset": "rpart"},
    {"preset": "j48"},
    {"missing": "fractional"},
    {"missing": "impute"},
    {"reuse_features": False},
    {"threshold_rule": "c45"},
]


def shapes() -> Iterator[tuple[str, Table]]:
    """scikit-learn reads categories as numbers, and has no surrogates: there its job is smaller."""
    plain = continuous(50_000, seed=7)
    yield "Wide and short, 200 x 2,000", continuous(200, features=2000, seed=7)
    rare = plain.y * (np.random.default_rng(7).random(len(plain.y)) < 0.01)
    yield "One row in 200 of a class", plain._replace(y=rare)
    yield "5 columns of 500 categories", with_categories(plain, 5, 500)
    yield "The same, 10 classes", with_categories(continuous(50_000, 10, seed=7), 5, 500)
    yield "80% missing", with_gaps(plain, 0.8)
    order = plain.x[:, 0].argsort()
    yield "Already sorted", table(plain.x[order], plain.y[order], 2)
    yield "A chain 4,999 deep", table(np.arange(5000.0)[:, None], np.arange(5000) % 2, 2)


def main() -> None:
    for name, data in shapes():
        against_sklearn(name, data, "gini", None)
    tables = {"Continuous": continuous(100_000), "Mixed": mixed(100_000)}
    cases = [(name, data, given) for name, data in tables.items() for given in OPTIONS]
    cases.append(("Regression", continuous(100_000, 0), {"criterion": "sigma", "depth": 30}))
    for name, data, given in cases:
        (ours,) = race(partial(peers.ours, data, **{"criterion": None, "depth": None} | given))
        settings = ", ".join(f"{option}={value}" for option, value in given.items()) or "CART"
        report_time(f"{name}, 100,000 x 20, {settings}", ours.seconds, note=str(ours.result()))
