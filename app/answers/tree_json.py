"""A tree as JSON. The typed dicts describe it for OpenAPI; no model is built per node."""

import math
from collections.abc import Callable, Iterator
from dataclasses import asdict
from typing import Any, Literal, NotRequired

import numpy as np
import orjson
from numpy.typing import NDArray
from typing_extensions import TypedDict

from core.dataset import Kind, Task
from core.kernels.records import NONE, Records, Stop
from core.options import Options, resolve, unavailable
from core.pruning.cost_complexity import Path
from core.tree import Tree

from .notices import Message

_BATCH = 2000
_ALL = slice(None)
_SURROGATE_FIELDS = ("flipped", "agreement", "routed")

StopName = Literal[
    "pure",
    "max_depth",
    "max_leaf_nodes",
    "min_samples_split",
    "min_samples_leaf",
    "min_impurity",
    "min_impurity_decrease",
    "min_gain",
    "no_gain",
    "no_split",
    "collapsed",
    "empty",
    "forced",
    "pruned",
]


class Test(TypedDict):
    """`x <= threshold` goes to the first child; `groups` has one list of categories a child."""

    feature: str
    threshold: NotRequired[float]
    between: NotRequired[tuple[float, float]]
    groups: NotRequired[list[list[str]]]


class Surrogate(Test):
    flipped: bool
    agreement: float
    routed: int


class Split(Test):
    """`missing` is the child for a row that no test places, or null where all children share it."""

    missing: int | None
    surrogates: NotRequired[list[Surrogate]]


class Node(TypedDict):
    id: int
    parent: int | None
    children: list[int]
    depth: int
    samples: float
    counts: NotRequired[list[float]]
    impurity: float
    prediction: str | float
    error: float
    split: NotRequired[Split]
    gain: NotRequired[float]
    step: NotRequired[int]
    alpha: NotRequired[float]
    stop: NotRequired[StopName]
    forced: NotRequired[bool]


class Subtree(TypedDict):
    alpha: float
    leaves: int
    cost: float


class Feature(TypedDict):
    name: str
    kind: Kind
    categories: NotRequired[list[str]]


class Unavailable(TypedDict):
    option: str
    value: str | bool
    reason: str


class TreeJson(TypedDict):
    task: Task
    target: str
    target_kind: Kind
    classes: list[str]
    features: list[Feature]
    rows: int
    test_rows: int
    options: Options
    changed: list[str]
    unavailable: list[Unavailable]
    nodes: list[Node]
    path: list[Subtree]
    notices: list[Message]


def _tidy(counts: NDArray[Any]) -> list[Any]:
    """Whole rows are written without a decimal point."""
    whole = counts.astype(np.int64)
    return (whole if (whole == counts).all() else counts).tolist()  # type: ignore[no-any-return]


def _tests(tree: Tree, inner: Records) -> dict[int, dict[str, Any]]:
    """The splits and surrogates of these nodes, by rule number."""
    if not len(inner):
        return {}
    first = int(inner["first_rule"].min())
    rules = tree.store.rules[first : (inner["first_rule"] + inner["n_rules"]).max()]
    names = [column.name for column in tree.dataset.features]
    tests: list[dict[str, Any]] = [
        {"feature": names[feature], "threshold": threshold, "between": (low, high)}
        for feature, threshold, low, high in _fields(rules, "feature", "threshold", "low", "high")
    ]
    sides = np.full(len(rules), 2)
    sides[inner["first_rule"] - first] = inner["n_children"]
    for number in np.isnan(rules["low"]).nonzero()[0].tolist():
        test = tests[number]
        del test["between"]
        if math.isnan(test["threshold"]):
            del test["threshold"]
            test["groups"] = tree.groups(rules[number], sides[number])
    surrogates = (~np.isnan(rules["agreement"])).nonzero()[0]
    for number, values in zip(
        surrogates.tolist(), _fields(rules[surrogates], *_SURROGATE_FIELDS), strict=True
    ):
        tests[number].update(zip(_SURROGATE_FIELDS, values, strict=True))
    return dict(enumerate(tests, first))


