"""scikit-learn breaks ties at random and works in float32, so nodes are compared by score."""

import numpy as np
import pytest
from sklearn.tree import DecisionTreeClassifier, DecisionTreeRegressor

from core.grow import grow
from core.options import resolve
from core.predict import columns_of, predict, rows_at
from core.pruning.cost_complexity import weakest_link_path
from tests.engine.tables import from_arrays, sample


def peer(criterion, **options):
    kind = DecisionTreeRegressor if criterion == "squared_error" else DecisionTreeClassifier
    return kind(criterion=criterion, random_state=0, **options)


def smooth_table(criterion, rows=600, gaps=0.0):
    """Continuous and exact in float32, so that large nodes have no ties."""
    rng = np.random.default_rng(3)
    x = rng.normal(size=(rows, 5)).astype(np.float32).astype(float)
    signal = x[:, 0] * x[:, 1] + x[:, 2] + rng.normal(size=rows) / 2
    x[rng.random(x.shape) < gaps] = np.nan
    if criterion == "squared_error":
        return x, signal, from_arrays(x, signal)
    y = np.digitize(signal, [-0.6, 0.6])
    return x, y, from_arrays(x, y, 3)


@pytest.mark.parametrize(
    ("name", "criterion"),
    [
        ("iris", "gini"),
        ("wine", "entropy"),
        ("breast_cancer", "gini"),
        ("breast_cancer", "entropy"),
        ("diabetes", "squared_error"),
    ],
)
def test_each_node_gains_what_sklearns_best_split_of_its_rows_gains(name, criterion):
    data = sample(name, regression=criterion == "squared_error")
    x, y = np.column_stack(columns_of(data)), data.target.values
    tree = grow(data, resolve(data.task, {"criterion": criterion}))
    for node in (~tree.is_leaf).nonzero()[0]:
        rows, _ = rows_at(tree, node)
        stump = peer(criterion, max_depth=1).fit(x[rows], y[rows]).tree_
        before, left, right = stump.impurity * stump.n_node_samples
        assert tree.impurity[node] == pytest.approx(stump.impurity[0])
        assert tree.falls[node] == pytest.approx(before - left - right, abs=1e-8)


@pytest.mark.parametrize("criterion", ["gini", "entropy", "squared_error"])
@pytest.mark.parametrize(
    "limits",
    [
        {"max_depth": 3},
        {"max_leaf_nodes": 9},
        {"min_samples_split": 90},
        {"min_samples_split": 0.2},
        {"min_samples_leaf": 35},
        {"min_samples_leaf": 0.07},
        {"min_impurity_decrease": 0.02},
    ],
    ids=str,
)
@pytest.mark.parametrize("gaps", [0, 0.1])
def test_stop_rules_give_sklearns_tree_and_pruning_path(criterion, limits, gaps):
    x, y, data = smooth_table(criterion, gaps=gaps)
    tree = grow(data, resolve(data.task, {"preset": "sklearn", "criterion": criterion, **limits}))
    theirs = peer(criterion, **limits).fit(x, y)
    assert tree.n_leaves == theirs.get_n_leaves()
    assert predict(tree, columns_of(data)).value == pytest.approx(theirs.predict(x))
    path, their_path = weakest_link_path(tree), theirs.cost_complexity_pruning_path(x, y)
    assert path.alphas == pytest.approx(their_path.ccp_alphas)
    assert path.costs == pytest.approx(their_path.impurities)


def test_the_path_of_a_full_tree_is_sklearns_with_its_repeated_alphas_merged():
    x, y, data = smooth_table("squared_error", rows=300)
    path = weakest_link_path(grow(data, resolve("regression", {})))
    theirs = peer("squared_error").cost_complexity_pruning_path(x, y)
    last_of_a_kind = np.append(np.diff(theirs.ccp_alphas) > 1e-14, True)
    assert path.alphas == pytest.approx(theirs.ccp_alphas[last_of_a_kind], abs=1e-12)
    assert path.costs == pytest.approx(theirs.impurities[last_of_a_kind], abs=1e-12)
