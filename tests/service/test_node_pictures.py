"""The pictures on the nodes agree with the tree that they stand on."""

import numpy as np
import pytest


def pictures(client, spec):
    nodes = client.post("/api/trees", json=spec).json()["nodes"]
    inner = [node for node in nodes if node["children"]][:20]
    body = {"tree": spec, "nodes": [node["id"] for node in inner]}
    found = client.post("/api/node-pictures", json=body).json()["pictures"]
    return [
        (picture, [nodes[id] for id in node["children"]])
        for node, picture in zip(inner, found, strict=True)
    ]


@pytest.mark.parametrize(
    "spec",
    [
        {"dataset": "iris"},
        {"dataset": "wine", "threshold_rule": "lower"},
        {"dataset": "loan", "algorithm": "id3"},
        {"dataset": "weather_numeric", "algorithm": "c45"},
    ],
    ids=lambda spec: spec["dataset"],
)
def test_the_bars_between_two_cuts_hold_one_childs_rows(client, spec):
    for picture, children in pictures(client, spec):
        bars = np.array(picture["bars"])
        sides = np.split(bars, [round(cut * len(bars)) for cut in picture["cuts"]])
        assert [side.sum(axis=0).tolist() for side in sides] == [c["counts"] for c in children]


def test_the_points_on_either_side_have_that_childs_mean(client):
    for picture, children in pictures(client, {"dataset": "regression_10"}):
        places, targets = np.array(picture["points"]).T
        left = places < picture["cuts"][0]
        means = [targets[left].mean(), targets[~left].mean()]
        assert means == pytest.approx([child["prediction"] for child in children])


@pytest.mark.parametrize("values", [(-1.7e308, 1.7e308), (1.0, 1.0000000000000002), (0, 5e-324)])
def test_extreme_values_fall_on_their_own_sides(client, values):
    table = "x,y\n" + f"{values[0]!r},a\n{values[1]!r},b\n" * 3
    dataset = client.post("/api/datasets?name=t.csv", content=table).json()["id"]
    [(picture, _)] = pictures(client, {"dataset": dataset})
    assert (picture["bars"][0], picture["bars"][-1]) == ([3, 0], [0, 3])


def test_a_node_that_the_tree_lacks_is_refused(client):
    answer = client.post("/api/node-pictures", json={"tree": {"dataset": "iris"}, "nodes": [17]})
    assert (answer.status_code, answer.json()["detail"]) == (
        422,
        "This tree's nodes are numbered 0 to 16.",
    )
