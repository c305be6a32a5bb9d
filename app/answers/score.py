"""How well a tree predicts some rows."""

from typing import NotRequired

import numpy as np
from typing_extensions import TypedDict

from core.dataset import Dataset, Integers
from core.evaluation import confusion, outcomes
from core.tree import Tree

MAX_POINTS = 1500


class Score(TypedDict):
    """`confusion[actual][predicted]` follows `classes`. Regression has a sample of the rows."""

    rows: int
    error: float
    classes: NotRequired[list[str]]
    confusion: NotRequired[list[list[int]]]
    actual: NotRequired[list[float]]
    predicted: NotRequired[list[float]]
    r_squared: NotRequired[float]


def score_json(tree: Tree, data: Dataset, rows: Integers | None = None) -> Score:
    found = outcomes(tree, data, rows)
    count = len(found.actual)
    score: Score = {"rows": count, "error": found.error}
    if data.classes:
        score["classes"] = list(data.classes)
        score["confusion"] = confusion(found, len(data.classes)).tolist()
        return score
    sample = np.linspace(0, count - 1, min(count, MAX_POINTS)).round().astype(np.int64)
    score["actual"] = found.actual[sample].tolist()
    score["predicted"] = found.predicted[sample].tolist()
    if np.ptp(found.actual) and (variance := float(found.actual.var())):
        score["r_squared"] = 1 - found.error / variance
    return score
