"""Each fast way against the plain one, on tables too large for the brute-force reference."""

import heapq
from dataclasses import replace

import numpy as np
import pytest

from core import index, nursery
from core.grow import grow
from core.kernels.records import MISSING_RANK, RANK_SHIFT, ROW_MASK, Stop
from core.options import Options, resolve
from core.pruning.cost_complexity import weakest_link_path
from core.resampling import bootstrap
from tests.engine.tables import column, from_arrays


def table(classes, n_rows=1500):
    """Eleven columns, so that the second group of eight is part empty. Some tie; one is sparse."""
    rng = np.random.default_rng(classes)
    x = rng.normal(size=(n_rows, 10))
    x[:, 3:6], x[:, 6], x[:, 7], x[:, 8] = (2 * x[:, 3:6]).round(), x[:, 6] > 1, -x[:, 0], 1
    y = x[:, 0] + x[:, 4] / 2 + rng.normal(size=n_rows)
    data = from_arrays(x, y.round() % classes if classes else y.round(1), classes)
    shop = column("shop", [str(c) for c in rng.choice([*"abcd"], n_rows)])
    return replace(data, features=(*data.features[:2], shop, *data.features[2:]))


def assert_same_tree(ours, theirs):
    for field in ("parent", "stop", "fallback", "weight"):
        np.testing.assert_array_equal(ours.nodes[field], theirs.nodes[field])
    for field in ("feature", "threshold", "low", "high", "routed"):
        np.testing.assert_array_equal(ours.store.rules[field], theirs.store.rules[field])


@pytest.mark.parametrize(
    "given", [{}, {"min_samples_leaf": 3}, {"max_features": 1}, {"max_features": 9}], ids=str
)
@pytest.mark.parametrize(
    ("criterion", "classes"),
    [("gini", 2), ("gini", 7), ("entropy", 7), ("squared_error", 0), ("sigma", 0)],
)
def test_a_search_by_pairs_finds_what_the_scans_find(criterion, classes, given):
    data = table(classes)
    options = resolve(data.task, {"criterion": criterion, **given})
    samples = None, bootstrap(np.arange(data.n_rows), 1)
    by_pairs = [grow(data, options, rows) for rows in samples]
    assert (by_pairs[0].nodes["weight"][~by_pairs[0].is_leaf] <= index.indexed(data).few_rows).any()
    index._built[data] = replace(index.indexed(data), few_rows=0)
    for rows, tree in zip(samples, by_pairs, strict=True):
        assert_same_tree(tree, grow(data, options, rows))


@pytest.mark.parametrize(
    "given",
    [{}, {"missing": "best_side"}, {"algorithm": "c45"}, {"criterion": "squared_error"}],
    ids=str,
)
@pytest.mark.parametrize("gaps", [False, True])
def test_a_repeated_row_counts_as_its_copies_would(given, gaps):
    data = table(0 if "criterion" in given else 3, 600)
    for feature in (0, 2, 5) * gaps:
        data.features[feature].values[feature::5] = np.nan
    options, rows = resolve(data.task, given), bootstrap(np.arange(data.n_rows), 2)
    weighed, copied = grow(data, options, rows), grow(data.on_rows(rows), options)
    assert weighed.nodes["weight"] == pytest.approx(copied.nodes["weight"])
    assert weighed.nodes["fallback"].tolist() == copied.nodes["fallback"].tolist()
    for field in ("feature", "threshold", "agreement", *["routed"] * ("algorithm" not in given)):
        np.testing.assert_array_equal(weighed.store.rules[field], copied.store.rules[field])


def test_small_nodes_say_why_they_are_leaves():
    x = np.column_stack([np.arange(60) // 3, np.arange(60) // 3 * 2.5])
    data = from_arrays(x, np.arange(60) % 3, 3)
    for least, stop in ((1, Stop.NO_SPLIT), (4, Stop.MIN_SAMPLES_LEAF)):
        tree = grow(data, Options(min_samples_leaf=least))
        assert set(tree.nodes["stop"][tree.is_leaf]) == {stop}


@pytest.mark.parametrize("origin", [0, 1, -1, 1.7e9, -1e300])
def test_values_that_differ_only_in_their_last_bits_are_sorted(origin):
    rng = np.random.default_rng(0)
    values = origin + np.spacing(origin) * rng.integers(-300, 300, 2000)
    values[rng.integers(2000, size=300)] = rng.choice([np.nan, -np.nan, 0.0, -0.0, 5, -1e308], 300)
    entries = index.indexed(from_arrays(values[:, None], np.arange(2000) % 2, 2)).lists[0]
    in_order = values[entries & ROW_MASK]
    np.testing.assert_array_equal(in_order, np.sort(values))
    ranks = np.unique(in_order, return_inverse=True)[1]
    assert (entries >> RANK_SHIFT == np.where(np.isnan(in_order), MISSING_RANK, ranks)).all()
    assert np.bincount(entries & ROW_MASK).tolist() == [1] * 2000


@pytest.mark.parametrize("classes", [0, 2, 7])
def test_steps_follow_a_plain_priority_queue_through_ties(classes):
    tree = grow(table(classes), resolve(table(classes).task, {}))
    gains, queue, order = [float(f"{fall:.9g}") for fall in tree.falls], [(0, 0)], []
    assert len(set(gains)) < tree.n_leaves * 0.9
    while queue:
        order.append(heapq.heappop(queue)[1])
        for child in tree.children(order[-1]):
            if not tree.is_leaf[child]:
                heapq.heappush(queue, (-gains[child], child))
    assert tree.steps[order].tolist() == list(range(1, len(order) + 1))


@pytest.mark.parametrize("classes", [0, 3])
def test_each_subtree_of_a_long_path_is_optimal(classes):
    tree = grow(table(classes), resolve(table(classes).task, {}))
    path, costs = weakest_link_path(tree), tree.nodes["cost"] / tree.nodes["weight"][0]
    between = (path.alphas[:-1] + path.alphas[1:]) / 2
    best = costs[:, None] + between
    for node in (~tree.is_leaf).nonzero()[0][::-1]:
        best[node] = np.minimum(best[node], best[tree.children(node)].sum(axis=0))
    assert len(between) > 100
    assert path.costs[:-1] + between * path.leaves[:-1] == pytest.approx(best[0], rel=1e-11)


@pytest.mark.parametrize("missing", ["surrogate", "fractional"])
def test_threads_carry_on_when_the_store_has_to_be_enlarged(monkeypatch, missing):
    data = table(3, 6000)
    data.features[0].values[::7] = np.nan
    expected = grow(data, Options(missing=missing))
    enlarge, calls = nursery.Nursery.enlarge, []
    monkeypatch.setattr(nursery, "RUN_COUNTS", 30)
    monkeypatch.setattr(nursery, "MAX_FIRST_RUNS", 0)
    monkeypatch.setattr(nursery.Nursery, "enlarge", lambda self: calls.append(enlarge(self)))
    for threads in (2, 7):
        assert_same_tree(grow(data, Options(missing=missing), threads=threads), expected)
    assert len(calls) >= 4