def _fields(records: Records, *names: str) -> Iterator[tuple[Any, ...]]:
    return zip(*(records[name].tolist() for name in names), strict=True)


def nodes_json(tree: Tree, path: Path, ids: slice = _ALL) -> list[Any]:
    table, classes = tree.nodes[ids], tree.dataset.classes
    nodes: list[dict[str, Any]] = [
        {
            "id": number,
            "parent": None if parent == NONE else parent,
            "children": (),
            "depth": depth,
            "samples": samples,
            "impurity": impurity,
            "prediction": classes[prediction] if classes else prediction,
            "error": error,
        }
        for number, parent, depth, samples, impurity, prediction, error in zip(
            range(len(tree))[ids],
            table["parent"].tolist(),
            table["depth"].tolist(),
            _tidy(table["weight"]),
            tree.impurity[ids].tolist(),
            tree.prediction[ids].tolist(),
            _tidy(tree.errors[ids]) if classes else tree.errors[ids].tolist(),
            strict=True,
        )
    ]
    if classes:
        for node, counts in zip(nodes, _tidy(tree.counts[ids]), strict=True):
            node["counts"] = counts
    leaves, inner = (table["n_children"] == 0).nonzero()[0], table["n_children"].nonzero()[0]
    stops = [stop.name.lower() for stop in Stop]
    for number, stop in zip(leaves.tolist(), table["stop"][leaves].tolist(), strict=True):
        nodes[number]["stop"] = stops[stop]
    for number in table["forced"].nonzero()[0].tolist():
        nodes[number]["forced"] = True

    tests = _tests(tree, table[inner])
    for number, gain, step, alpha, (child, n_children, rule, n_rules, fallback) in zip(
        inner.tolist(),
        (tree.falls[ids][inner] / table["weight"][inner]).tolist(),
        tree.steps[ids][inner].tolist(),
        path.node_alpha[ids][inner].tolist(),
        _fields(table[inner], "first_child", "n_children", "first_rule", "n_rules", "fallback"),
        strict=True,
    ):
        node, split = nodes[number], tests[rule]
        split["missing"] = None if fallback == NONE else fallback
        if n_rules > 1:
            split["surrogates"] = [tests[rule + i] for i in range(1, n_rules)]
        node["children"], node["split"] = tuple(range(child, child + n_children)), split
        node["gain"], node["step"], node["alpha"] = gain, step, alpha
    return nodes


def _written_nodes(tree: Tree, path: Path, checkpoint: Callable[[], None]) -> orjson.Fragment:
    """In batches, so that a huge tree takes little memory and gives way to other jobs."""
    batches = []
    for first in range(0, len(tree), _BATCH):
        checkpoint()
        batches.append(orjson.dumps(nodes_json(tree, path, slice(first, first + _BATCH)))[1:-1])
    return orjson.Fragment(b"[%b]" % b",".join(batches))


def tree_json(
    tree: Tree, path: Path, given: dict[str, Any], checkpoint: Callable[[], None]
) -> dict[str, Any]:
    """All of `TreeJson` but `test_rows` and `notices`. `given` is `Spec.given`."""
    dataset, options = tree.dataset, asdict(tree.options)
    plain = asdict(resolve(dataset.task, {}))
    return {
        "task": dataset.task,
        "target": dataset.target.name,
        "target_kind": dataset.target.kind,
        "classes": dataset.classes,
        "features": [
            {"name": column.name, "kind": column.kind}
            | ({"categories": column.categories} if column.kind == "categorical" else {})
            for column in dataset.features
        ],
        "rows": len(tree.training_rows),
        "options": options,
        "changed": [name for name in options if name not in given and options[name] != plain[name]],
        "unavailable": [
            {"option": option, "value": value, "reason": reason}
            for option, value, reason in unavailable(dataset.task, given)
        ],
        "nodes": _written_nodes(tree, path, checkpoint),
        "path": [
            {"alpha": alpha, "leaves": leaves, "cost": cost}
            for alpha, leaves, cost in zip(*(part.tolist() for part in path[:3]), strict=True)
        ],
    }
