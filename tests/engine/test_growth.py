import numpy as np
import pytest

from core.grow import TooManyNodes, grow
from core.kernels.records import Stop
from core.options import Forced, Options, resolve, unavailable
from core.predict import class_shares, columns_of, land, predict
from core.text import Refusal
from tests.engine.tables import column, dataset, from_arrays, sample

XOR = dataset([[0, 0, 1, 1], [0, 1, 0, 1]], ["a", "b", "b", "a"])


def large_table(gaps):
    rng = np.random.default_rng(0)
    x = rng.normal(size=(8000, 8))
    x[:, 4:] = x[:, 4:].round()
    y = np.digitize(x[:, 0] * x[:, 5] + x[:, 1] + rng.normal(size=len(x)), [-1, 1])
    x[rng.random(x.shape) < gaps] = np.nan
    data = from_arrays(x, y, 3)
    shops = column(
        "shop", [f"s{(3 * k + i) % 15}" for k, i in zip(y, rng.integers(0, 9, len(y)), strict=True)]
    )
    return type(data)((*data.features, shops), data.target)


@pytest.mark.parametrize(
    ("options", "stop"),
    [
        ({}, Stop.PURE),
        ({"max_depth": 0}, Stop.MAX_DEPTH),
        ({"max_leaf_nodes": 1}, Stop.MAX_LEAF_NODES),
        ({"min_samples_split": 5}, Stop.MIN_SAMPLES_SPLIT),
        ({"min_samples_leaf": 3}, Stop.MIN_SAMPLES_LEAF),
        ({"min_impurity": 0.6}, Stop.MIN_IMPURITY),
        ({"min_impurity_decrease": 0.1}, Stop.MIN_IMPURITY_DECREASE),
        ({"min_gain": 0.1}, Stop.MIN_GAIN),
        ({"algorithm": "id3"}, Stop.NO_GAIN),
        ({"collapse": True, "max_depth": 1}, Stop.COLLAPSED),
        ({"forced": (Forced(()),)}, Stop.FORCED),
    ],
)
def test_a_leaf_says_why_it_is_one(options, stop):
    tree = grow(XOR, resolve("classification", options))
    assert set(tree.nodes["stop"][tree.is_leaf]) == {stop}


@pytest.mark.parametrize("features", [[], [[1, 1]], [[None, None]], [["u", None]]])
def test_rows_that_nothing_tells_apart_stay_together(features):
    assert grow(dataset(features, ["a", "b"]), Options()).nodes["stop"].tolist() == [Stop.NO_SPLIT]


@pytest.mark.parametrize(
    "options",
    [{}, {"algorithm": "c45"}, {"max_features": 3, "seed": 5}, {"max_leaf_nodes": 50}],
    ids=str,
)
def test_threads_do_not_change_a_tree(options):
    one, *others = (
        grow(large_table(0.05), resolve("classification", options), threads=n) for n in (1, 2, 5)
    )
    for other in others:
        for ours, theirs in zip(one.store, other.store, strict=True):
            for field in ours.dtype.names or [...]:
                np.testing.assert_array_equal(ours[field], theirs[field])


@pytest.mark.parametrize("missing", ["surrogate", "fractional", "best_side", "impute"])
def test_prediction_sends_training_rows_where_growth_did(missing):
    data = large_table(0.1)
    tree = grow(data, Options(missing=missing, max_depth=9), threads=2)
    _, leaf, part = land(tree, columns_of(data), threads=2)
    assert np.bincount(leaf, part, len(tree)) == pytest.approx(tree.nodes["weight"] * tree.is_leaf)
    shares = class_shares(tree, columns_of(data))
    assert shares.sum(axis=0) == pytest.approx(tree.counts[0])
    assert (
        predict(tree, columns_of(data)).value.tolist() == shares.round(11).argmax(axis=1).tolist()
    )


def test_blank_rows_get_the_roots_shares_and_too_many_are_refused(monkeypatch):
    data = large_table(0)
    tree = grow(data, Options(missing="fractional"))
    blanks = np.full((len(data.features), 50), np.nan)
    assert class_shares(tree, blanks) == pytest.approx(np.tile(tree.shares[0], (50, 1)))
    monkeypatch.setattr("core.predict.MAX_HELD_LANDINGS", 49 * tree.n_leaves)
    with pytest.raises(Refusal, match="shared out"):
        land(tree, blanks)


