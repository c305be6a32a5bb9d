"""Every refusal is one sentence that names its cause, in the language that was asked for."""

import re

import pytest

CHINESE = re.compile(r"[\u4e00-\u9fff]")


@pytest.mark.parametrize(
    ("body", "cause"),
    [
        ({}, "“dataset” is required"),
        ({"datasett": "iris"}, "“datasett” is not a known option"),
        ({"dataset": "iris", "reading": {"colour": 1}}, "“reading.colour” is not a known option"),
        ({"dataset": "iris", "max_depth": "deep"}, "“max_depth” must be a whole number"),
        ({"dataset": "iris", "min_samples_leaf": -1}, "“min_samples_leaf” must be"),
        ({"dataset": "iris", "criterion": "luck"}, "'gini'"),
        ({"dataset": "iris", "features": "petal_length"}, "“features” must be a list"),
        ({"dataset": "0" * 32}, "no such data set"),
        (["iris"], "one JSON object"),
    ],
)
def test_a_bad_request_names_its_cause(client, body, cause):
    english = client.post("/api/trees", json=body)
    chinese = client.post("/api/trees", json=body, headers={"Accept-Language": "zh-CN"})
    assert english.is_client_error
    assert cause in english.json()["detail"]
    assert chinese.status_code == english.status_code
    assert CHINESE.search(chinese.json()["detail"])


@pytest.mark.parametrize(
    "body",
    [
        b"",
        b"{",
        b"\xff\xfe\xfa",
        b"[" * 100_000,
        b'{"dataset": "\\ud800"}',
        b'{"dataset": "iris", "\\ud800": 1}',
        b'{"dataset": "iris", "target": "\\ud800"}',
        b'{"dataset": "iris", "min_impurity": NaN}',
        b'{"dataset": "iris", "seed": 1' + b"0" * 5000 + b"}",
    ],
    ids=lambda body: str(body[-24:]),
)
def test_broken_json_gets_a_sentence(client, body):
    answer = client.post("/api/trees", content=body, headers={"Content-Type": "application/json"})
    assert answer.is_client_error
    assert answer.json()["detail"].endswith(".")


@pytest.mark.parametrize(
    ("header", "chinese"),
    [
        ("", False),
        ("zh", True),
        ("zh-Hans-CN,zh;q=0.9,en;q=0.8", True),
        ("en-GB,zh;q=0.9", False),
        ("en;q=0.3, ZH-TW;q=0.7", True),
        ("fr,zh;q=0.5", True),
        ("zh;q=0", False),
        ("zhx,*", False),
    ],
)
def test_the_language_follows_the_request(client, header, chinese):
    detail = client.get("/nothing", headers={"Accept-Language": header}).json()["detail"]
    assert bool(CHINESE.search(detail)) == chinese
