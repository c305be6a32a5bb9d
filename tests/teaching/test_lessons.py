"""Every number and claim of every lesson, against the page state beside it.

Each part has a function here, named after its lesson and its number. It asserts what the part says
in words, and returns what the part's numbers stand for, in the order of the English text.
"""

import math
import re
from collections import Counter
from functools import cached_property

import numpy as np
import pytest

from app.lessons import read_lessons
from app.samples import HERE as SAMPLES
from tests.teaching.numerals import numerals

PARTS = {
    f"{lesson.name}_{number}": part
    for lesson in read_lessons()
    for number, part in enumerate(lesson.parts, 1)
}


class Page:
    """What the server tells a page that is in a given state."""

    def __init__(self, client, state):
        self.client, self.state, self.spec = client, state, state["spec"]
        self.tree = self.grow()
        self.nodes = self.tree["nodes"]
        self.root = self.nodes[0]
        self.trial = dict(state.get("trial", {}))
        self.trial.pop("node", None)

    def grow(self, **changes):
        return self.client.post("/api/trees", json=self.spec | changes).raise_for_status().json()

    def ask(self, route, **body):
        body = {"tree": self.spec} | body
        return self.client.post(f"/api/{route}", json=body).raise_for_status().json()

    @cached_property
    def shown(self):
        if "prune" in (self.state.get("mode"), self.state.get("from")):
            return {"alpha": self.state.get("alpha", 0)}
        step = self.state.get("step", 0)
        return {} if step == "all" else {"step": step}

    @cached_property
    def leaves(self):
        def is_split(node):
            if "alpha" in self.shown:
                return node["children"] and node["alpha"] > self.shown["alpha"]
            return node["children"] and node["step"] <= self.shown.get("step", math.inf)

        reached = [self.root]
        for node in reached:
            reached += [self.nodes[child] for child in node["children"] if is_split(node)]
        return [node for node in reached if not is_split(node)]

    def error(self, rows="training"):
        return self.ask("evaluation", **self.shown)[rows]["error"]

    @cached_property
    def search(self):
        return self.ask("explanations", split=self.trial or None)

    def candidate(self, feature):
        return next(one for one in self.search["ranking"] if one["feature"] == feature)

    @cached_property
    def links(self):
        found = self.ask("weakest-links", **self.shown)["candidates"]
        return {f"t{link['number']}": link for link in found}

    @cached_property
    def validation(self):
        return self.ask("cross-validation", folds=10)

    def validated(self, choice):
        alpha = self.validation[choice]
        return next(subtree for subtree in self.validation["path"] if subtree["alpha"] == alpha)

    def forest(self, features):
        return self.ask("forests", trees=100, max_features=features, seed=0)


def weakest(links):
    return {name for name, link in links.items() if link["weakest"]}


def sizes(working):
    return [branch["samples"] for branch in working["branches"]]


def impurity_1(page):
    (each,) = set(page.root["counts"])
    assert page.leaves == [page.root]
    assert page.root["impurity"] == pytest.approx(1 - 3 * (1 / 3) ** 2)
    return page.root["samples"], each, 1, len(page.tree["classes"]), 1, 3, page.root["impurity"], 0


def impurity_2(page):
    split = page.search["shown"]
    assert split["test"]["feature"] == "sepal_width"
    assert all(branch["impurity"] > 0 for branch in split["branches"])
    return split["test"]["threshold"], *sizes(split), split["after"], split["gain"]


def impurity_3(page):
    split = page.search["shown"]
    assert page.search["spread"]["feature"] == "petal_length"
    assert split["shortfall"] > 0
    return split["test"]["threshold"], split["gain"]


def impurity_4(page):
    pure, mixed = page.leaves
    rival = page.ask("explanations", split={"feature": "petal_width"})["shown"]
    assert (pure["prediction"], page.root["split"]["feature"]) == ("setosa", "petal_length")
    assert [branch["counts"] for branch in rival["branches"]] == [pure["counts"], mixed["counts"]]
    assert (page.root["impurity"], page.root["gain"]) == pytest.approx((2 / 3, 1 / 3))
    told = page.root["split"]["threshold"], pure["samples"], pure["impurity"], mixed["impurity"]
    return *told, 2, 3, mixed["samples"], page.root["samples"], mixed["impurity"], 1, 3


def impurity_5(page):
    (next_split,) = (node for node in page.leaves if node.get("step") == page.state["step"] + 1)
    assert np.count_nonzero(next_split["counts"]) == 2
    return (next_split["samples"],)


