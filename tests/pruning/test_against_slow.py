"""Pruning and scoring on random tables, against slow and obvious versions."""

from dataclasses import replace

import numpy as np
import pytest
from pytest import approx
from sklearn.tree import DecisionTreeRegressor

from core.cross_validation import cross_validate, deal_folds, typical_alphas
from core.dataset import Column, Dataset
from core.evaluation import along_path, errors_along, growing, importance, outcomes, shrinking
from core.grow import grow
from core.options import resolve
from core.pruning.cost_complexity import node_costs, weakest_link_path
from core.pruning.entropy_loss import entropy_loss
from core.pruning.error_based import error_based
from core.pruning.minimum_error import minimum_error
from core.pruning.pessimistic import pessimistic
from core.pruning.reduced_error import reduced_error
from core.pruning.verdicts import cut_down
from core.pruning.weakest_links import links_of, one_at_a_time
from core.traversal import split_steps
from tests.engine.tables import from_arrays
from tests.pruning import slow

CLASSIFIERS = [
    {},
    {"ccp_cost": "error", "missing": "best_side"},
    {"algorithm": "id3", "class_tie": "first_seen", "ccp_cost": "entropy", "max_depth": 5},
    {"preset": "j48", "threshold_penalty": False},
    {"missing": "impute", "criterion": "entropy"},
]
REGRESSORS = [
    {"criterion": "squared_error"},
    {"criterion": "squared_error", "missing": "fractional", "max_depth": 5},
]


def table(seed, regression, n_rows=120):
    """Noisy, with ties, categories and missing cells."""
    rng = np.random.default_rng(seed)
    x = rng.integers(0, [30, 8, 4, 3], (n_rows, 4)).astype(float)
    signal = x[:, 0] / 15 + (x[:, 2] == 1) + rng.normal(0, 0.6, n_rows)
    x[rng.random(x.shape) < 0.08] = np.nan
    data = from_arrays(
        x, signal.round(1) if regression else signal.clip(0, 2).round(), 3 * (not regression)
    )
    named = (Column(c.name, "categorical", c.values, tuple("abcd")) for c in data.features[2:])
    return Dataset((*data.features[:2], *named), data.target)


def cases(choices):
    return pytest.fixture(
        params=[(given, seed) for given in choices for seed in (1, 2, 3)], ids=str
    )


def grown(request):
    given, seed = request.param
    data = table(seed, given in REGRESSORS)
    return grow(data, resolve(data.task, given))


classifier = cases(CLASSIFIERS)(grown)
tree = cases(CLASSIFIERS + REGRESSORS)(grown)


@pytest.fixture
def unseen(tree):
    return table(99, not tree.dataset.classes, 70)


def shape(verdicts):
    return slow.nested(verdicts.after().tree).shape()


def test_pessimistic(classifier):
    assert shape(pessimistic(classifier)) == slow.pessimistic(slow.nested(classifier)).shape()


@pytest.mark.parametrize(("m", "priors"), [(3, "equal"), (0, "equal"), (12.5, "training")])
def test_minimum_error(classifier, m, priors):
    root = slow.nested(classifier)
    slow.minimum_error(root, m, root.counts / root.rows if priors == "training" else 1 / 3)
    assert shape(minimum_error(classifier, m, priors)) == root.shape()


@pytest.mark.parametrize("alpha", [0, 2, 5])
def test_entropy_loss(classifier, alpha):
    expected = slow.entropy_loss(slow.nested(classifier), alpha)
    assert shape(entropy_loss(classifier, alpha)) == expected.shape()


@pytest.mark.parametrize(("confidence", "raising"), [(0.25, False), (0.25, True), (0.05, True)])
def test_error_based(classifier, confidence, raising):
    root, weights = slow.nested(classifier), np.ones(classifier.dataset.n_rows)
    expected = slow.error_based(classifier, root, weights, confidence, raising)
    assert shape(error_based(classifier, confidence, raising)) == expected.shape()


