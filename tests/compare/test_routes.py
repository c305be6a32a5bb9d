import csv
from pathlib import Path

import numpy as np
import pytest

SAMPLES = Path(__file__).parents[2] / "app" / "samples" / "data"


@pytest.fixture
def ask(client):
    def post(route, status=200, **body):
        response = client.post(f"/api/{route}", json=body)
        assert response.status_code == status, response.text
        return response.json()

    return post


def upload(client, text):
    return client.post("/api/datasets?name=t.csv", content=text.encode()).json()["id"]


def rows_of(name):
    with (SAMPLES / f"{name}.csv").open(encoding="utf-8") as file:
        return list(csv.DictReader(file))


def leaf_of(nodes, cells):
    node = nodes[0]
    while split := node.get("split"):
        value = cells[split["feature"]]
        if "groups" in split:
            found = [i for i, group in enumerate(split["groups"]) if value in group]
            branch = found[0] if found else split["missing"]
        else:
            branch = int(float(value) > split["threshold"])
        node = nodes[node["children"][branch]]
    return node


def test_each_dot_is_a_row_of_the_file_in_its_own_leaf(ask):
    spec, table = {"dataset": "penguins"}, rows_of("penguins")
    tree, dots = ask("trees", **spec), ask("points", tree=spec, x="island", y="bill_length_mm")
    assert (dots["total"], dots["missing"], len(dots["row"])) == (344, 2, 342)
    for at, number in enumerate(dots["row"]):
        cells = table[number - 1]
        assert dots["axes"][0]["categories"][int(dots["x"][at])] == cells["island"]
        assert dots["y"][at] == float(cells["bill_length_mm"])
        assert tree["classes"][int(dots["target"][at])] == cells["species"]
        if cells["sex"] in ("male", "female"):
            assert dots["node"][at] == leaf_of(tree["nodes"], cells)["id"]


def test_dots_are_the_rows_that_the_tree_learned_from(ask):
    axes = {"x": "petal_length", "y": "petal_width"}
    without = ask("points", tree={"dataset": "iris", "without_rows": [1, 150]}, **axes)
    assert without["row"] == list(range(2, 150))
    assert ask("points", tree={"dataset": "iris", "test_fraction": 0.2}, **axes)["total"] == 120
    resampled = ask("points", tree={"dataset": "iris", "resample": [0, 1]}, **axes)
    assert sum(resampled["copies"]) == 150 > resampled["total"]


def test_many_rows_are_sampled(ask):
    dots = ask("points", tree={"dataset": "moons-5000-0.2", "max_depth": 1}, x="x1", y="x2")
    assert (dots["total"], len(set(dots["row"]))) == (5000, 2000)


@pytest.mark.parametrize("cells", [("", "", ""), (7, 7, 7), (-1.7e308, 0, 1.7e308)])
def test_an_axis_always_has_a_range(ask, client, cells):
    text = "a,b,y\n" + "".join(f"{cell},{i},{'pqp'[i]}\n" for i, cell in enumerate(cells))
    spec = {"dataset": upload(client, text), "features": ["a", "b"], "target": "y"}
    low, high = ask("points", tree=spec, x="a", y="b")["axes"][0]["domain"]
    assert low < high
    assert len(ask("forests/pictures", tree=spec, trees=2, x="a", y="b")["members"]) == 2


@pytest.mark.parametrize("axes", [("nope", "petal_width"), ("petal_width", "petal_width")])
def test_axes_that_cannot_be_plotted_are_refused(ask, axes):
    refusal = ask("points", 422, tree={"dataset": "iris"}, x=axes[0], y=axes[1])
    assert axes[0] in refusal["detail"]


@pytest.mark.parametrize(("rows", "cause"), [([151], "Row 151"), ([*range(1, 151)], "leaves none")])
def test_rows_that_cannot_be_removed_are_refused(ask, rows, cause):
    assert cause in ask("trees", 422, dataset="iris", without_rows=rows)["detail"]


def test_a_forest_draws_as_many_features_as_scikit_learns(ask):
    def drawn(dataset, **body):
        return ask("forests", tree={"dataset": dataset}, trees=1, **body)["max_features"]

    assert (drawn("breast_cancer"), drawn("diabetes")) == (5, 10)
    assert [drawn("breast_cancer", max_features=m) for m in ("log2", "all", 7)] == [4, 30, 7]


def test_a_forest_follows_its_seed(ask):
    def errors(tree=None, **body):
        return ask("forests", tree={"dataset": "diabetes"} | (tree or {}), trees=5, **body)

    assert errors(seed=3) == errors({"seed": 3}) != errors()
    assert errors()["oob_error"] == errors()["oob_errors"][4]


def test_a_forest_that_leaves_no_row_out_has_no_error(ask, client):
    spec = {"dataset": upload(client, "x,y\n1,a\n2,b\n"), "without_rows": [2]}
    answer = ask("forests", tree=spec, trees=3)
    assert (answer["oob_error"], answer["oob_rows"]) == (None, 0)


@pytest.mark.parametrize(
    ("settings", "cause"), [({"max_nodes": 50}, "50 nodes"), ({"deadline_seconds": 0.2}, "0.2 sec")]
)
def test_a_forest_keeps_to_the_servers_limits(make_client, settings, cause):
    body = {"tree": {"dataset": "diabetes"}, "trees": 10_000}
    response = make_client(**settings).post("/api/forests", json=body)
    assert response.status_code == 422
    assert cause in response.json()["detail"]


