"""The tables of the worked examples, read from the explanation route.

The examples' sources are credited in app/samples/catalogue.toml.
"""

import math

import pytest


def book(expected):
    return pytest.approx(expected, abs=1e-4)


@pytest.fixture
def ask(client):
    """The explanation of the node at the end of a path of branch numbers or categories."""

    def explanation(spec, *path, split=None):
        nodes, node = client.post("/api/trees", json=spec).json()["nodes"], 0
        for branch in path:
            groups = nodes[node]["split"].get("groups")
            node = nodes[node]["children"][groups.index([branch]) if groups else branch]
        answer = client.post("/api/explanations", json={"tree": spec, "node": node, "split": split})
        assert answer.status_code == 200, answer.text
        return answer.json()

    return explanation


def table(answer, column="after"):
    """By feature and threshold, or first category."""
    return {
        (test["feature"], test["groups"][0][0] if test["groups"] else test["threshold"]): row[
            column
        ]
        for feature in answer["table"]
        for row in feature["splits"]
        for test in [row["test"]]
    }


def ranked(answer, column="gain"):
    return {c["feature"]: c[column] for c in answer["ranking"] if c[column] is not None}


def first_place(answer):
    return [c["feature"] for c in answer["ranking"] if c["winner"] or c["tied"]]


def test_five_features(ask):
    spec = {"dataset": "five_features", "threshold_rule": "lower", "min_impurity": 0.1}
    assert table(ask(spec)) == pytest.approx(
        {
            ("x0", 0): 28 / 75,
            ("x0", 1): 8 / 25,
            ("x1", 0): 8 / 25,
            ("x2", 0): 8 / 27,
            ("x3", 0): 28 / 75,
            ("x3", 1): 56 / 165,
            ("x4", 2): 8 / 21,
            ("x4", 3.5): 24 / 65,
            ("x4", 8): 8 / 21,
        }
    )
    for depth, (gini, after, threshold, features) in enumerate(
        [
            (88 / 225, 8 / 27, 0, ["x2"]),
            (40 / 81, 8 / 27, 1, ["x0", "x1"]),
            (4 / 9, 4 / 15, 0, ["x1", "x4"]),
            (8 / 25, 0, 3.5, ["x4"]),
        ]
    ):
        answer = ask(spec, *[0] * depth)
        made = answer["made"]
        assert (made["whole"]["impurity"], made["after"]) == pytest.approx((gini, after))
        assert (made["test"]["threshold"], first_place(answer)) == (threshold, features)


def test_loan_by_gain_and_gain_ratio(ask):
    spec = {"dataset": "loan", "algorithm": "c45", "above_average_gain": False}
    names, root, below = ["age", "has_job", "owns_house", "credit"], ask(spec), ask(spec, "no")
    for answer, column, expected in [
        (root, "gain", [0.0830, 0.3237, 0.4200, 0.3630]),
        (root, "split_information", [1.5850, 0.9183, 0.9710, 1.5656]),
        (root, "score", [0.0524, 0.3524, 0.4325, 0.2319]),
        (below, "gain", [0.2516, 0.9183, None, 0.4739]),
        (below, "score", [0.1644, 1, None, 0.3404]),
    ]:
        assert [ranked(answer, column).get(name) for name in names] == book(expected)


def test_loan_one_against_the_rest(ask):
    assert table(ask({"dataset": "loan", "categorical_split": "one_vs_rest"})) == pytest.approx(
        {
            ("age", "young"): 11 / 25,
            ("age", "middle"): 12 / 25,
            ("age", "old"): 11 / 25,
            ("has_job", "no"): 8 / 25,
            ("owns_house", "no"): 4 / 15,
            ("credit", "fair"): 8 / 25,
            ("credit", "good"): 64 / 135,
            ("credit", "excellent"): 4 / 11,
        }
    )


def test_three_features_with_and_without_reuse(ask):
    spec = {"dataset": "three_features"}
    for path, expected in [
        ((), [29 / 84, 8 / 21, 4 / 9, 37 / 84]),
        ((0,), [3 / 14, 3 / 7, 17 / 42]),
        ((1,), [1 / 5, 5 / 24, 3 / 16]),
        ((0, 1), [1 / 4]),
        ((1, 0), [1 / 3, 1 / 4]),
    ]:
        assert list(table(ask(spec, *path)).values()) == pytest.approx(expected)
    once = ask(spec | {"reuse_features": False}, 1, 0)
    assert [(c["feature"], c["verdict"]) for c in once["ranking"]] == [
        ("A2", "eligible"),
        ("A1", "used_above"),
        ("A3", "used_above"),
    ]


