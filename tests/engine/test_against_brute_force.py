from fractions import Fraction

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from core.grow import grow
from core.kernels.records import Stop
from core.options import resolve
from core.predict import rows_at
from core.pruning.cost_complexity import weakest_link_path
from tests.engine import reference
from tests.engine.reference import TIED, class_counts, cost, first_best, weight
from tests.engine.tables import dataset, random_tables

seeded = settings(derandomize=True, deadline=None, max_examples=20, database=None)

SETTINGS = [
    {},
    {"criterion": "entropy"},
    {"criterion": "squared_error"},
    {"criterion": "sigma"},
    {"min_samples_leaf": 3},
    {"criterion": "squared_error", "min_samples_leaf": 3},
    {"reuse_features": False},
    {"preset": "sklearn"},
    {"missing": "best_side", "min_samples_leaf": 2},
    {"missing": "best_side", "criterion": "squared_error"},
    {"missing": "fractional", "max_depth": 4},
    {"missing": "fractional", "criterion": "squared_error", "max_depth": 4},
    {"algorithm": "id3", "max_depth": 4},
    {"algorithm": "c45", "above_average_gain": False, "max_depth": 4},
]
each_setting = pytest.mark.parametrize("chosen", SETTINGS, ids=str)


def draw_table(data, chosen):
    regression = chosen.get("criterion") in ("squared_error", "sigma")
    features, target = data.draw(random_tables(regression, gaps=data.draw(st.booleans())))
    return features, target, resolve("regression" if regression else "classification", chosen)


def best_of_each_feature(rows, features, target, options, banned):
    """(score, feature, every equally good division), by column."""
    scored = []
    for feature, cells in enumerate(features):
        found = [] if feature in banned else reference.candidates(rows, cells, target, options)
        if not found:
            continue
        gain, children = first_best(found)
        tied = [c for g, c in found if g > gain - TIED]
        if not any(isinstance(cell, str) for cell in cells):
            tied = [children]
        if options.criterion == "gain_ratio":
            sizes = [weight(child) for child in children]
            gain /= reference.entropy([*sizes, weight(rows) - sum(sizes)])
        scored.append((gain, feature, tied))
    return scored


def place_missing(rows, children, features, feature, options):
    sides = {row: side for side, child in enumerate(children) for row in child}
    sizes = [weight(child) for child in children]
    larger = max(range(len(sizes)), key=lambda side: (sizes[side], side))
    stand_ins = reference.surrogates(sides, features, feature, larger) * (len(sizes) == 2)
    for row in rows.keys() - sides.keys():
        if options.missing == "fractional":
            for child, size in zip(children, sizes, strict=True):
                child.update({row: rows[row] * size / sum(sizes)} if size else {})
        else:
            answers = [
                rule(features[f][row]) for _, f, rule in stand_ins if features[f][row] is not None
            ]
            children[next((a for a in answers if a is not None), larger)][row] = rows[row]
    return [(agreeing / len(sides), f) for agreeing, f, _ in stand_ins]


def exact_rows_of_nodes(tree, features, target):
    """Walks the tree, and checks each choice in it against a search of every split."""
    options, at = tree.options, {0: dict.fromkeys(range(len(target)), Fraction(1))}
    for node in range(len(tree)):
        rows = at[node]
        above = {tree.split_feature[ancestor] for ancestor in tree.lineage(node)[:-1]}
        banned = set() if options.reuse_features else above
        scored = best_of_each_feature(rows, features, target, options, banned)
        stops = (
            len({target[row] for row in rows}) < 2
            or weight(rows) < 2
            or tree.nodes["depth"][node] == options.max_depth
            or not scored
            or (first_best(scored)[0] < TIED and not options.split_without_gain)
        )
        assert tree.is_leaf[node] == stops
        if stops:
            continue
        _, feature, tied = first_best(scored)
        assert tree.split_feature[node] == feature
        placed = set().union(*tied[0])
        ours = [set(rows_at(tree, child)[0]) & placed for child in tree.children(node)]
        assert any({*map(frozenset, c)} == {*map(frozenset, filter(None, ours))} for c in tied)
        children = [{row: rows[row] for row in child} for child in ours]
        stand_ins = place_missing(rows, children, features, feature, options)
        if options.missing == "surrogate" and any(None in cells for cells in features):
            assert [(r["agreement"], r["feature"]) for r in tree.rules(node)[1:]] == stand_ins
        else:
            assert len(tree.rules(node)) == 1
        at.update(zip(tree.children(node), children, strict=True))
    return [at[node] for node in range(len(tree))]


