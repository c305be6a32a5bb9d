"""The pruning tables of the worked examples, through the API."""

from fractions import Fraction as F  # noqa: N817

import pytest
from pytest import approx

from core.pruning.error_based import upper_limit

FIVE = {"dataset": "five_features", "threshold_rule": "lower", "min_impurity": 0.1}
THREE = {"dataset": "three_features"}
EIGHTY = {"dataset": "pruning_80", "min_samples_split": 6, "min_impurity": 0.13}
MELONS = {"dataset": "watermelon_train", "test_dataset": "watermelon_validation"}
MELONS |= {"algorithm": "id3", "class_tie": "first_seen"}


@pytest.fixture
def ask(client):
    def post(route, **body):
        response = client.post(f"/api/{route}", json=body)
        assert response.status_code == 200, response.text
        return response.json()

    return post


def near(expected):
    return approx(expected, abs=1e-4)


def by_number(answer, *columns):
    picked = [answer["terms"].get(name) or answer[name] for name in columns]
    return {number: values for number, *values in zip(answer["number"], *picked, strict=True)}


def cuts(answer):
    return [number for number, cut in zip(answer["number"], answer["cut"], strict=True) if cut]


def g_of(links):
    return {link["number"]: link["g"] for link in links["candidates"]}


def weakest(links):
    return [link["number"] for link in links["candidates"] if link["weakest"]]


def leaves_after(ask, tree, pruning, verdicts=None):
    links = ask("weakest-links", tree=tree, pruning=pruning, verdicts=verdicts)["candidates"]
    return max((link["leaves"] for link in links), default=1)


def test_five_features_has_three_nested_links_that_tie(ask):
    links = ask("weakest-links", tree=FIVE | {"ccp_cost": "error"})
    assert weakest(links) == [1, 4, 8]
    assert [g_of(links)[t] for t in (1, 4, 8)] == approx([1 / 15] * 3)
    one = ask("pruning", tree=FIVE | {"ccp_cost": "error"}, pruning={"method": "one_at_a_time"})
    assert cuts(one) == [1]


def test_three_features_first_round_in_bits(ask):
    links = ask("weakest-links", tree=THREE | {"reuse_features": False, "ccp_cost": "entropy"})
    fields = "as_leaf", "as_subtree", "leaves", "g"
    assert {link["number"]: [link[name] for name in fields] for link in links["candidates"]} == {
        6: near([3.2451, 2.7549, 2, 0.4902]),
        5: near([3.2451, 2, 2, 1.2451]),
        3: near([4.3485, 2.7549, 3, 0.7968]),
        2: near([6.8966, 2, 3, 2.4483]),
        1: near([13.7744, 4.7549, 6, 1.8039]),
    }


def test_three_features_whole_sequence(ask):
    tree = THREE | {"reuse_features": False, "ccp_cost": "entropy"}
    path = ask("trees", **tree)["path"]
    assert [subtree["cost"] for subtree in path] == near([4.7549, 5.2451, 6.3485, 7.5936, 13.7744])
    tables = [ask("weakest-links", tree=tree, alpha=subtree["alpha"]) for subtree in path[1:]]
    assert [weakest(links) for links in tables] == [[3], [5], [1], []]
    assert [g_of(links) for links in tables] == [
        near({1: 2.1323, 2: 2.4483, 3: 1.1034, 5: 1.2451}),
        near({1: 2.4753, 2: 2.4483, 5: 1.2451}),
        near({1: 3.0904, 2: 3.6515}),
        {},
    ]


@pytest.mark.parametrize(
    ("tree", "cost", "order"),
    [
        (THREE, "entropy", {3: 1.1743, 5: 1.2451, 1: 3.0904}),
        (THREE, "impurity", {3: 1 / 40, 5: 1 / 30, 1: 41 / 360}),
        (THREE, "error", {3: 0, 5: 0, 1: 1 / 10}),
        (EIGHTY, "error", {4: 1 / 80, 2: 3 / 80, 3: 3 / 80, 1: 1 / 8}),
        (EIGHTY, "impurity", {4: 169 / 4500, 3: 121 / 2400, 2: 349 / 6000, 1: 49 / 384}),
        (EIGHTY, "entropy", {3: 7.3155, 4: 8.3358, 2: 9.4462, 1: 16.4562}),
    ],
)
def test_the_order_of_cuts_under_each_cost(ask, tree, cost, order):
    answer = ask("pruning", tree=tree | {"ccp_cost": cost}, pruning={"method": "one_at_a_time"})
    assert cuts(answer) == list(order)
    assert answer["terms"]["g"] == near(list(order.values()))


def test_ten_point_regression(ask):
    tree = {"dataset": "regression_10", "task": "regression"}
    answer = ask("pruning", tree=tree, pruning={"method": "one_at_a_time"})
    assert cuts(answer) == [9, 15, 4, 5, 7, 6, 2, 3, 1]
    book = [0.0128, 0.045, 0.0726, 0.1058, 0.2563, 0.3613, 0.867, 1.6380, 24.2736]
    assert [10 * g for g in answer["terms"]["g"]] == near(book)


def test_three_features_pessimistic_cuts_the_root(ask):
    answer = ask("pruning", tree=THREE, pruning={"method": "pep"})
    assert by_number(answer, "as_leaf", "as_subtree", "se") == {1: near([5.5, 5, 1.8257])}
    assert cuts(answer) == [1]