@pytest.mark.parametrize("given", [CLASSIFIERS[1], CLASSIFIERS[3]])
def test_each_verdict_of_raising_changes_the_tree_as_it_says(given):
    data = table(4, False, 300)
    verdicts = error_based(grow(data, resolve(data.task, given)))
    assert verdicts.raises
    expected = slow.error_based(verdicts.tree, slow.nested(verdicts.tree), np.ones(300), 0.25, True)
    assert shape(verdicts) == expected.shape()
    trees = [verdicts.after(count).tree for count in range(len(verdicts) + 1)]
    errors = [tree.errors[tree.is_leaf].sum() for tree in trees]
    assert np.diff(errors) == approx(verdicts.terms["added_errors"], abs=1e-9)
    assert trees[-1].sum_over_leaves(trees[-1].counts) == approx(trees[-1].counts)


@pytest.mark.parametrize("cut_ties", [True, False])
def test_reduced_error(tree, unseen, cut_ties):
    root = slow.nested(tree)
    slow.reduced_error(tree, root, unseen, np.ones(unseen.n_rows), cut_ties)
    pruned, ids = reduced_error(tree, unseen, cut_ties).after()
    assert set(ids[pruned.is_leaf]) == {leaf.source for leaf in root.leaves()}


def test_one_at_a_time_cuts_the_weakest_link_of_each_table(tree):
    verdicts, root = one_at_a_time(tree, weakest_link_path(tree)), slow.nested(tree)
    totals, divisor = node_costs(tree, tree.options.ccp_cost)
    for count, node in enumerate(verdicts.node):
        links = slow.links(root, totals / divisor)
        least = min(g for g, _, _ in links)
        tied = {n.source: (leaves, n) for g, leaves, n in links if g <= least + 1e-12}
        pruned, ids = verdicts.after(count)
        found = links_of(pruned)
        assert set(ids[found.node[found.weakest]]) == set(tied)
        assert found.g == approx(sorted(g for g, _, _ in links))
        assert ids[found.node[0]] == node
        assert tied[node][0] == max(n for n, _ in tied.values()) == verdicts.terms["leaves"][count]
        tied[node][1].children = []
    assert not root.children


@pytest.mark.parametrize("order", ["best", "depth", "level"])
def test_errors_along_growth_are_those_of_each_tree(tree, unseen, order):
    steps = split_steps(tree, order)
    each = [outcomes(tree.cut(steps > k), unseen).error for k in range(steps.max() + 1)]
    assert errors_along(tree, growing(tree, steps), unseen) == approx(each)


def test_errors_along_pruning_are_those_of_each_tree(tree, unseen):
    path, verdicts = weakest_link_path(tree), reduced_error(tree, unseen)
    each = [outcomes(tree.cut(path.cut_at(alpha)), unseen).error for alpha in path.alphas]
    assert errors_along(tree, along_path(tree, path.node_alpha, path.alphas), unseen) == approx(
        each
    )
    each = [outcomes(verdicts.after(k).tree, unseen).error for k in range(len(verdicts) + 1)]
    assert errors_along(tree, shrinking(tree, verdicts.cut_in, len(each)), unseen) == approx(each)


def test_cross_validation_is_pruning_and_predicting_fold_by_fold(request, tree):
    data = table(request.node.callspec.params["tree"][1], not tree.dataset.classes)
    alphas, folds = weakest_link_path(tree).alphas, deal_folds(data, 3, 0)
    betas = [*np.sqrt(alphas[:-1] * alphas[1:]), np.inf]
    losses = np.empty((len(betas), data.n_rows))
    for fold in range(3):
        held = np.flatnonzero(folds == fold)
        other = grow(data, tree.options, np.flatnonzero(folds != fold))
        path, scale = weakest_link_path(other), 2 / 3 if tree.options.ccp_cost == "entropy" else 1
        for k, beta in enumerate(betas):
            actual, predicted, _ = outcomes(other.cut(path.cut_at(beta * scale)), data, held)
            losses[k, held] = actual != predicted if data.classes else (actual - predicted) ** 2
    found = cross_validate(data, tree.options, typical_alphas(alphas), folds)
    error, se = losses.mean(axis=1), losses.std(axis=1) / np.sqrt(data.n_rows)
    assert (found.error, found.se) == (approx(error), approx(se))
    best = max(k for k in range(len(betas)) if error[k] <= error.min() + 1e-12)
    assert found.best == best
    assert found.one_se == max(k for k in range(len(betas)) if error[k] <= error[best] + se[best])


