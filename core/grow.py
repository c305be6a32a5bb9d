"""The one grower. `kernels.growth` has the loop; this sets it up and runs it in batches."""

import math
from collections.abc import Callable
from typing import get_args

import numpy as np

from . import imputing
from .crew import Crew
from .dataset import Dataset, Integers
from .forcing import plan_forced
from .index import Indexed, indexed
from .kernels.growth import grow_batch
from .kernels.records import FEW_ROWS, NONE, SETTINGS, Records, Stop, Store
from .nursery import Nursery
from .options import CategoricalSplit, Criterion, Missing, Options
from .text import Refusal
from .threads import MIN_PARALLEL_CELLS
from .thresholds import place_thresholds
from .tree import UNLIMITED, Tree, in_best_first_order
from .workers import Worker, new_scratch, sample_of, xlogx_table

#: Called between batches with the share of the work done. It stops the work by raising.
Checkpoint = Callable[[float], None]

DEFAULT_SURROGATES = 5
#: C4.5 keeps a subtree only if it saves more training errors than this.
COLLAPSE_SLACK = 0.001
#: About ten milliseconds' work.
BATCH_CELLS = 4_000_000
#: A smaller node is grown sooner than it can be handed to another thread.
MIN_TASK_CELLS = 16_000


class TooManyNodes(Refusal):
    def __init__(self, most: int) -> None:
        super().__init__(
            f"This tree has more than {most:,} nodes. Limit its depth (max_depth) or its leaves "
            "(max_leaf_nodes), or raise min_samples_leaf.",
            f"这棵树超过了 {most:,} 个结点。请限制深度（max_depth）或叶结点数（max_leaf_nodes），"
            "或提高叶结点最少样本数（min_samples_leaf）。",
        )


def kernel_settings(
    options: Options, built: Indexed, n_rows: int, winner_only: bool = False
) -> Records:
    n_features, surrogates = len(built.index.list_of), options.max_surrogates
    if surrogates is None:
        surrogates = DEFAULT_SURROGATES if built.any_missing else 0
    max_depth = UNLIMITED if options.max_depth is None else options.max_depth
    min_split, min_leaf = (
        math.ceil(least * n_rows) if least < 1 else least
        for least in (options.min_samples_split, options.min_samples_leaf)
    )
    surrogates = min(surrogates, n_features) if options.missing == "surrogate" else 0
    # A search by pairs knows whole rows, and the plain gain of every feature.
    needs_lists = built.any_missing or surrogates or options.forced or not options.reuse_features
    adjusts_gains = (
        options.criterion == "gain_ratio" or options.threshold_penalty or options.above_average_gain
    )
    values = {
        "criterion": get_args(Criterion).index(options.criterion),
        "categorical_split": get_args(CategoricalSplit).index(options.categorical_split),
        "missing": get_args(Missing).index(options.missing),
        "max_depth": min(max_depth, UNLIMITED),
        "max_features": min(options.max_features or n_features, n_features),
        "max_surrogates": surrogates,
        "few_rows": 0 if needs_lists or adjusts_gains else built.few_rows,
        "min_split": min_split,
        # One row is the default, and asks only for a side that is not empty: part of a row will do.
        "min_leaf": min_leaf if min_leaf > 1 else 0,
        "min_impurity": options.min_impurity,
        "min_decrease": options.min_impurity_decrease * n_rows,
        "min_gain": options.min_gain,
        "n_rows": n_rows,
        "reuse_features": options.reuse_features,
        "split_without_gain": options.split_without_gain,
        "above_average_gain": options.above_average_gain,
        "threshold_penalty": options.threshold_penalty,
        "winner_only": winner_only and options.criterion != "gain_ratio",
        "prefixes_only": options.prefixes_only,
        "any_forced": bool(options.forced),
        "any_categorical": built.index.categorical.any(),
    }
    return np.array([tuple(values[name] for name in SETTINGS.names or ())], SETTINGS)


def _grow_nodes(
    dataset: Dataset,
    options: Options,
    rows: Integers | None,
    checkpoint: Checkpoint | None,
    threads: int,
    max_nodes: int,
) -> Store:
    built = indexed(dataset, threads)
    n_rows = dataset.n_rows if rows is None else len(rows)
    settings = kernel_settings(options, built, n_rows, winner_only=True)
    plan, xlogx = plan_forced(dataset, options, built.most_children, rows), xlogx_table(settings[0])
    sample = sample_of(built, settings[0], rows, threads=threads)
    workers = [Worker(new_scratch(dataset, built, sample, xlogx)) for _ in range(threads)]
    workers[0].start(sample.task(0, 0 if options.forced else NONE))
    n_rules = 1 + int(settings[0]["max_surrogates"])
    n_members = n_rules * built.most_children * bool(settings[0]["any_categorical"])
    per_split = built.most_children, n_rules, n_members
    nursery = Nursery(len(dataset.classes), n_rows, per_split, threads)
    root = nursery.store.nodes[0]
    root["parent"], root["depth"], root["forced"] = NONE, 0, False
    root["seed"] = options.seed % 2**64
    budget = BATCH_CELLS // max(len(dataset.features), 1)

    def batch(worker: Worker, wanted: Integers) -> float:
        worker.make_room(n_rows)
        work, scratch = worker.work, worker.scratch
        return grow_batch(budget, wanted, settings, plan, built.index, nursery.store, work, scratch)

    def check(settled: float) -> None:
        if sum(worker.cursor["made"] for worker in workers) >= max_nodes:
            raise TooManyNodes(max_nodes)
        if checkpoint:
            checkpoint(settled / n_rows)

    # A subtree of few rows has to stay with the worker that holds their ranks.
    least_task = max(MIN_TASK_CELLS // max(len(dataset.features), 1), FEW_ROWS + 1)
    Crew(workers, nursery, batch, check, least_task).run()
    return nursery.filled


def grow(
    dataset: Dataset,
    options: Options,
    rows: Integers | None = None,
    checkpoint: Checkpoint | None = None,
    threads: int = 1,
    max_nodes: int | None = None,
) -> Tree:
    """Grow on `rows`, which may repeat, or on all. The number of threads never changes the tree."""
    if dataset.n_rows * len(dataset.features) < MIN_PARALLEL_CELLS:
        threads = 1
    fills = imputing.typical_values(dataset, rows) if options.missing == "impute" else None
    if fills is not None:
        dataset = imputing.filled_in(dataset, fills)
    most = max_nodes or UNLIMITED
    # The best leaves are chosen from the full tree, for which there has to be room.
    room = most + 4 * dataset.n_rows * bool(options.max_leaf_nodes)
    grown = _grow_nodes(dataset, options, rows, checkpoint, threads, room)
    store = in_best_first_order(grown, options.max_leaf_nodes)
    if len(store.nodes) > most:
        raise TooManyNodes(most)
    place_thresholds(store.rules, dataset, options, rows, threads)
    if fills is not None:
        imputing.send_missing_with_fills(store, fills)
    tree = Tree(dataset, options, rows, store)
    if options.collapse:
        saved = tree.errors - tree.sum_over_leaves(tree.errors)
        holds_forced = tree.sum_over_subtree(tree.nodes["forced"]) > 0
        tree = tree.cut((saved <= COLLAPSE_SLACK) & ~holds_forced, Stop.COLLAPSED)
    return tree
