"""The trees of the books. The samples' credits name each source."""

from fractions import Fraction as F  # noqa: N817

import numpy as np
import pytest

from core.grow import grow
from core.options import resolve
from core.predict import predict
from core.pruning.cost_complexity import weakest_link_path
from tests.engine.tables import sample


def grown(name, regression=False, **options):
    data = sample(name, regression)
    return grow(data, resolve(data.task, options))


def t(tree, number):
    """The books' numbering: the children of tN are t(2N) and t(2N + 1)."""
    node = 0
    for bit in f"{number:b}"[1:]:
        node = tree.children(node)[int(bit)]
    return node


def feature(tree, node):
    return tree.dataset.features[tree.split_feature[node]].name


def splits(tree, *numbers):
    nodes = [t(tree, number) for number in numbers]
    return [(feature(tree, node), tree.rules(node)[0]["threshold"]) for node in nodes]


def outline(tree, node=0):
    if tree.is_leaf[node]:
        return tree.dataset.classes[tree.prediction[node]]
    rule, children = tree.rules(node)[0], tree.children(node)
    names = ["+".join(group) for group in tree.groups(rule, len(children))]
    if not rule["n_members"]:
        names = [f"<={rule['threshold']:g}", ">"]
    return feature(tree, node), {n: outline(tree, c) for n, c in zip(names, children, strict=True)}


def path_of(tree, cost):
    path = weakest_link_path(tree, cost)
    return path.alphas.tolist(), path.leaves.tolist()


def near(*numbers):
    return pytest.approx([float(number) for number in numbers], abs=1e-4)


@pytest.mark.parametrize(
    ("rule", "thresholds", "answer"),
    [("midpoint", (0.5, 1.5, 0.5, 5.75), 0), ("lower", (0, 1, 0, 3.5), 1)],
)
def test_five_features(rule, thresholds, answer):
    tree = grown("five_features", min_impurity=0.1, threshold_rule=rule)
    assert splits(tree, 1, 2, 4, 8) == [*zip(("x2", "x0", "x1", "x4"), thresholds, strict=True)]
    inner = [t(tree, n) for n in (1, 2, 4, 8)]
    assert tree.impurity[inner] == pytest.approx([88 / 225, 40 / 81, 4 / 9, 8 / 25])
    leaves = [t(tree, n) for n in (16, 17, 9, 5, 3)]
    assert tree.counts[leaves].tolist() == [[4, 0], [0, 1], [0, 1], [0, 3], [0, 6]]
    assert predict(tree, np.array([[0.0], [0], [0], [0], [5]])).value[0] == answer
    assert path_of(tree, "error") == (near(0, F(1, 15)), [5, 1])


@pytest.mark.parametrize(("limit", "leaves"), [(0.32, 5), (0.35, 4), (0.4, 1)])
def test_five_features_with_a_least_impurity(limit, leaves):
    assert grown("five_features", min_impurity=limit).n_leaves == leaves


@pytest.mark.parametrize("algorithm", ["cart", "id3", "c45"])
def test_all_three_algorithms_agree_on_the_loans(algorithm):
    assert outline(grown("loan", algorithm=algorithm)) == (
        "owns_house",
        {"no": ("has_job", {"no": "no", "yes": "yes"}), "yes": "yes"},
    )


def test_three_features_with_and_without_reuse():
    book, standard = grown("three_features", reuse_features=False), grown("three_features")
    common = [("A1", 0.5), ("A2", 0.5), ("A3", 1.5), ("A3", 1.5)]
    assert splits(book, 1, 2, 3, 5, 6) == [*common, ("A2", 0.5)]
    assert splits(standard, 1, 2, 3, 5, 6) == [*common, ("A3", 0.5)]
    assert path_of(book, "entropy") == (near(0, 0.4902, 1.1034, 1.2451, 3.0904), [6, 5, 4, 3, 1])
    assert weakest_link_path(book, "entropy").costs == near(4.7549, 5.2451, 6.3485, 7.5936, 13.7744)
    assert path_of(standard, "entropy") == (near(0, 1.1743, 1.2451, 3.0904), [6, 4, 3, 1])
    assert path_of(standard, "impurity") == (near(0, F(1, 40), F(1, 30), F(41, 360)), [6, 4, 3, 1])
    assert path_of(standard, "error") == (near(0, F(1, 10)), [3, 1])


