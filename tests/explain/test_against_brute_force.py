"""Every number of an explanation, against the exact-fraction reference."""

from dataclasses import replace
from fractions import Fraction

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from core.explain import SplitTest, explain, numeric, replay
from core.grow import grow
from core.options import Forced, resolve
from core.predict import rows_at
from tests.engine import reference
from tests.engine.tables import dataset, from_arrays, random_tables

MISSING = ["surrogate", "fractional", "best_side"]
KINDS = ["subset", "one_vs_rest", "multiway"]


def near(value):
    return pytest.approx(float(value), rel=1e-7, abs=1e-9)


@st.composite
def cases(draw):
    criterion = draw(st.sampled_from(["gini", "entropy", "gain_ratio", "squared_error", "sigma"]))
    regression = criterion in ("squared_error", "sigma")
    features, target = draw(random_tables(regression, gaps=draw(st.booleans())))
    kind = draw(st.sampled_from(KINDS))
    options = {
        "criterion": criterion,
        "categorical_split": kind,
        "missing": "fractional" if kind == "multiway" else draw(st.sampled_from(MISSING)),
        "min_samples_leaf": draw(st.sampled_from([1, 1, 3])),
        "threshold_rule": draw(st.sampled_from(["midpoint", "lower", "c45"])),
        "max_depth": 2,
    }
    return features, target, resolve("regression" if regression else "classification", options)


def explained_nodes(tree):
    for node in tree.nodes["weight"].nonzero()[0][:5].tolist():
        search = replay(tree, node)
        yield node, search, explain(search)


@settings(max_examples=120, deadline=None, derandomize=True)
@given(cases())
def test_every_candidate_has_the_gain_that_brute_force_finds(case):
    features, target, options = case
    tree = grow(dataset(features, target), options)
    for node, _, answer in explained_nodes(tree):
        rows = {
            int(row): Fraction(part).limit_denominator(10**6)
            for row, part in zip(*rows_at(tree, node), strict=True)
        }
        per_row = reference.weight(rows) if tree.dataset.classes else 1
        listed = {splits.feature: splits.splits for splits in answer.table}
        for candidate in answer.ranking:
            cells = features[int(candidate.feature[1:])]
            expected = [
                gain / per_row for gain, _ in reference.candidates(rows, cells, target, options)
            ]
            allowed = [split for split in listed.get(candidate.feature, []) if split.allowed]
            assert bool(allowed) == bool(expected) == (candidate.test is not None)
            if not expected:
                continue
            (best,) = (split for split in allowed if split.best)
            assert candidate.gain == near(max(expected))
            assert (best.gain, best.score) == (near(candidate.gain), near(candidate.score))
            for split in allowed:
                assert any(split.gain == near(gain) for gain in expected)
                assert (split.best or split.tied) == (split.gain == near(best.gain))
            if options.missing != "best_side":
                assert all(any(split.gain == near(g) for split in allowed) for g in expected)


@settings(max_examples=80, deadline=None, derandomize=True)
@given(cases())
def test_the_winner_is_the_split_that_was_made_and_its_terms_add_up(case):
    features, target, options = case
    tree = grow(dataset(features, target), options)
    regression = not tree.dataset.classes
    for node, _, answer in explained_nodes(tree):
        if tree.is_leaf[node]:
            assert answer.made is None
            continue
        made, (winner, *others) = answer.made, answer.ranking
        assert winner.winner and winner.test == made.test == answer.best.test
        assert made.best and made.shortfall == 0
        for other in others:
            assert other.tied == (other.verdict == "eligible" and other.score == near(winner.score))
            assert not other.tied or other.feature > winner.feature

        weight = tree.nodes["weight"][node]
        shares = [1 if regression else b.samples / made.whole.samples for b in made.branches]
        assert made.after == near(np.dot(shares, [b.impurity for b in made.branches]))
        known = 1 if regression else made.whole.samples / weight
        assert made.gain == near(known * (made.whole.impurity - made.after))
        arrived = np.array([branch.samples for branch in made.branches])
        if answer.gaps and made.missing_side is None:
            arrived += np.sum([route.samples for route in answer.gaps.routes], axis=0)
        assert arrived == pytest.approx(tree.nodes["weight"][tree.children(node)])