def test_steps_are_best_first():
    tree = grow(sample("diabetes", regression=True), resolve("regression", {}))
    leaves = {0}
    for node in tree.steps.argsort()[tree.n_leaves :]:
        assert tree.falls[node] == pytest.approx(max(tree.falls[[*leaves]]))
        leaves = leaves - {node} | {*tree.children(node)}


def test_imputing_fills_with_the_median_in_growth_and_in_prediction():
    tree = grow(dataset([[1, 2, 3, 10, 11, None]], [*"aabbbb"]), Options(missing="impute"))
    assert tree.counts[1:].tolist() == [[2, 0], [0, 4]]
    assert predict(tree, [np.array([np.nan])]).value.tolist() == [1]


def test_a_category_left_out_of_a_forced_split_goes_with_the_fill():
    data = dataset([[*"pppqqrrs"]], [*"aaabbbbb"])
    forced = Forced((), "x0", groups=(("p",), ("q", "r")))
    tree = grow(data, Options(missing="impute", forced=(forced,), max_depth=1))
    assert tree.counts[1:].tolist() == [[3, 1], [0, 4]]
    assert predict(tree, [np.array([3, np.nan])]).node.tolist() == [1, 1]


def test_surrogates_are_found_for_a_complete_table_only_when_asked_for():
    iris = sample("iris")
    assert len(grow(iris, Options()).rules(0)) == 1
    assert grow(iris, Options(max_surrogates=5)).rules(0)["feature"].tolist() == [2, 3, 0, 1]


def test_forced_splits_are_taken_and_growth_goes_on_beneath_them():
    penguins = sample("penguins")
    by_island = Forced((), "island", groups=(("Dream",), ("Biscoe", "Torgersen")))
    forced = (by_island, Forced((0,)), Forced((1,), "body_mass_g", 4321.0))
    tree = grow(penguins, Options(forced=forced))
    assert tree.nodes["forced"].nonzero()[0].tolist() == [0, 1, 2]
    assert (tree.counts[1].tolist(), tree.is_leaf[1]) == ([56, 68, 0], True)
    rule = tree.rules(2)[0]
    assert (rule["low"], rule["threshold"], rule["high"]) == (4300, 4321, 4350)
    assert tree.sum_over_leaves(tree.errors)[2] <= 1


@pytest.mark.parametrize(
    "stale",
    [
        Forced((), "gone", 1.0),
        Forced((), "petal_width", 99.0),
        Forced((), "petal_width"),
        Forced((0, 0, 7)),
    ],
)
def test_a_forced_split_that_does_not_fit_leaves_the_greedy_tree(stale):
    iris = sample("iris")
    tree = grow(iris, Options(forced=(stale,)))
    assert not tree.nodes["forced"].any()
    assert tree.counts.tolist() == grow(iris, Options()).counts.tolist()


def test_growth_reports_progress_and_can_be_stopped(monkeypatch):
    monkeypatch.setattr("core.grow.BATCH_CELLS", 20_000)
    shares = []

    def checkpoint(done):
        shares.append(done)
        if done > 0.3:
            raise TimeoutError

    with pytest.raises(TimeoutError):
        grow(large_table(0), Options(), checkpoint=checkpoint, threads=2)
    assert shares == sorted(shares)
    assert shares[0] == 0 < shares[-1] < 1


def test_a_tree_past_the_node_limit_is_refused_unless_its_leaves_are_limited():
    with pytest.raises(TooManyNodes):
        grow(large_table(0), Options(), max_nodes=100)
    assert grow(large_table(0), Options(max_leaf_nodes=50), max_nodes=100).n_leaves == 50


def test_what_was_given_wins_over_the_preset_and_the_algorithm():
    options = resolve(
        "classification", {"preset": "j48", "criterion": "gini", "min_samples_leaf": 5}
    )
    assert (options.criterion, options.min_samples_leaf, options.missing) == (
        "gini",
        5,
        "fractional",
    )
    assert not options.above_average_gain


@pytest.mark.parametrize(
    ("task", "given", "cause"),
    [
        ("regression", {"algorithm": "id3"}, "ID3"),
        ("regression", {"preset": "j48"}, "J48"),
        ("regression", {"ccp_cost": "entropy"}, "entropy"),
        ("classification", {"criterion": "sigma"}, "numeric target"),
        ("classification", {"missing": "surrogate", "categorical_split": "multiway"}, "two-way"),
    ],
)
def test_a_senseless_choice_is_refused_and_is_listed_as_unavailable_beforehand(task, given, cause):
    with pytest.raises(Refusal, match=cause):
        resolve(task, given)
    *earlier, last = given.items()
    assert last in [(option, value) for option, value, _ in unavailable(task, dict(earlier))]
