"""The samples open with their own settings, and show what their lines say."""

import os

import pytest
from pytest import approx

from app.samples import all_samples

SAMPLES = {sample.id: sample for sample in all_samples(None)}


def grown(client, spec):
    answer = client.post("/api/trees", json=spec)
    assert answer.status_code == 200, answer.text
    return answer.json()


def leaves(tree):
    return sum(not node.get("children") for node in tree["nodes"])


@pytest.mark.parametrize("sample", SAMPLES.values(), ids=SAMPLES)
def test_a_sample_opens_with_no_notice_and_its_chinese_twin_has_the_same_tree(client, sample):
    tree = grown(client, sample.spec)
    assert tree["notices"] == []
    assert sample.credit or sample.group == "generated"
    if sample.spec_zh:
        twin = grown(client, sample.spec | sample.spec_zh)
        shape = [sorted((n["depth"], n["samples"]) for n in t["nodes"]) for t in (tree, twin)]
        assert sum(shape[0], ()) == approx(sum(shape[1], ()))
        assert not twin["target"].isascii()


@pytest.mark.parametrize(
    ("name", "root", "count"),
    [
        ("five_features", "x2", 5),
        ("loan", "owns_house", 3),
        ("loan_cart", "owns_house", 3),
        ("loan_id", "id", 15),
        ("three_features", "A1", 6),
        ("pruning_80", "x1", 6),
        ("weather_nominal", "outlook", 5),
        ("weather_numeric", "outlook", 5),
        ("regression_10", "x", 10),
        ("watermelon", "texture", 9),
        ("watermelon_train", "navel", 11),
    ],
)
def test_a_worked_example_opens_on_its_books_tree(client, name, root, count):
    tree = grown(client, SAMPLES[name].spec)
    assert (tree["nodes"][0]["split"]["feature"], leaves(tree)) == (root, count)


@pytest.mark.parametrize(
    ("name", "feature"), [("three_features", "A2"), ("three_features_cart", "A3")]
)
def test_the_two_trees_of_three_features_differ_where_their_lines_say(client, name, feature):
    nodes = grown(client, SAMPLES[name].spec)["nodes"]
    right = nodes[nodes[0]["children"][1]]
    assert (right["split"]["feature"], right["split"]["threshold"]) == ("A3", 1.5)
    assert nodes[right["children"][0]]["split"]["feature"] == feature


@pytest.mark.parametrize("rows", [40, 100, 200, 1000])
def test_xor_needs_only_four_leaves_which_the_greedy_search_misses(client, rows):
    spec = {"dataset": f"xor-{rows}-0"}
    forced = spec | {"forced": [{"path": [], "feature": "x1", "threshold": 0}]}
    assert leaves(grown(client, forced)) == 4 < leaves(grown(client, spec))


def test_a_generated_table_follows_its_id(client):
    clean, noisy = (grown(client, {"dataset": f"moons-300-{noise}"}) for noise in (0, 0.4))
    assert clean["nodes"][0]["counts"] == noisy["nodes"][0]["counts"] == [150, 150]
    assert 3 * leaves(clean) < leaves(noisy)
    refused = client.post("/api/trees", json={"dataset": "moons-999999999-0"})
    assert "100,000 rows" in refused.json()["detail"]


def test_a_lecturers_folder_is_listed_and_read_as_it_changes(make_client, tmp_path):
    folder = tmp_path / "course"
    folder.mkdir()
    for path in (
        folder / "第一周.csv",
        folder / "~$lock.xlsx",
        folder / "a.pdf",
        tmp_path / "b.csv",
    ):
        path.write_text("x,y\n1,a\n2,b\n")
    client = make_client(samples_dir=folder)
    listed = [sample for sample in client.get("/api/samples").json() if sample["group"] == "course"]
    assert [sample["title"]["en"] for sample in listed] == ["第一周"]
    assert grown(client, listed[0]["spec"])["rows"] == 2
    (folder / "第一周.csv").write_text("x,y\n1,a\n2,b\n3,b\n")
    assert grown(client, listed[0]["spec"])["rows"] == 3
    assert client.post("/api/trees", json={"dataset": f"course:..{os.sep}b.csv"}).status_code == 404


def test_a_description_follows_the_reading_and_the_language(client):
    reading = {"kinds": {"id": "categorical"}, "header_row": 1}
    answer = client.post(
        "/api/datasets/loan_id/description", json=reading, headers={"Accept-Language": "zh-CN"}
    ).json()
    assert [column["used"] for column in answer["columns"]] == [
        False,
        True,
        True,
        True,
        True,
        False,
    ]
    assert answer["notices"][0]["message"].startswith("未使用“id”")


def test_a_profile_counts_every_known_cell(client):
    body = {"columns": ["sex", "body_mass_g"]}
    sex, mass = client.post("/api/datasets/penguins/profile", json=body).json()["columns"]
    assert dict(zip(sex["categories"], sex["counts"], strict=True)) == {"male": 168, "female": 165}
    assert (mass["low"], mass["high"], sum(mass["counts"])) == (2700, 6300, 342)