@settings(max_examples=40, deadline=None, derandomize=True)
@given(cases(), st.integers(0, 100))
def test_a_listed_split_that_is_forced_has_the_arithmetic_that_was_shown(case, pick):
    features, target, options = case
    data = dataset(features, target)
    table = explain(replay(grow(data, options), 0)).table
    listed = [split for splits in table for split in splits.splits if split.allowed]
    if not listed:
        return
    split = listed[pick % len(listed)]
    groups = split.test.groups and tuple(map(tuple, split.test.groups))
    choice = Forced((), split.test.feature, split.test.threshold, groups)
    tree = grow(data, replace(options, forced=(choice,)))
    made = explain(replay(tree, 0)).made
    assert tree.nodes["forced"][0]
    assert (made.test, made.gain, made.best) == (split.test, near(split.gain), split.best)
    if not made.missing or made.missing_side is not None:
        assert [b.samples for b in made.branches] == list(tree.nodes["weight"][tree.children(0)])


@pytest.mark.parametrize("classes", [0, 3])
@pytest.mark.parametrize("most_scored", [numeric.MAX_SCORED, 400])
def test_a_thinned_curve_keeps_the_optimum(classes, most_scored, monkeypatch):
    monkeypatch.setattr(numeric, "MAX_SCORED", most_scored)
    rng = np.random.default_rng(0)
    x, y = rng.lognormal(0, 2, (3000, 1)), rng.integers(0, 3, 3000)
    options = resolve("classification" if classes else "regression", {"max_depth": 1})
    search = replay(grow(from_arrays(x, y, classes), options), 0)
    spread = explain(search).spread

    ordered = y[x[:, 0].argsort()]
    columns = np.eye(3)[ordered] if classes else ordered[:, None] * 1.0
    left, size = columns.cumsum(axis=0)[:-1], np.arange(1, 3000)
    right = columns.sum(axis=0) - left
    gains = (left**2).sum(axis=1) / size + (right**2).sum(axis=1) / (3000 - size)
    gains = (gains - (columns.sum(axis=0) ** 2).sum() / 3000) / (3000 if classes else 1)
    assert spread.by_rank and spread.cuts == 2999 and len(spread.curve) < 300
    assert [point.gain for point in spread.curve if point.best] == [near(gains.max())]
    for point in spread.curve:
        assert point.gain == near(gains[int(point.branches[0].samples) - 1])
    assert sum(each.rows.samples for each in spread.bins) == 3000
    assert all(b.rows.samples == ((b.low <= x) & (x <= b.high)).sum() for b in spread.bins)


def test_repeated_rows_and_drawn_features_are_replayed_as_they_were_grown():
    rng = np.random.default_rng(1)
    data = from_arrays(rng.normal(size=(200, 6)), rng.integers(0, 2, 200), 2)
    options = resolve("classification", {"max_features": 2, "seed": 5})
    tree = grow(data, options, rng.integers(0, 200, 200))
    for node in (~tree.is_leaf).nonzero()[0].tolist():
        answer = explain(replay(tree, node))
        assert answer.best.test == answer.made.test
        assert answer.made.whole.counts == tree.counts[node].tolist()
        assert [c.verdict for c in answer.ranking].count("not_drawn") == 4


@pytest.mark.parametrize("values", [[-1.7e308, 0, 1, 1.7e308], [0, 5e-324, 1e-323, 2e-323]])
def test_values_at_the_ends_of_the_floats_give_finite_bins(values):
    tree = grow(dataset([values], list("aabb")), resolve("classification", {}))
    answer = explain(replay(tree, 0), SplitTest("x0", values[0]))
    assert [branch.samples for branch in answer.shown.branches] == [1, 3]
    assert np.isfinite([(each.low, each.high) for each in answer.spread.bins]).all()
    assert sum(each.rows.samples for each in answer.spread.bins) == 4
