"""Small awkward files, through the HTTP API. inputs/cases.json says what each must give, and why.

Its tree facts are for the full tree, found by a search of all splits in exact fractions. A column
is given by name or by position. In a message, `a|b` means either.
"""

import json
import re
from datetime import UTC, datetime

import pytest
from pytest import approx

from tests.intake.reading import INPUTS

CASES = json.loads((INPUTS / "cases.json").read_text(encoding="utf-8"))
# A case allows a message in place of its facts, and bounds the time. We hold it to the facts.
UNCHECKED = {"or_message_mentions", "max_seconds"}


class Opened:
    """A file uploaded and grown. Each method checks the expectation of the same name."""

    def __init__(self, client, file, target, options):
        self.client, self.again = client, (file, target, options)
        answer = client.post(f"/api/datasets?name={file}", content=(INPUTS / file).read_bytes())
        self.error = answer.json().get("detail") if answer.is_client_error else None
        if self.error:
            return
        assert answer.status_code == 201
        self.table = answer.json()
        self.names = [column["name"] for column in self.table["columns"]]
        self.by_name = dict(zip(self.names, self.table["columns"], strict=True))
        assert self.table["target"] == self.name(target)
        self.spec = {"dataset": self.table["id"], **options}
        self.tree = self.post("/api/trees", self.spec)
        self.nodes = self.tree["nodes"]

    def post(self, path, body):
        answer = self.client.post(path, json=body)
        assert answer.status_code == 200, answer.text
        return answer.json()

    def name(self, column):
        return self.names[column] if isinstance(column, int) else column

    def profile(self, name):
        path = f"/api/datasets/{self.table['id']}/profile"
        return self.post(path, {"columns": [name]})["columns"][0]

    def rows(self, count):
        assert self.table["rows"] == self.tree["rows"] == self.nodes[0]["samples"] == count

    def task(self, task):
        assert self.tree["task"] == task

    def column_count(self, count):
        assert len(self.names) == count

    def columns(self, kinds):
        for column, kind in enumerate(kinds) if isinstance(kinds, list) else kinds.items():
            assert self.by_name[self.name(column)]["kind"] == kind
            assert self.by_name[self.name(column)]["used"]

    def first_row(self, row):
        assert {name: self.profile(name)["values"][0] for name in row} == row

    def categories(self, categories):
        assert {name: sorted(self.profile(name)["categories"]) for name in categories} == categories

    def missing(self, counts):
        assert {name: self.by_name[name]["missing"] for name in counts} == counts

    def classes(self, counts):
        assert dict(zip(self.tree["classes"], self.nodes[0]["counts"], strict=True)) == counts

    def root_mean(self, mean):
        assert self.nodes[0]["prediction"] == approx(mean, rel=1e-9)

    def root_impurity(self, impurity):
        assert self.nodes[0]["impurity"] == approx(impurity, rel=1e-9)

    def root(self, expected):
        split = self.nodes[0]["split"]
        sizes = [self.nodes[child]["samples"] for child in self.nodes[0]["children"]]
        assert split["feature"] == self.name(expected["feature"])
        if "groups" in expected:
            found = sorted(zip(map(sorted, split["groups"]), sizes, strict=True))
            assert found == sorted(zip(expected["groups"], expected["sizes"], strict=True))
            return
        low, high = map(as_number, expected["between"])
        assert low <= split["threshold"] < high
        if "threshold" in expected:
            assert split["threshold"] == approx(expected["threshold"], rel=1e-9)
        if "sizes" in expected:
            assert sizes == expected["sizes"]

    def leaves(self, count):
        assert sum(not node.get("children") for node in self.nodes) == count

    def depth(self, depth):
        assert max(node["depth"] for node in self.nodes) == depth

    def pruning(self, expected):
        least = {subtree["alpha"]: subtree["leaves"] for subtree in self.tree["path"]}
        assert list(least) == approx(expected["alphas"], rel=1e-9, abs=0)
        assert list(least.values()) == expected["leaves"]

    def predict(self, trials):
        body = {"tree": self.spec, "rows": [trial["row"] for trial in trials]}
        assert self.post("/api/predictions", body)["predictions"] == [t["answer"] for t in trials]

    def not_used(self, names):
        assert not any(self.by_name[name]["used"] for name in names)
        assert not {feature["name"] for feature in self.tree["features"]} & set(names)

    def unique_names(self, _):
        assert len(set(self.names)) == len(self.names)

    def same_as(self, file):
        assert Opened(self.client, file, *self.again[1:]).nodes == self.nodes

    def repeatable(self, _):
        self.same_as(self.again[0])

    def error_mentions(self, items):
        assert all(re.search(item, self.error, re.IGNORECASE) for item in items)

    def message_mentions(self, items):
        for answer in (self.table, self.tree):
            notices = " ".join(notice["message"] for notice in answer["notices"])
            assert all(re.search(item, notices, re.IGNORECASE) for item in items)


def as_number(value):
    is_date = isinstance(value, str)
    return datetime.fromisoformat(value).replace(tzinfo=UTC).timestamp() if is_date else value


@pytest.mark.parametrize("case", CASES, ids=lambda case: case["file"])
def test_the_file_gives_what_its_case_expects(client, case):
    opened = Opened(client, case["file"], case["target"], case.get("options", {}))
    assert (opened.error is not None) == ("error_mentions" in case["expect"]), opened.error
    for fact in case["expect"].keys() - UNCHECKED:
        getattr(opened, fact)(case["expect"][fact])
