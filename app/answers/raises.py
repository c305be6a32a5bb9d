"""Subtree raising as JSON: the nodes that it rearranges, with the rows that they now hold."""

from dataclasses import replace
from typing import NotRequired

from typing_extensions import TypedDict

from core.pruning.verdicts import Raise
from core.tree import Tree


class Refilled(TypedDict):
    id: int
    parent: int | None
    children: list[int]
    depth: int
    samples: float
    counts: list[float]
    impurity: float
    prediction: str
    error: float
    gain: NotRequired[float]


class RaiseJson(TypedDict):
    """The node of this verdict takes the split of `child`. `nodes` is it and all now beneath it."""

    verdict: int
    child: int
    nodes: list[Refilled]


def raise_json(tree: Tree, raised: Raise) -> RaiseJson:
    ids, records = raised.ids.tolist(), raised.nodes.copy()
    place = {node: number for number, node in enumerate(ids)}
    for field in ("parent", "first_child"):
        records[field] = [place.get(node, 0) for node in records[field].tolist()]
    part = replace(tree, store=tree.store._replace(nodes=records, counts=raised.counts))
    nodes: list[Refilled] = []
    for number, node in enumerate(ids):
        parent, rows = int(raised.nodes["parent"][number]), float(records["weight"][number])
        nodes.append(
            {
                "id": node,
                "parent": parent if node else None,
                "children": [ids[child] for child in part.children(number)],
                "depth": records["depth"][number],
                "samples": rows,
                "counts": part.counts[number].tolist(),
                "impurity": part.impurity[number],
                "prediction": tree.dataset.classes[part.prediction[number]],
                "error": part.errors[number],
            }
        )
        if part.children(number):
            nodes[-1]["gain"] = part.falls[number] / rows
    return {"verdict": raised.verdict, "child": raised.child, "nodes": nodes}