def impurity_6(page):
    assert len(page.leaves) == 3
    return sum(leaf["error"] for leaf in page.leaves), page.root["samples"]


def regression_1(page):
    y = np.loadtxt(SAMPLES / "data" / "regression_10.csv", delimiter=",", skiprows=1)[:, 1]
    assert page.root["error"] == pytest.approx(((y - y.mean()) ** 2).sum())
    return y.mean(), page.root["error"]


def regression_2(page):
    split = page.search["shown"]
    left, right = (branch["impurity"] for branch in split["branches"])
    assert left < right / 100
    return split["test"]["threshold"], split["after"]


def regression_3(page):
    means, errors = ([leaf[name] for leaf in page.leaves] for name in ("prediction", "error"))
    removed = 1 - sum(errors) / page.root["error"]
    return page.root["split"]["threshold"], *means, *errors, sum(errors), removed


def regression_4(page):
    beyond = page.ask("predictions", **page.shown, rows=[{"x": x} for x in (-50, -1, 7, 50)])
    assert len(set(beyond["predictions"][:2])) == len(set(beyond["predictions"][2:])) == 1
    return page.state["step"], len(page.leaves), page.error()


def regression_5(page):
    noise = float(page.spec["dataset"].rpartition("-")[2])
    return len(page.leaves), page.tree["rows"], page.error(), noise**2


def overfitting_1(page):
    assert len(page.leaves) == 2
    return page.tree["rows"], page.tree["test_rows"], page.error("held_out")


def overfitting_2(page):
    so_far = page.ask("held-out", step=0)["errors"][: page.state["step"] + 1]
    assert all(np.diff(so_far) < 0)
    return page.state["step"], page.error(), page.error("held_out")


def overfitting_3(page):
    assert page.error("held_out") > min(page.ask("held-out", step=0)["errors"])
    return page.error(), page.error("held_out")


def overfitting_4(page):
    return len(page.leaves), sum(leaf["samples"] == 1 for leaf in page.leaves)


def overfitting_5(page):
    assert (
        page.error("held_out")
        < page.ask("evaluation", tree=page.spec | {"max_depth": None})["held_out"]["error"]
    )
    return page.spec["max_depth"], len(page.leaves), page.error("held_out")


def overfitting_6(page):
    assert page.ask("evaluation")["training"]["error"] == 0
    assert len(page.grow(min_impurity_decrease=0.02)["nodes"]) == 1
    return (page.search["best"]["gain"],)


def pruning_1(page):
    assert page.tree["options"]["ccp_cost"] == "error"
    assert len(page.leaves) == sum(not node["children"] for node in page.nodes)
    wrong = sum(leaf["error"] for leaf in page.leaves)
    return len(page.leaves), wrong, page.tree["rows"], page.shown["alpha"]


def pruning_2(page):
    link, rows = page.links["t2"], page.tree["rows"]
    as_leaf, as_branch, leaves = link["as_leaf"], link["as_subtree"], link["leaves"]
    assert (link["node"], weakest(page.links)) == (page.state["node"], {"t4"})
    formula = as_leaf, rows, as_branch, rows, leaves, 1, link["g"]
    return as_leaf, as_branch, leaves, *formula, page.links["t4"]["g"]


def pruning_3(page):
    before = Page(page.client, page.state | {"alpha": 0}).links
    assert set(before) - set(page.links) == {"t4"}
    assert {name for name in page.links if page.links[name]["g"] != before[name]["g"]} == {
        "t1",
        "t2",
    }
    return (page.tree["path"][1]["alpha"],)


def pruning_4(page):
    path = page.tree["path"]
    assert weakest(Page(page.client, page.state | {"alpha": path[1]["alpha"]}).links) == {
        "t2",
        "t3",
    }
    assert len(page.leaves) == path[2]["leaves"]
    return path[2]["alpha"], page.root["alpha"], *(subtree["leaves"] for subtree in path)


def pruning_5(page):
    full, best = page.validation["path"][0], page.validated("best_alpha")
    assert len(page.leaves) == best["leaves"]
    return full["leaves"], full["error"], best["error"], best["leaves"]


def pruning_6(page):
    best, simple = page.validated("best_alpha"), page.validated("one_se_alpha")
    near = [one for one in page.validation["path"] if one["error"] <= best["error"] + best["se"]]
    assert len(page.leaves) == simple["leaves"] == min(one["leaves"] for one in near)
    return best["se"], simple["leaves"], simple["error"]


def algorithms_1(page):
    assert page.root["split"]["feature"] == "owns_house"
    return page.root["samples"], page.root["counts"][1], page.root["impurity"], page.root["gain"]


