"""The page's logic, called directly and checked against plain Python."""

import math
import random

import pytest

from tests.browser.driver import in_module


@pytest.fixture(scope="module")
def call(browser, server_url):
    """`call("format.js", "module => ...", arguments)`, on one page for all of these tests."""
    page = browser.new_page(locale="en-US")
    page.goto(server_url)
    yield lambda name, *rest: in_module(page, f"model/{name}", *rest)
    page.close()


@pytest.fixture(scope="module", params=["penguins", "diabetes", "watermelon_missing"])
def tree(request, client):
    algorithm = "c45" if "melon" in request.param else "cart"
    return client.post("/api/trees", json={"dataset": request.param, "algorithm": algorithm}).json()


@pytest.mark.parametrize(
    ("name", "arguments", "text"),
    [
        ("threshold", [2.45, [1.9, 3.0]], "2.45"),
        ("threshold", [(0.1 + 0.2) / 2, [0.1, 0.2]], "0.15"),
        ("threshold", [4.60015, [4.5951, 4.6052]], "4.6"),
        ("threshold", [-1234.5678, [-1300.1, -1169.0356]], "−1235"),
        ("threshold", [3, [3, 4]], "3"),
        ("threshold", [math.nextafter(0, -1), [-1, 1]], "0"),
        ("threshold", [1.0, [1.0, math.nextafter(1, 2)]], "1"),
        ("threshold", [1_700_000_000_000.5, [1.7e12, 1.7e12 + 1]], "1700000000000.5"),
        ("threshold", [86_400 * 1.5, [86_400, 86_400 * 2], "date"], "1970-01-02"),
        ("threshold", [7_230, [3_600, 10_860], "date"], "1970-01-01 02:00"),
        ("number", [2 / 3], "0.667"),
        ("number", [0.4445], "0.445"),
        ("number", [5929.88], "5,930"),
        ("number", [-1.5e-9], "−1.5e−9"),
        ("number", [1e300], "1e300"),
        ("decimal", [0.05], "0.0500"),
        ("decimal", [0.00004, 0.3], "0.0000"),
        ("decimal", [1105.9999999999998], "1,106"),
        ("decimal", [8753.7792, 15764], "8,754"),
        ("figure", [0.0065217], "0.006522"),
        ("figure", [433.32344], "433.3234"),
        ("figure", [1.5], "1.5"),
        ("figure", [-0.00010026], "−1.003e−4"),
        ("countList", [["19,612", "6,238", "97/15"]], "[19612, 6238, 97/15]"),
        ("count", [7.9333], "7.93"),
        ("count", [0.004], "0.004"),
        ("percent", [5 / 80], "6.3%"),
        ("percent", [0.0002], "0.02%"),
        ("rows", [1], "1 row"),
    ],
)
def test_numbers_are_written_as_a_person_would(call, name, arguments, text):
    assert call("format.js", "(m, name, values) => m[name](...values)", name, arguments) == text


def test_a_shown_threshold_divides_the_rows_as_the_real_one_does(call):
    rng, pairs = random.Random(0), []
    for _ in range(2000):
        low = rng.uniform(-1, 1) * 10 ** rng.randint(-30, 30)
        pairs.append([low, low + abs(low) * 10 ** rng.uniform(-15, 1)])
    body = "(m, pairs) => pairs.map(([a, b]) => m.threshold(a / 2 + b / 2, [a, b]))"
    for (low, high), text in zip(pairs, call("format.js", body, pairs), strict=True):
        assert low <= float(text.replace("−", "-")) < high


def test_any_state_survives_the_url(call):
    states = [
        {"spec": {"dataset": "iris", "target": "1", "features": ["a&b=c", "宽度", "50%"]}},
        {"spec": {"max_depth": None, "reading": {"kinds": {"a.b": "date"}}}, "empty": {}},
        {"step": "all", "alpha": 1e-7, "name": "null", "quoted": '"x"', "blank": "", "on": True},
    ]
    body = "(m, states) => states.map((state) => m.textToState(m.stateToText(state)))"
    assert call("url-codec.js", body, states) == states


def test_growth_orders_are_the_textbook_traversals(call, tree):
    nodes = tree["nodes"]

    def preorder(node):
        below = [id for child in node["children"] for id in preorder(nodes[child])]
        return [node["id"], *below] if node["children"] else []

    depth_first = preorder(nodes[0])
    body = "(m, tree) => m.GROWTH_ORDERS.map((order) => m.splitOrder(tree, order))"
    assert call("sequence.js", body, tree) == [
        sorted(depth_first, key=lambda id: nodes[id]["step"]),
        depth_first,
        sorted(depth_first, key=lambda id: nodes[id]["depth"]),
    ]


def test_each_frame_of_pruning_is_the_servers_subtree(call, tree):
    def leaves(node, alpha):
        if not node["children"] or node["alpha"] <= alpha:
            return [node]
        return [leaf for child in node["children"] for leaf in leaves(tree["nodes"][child], alpha)]

    body = """(m, tree) => {
        const played = m.alphaSequence(tree);
        return [...m.leafTotals(played, (node) => node.error)].map((error, frame) =>
            [error, played.at(frame).leaves[0], m.frameOfAlpha(tree, played.x[frame])]);
    }"""
    found = call("sequence.js", body, tree)
    for frame, (subtree, (error, count, at)) in enumerate(zip(tree["path"], found, strict=True)):
        expected = leaves(tree["nodes"][0], subtree["alpha"])
        assert (count, at) == (subtree["leaves"], frame)
        assert error == pytest.approx(sum(leaf["error"] for leaf in expected), abs=1e-5)


def test_a_hundred_classes_have_a_colour_each(call):
    body = "(m) => Array.from({ length: 100 }, (_, index) => m.classColour(index))"
    assert len(set(call("colour.js", body))) == 100