@pytest.mark.parametrize(
    ("spec", "x", "y"),
    [
        ({"dataset": "moons-200-0.2"}, "x2", "x1"),
        ({"dataset": "sine-100-0.2"}, "x", "y"),
        # A tree that shares out rows with missing cells averages over features as the picture does.
        ({"dataset": "penguins", "missing": "fractional"}, "island", "bill_length_mm"),
        ({"dataset": "watermelon_zh", "algorithm": "id3"}, "纹理", "脐部"),
        ({"dataset": "diabetes", "missing": "fractional", "test_fraction": 0.2}, "bmi", "s5"),
    ],
)
@pytest.mark.parametrize("chunk", [2048, 3])
def test_a_members_picture_is_what_its_spec_predicts(ask, monkeypatch, spec, x, y, chunk):
    monkeypatch.setattr("core.projection.CHUNK", chunk)
    answer = ask("forests/pictures", tree=spec, trees=3, max_features=2, seed=chunk, x=x, y=y)
    grid, member = answer["grid"], answer["members"][2]
    own = spec | {"resample": [chunk, 3], "max_features": 2}
    tree = ask("trees", **own)
    assert member["leaves"] == sum(not node["children"] for node in tree["nodes"])
    assert member["top"][0]["split"] == tree["nodes"][0]["split"]

    def centres(axis, count):
        values = np.interp(np.arange(count) + 0.5, [0, count], axis["domain"]).tolist()
        return axis["categories"] or values

    across, up = ask("points", tree=spec, x=x, y=y)["axes"]
    spots = [
        {x: i, y: j} for j in centres(up, grid["height"]) for i in centres(across, grid["width"])
    ]
    drawn = np.repeat(member["runs"]["values"], member["runs"]["lengths"])
    assert len(drawn) == len(spots)
    some = slice(None, None, 1 + len(spots) // 700)
    expected = ask("predictions", tree=own, rows=spots[some])["predictions"]
    if tree["classes"]:
        assert [tree["classes"][index] for index in drawn[some]] == expected
    else:
        assert drawn[some] + grid["base"] == pytest.approx(expected, abs=1e-4)


@pytest.mark.parametrize(
    "spec",
    [
        {"dataset": "penguins", "algorithm": "c45", "ccp_cost": "entropy"},
        {"dataset": "wine", "seed": 3},
        {"dataset": "diabetes", "missing": "impute"},
    ],
)
def test_a_comparisons_errors_are_those_of_cross_validation(ask, spec):
    validated = ask("cross-validation", tree=spec, folds=10)
    answer = ask("comparisons", left={"tree": spec}, right={"tree": spec, "pruning": "cv_one_se"})
    for side, alpha in zip(answer["sides"], (0, validated["one_se_alpha"]), strict=True):
        [expected] = [subtree for subtree in validated["path"] if subtree["alpha"] == alpha]
        for name in ("leaves", "error", "se"):
            assert side[name] == pytest.approx(expected[name])
    assert answer["sides"][0]["alpha"] is None


def test_differing_rows_are_numbered_as_in_the_table(ask):
    table, spec = rows_of("iris"), {"dataset": "iris", "test_fraction": 0.4}
    specs = [spec | {"max_depth": 1}, spec]
    answer = ask("comparisons", left={"tree": specs[0]}, right={"tree": specs[1]})
    trees = [ask("trees", **one)["nodes"] for one in specs]
    trained = ask("points", tree=spec, x="petal_length", y="petal_width")["row"]
    expected = [
        {"row": number, "actual": cells["species"], "predictions": predictions}
        for number, cells in enumerate(table, 1)
        if number not in trained
        and len(set(predictions := [leaf_of(nodes, cells)["prediction"] for nodes in trees])) > 1
    ]
    assert answer["differences"] == expected
    assert (answer["folds"], answer["tested_rows"]) == (None, 60)
    assert answer["differing_rows"] == len(expected) > 10


def test_a_second_files_rows_keep_their_own_numbers_and_classes(ask, client):
    spec = {
        "dataset": upload(client, "x,y\n1.5,a\n2.5,a\n3.5,b\n"),
        "test_dataset": upload(client, "x,y\n9,\n1,a\n9,c\n"),
    }
    answer = ask("comparisons", left={"tree": spec | {"max_depth": 0}}, right={"tree": spec})
    assert answer["differences"] == [{"row": 3, "actual": "c", "predictions": ["a", "b"]}]


def test_two_regressions_differ_most_where_the_list_begins(ask):
    spec = {"dataset": "sine-100-0.2"}
    answer = ask("comparisons", left={"tree": spec | {"max_depth": 1}}, right={"tree": spec})
    gaps = [abs(np.subtract(*row["predictions"])) for row in answer["differences"]]
    assert gaps == sorted(gaps, reverse=True)
    assert answer["mean_gap"] == pytest.approx(sum(gaps) / 100)


def test_trees_on_different_rows_are_not_compared(ask):
    left, right = {"tree": {"dataset": "iris"}}, {"tree": {"dataset": "iris", "seed": 1}}
    assert "same seed" in ask("comparisons", 422, left=left, right=right)["detail"]