def algorithms_2(page):
    assert page.root["split"]["feature"] == "id"
    assert {leaf["samples"] for leaf in page.leaves} == {1}
    return len(page.leaves), page.root["gain"]


def algorithms_3(page):
    ids, winner = page.candidate("id"), page.candidate("owns_house")
    divisor = ids["split_information"]
    assert winner["winner"]
    assert divisor == pytest.approx(math.log2(page.tree["rows"]))
    return page.tree["rows"], divisor, ids["gain"], divisor, ids["score"], winner["score"]


def algorithms_4(page):
    barred = page.candidate("temperature")
    assert barred["score"] == max(one["score"] for one in page.search["ranking"])
    assert barred["gain"] < page.search["average_gain"]
    assert min(sizes(page.ask("explanations", split={"feature": "temperature"})["shown"])) == 1
    assert page.root["split"]["feature"] == "outlook"
    return (barred["score"],)


def algorithms_5(page):
    refused, approved = page.leaves
    assert (page.root["split"]["feature"], approved["prediction"]) == ("id", "yes")
    after = refused["impurity"] + approved["impurity"]
    return approved["samples"], refused["samples"], page.root["impurity"], after


def algorithms_6(page):
    def outline(tree):
        return [(node["counts"], node.get("split", {}).get("feature")) for node in tree["nodes"]]

    for algorithm in ("id3", "c45"):
        assert outline(page.grow(algorithm=algorithm)) == outline(page.tree)
    assert page.error() == 0
    return (len(page.leaves),)


def root_feature(tree):
    return tree["nodes"][0]["split"]["feature"]


def forests_1(page):
    roots = [root_feature(page.grow(criterion=name)) for name in ("gini", "entropy")]
    assert (page.state["pair"], roots) == ("criterion", ["proline", "flavanoids"])
    return (page.tree["rows"],)


def forests_2(page):
    removed = page.state["removed"]
    assert removed["of"] == f"{page.spec['dataset']}/{page.tree['target']}"
    roots = root_feature(page.tree), root_feature(page.grow(without_rows=removed["is"]))
    assert roots == ("proline", "color_intensity")
    return removed["is"]


def forests_3(page):
    forest = page.ask("forests/pictures", trees=100, max_features="all", seed=0, x="hue", y="ash")
    wins = Counter(member["top"][0]["split"]["feature"] for member in forest["members"])
    return page.tree["rows"], wins.total(), wins["proline"], len(wins)


def forests_4(page):
    return page.forest("all")["oob_error"], page.validation["path"][0]["error"]


def forests_5(page):
    forest, (bagging, single) = page.forest("sqrt"), forests_4(page)
    return forest["max_features"], len(page.tree["features"]), single, bagging, forest["oob_error"]


def as_written(value, like):
    """A whole number must be exact, unless it is a large figure or a percentage."""
    if like.endswith("%"):
        return f"{value * 100:.{len(like[:-1].partition('.')[2])}f}%"
    if "." not in like and value < 200:
        return f"{value:g}"
    return f"{value:,.{len(like.partition('.')[2])}f}"


@pytest.mark.parametrize("name", PARTS)
def test_what_a_part_says_is_true(client, name):
    part = PARTS[name]
    written = numerals(part.text.en)
    values = globals()[name](Page(client, part.state))
    assert [as_written(*pair) for pair in zip(values, written, strict=True)] == written
    assert Counter(numerals(part.text.zh)) == Counter(written)


@pytest.mark.parametrize("name", [name for name, part in PARTS.items() if part.spec_zh])
def test_the_chinese_table_grows_the_same_tree(client, name):
    part = PARTS[name]
    english = Page(client, part.state)
    chinese = english.grow(**part.spec_zh)
    columns = [[one["name"] for one in tree["features"]] for tree in (english.tree, chinese)]

    def outline(tree, names):
        tests = [node.get("split", {}).get("feature") for node in tree["nodes"]]
        return Counter(
            (node["depth"], tuple(sorted(node["counts"])), test and names.index(test))
            for node, test in zip(tree["nodes"], tests, strict=True)
        )

    assert outline(chinese, columns[1]) == outline(english.tree, columns[0])
    assert set(re.findall("“(.+?)”", part.text.zh)) <= set(columns[1])


def test_there_are_six_short_lessons(client):
    lessons = client.get("/api/lessons").json()
    assert len(lessons) == 6
    assert max(len(part["text"]["en"]) for one in lessons for part in one["parts"]) <= 260
