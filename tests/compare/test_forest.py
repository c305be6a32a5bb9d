import tracemalloc
from collections import Counter
from statistics import mean

import numpy as np
import pytest
from sklearn.ensemble import RandomForestClassifier, RandomForestRegressor

from core.forest import features_per_node, grow_forest
from core.options import resolve
from core.predict import columns_of, predict
from core.resampling import at_most, bootstrap, member_seed
from tests.engine.tables import from_arrays, sample


def forest(data, size, threads=1, rows=None, describe=None, checkpoint=None, **given):
    options = resolve(data.task, given)
    return grow_forest(data, options, size, rows, describe, checkpoint, threads)


def noisy(rows, classes):
    random = np.random.default_rng(0)
    x = random.normal(size=(rows, 8))
    y = x[:, 0] * x[:, 1] + random.normal(size=rows)
    x[random.random(x.shape) < 0.05] = np.nan
    return from_arrays(x, (y > 0) * 1.0 if classes else y, classes)


def test_a_bootstrap_sample_leaves_out_about_a_third_of_the_rows_it_is_drawn_from():
    rows = np.arange(0, 40_000, 2)
    drawn = bootstrap(rows, member_seed(0, 1))
    assert len(drawn) == len(rows)
    assert np.isin(drawn, rows).all()
    assert len(np.unique(drawn)) / len(rows) == pytest.approx(1 - 1 / np.e, abs=0.01)


def test_no_two_members_of_any_two_forests_share_a_seed():
    assert len({member_seed(seed, number) for seed in range(50) for number in range(50)}) == 2500


def test_a_sample_for_a_picture_is_spread_evenly_and_outlasts_a_removal():
    rows = np.arange(50_000)
    chosen = at_most(rows, 2000)
    assert len(np.unique(chosen)) == 2000
    assert chosen.mean() == pytest.approx(25_000, rel=0.05)
    assert np.isin(chosen[3:], at_most(np.setdiff1d(rows, chosen[:3]), 2000)).all()


@pytest.mark.parametrize("classes", [2, 0])
@pytest.mark.parametrize("missing", ["surrogate", "fractional", "impute"])
def test_out_of_bag_error_is_that_of_a_vote_counted_by_hand(classes, missing):
    data, rows = noisy(90, classes), np.arange(10, 90)
    members = forest(data, 9, rows=rows, describe=lambda _, tree: tree, missing=missing)
    votes = {row: [] for row in rows}
    for member in members:
        predictions = predict(member.description, columns_of(data)).value
        for row in set(rows) - set(member.description.rows):
            votes[row].append(predictions[row])
        losses = [
            max(sorted(cast), key=Counter(cast).get) != data.target.values[row]
            if classes
            else (mean(cast) - data.target.values[row]) ** 2
            for row, cast in votes.items()
            if cast
        ]
        assert member.oob_rows == len(losses)
        assert member.oob_error == pytest.approx(np.mean(losses), rel=1e-12)


@pytest.mark.parametrize("classes", [2, 0])
def test_a_seed_gives_the_same_forest_on_any_number_of_threads(classes):
    def grown(threads, seed=5, size=23):
        def splits(_, tree):
            return tree.split_feature.tobytes(), tree.store.rules["threshold"].tobytes()

        return forest(noisy(600, classes), size, threads, None, splits, max_features=3, seed=seed)

    alone = grown(1)
    assert grown(2) == grown(3) == grown(8) == alone
    assert grown(2, size=7) == alone[:7]
    assert grown(1, seed=6, size=1) != alone[:1]


@pytest.mark.parametrize("name", ["breast_cancer", "wine", "diabetes"])
def test_out_of_bag_error_agrees_with_scikit_learn_over_seeds(name):
    data = sample(name, regression=name == "diabetes")
    x, y, seeds = np.array(columns_of(data)).T, data.target.values, range(6)
    per_node = features_per_node(data, None)
    ours = mean(forest(data, 80, max_features=per_node, seed=seed)[-1].oob_error for seed in seeds)
    kind = RandomForestClassifier if data.classes else RandomForestRegressor
    peers = [kind(80, oob_score=True, random_state=seed).fit(x, y) for seed in seeds]
    if data.classes:
        assert ours == pytest.approx(mean(1 - peer.oob_score_ for peer in peers), abs=0.01)
    else:
        errors = [((peer.oob_prediction_ - y) ** 2).mean() for peer in peers]
        assert ours == pytest.approx(mean(errors), rel=0.03)


def test_memory_does_not_grow_with_the_number_of_trees():
    data = noisy(2000, 0)
    forest(data, 1)

    def peak(size):
        tracemalloc.start()
        forest(data, size, max_features=2)
        _, most = tracemalloc.get_traced_memory()
        tracemalloc.stop()
        return most

    assert peak(60) < 1.1 * peak(10)


def test_a_checkpoint_hears_of_progress_and_can_stop_the_work():
    heard = []

    def checkpoint(done):
        heard.append(done)
        if done >= 0.25:
            raise InterruptedError

    with pytest.raises(InterruptedError):
        forest(noisy(100, 2), 200, threads=2, checkpoint=checkpoint)
    assert heard[0] == 0
    assert 0.25 <= max(heard) < 1