def test_three_features_minimum_error(ask):
    answer = ask("pruning", tree=THREE, pruning={"method": "mep"})
    assert by_number(answer, "as_leaf", "as_subtree") == {
        5: approx([1 / 3, 3 / 8]),
        6: approx([1 / 3, 3 / 8]),
        3: approx([1 / 5, 1 / 4]),
        2: approx([4 / 9, 29 / 105]),
        1: approx([6 / 17, 53 / 225]),
    }
    assert cuts(answer) == [5, 6, 3]


def test_three_features_error_based(ask):
    answer = ask("pruning", tree=THREE, pruning={"method": "error_based", "raising": False})
    assert by_number(answer, "as_leaf", "as_subtree") == {
        5: near([2.1720, 2.7915]),
        6: near([2.1720, 2.7915]),
        3: near([2.3712, 3.3436]),
        2: near([4.3646, 3.2821]),
        1: near([6.8004, 5.6533]),
    }
    assert cuts(answer) == [5, 6, 3]


def test_eighty_rows_one_link_at_a_time(ask):
    shown = {"tree": EIGHTY | {"ccp_cost": "error"}, "pruning": {"method": "one_at_a_time"}}
    tables = [ask("weakest-links", **shown, verdicts=count) for count in range(5)]
    assert [g_of(links) for links in tables] == [
        approx({1: F(1, 20), 2: F(7, 240), 3: F(3, 80), 4: F(1, 80), 5: F(1, 20)}),
        approx({1: F(19, 320), 2: F(3, 80), 3: F(3, 80), 5: F(1, 20)}),
        approx({1: F(13, 160), 3: F(3, 80)}),
        approx({1: F(1, 8)}),
        {},
    ]
    assert [weakest(links) for links in tables] == [[4], [2, 3], [3], [1], []]
    errors = [ask("evaluation", **shown, verdicts=n)["training"]["error"] for n in range(5)]
    assert errors == approx([wrong / 80 for wrong in (5, 6, 12, 15, 25)])


def test_eighty_rows_by_three_methods(ask):
    pep, mep, based = (
        ask("pruning", tree=EIGHTY, pruning={"method": method, "raising": False})
        for method in ("pep", "mep", "error_based")
    )
    tables = [by_number(answer, "as_leaf", "as_subtree") for answer in (pep, mep, based)]
    tables.insert(1, by_number(pep, "se"))
    assert [[value for table in tables for value in table[t]] for t in range(1, 6)] == [
        near([25.5, 8, 2.6833, 0.3171, 0.1083, 28.3865, 12.8955]),
        near([10.5, 5, 2.1409, 0.1774, 0.0912, 12.6299, 8.1765]),
        near([5.5, 3, 1.5969, 0.2727, 0.1597, 6.9356, 4.7190]),
        near([4.5, 4, 1.9183, 0.0962, 0.0812, 6.0561, 5.7672]),
        near([4.5, 1, 0.9487, 0.4167, 0.1417, 5.5598, 2.4094]),
    ]
    assert [cuts(pep), cuts(mep), cuts(based)] == [[4], [], []]


@pytest.mark.parametrize(("number", "first_m"), [(4, 20), (2, 55)])
def test_eighty_rows_first_m_to_cut_a_node(ask, number, first_m):
    before, at = (
        cuts(ask("pruning", tree=EIGHTY, pruning={"method": "mep", "m": m}))
        for m in (first_m - 1, first_m)
    )
    assert number in at
    assert number not in before


def test_eighty_rows_entropy_loss_can_stop_short_of_the_optimum(ask):
    alphas = 7, 8, 9, 9.5, 9.8, 17
    found = [leaves_after(ask, EIGHTY, {"method": "entropy_loss", "leaf_cost": a}) for a in alphas]
    assert found == [6, 5, 4, 4, 2, 1]
    assert ask("weakest-links", tree=EIGHTY | {"ccp_cost": "entropy"}, alpha=9.5)["count"] == 1


def test_watermelon_reduced_error(ask):
    strict = {"method": "rep", "cut_ties": False}
    assert [leaves_after(ask, MELONS, strict, count) for count in range(6)] == [11, 9, 9, 9, 7, 7]
    errors = ask("held-out", tree=MELONS, pruning=strict)["errors"]
    assert [7 * (1 - error) for error in errors] == approx([3, 4, 4, 4, 5, 5])
    assert leaves_after(ask, MELONS, {"method": "rep"}) == 3
    quinlan = ask("evaluation", tree=MELONS, pruning={"method": "rep"})
    assert quinlan["held_out"]["error"] == approx(2 / 7)


@pytest.mark.parametrize(("tie", "right"), [("first_seen", 3), ("sorted", 4)])
def test_watermelon_root_alone(ask, tie, right):
    score = ask("evaluation", tree=MELONS | {"class_tie": tie}, step=0)["held_out"]
    assert score["error"] == approx(1 - right / 7)


def test_upper_limits_at_the_default_confidence():
    cases = (0, 1), (0, 6), (0, 9), (1, 16), (2, 6), (5, 14)
    limits = [upper_limit(errors, rows, 0.25) for errors, rows in cases]
    assert limits == near([0.75, 0.2063, 0.1428, 0.1547, 0.5536, 0.4829])
    assert sum(rows * upper_limit(0, rows, 0.25) for rows in (6, 9, 1)) == near(3.2726)
