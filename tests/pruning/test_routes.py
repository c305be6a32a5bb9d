"""What the pruning and scoring routes promise, and what they refuse."""

import numpy as np
import pytest
from pytest import approx

HELD = {"dataset": "penguins", "test_fraction": 0.3}


def upload(client, text):
    return client.post("/api/datasets?name=t.csv", content=text.encode()).json()["id"]


def test_cross_validation_follows_the_trees_path_and_scores_only_training_rows(client):
    rows = [f"{x},{'ab'[x % 7 < 3]}" for x in range(60)]
    tree = {"dataset": upload(client, "\n".join(["v,y", *rows[::7], *rows])), "features": ["v"]}
    tree |= {"test_fraction": 0.25}
    grown = client.post("/api/trees", json=tree).json()
    answer = client.post("/api/cross-validation", json={"tree": tree, "folds": 5}).json()
    assert [(s["alpha"], s["leaves"]) for s in answer["path"]] == [
        (s["alpha"], s["leaves"]) for s in grown["path"]
    ]
    wrong = np.array([subtree["error"] for subtree in answer["path"]]) * grown["rows"]
    assert wrong == approx(wrong.round())
    assert answer["best_alpha"] <= answer["one_se_alpha"]


def test_given_folds_may_count_rows_that_have_no_target(client):
    tree = {"dataset": upload(client, "x,y\n1.5,a\n2.5,\n3.5,a\n8.5,b\n9.5,b\n")}
    of_file, of_data = (
        client.post("/api/cross-validation", json={"tree": tree, "folds": folds}).json()
        for folds in ([1, 7, 2, 1, 2], [1, 2, 1, 2])
    )
    assert of_file == of_data
    assert [subtree["error"] for subtree in of_file["path"]] == [0, 0.5]


@pytest.mark.parametrize(
    ("route", "body", "cause"),
    [
        ("cross-validation", {"folds": 1}, "from 2 to 150 folds"),
        ("cross-validation", {"folds": 151}, "from 2 to 150 folds"),
        ("cross-validation", {"folds": [1, 2]}, "150 rows"),
        ("cross-validation", {"folds": [3] * 150}, "not 1"),
        ("pruning", {"pruning": {"method": "rep"}}, "not grown on"),
        ("pruning", {"pruning": {"method": "pep"}, "tree": {"dataset": "diabetes"}}, "classes"),
        ("pruning", {"pruning": {"method": "error_based", "confidence": 0.9}}, "confidence"),
        ("evaluation", {"step": 1, "alpha": 0}, "only one"),
        ("evaluation", {"verdicts": 1}, "give pruning"),
        ("held-out", {}, "No rows are held out"),
    ],
)
def test_a_refusal_names_its_cause(client, route, body, cause):
    response = client.post(f"/api/{route}", json={"tree": {"dataset": "iris"}} | body)
    assert response.status_code == 422
    assert cause in response.json()["detail"]


def test_rows_that_chose_the_cuts_are_never_called_a_test(client):
    methods = client.post("/api/pruning-methods", json={"tree": HELD}).json()["methods"]
    assert len(methods) == 9
    for outcome in methods:
        chose = outcome["method"] in ("rep", "held_out_minimum")
        assert ("selection_error" in outcome, "held_out_error" in outcome) == (chose, not chose)


@pytest.mark.parametrize(
    "tree", [HELD, {"dataset": "moons-400-0.5", "test_fraction": 0.3, "seed": 1}]
)
def test_the_timeline_ends_at_the_error_of_the_pruned_tree(client, tree):
    for method in ("one_at_a_time", "rep", "pep", "mep", "error_based", "entropy_loss"):
        body = {"tree": tree, "pruning": {"method": method}}
        timeline = client.post("/api/held-out", json=body).json()
        for at in (len(timeline["steps"]) // 2, -1):
            shown = body | {"verdicts": timeline["steps"][at]}
            score = client.post("/api/evaluation", json=shown).json()["held_out"]
            assert timeline["errors"][at] == approx(score["error"])


def test_a_class_that_only_the_second_file_has_is_always_wrong(client):
    tree = {"dataset": upload(client, "x,y\n1.5,a\n2.5,a\n8.5,b\n9.5,b\n")}
    tree["test_dataset"] = upload(client, "x,y\n1.5,a\n2.5,c\n9.5,b\n9.7,a\n")
    score = client.post("/api/evaluation", json={"tree": tree}).json()["held_out"]
    assert score["classes"] == ["a", "b", "c"]
    assert score["confusion"] == [[1, 1, 0], [0, 1, 0], [1, 0, 0]]
    timeline = client.post("/api/held-out", json={"tree": tree}).json()
    assert timeline["errors"] == [0.5, 0.5]
    assert timeline["node_counts"] == [[2, 1, 1], [1, 0, 1], [1, 1, 0]]


def test_a_tree_that_is_one_leaf_has_nothing_to_prune(client):
    tree = HELD | {"max_depth": 0}
    assert client.post("/api/weakest-links", json={"tree": tree}).json()["subject"] is None
    methods = client.post("/api/pruning-methods", json={"tree": tree}).json()["methods"]
    assert {outcome["leaves"] for outcome in methods} == {1}
    for method in ("one_at_a_time", "error_based", "mep"):
        body = {"tree": tree, "pruning": {"method": method}}
        assert client.post("/api/pruning", json=body).json()["node"] == []
        assert client.post("/api/held-out", json=body).json()["steps"] == [0]