def close(exact):
    return pytest.approx(np.array(exact, float), rel=1e-9, abs=1e-12)


@each_setting
@seeded
@given(data=st.data())
def test_every_split_number_and_subtree_is_the_exact_one(chosen, data):
    features, target, options = draw_table(data, chosen)
    tree = grow(dataset(features, target), options)
    nodes = exact_rows_of_nodes(tree, features, target)
    classes = tree.dataset.classes
    criterion = options.criterion if classes else "squared_error"
    costs = {"impurity": [cost(rows, target, criterion) / len(target) for rows in nodes]}

    assert tree.nodes["weight"] == close([weight(rows) for rows in nodes])
    assert tree.nodes["cost"] / len(target) == close(costs["impurity"])
    assert tree.sum_over_leaves(tree.nodes["weight"]) == close(tree.nodes["weight"])
    assert ((tree.nodes["stop"] != Stop.SPLIT) == tree.is_leaf).all()
    if classes:
        counts = [[class_counts(rows, target).get(c, 0) for c in classes] for rows in nodes]
        assert tree.counts == close(counts)
        for node, own in enumerate(counts):
            votes = own if any(own) else counts[tree.nodes["parent"][node]]
            assert tree.prediction[node] == votes.index(max(votes))
        costs["error"] = [Fraction(sum(own) - max(own), len(target)) for own in counts]
        costs["entropy"] = [cost(rows, target, "entropy") for rows in nodes]
    else:
        assert tree.prediction == close([reference.mean(rows, target) for rows in nodes])

    for name, exact in costs.items():
        path = weakest_link_path(tree, name)
        children = [tree.children(node) for node in range(len(tree))]
        assert np.column_stack(path[:3]) == close(reference.optimal_path(children, exact))
        assert [tree.cut(path.cut_at(alpha)).n_leaves for alpha in path.alphas] == [*path.leaves]


def shape(tree):
    rules, nodes = tree.store.rules, tree.nodes
    return [
        nodes[["parent", "stop", "fallback"]].tolist(),
        rules["feature"].tolist(),
        np.nan_to_num(rules["threshold"]).tolist(),
        tree.store.members.tolist(),
    ]


@pytest.mark.parametrize("chosen", [*SETTINGS, {"algorithm": "c45"}, {"preset": "j48"}], ids=str)
@seeded
@given(data=st.data())
def test_row_order_does_not_matter(chosen, data):
    features, target, options = draw_table(data, chosen)
    order = np.random.default_rng(0).permutation(len(target))
    *shuffled, shuffled_target = ([cells[row] for row in order] for cells in (*features, target))
    first, second = (
        grow(dataset(features, target), options),
        grow(dataset(shuffled, shuffled_target), options),
    )
    assert shape(first) == shape(second)
    assert first.nodes["weight"] == close(second.nodes["weight"])


@pytest.mark.parametrize("chosen", [{}, {"missing": "impute"}, {"algorithm": "c45"}], ids=str)
@seeded
@given(data=st.data())
def test_growing_on_chosen_rows_is_growing_on_a_table_of_them(chosen, data):
    features, target = data.draw(random_tables(gaps=True))
    whole = dataset(features, target)
    rows = np.random.default_rng(1).integers(0, len(target), len(target))
    picked = type(whole)(
        tuple(type(c)(c.name, c.kind, c.values[rows], c.categories) for c in whole.features),
        type(whole.target)("y", "categorical", whole.target.values[rows], whole.classes),
    )
    options = resolve("classification", chosen | ({} if chosen else {"max_surrogates": 5}))
    assert shape(grow(whole, options, rows)) == shape(grow(picked, options))
