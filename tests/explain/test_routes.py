"""Proposed splits, missing cells, a node's rows, and the score against the greedy tree."""

import pytest

PENGUINS = {"dataset": "penguins"}
GAPPY = b"when,size,y\n" + b"".join(
    b"%s,%d,%s\n"
    % (b"" if i in (1, 8) else b"2024-01-%02d" % (i + 1), i % 7, b"a" if i < 6 else b"b")
    for i in range(10)
)


def post(client, route, **body):
    answer = client.post(f"/api/explanations{route}", json=body)
    assert answer.status_code == 200, answer.text
    return answer.json()


def test_any_threshold_is_scored_against_the_best(client):
    def shown(feature, threshold):
        split = {"feature": feature, "threshold": threshold}
        return post(client, "", tree={"dataset": "five_features"}, split=split)["shown"]

    assert shown("x2", 0.9)["shortfall"] == 0
    assert shown("x4", 5)["shortfall"] == pytest.approx(24 / 65 - 8 / 27)
    assert shown("x4", 5)["test"]["between"] == [3.5, 8]
    for outside in (-1, 1000):
        assert (shown("x4", outside)["allowed"], shown("x4", outside)["gain"]) == (False, 0)


def test_any_grouping_is_scored(client):
    split = {"feature": "credit", "groups": [["fair", "good"], ["excellent"]]}
    shown = post(client, "", tree={"dataset": "loan"}, split=split)["shown"]
    assert shown["after"] == pytest.approx(4 / 11)
    assert [branch["counts"] for branch in shown["branches"]] == [[6, 5], [0, 4]]


@pytest.mark.parametrize(
    ("question", "cause"),
    [
        ({"node": 9999}, "no node 9999"),
        ({"split": {"feature": "wings"}}, "“wings” is not one of"),
        ({"split": {"feature": "island", "threshold": 1}}, "by groups"),
        ({"split": {"feature": "body_mass_g", "groups": [["a"], ["b"]]}}, "at a threshold"),
        ({"split": {"feature": "island", "groups": [["Dream"], ["Dream"]]}}, "one group only"),
        ({"split": {"feature": "island", "groups": [["Dream"], ["Mars"]]}}, "“Mars”"),
        ({"split": {"feature": "island", "groups": [["Dream"]]}}, "at least 2 groups"),
    ],
)
def test_a_question_that_does_not_fit_is_refused_with_its_cause(client, question, cause):
    answer = client.post("/api/explanations", json={"tree": PENGUINS, **question})
    assert (answer.status_code, cause in answer.json()["detail"]) == (422, True)


@pytest.mark.parametrize(
    ("missing", "samples", "fill"),
    [
        ("fractional", [2 * 5 / 8, 2 * 3 / 8], None),
        ("best_side", [0, 2], None),
        ("impute", [2, 0], 1704456000),  # noon on 5 January, between the two middle dates
        ("surrogate", [2, 0], None),
    ],
)
def test_each_missing_value_rule_says_where_the_rows_went(client, missing, samples, fill):
    dataset = client.post("/api/datasets?name=gaps.csv", content=GAPPY).json()["id"]
    spec = {"dataset": dataset, "features": ["when"], "missing": missing}
    gaps = post(client, "", tree=spec)["gaps"]
    assert gaps == {"samples": 2, "routes": [{"surrogate": None, "samples": samples}], "fill": fill}
    page = post(client, "/rows", tree=spec)
    assert [value is None for value in page["features"][0]["values"]].count(True) == 2


def test_surrogates_place_as_many_rows_as_the_tree_says(client):
    spec = {"dataset": "house_votes", "max_depth": 1}
    surrogates = client.post("/api/trees", json=spec).json()["nodes"][0]["split"]["surrogates"]
    routes = post(client, "", tree=spec)["gaps"]["routes"]
    placed = {r["surrogate"]: sum(r["samples"]) for r in routes if r["surrogate"] is not None}
    assert placed == {i: s["routed"] for i, s in enumerate(surrogates) if s["routed"]} != {}


@pytest.mark.parametrize(
    ("option", "expected"),
    [("min_impurity_decrease", (88 / 225 - 8 / 27)), ("min_gain", (88 / 225 - 8 / 27))],
)
def test_a_leaf_gives_the_number_that_stopped_it(client, option, expected):
    answer = post(client, "", tree={"dataset": "five_features", option: 0.1})
    assert (answer["made"], answer["stopped_on"]) == (None, pytest.approx(expected))
    assert answer["best"]["test"]["feature"] == "x2"


def test_rows_are_paged_with_their_weights(client):
    spec = {"dataset": "watermelon_missing", "algorithm": "id3"}
    root = client.post("/api/trees", json=spec).json()["nodes"][0]
    clear = root["children"][root["split"]["groups"].index(["clear"])]
    first, second = (
        post(client, "/rows", tree=spec, node=clear, offset=o, limit=5) for o in (0, 5)
    )
    assert first["numbers"] + second["numbers"] == [1, 2, 3, 4, 5, 6, 8, 10, 15]
    assert second["weights"] == pytest.approx([1, 7 / 15, 7 / 15, 1])
    assert [column["name"] for column in first["features"][:2]] == ["stem", "texture"]


def test_on_xor_a_split_that_gains_nothing_beats_greed(client):
    spec = {"dataset": "xor-200-0", "forced": [{"path": [], "feature": "x1", "threshold": 0}]}
    answer, scores = post(client, "", tree=spec), post(client, "/greedy", tree=spec)
    assert answer["made"]["gain"] == 0 < answer["best"]["gain"]
    assert scores["yours"] == {"leaves": 4, "depth": 2, "training_error": 0, "test_error": None}
    assert scores["greedy"]["leaves"] > 4 and scores["greedy"]["training_error"] == 0
    four = client.post("/api/trees", json={"dataset": "xor-200-0", "max_leaf_nodes": 4}).json()
    wrong = sum(node["error"] for node in four["nodes"] if not node["children"])
    assert scores["greedy_cut_short"]["training_error"] == wrong / 200 > 0
