"""rpart: partitions, surrogates, the exact pruning path, and error on the stored folds."""

from collections.abc import Iterator
from pathlib import Path
from typing import Any

import numpy as np

from core.cross_validation import cross_validate, typical_alphas
from core.grow import grow
from core.options import resolve
from core.predict import columns_of, reach
from core.pruning.cost_complexity import weakest_link_path
from core.tree import Tree

from .golden import Golden, far_apart, read_dataset, read_golden, unequal

#: The files in which rpart follows its own method throughout. See docs/pruning.md for the rest.
STRICT = (
    *(f"{name}.deep" for name in ("kyphosis", "iris", "stagec")),
    *(f"{n}.default" for n in ("kyphosis", "iris", "stagec", "penguins", "cu_summary", "titanic")),
)


def compare_all(folder: Path) -> Iterator[tuple[str, list[str]]]:
    for name in STRICT:
        golden = read_golden(folder / "peers" / "rpart" / f"{name}.json")
        dataset = read_dataset(folder / "data" / golden["data"], golden["target"], golden["task"])
        control = golden["control"]
        given = {"min_samples_split": control["minsplit"], "min_samples_leaf": control["minbucket"]}
        grown = grow(dataset, resolve(dataset.task, {"preset": "rpart", **given}))
        alpha = control["cp"] * grown.errors[0] / dataset.n_rows
        tree = grown.cut(weakest_link_path(grown).cut_at(alpha))
        yield f"rpart {name}: tree and surrogates", list(_compare_nodes(tree, golden))
        yield f"rpart {name}: pruning path", list(_compare_path(tree, golden))
        yield f"rpart {name}: cross-validation", list(_compare_folds(tree, alpha, golden))


def _compare_nodes(tree: Tree, golden: Golden) -> Iterator[str]:
    theirs = {node["id"]: node for node in golden["nodes"]}
    their_id, waiting = np.zeros(len(tree), np.int64), [(0, 1)]
    while waiting:
        ours, number = waiting.pop()
        node, their_id[ours], at = theirs[number], number, f"node {number}"
        yield from unequal(f"{at} rows", tree.nodes["weight"][ours], node["n"])
        yield from far_apart(f"{at} risk", tree.errors[ours], node["risk"])
        if classes := tree.dataset.classes:
            yield from unequal(f"{at} counts", tree.counts[ours].tolist(), node["counts"])
            yield from unequal(f"{at} class", classes[tree.prediction[ours]], node["prediction"])
        else:
            yield from far_apart(f"{at} mean", tree.prediction[ours], node["prediction"])
        yield from unequal(f"{at} is split", not tree.is_leaf[ours], "split" in node)
        if tree.is_leaf[ours] or "split" not in node:
            continue

        # rpart's left child may be either of ours.
        split, *surrogates = tree.rules(ours)
        swapped = _test(tree, split, False) != _their_test(node["split"])
        yield from unequal(f"{at} split", _test(tree, split, swapped), _their_test(node["split"]))
        listed = node.get("surrogates", [])
        # rpart drops a categorical surrogate that disagrees on fewer than two rows.
        known = node["split"]["n_known"]
        kept = [s for s in surrogates if not s["n_members"] or (1 - s["agreement"]) * known > 1.5]
        listed = listed[: len(kept)] if len(kept) < len(surrogates) == 5 else listed
        yield from unequal(
            f"{at} surrogates",
            [(_test(tree, s, swapped), _rounded(s["agreement"]), int(s["routed"])) for s in kept],
            [(_their_test(s), _rounded(s["agree"]), s["n_routed"]) for s in listed],
        )
        for side, child in enumerate(tree.children(ours)):
            waiting.append((child, 2 * number + (side ^ swapped)))
    ends = their_id[reach(tree, columns_of(tree.dataset))]
    yield from unequal("rows in another leaf", int((ends != golden["node_of_row"]).sum()), 0)


def _rounded(value: float) -> float:
    return float(f"{value:.9g}")


def _test(tree: Tree, rule: Any, swapped: bool) -> tuple[object, ...]:
    name = tree.dataset.features[rule["feature"]].name
    if rule["n_members"]:
        return name, *tree.groups(rule)[:: -1 if swapped else 1]
    return name, _rounded(rule["threshold"]), "right" if rule["flipped"] != swapped else "left"


def _their_test(rule: Golden) -> tuple[object, ...]:
    if "threshold" in rule:
        return rule["feature"], _rounded(rule["threshold"]), rule["less_goes"]
    return rule["feature"], rule["left_levels"], rule["right_levels"]


def _column(rows: list[Golden], name: str) -> list[float]:
    """rpart lists the smallest tree first."""
    return [row[name] for row in reversed(rows)]


def _compare_path(tree: Tree, golden: Golden) -> Iterator[str]:
    path, theirs = weakest_link_path(tree), golden["exact_path"]
    yield from unequal("splits", (path.leaves - 1).tolist(), _column(theirs, "nsplit"))
    yield from far_apart("alpha", path.alphas * tree.dataset.n_rows, _column(theirs, "alpha"))
    yield from far_apart("cp", path.alphas / path.costs[-1], _column(theirs, "cp"))
    yield from far_apart("rel_error", path.costs / path.costs[-1], _column(theirs, "rel_error"))


def _compare_folds(tree: Tree, alpha: float, golden: Golden) -> Iterator[str]:
    path, table = weakest_link_path(tree), golden["cp_table"]
    # rpart's largest tree begins at the cp that it was given.
    alphas = typical_alphas(np.maximum(path.alphas, alpha))
    found = cross_validate(tree.dataset, tree.options, alphas, np.array(golden["folds"]))
    yield from far_apart("xerror", found.error / path.costs[-1], _column(table, "xerror"))
    yield from far_apart("xstd", found.se / path.costs[-1], _column(table, "xstd"))