def test_weather_and_the_above_average_rule(ask):
    nominal = ask({"dataset": "weather_nominal", "algorithm": "c45"})
    assert ranked(nominal, "score") == book(
        {"outlook": 0.1564, "temperature": 0.0188, "humidity": 0.1518, "windy": 0.0488}
    )
    spec = {"dataset": "weather_numeric", "algorithm": "c45"}
    root = ask(spec)
    (temperature,) = (c for c in root["ranking"] if c["feature"] == "temperature")
    assert (first_place(root), root["average_gain"]) == (["outlook"], book(0.1400))
    assert temperature["verdict"] == "below_average"
    assert [temperature[name] for name in ("gain", "split_information", "score")] == book(
        [0.1134, 0.3712, 0.3055]
    )
    for rule, threshold in [("midpoint", 77.5), ("lower", 70), ("c45", 75)]:
        sunny = ask(spec | {"threshold_rule": rule}, "sunny")
        assert sunny["ranking"][0]["test"]["threshold"] == threshold


def test_the_threshold_penalty_counts_the_cuts_that_are_allowed(ask):
    sunny = ask({"dataset": "weather_numeric", "preset": "j48"}, "sunny")
    # Humidity is 70, 70, 85, 90, 95, and each side needs two rows.
    assert [point["allowed"] for point in sunny["spread"]["curve"]] == [True, True, False]
    assert (sunny["made"]["penalty"], sunny["made"]["gain"]) == book([1 / 5, 0.9710 - 1 / 5])
    root = ask({"dataset": "weather_numeric", "preset": "j48"})
    assert {c["feature"] for c in root["ranking"] if c["verdict"] == "penalised"} == {
        "temperature",
        "humidity",
    }


def test_ten_point_regression(ask):
    spec = {"dataset": "regression_10"}
    root = ask(spec)
    assert list(table(root).values()) == book(
        [22.6480, 17.7022, 12.1935, 7.3787, 3.3587, 5.0740, 10.0525, 15.1778, 21.3280]
    )
    groups = [root["made"]["whole"], *root["made"]["branches"]]
    assert [group["mean"] for group in groups] == book([6.618, 5.06, 8.176])
    assert [group["impurity"] for group in groups] == book([27.6324, 1.0582, 2.3005])
    sigma = spec | {"criterion": "sigma"}
    assert list(table(ask(sigma)).values()) == book(
        [4.7590, 4.3805, 3.7719, 3.2580, 2.5454, 2.9336, 3.6716, 4.1022, 4.6182]
    )
    assert [ask(sigma, side)["made"]["after"] for side in (0, 1)] == book([0.6113, 0.8460])
    assert ask(sigma)["made"]["whole"]["impurity"] == book(math.sqrt(27.6324))


WATERMELON = ["colour", "stem", "sound", "texture", "navel", "touch"]


def test_watermelon_and_its_ties(ask):
    spec = {"dataset": "watermelon", "algorithm": "id3"}
    gains, ratios = ranked(ask(spec)), ranked(ask(spec | {"algorithm": "c45"}), "score")
    assert [gains[f] for f in WATERMELON] == book([0.1081, 0.1427, 0.1408, 0.3806, 0.2892, 0.0060])
    assert [ratios[f] for f in WATERMELON] == book([0.0684, 0.1018, 0.1056, 0.2631, 0.1867, 0.0069])
    assert first_place(ask(spec, "clear")) == ["stem", "navel", "touch"]
    assert first_place(ask(spec, "clear", "slightly_curled")) == ["colour", "touch"]
    assert ask(spec, "clear", "slightly_curled", "pale")["ranking"] == []


def test_watermelon_with_missing_cells(ask):
    spec = {"dataset": "watermelon_missing", "algorithm": "id3"}
    root = ask(spec)
    gains = ranked(root)
    assert [gains[f] for f in WATERMELON] == book([0.2520, 0.1712, 0.1448, 0.4236, 0.2888, 0.0057])
    assert root["gaps"]["routes"] == [
        {"surrogate": None, "samples": pytest.approx([2 * 3 / 15, 2 * 7 / 15, 2 * 5 / 15])}
    ]
    for texture, gain, features in [
        ("clear", 0.3878, ["stem"]),
        ("slightly_blurry", 0.3814, ["sound"]),
        ("blurry", 0.3228, ["colour", "stem", "navel"]),
    ]:
        answer = ask(spec, texture)
        assert (answer["made"]["gain"], first_place(answer)) == (book(gain), features)