@pytest.mark.parametrize(("scale", "offset"), [(1e140, 0), (1e-140, 0), (1, 1e9)])
def test_cross_validation_does_not_depend_on_the_unit_of_the_target(scale, offset):
    def validate(data):
        options = resolve("regression", {"max_depth": 3})
        alphas = typical_alphas(weakest_link_path(grow(data, options)).alphas)
        return np.array(cross_validate(data, options, alphas, deal_folds(data, 5, 0)))

    data = table(1, True)
    moved = replace(data, target=replace(data.target, values=data.target.values * scale + offset))
    assert validate(moved) / scale**2 == approx(validate(data), rel=1e-5)


def test_threads_do_not_change_cross_validation():
    data, options = table(1, True, 13_000), resolve("regression", {"max_depth": 6})
    alphas = typical_alphas(weakest_link_path(grow(data, options)).alphas)
    one, two = (
        cross_validate(data, options, alphas, deal_folds(data, 4, 0), threads=n) for n in (1, 2)
    )
    assert np.array_equal(one, two)


def test_folds_are_seeded_and_even_in_each_class_and_keep_repeats_together():
    data = table(1, False, 203)
    folds = deal_folds(data, 10, 7)
    assert np.array_equal(folds, deal_folds(data, 10, 7))
    assert not np.array_equal(folds, deal_folds(data, 10, 8))
    for rows in [*(data.target.values == k for k in range(3)), slice(None)]:
        assert np.ptp(np.bincount(folds[rows], minlength=10)) <= 1
    twice = deal_folds(data, 10, 7, np.tile(np.arange(203), 2))
    assert np.array_equal(twice[:203], twice[203:])


def test_importance_is_scikit_learns():
    x = np.random.default_rng(0).random((300, 4), np.float32)
    y = 3.0 * x[:, 0] + x[:, 1] * x[:, 2]
    tree = grow(from_arrays(x, y.astype(float)), resolve("regression", {"max_depth": 4}))
    assert importance(tree) == approx(
        DecisionTreeRegressor(max_depth=4).fit(x, y).feature_importances_
    )


def test_a_cut_tree_knows_the_numbers_of_its_nodes(tree):
    pruned, ids = cut_down(tree, np.arange(len(tree)) % 5 == 4)
    assert np.array_equal(pruned.nodes["weight"], tree.nodes["weight"][ids])
    assert np.array_equal(ids[pruned.nodes["parent"][1:]], tree.nodes["parent"][ids[1:]])


def test_every_method_takes_a_chain_1499_deep():
    data = from_arrays(np.arange(1500.0).reshape(-1, 1), np.arange(1500) % 2, 2)
    tree = grow(data, resolve(data.task, {}))
    assert tree.nodes["depth"].max() == 1499
    assert reduced_error(tree, data).after().tree.n_leaves == 1500
    assert entropy_loss(tree, 3).after().tree.n_leaves == 1
    assert pessimistic(tree).after().tree.n_leaves == 1
    assert minimum_error(tree, 0).after().tree.n_leaves == 1500
    assert error_based(tree, 0.01).after().tree.n_leaves == 1


def test_the_childrens_parts_add_up_to_the_subtrees_number(classifier):
    for verdicts in error_based(classifier), error_based(classifier, raising=False):
        of, rows, numbers = verdicts.parts.T
        assert np.bincount(of.astype(int), numbers) == approx(verdicts.as_subtree)
        assert np.bincount(of.astype(int), rows) == approx(verdicts.terms["rows"])
