"""POST /api/trees: the answer, and that no cache ever changes it."""

import gzip
import json

import pytest

from app.trees import fitting


def grow(client, headers=None, **spec):
    answer = client.post("/api/trees", json={"dataset": "iris"} | spec, headers=headers)
    assert answer.status_code == 200, answer.text
    return answer.json()


def upload(client, text):
    return client.post("/api/datasets?name=a.csv", content=text.encode()).json()["id"]


def test_iris_has_its_textbook_root(client):
    tree = grow(client)
    root = tree["nodes"][0]
    assert (tree["task"], tree["rows"], tree["test_rows"]) == ("classification", 150, 0)
    assert (root["counts"], root["step"]) == ([50, 50, 50], 1)
    assert (root["split"]["feature"], root["split"]["threshold"]) == ("petal_length", 2.45)
    assert [root["impurity"], root["alpha"]] == pytest.approx([2 / 3, 1 / 3])
    assert [subtree["leaves"] for subtree in tree["path"]] == [9, 7, 5, 4, 3, 2, 1]


def test_a_held_out_share_is_stratified_and_seeded(client):
    tree = grow(client, test_fraction=0.2)
    assert (tree["rows"], tree["test_rows"], tree["nodes"][0]["counts"]) == (120, 30, [40, 40, 40])
    assert grow(client, test_fraction=0.2, seed=1)["nodes"] != tree["nodes"]


def test_a_second_file_is_matched_by_name_and_trains_nothing(client):
    training = upload(client, "size,kind\n1,a\n2,a\n7,b\n9,b\n")
    test = upload(client, "kind;size\na;1,5\nc;8\n;3\n")
    tree = grow(client, dataset=training, test_dataset=test)
    assert tree["nodes"] == grow(client, dataset=training)["nodes"]
    assert (tree["test_rows"], tree["classes"]) == (2, ["a", "b"])
    assert any("never saw" in notice["message"] for notice in tree["notices"])
    both = {"dataset": training, "test_dataset": test, "test_fraction": 0.5}
    assert "not both" in client.post("/api/trees", json=both).json()["detail"]


def test_a_choice_that_no_longer_fits_gets_a_notice_in_each_language(client):
    forced = [{"path": [0, 0, 0], "feature": "sepal_width", "threshold": 3}, {"path": [1]}]
    assert "1 of 2" in grow(client, forced=forced)["notices"][-1]["message"]
    chinese = grow(client, {"Accept-Language": "zh"}, forced=forced)
    assert "有 1 处" in chinese["notices"][-1]["message"]


def test_a_null_depth_is_not_mistaken_for_an_absent_one(client):
    assert grow(client, preset="rpart")["options"]["max_depth"] == 30
    assert grow(client, preset="rpart", max_depth=None)["options"]["max_depth"] is None


def test_a_tree_is_grown_once_and_compressed_only_for_other_machines(make_client, monkeypatch):
    grown, real = [], fitting.grow
    monkeypatch.setattr(fitting, "grow", lambda *given: grown.append(1) or real(*given))
    client, bodies = make_client(), {}
    for host in ("localhost", "192.168.1.20"):
        request = {"json": {"dataset": "iris"}, "headers": {"Host": host}}
        with client.stream("POST", "/api/trees", **request) as answer:
            bodies[host] = b"".join(answer.iter_raw())
    assert gzip.decompress(bodies["192.168.1.20"]) == bodies["localhost"]
    assert (
        grow(client, {"Accept-Language": "zh"})["nodes"] == json.loads(bodies["localhost"])["nodes"]
    )
    assert len(grown) == 1


def test_a_compressed_answer_is_not_also_cached_in_full(make_client):
    def cached_bytes(host):
        client = make_client()
        grow(client, {"Host": host}, dataset="penguins", target="body_mass_g")
        return client.app.state.services.workshop.cache.size

    assert cached_bytes("192.168.1.20") < cached_bytes("localhost")


def test_a_cache_too_small_for_anything_changes_no_answer(client, make_client):
    spec = {"dataset": "penguins", "test_fraction": 0.3}
    assert grow(make_client(cache_mb=0.001, cores=1), **spec) == grow(client, **spec)


def test_a_tree_with_too_many_nodes_is_refused_by_name(make_client):
    client = make_client(max_nodes=5)
    answer = client.post("/api/trees", json={"dataset": "iris"})
    assert (answer.status_code, answer.headers["x-refusal"]) == (422, "TooManyNodes")
    assert len(grow(client, max_depth=2)["nodes"]) == 5


def test_rows_are_removed_and_resampled_after_some_are_held_out(client):
    assert grow(client, without_rows=[1, 2, 150])["nodes"][0]["counts"] == [48, 50, 49]
    resampled = grow(client, test_fraction=0.2, resample=[0, 1])
    assert (resampled["rows"], resampled["test_rows"]) == (120, 30)
    assert resampled["nodes"] != grow(client, test_fraction=0.2)["nodes"]


def test_the_size_of_a_batch_of_nodes_does_not_show_in_the_answer(client, make_client, monkeypatch):
    spec = {"dataset": "penguins", "target": "body_mass_g"}
    whole = client.post("/api/trees", json=spec).json()
    monkeypatch.setattr("app.answers.tree_json._BATCH", 7)
    assert len(whole["nodes"]) > 100
    assert make_client().post("/api/trees", json=spec).json() == whole