@pytest.mark.parametrize(
    "limits",
    [
        {"min_samples_split": 6, "min_impurity": 0.13},
        {"min_impurity_decrease": 0.035},
        {"max_leaf_nodes": 6},
    ],
)
def test_eighty_rows(limits):
    tree = grown("pruning_80", **limits)
    assert splits(tree, 1, 2, 3, 4, 5) == [
        ("x1", 66.5),
        ("x2", 71.5),
        ("x2", 31.5),
        ("x1", 52),
        ("x1", 46.5),
    ]
    leaves = [t(tree, n) for n in (8, 9, 10, 11, 6, 7)]
    assert tree.counts[leaves].tolist() == [[44, 1], [2, 3], [0, 6], [4, 0], [4, 1], [1, 14]]
    assert path_of(tree, "error") == (near(0, F(1, 80), F(3, 80), F(1, 8)), [6, 5, 2, 1])
    order = [t(tree, n) for n in (4, 3, 2, 1)]
    gini = [169 / 4500, 121 / 2400, 349 / 6000, 49 / 384]
    assert weakest_link_path(tree, "impurity").node_alpha[order] == pytest.approx(gini)
    assert weakest_link_path(tree, "entropy").node_alpha[order] == near(
        8.3358, 7.3155, 9.4462, 16.4562
    )


@pytest.mark.parametrize("algorithm", ["id3", "c45"])
def test_play_tennis(algorithm):
    name, branches = outline(grown("weather_nominal", algorithm=algorithm))
    assert (name, branches["overcast"]) == ("outlook", "yes")
    assert branches["sunny"] == ("humidity", {"high": "no", "normal": "yes"})
    assert (branches["rainy"][0], [*branches["rainy"][1].values()]) == ("windy", ["yes", "no"])


@pytest.mark.parametrize(("rule", "threshold"), [("midpoint", 77.5), ("lower", 70), ("c45", 75)])
def test_play_tennis_thresholds(rule, threshold):
    name, branches = outline(grown("weather_numeric", algorithm="c45", threshold_rule=rule))
    assert (name, branches["sunny"]) == (
        "outlook",
        ("humidity", {f"<={threshold}": "yes", ">": "no"}),
    )


def test_play_tennis_by_other_conventions():
    plain = grown("weather_numeric", algorithm="c45", above_average_gain=False)
    assert feature(plain, 0) == "temperature"
    cart = grown("weather_nominal", categorical_split="one_vs_rest")
    assert cart.groups(cart.rules(0)[0]) == [["overcast"], ["rainy", "sunny"]]
    assert (feature(cart, t(cart, 3)), cart.n_leaves) == ("humidity", 7)


def test_ten_point_regression():
    tree = grown("regression_10", regression=True)
    order = (9, 15, 4, 5, 7, 6, 2, 3, 1)
    assert [x for _, x in splits(tree, *order)] == [2.5, 9.5, 1.5, 4.5, 8.5, 6.5, 3.5, 7.5, 5.5]
    assert tree.prediction[[t(tree, n) for n in range(1, 8)]] == near(
        6.618, 5.06, 8.176, 4.72, 5.57, 7.475, 8.6433
    )
    assert tree.errors[:3] == near(27.6324, 1.0582, 2.3005)
    alphas = weakest_link_path(tree).node_alpha[[t(tree, n) for n in order]]
    assert alphas * 10 == near(0.0128, 0.045, 0.0726, 0.1058, 0.2563, 0.3613, 0.867, 1.638, 24.2736)
    sigma = grown("regression_10", regression=True, criterion="sigma")
    assert [x for _, x in splits(sigma, 1, 2, 3)] == [5.5, 4.5, 6.5]


def test_watermelon():
    by_touch = ("touch", {"hard": "yes", "soft": "no"})
    by_colour = ("colour", {"dark": by_touch, "green": "yes", "pale": "yes"})
    assert outline(grown("watermelon", algorithm="id3")) == (
        "texture",
        {
            "blurry": "no",
            "clear": ("stem", {"curled": "yes", "slightly_curled": by_colour, "stiff": "no"}),
            "slightly_blurry": ("touch", {"hard": "no", "soft": "yes"}),
        },
    )


def test_watermelon_with_missing_cells():
    tree = grown("watermelon_missing", algorithm="id3")
    assert [feature(tree, node) for node in range(4)] == ["texture", "colour", "stem", "sound"]
    assert tree.counts[1:4].ravel() == pytest.approx(
        [16 / 5, 1 / 5, 22 / 15, 97 / 15, 13 / 3, 4 / 3]
    )


@pytest.mark.parametrize(("tie", "root"), [("sorted", "no"), ("first_seen", "yes")])
def test_watermelon_training_rows(tie, root):
    tree = grown("watermelon_train", algorithm="id3", class_tie=tie)
    assert (feature(tree, 0), tree.n_leaves) == ("navel", 11)
    assert tree.dataset.classes[tree.prediction[0]] == root
