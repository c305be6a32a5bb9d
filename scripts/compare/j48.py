"""Weka's J48: every node and weight, unpruned and pruned, with and without subtree raising."""

from collections.abc import Iterator
from pathlib import Path

import numpy as np

from core.evaluation import outcomes
from core.grow import grow
from core.options import resolve
from core.predict import class_shares, columns_of
from core.pruning.error_based import error_based
from core.tree import Tree

from .golden import Golden, far_apart, read_dataset, read_golden, unequal

TOLERANCE = 1e-6


def compare_all(folder: Path) -> Iterator[tuple[str, list[str]]]:
    paths = sorted((folder / "peers" / "weka").glob("*.j48.json"))
    if not paths:
        raise SystemExit(f"{folder}/peers/weka has no J48 files.")
    for path in paths:
        golden = read_golden(path)
        dataset = read_dataset(folder / golden["data"], golden["target"], "classification")
        grown = grow(dataset, resolve("classification", {"preset": "j48"}))
        trees = {
            "unpruned": grown,
            "pruned_no_raising": error_based(grown, raising=False).after().tree,
            "pruned": error_based(grown).after().tree,
        }
        for variant, tree in trees.items():
            name = f"J48 {path.name.split('.')[0]}: {variant}"
            yield (
                name,
                [*_compare_nodes(tree, golden[variant]), *_compare_rows(tree, golden[variant])],
            )


def _compare_nodes(tree: Tree, golden: Golden) -> Iterator[str]:
    yield from unequal("leaves", tree.n_leaves, golden["leaves"])
    yield from unequal("nodes", len(tree), golden["size"])
    waiting = [(0, golden["tree"], "root")]
    while waiting:
        ours, node, at = waiting.pop()
        label, children = tree.dataset.classes[tree.prediction[ours]], node.get("children", [])
        yield from far_apart(f"{at} counts", tree.counts[ours], node["counts"], TOLERANCE)
        yield from unequal(f"{at} class", label, node["prediction"])
        yield from unequal(f"{at} children", len(tree.children(ours)), len(children))
        if not children or len(children) != len(tree.children(ours)):
            continue
        rule, branches = tree.rules(ours)[0], [child["branch"] for child in children]
        feature = tree.dataset.features[rule["feature"]].name
        yield from unequal(f"{at} feature", feature, node["feature"])
        if "threshold" in node:
            yield from far_apart(f"{at} threshold", rule["threshold"], node["threshold"])
        else:
            groups = tree.groups(rule, len(children))
            yield from unequal(f"{at} branches", groups, [[branch] for branch in branches])
        for number, child in zip(tree.children(ours), children, strict=True):
            waiting.append((number, child, f"{at} / {feature} {child['branch']}"))


def _compare_rows(tree: Tree, golden: Golden) -> Iterator[str]:
    found = outcomes(tree, tree.dataset)
    correct = int((found.actual == found.predicted).sum())
    yield from unequal("correct rows", correct, golden["training_correct"])
    for row, theirs in golden.get("probabilities", {}).items():
        shares = class_shares(tree, columns_of(tree.dataset, np.array([int(row)])))[0]
        yield from far_apart(f"row {row} probabilities", shares, theirs, TOLERANCE)
