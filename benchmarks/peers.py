"""One exact tree by each tool. Each times its own fit, and then says what it grew."""

import shutil
import subprocess
import tempfile
import time
from collections.abc import Callable
from contextlib import suppress
from functools import cache, partial
from importlib.util import find_spec
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np
from sklearn.tree import DecisionTreeClassifier, DecisionTreeRegressor

from core.grow import grow
from core.options import resolve
from core.pruning.cost_complexity import weakest_link_path
from core.threads import CORES
from core.tree import Tree

from .tables import Table
from .timing import RUNS, Timed, race

#: rpart can go no deeper.
DEEPEST = 30
#: A peer is chosen and warmed up on this many rows at most: on a million, a fit can take a minute.
TRIAL_ROWS = 100_000


class Grown(NamedTuple):
    leaves: int
    error: float

    def __str__(self) -> str:
        return f"{self.leaves} leaves, error {self.error:.4g}"


def _timed(fit: Callable[[], Any], describe: Callable[[Any], Grown]) -> Timed:
    """The result is a function, since only the last run's tree needs describing."""
    start = time.perf_counter()
    model = fit()
    return Timed(time.perf_counter() - start, lambda: describe(model))


def _error(table: Table, predicted: Any) -> float:
    return float(np.mean(predicted != table.y if table.classes else (predicted - table.y) ** 2))


def ours(table: Table, criterion: str | None, depth: int | None, **more: Any) -> Timed:
    """From arrays to the tree and its pruning path, sort included."""
    given = {"max_depth": depth, **({"criterion": criterion} if criterion else {}), **more}

    def fit() -> Tree:
        dataset = table.dataset()
        tree = grow(dataset, resolve(dataset.task, given), threads=CORES)
        weakest_link_path(tree)
        return tree

    return _timed(fit, lambda t: Grown(t.n_leaves, t.errors[t.is_leaf].sum() / len(table.y)))


def sklearn(table: Table, criterion: str, depth: int | None) -> Timed:
    kind = DecisionTreeClassifier if table.classes else DecisionTreeRegressor
    return _timed(
        lambda: kind(criterion=criterion, max_depth=depth, random_state=0).fit(table.x, table.y),
        lambda model: Grown(model.get_n_leaves(), _error(table, model.predict(table.x))),
    )


def rpart(
    table: Table,
    criterion: str,
    depth: int,
    surrogates: int = 0,
    folds: int = 0,
    timeout: float | None = None,
) -> Timed:
    """Its leaves are counted after it has cut the splits that save no training error."""
    with tempfile.TemporaryDirectory() as folder:
        file = Path(folder, "table")
        np.vstack([table.x.T, table.y]).tofile(file)
        split = "information" if criterion == "entropy" else "gini"
        settings = len(table.y), table.classes, table.categorical, split, depth, surrogates, folds
        command = ["Rscript", Path(__file__).with_name("rpart.R"), file, *map(str, settings)]
        seconds, leaves, error = subprocess.check_output(command, timeout=timeout).split()
    return Timed(float(seconds), lambda: Grown(int(leaves), float(error)))


def xgboost(table: Table, _criterion: str, depth: int) -> Timed:
    """Squared error on 0 and 1 ranks splits as Gini does."""
    import xgboost as xgb

    settings = {"tree_method": "exact", "max_depth": depth, "nthread": CORES, "base_score": 0.5}
    settings |= {"eta": 1, "lambda": 0, "min_child_weight": 0}

    def describe(model: Any) -> Grown:
        means = model.predict(xgb.DMatrix(table.x))
        predicted = means > 0.5 if table.classes else means
        return Grown(model.get_dump()[0].count("leaf"), _error(table, predicted))

    return _timed(lambda: xgb.train(settings, xgb.DMatrix(table.x, table.y), 1), describe)


def ydf(table: Table, _criterion: str, depth: int) -> Timed:
    import ydf as forests

    data = {f"x{i}": values for i, values in enumerate(table.x.T)}
    data["y"] = table.y.astype(int) if table.classes else table.y
    task = forests.Task.CLASSIFICATION if table.classes else forests.Task.REGRESSION
    learner = forests.CartLearner(
        label="y", task=task, max_depth=depth + 1, min_examples=1, validation_ratio=0.0
    )

    def describe(model: Any) -> Grown:
        predict = model.predict_class if table.classes else model.predict
        predicted = predict(data, use_slow_engine=True).astype(float)  # the fast one limits nodes
        return Grown(len(np.unique(model.predict_leaves(data))), _error(table, predicted))

    return _timed(lambda: learner.train(data, verbose=0), describe)


@cache
def installed(peer: Callable[..., Timed]) -> bool:
    if peer is not rpart:
        return find_spec(peer.__name__) is not None
    check = ["Rscript", "-e", "library(rpart)"]
    return bool(shutil.which("Rscript")) and not subprocess.call(check, stderr=subprocess.DEVNULL)


def fastest_exact(table: Table, criterion: str, depth: int) -> Callable[..., Timed] | None:
    """Of those that can grow this tree: XGBoost has only squared error, and YDF has no Gini."""
    squared = criterion == "squared_error" or (criterion == "gini" and table.classes == 2)
    able = filter(installed, [xgboost] * squared + [ydf] * (criterion != "gini"))
    trial = table.head(TRIAL_ROWS), criterion, depth
    times = {peer: min(peer(*trial).seconds for _ in range(2)) for peer in able}
    if installed(rpart):
        # On a tree of very many leaves it takes minutes, and has long lost by then.
        with suppress(subprocess.TimeoutExpired):
            times[rpart] = rpart(*trial, timeout=min(times.values()) + 3 if times else None).seconds
    return min(times, key=times.__getitem__, default=None)


def race_with(
    peer: Callable[..., Timed], table: Table, criterion: str, depth: int | None, runs: int = RUNS
) -> list[Timed]:
    """Ours and the peer's."""
    ours(table, criterion, depth)
    peer(table.head(TRIAL_ROWS), criterion, depth)
    sides = (partial(side, table, criterion, depth) for side in (ours, peer))
    return race(*sides, runs=runs, warm=True)
