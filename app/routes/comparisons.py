"""Two trees on the same rows."""

from dataclasses import dataclass
from typing import Literal, NamedTuple

import numpy as np
from fastapi import APIRouter, Response

from core.comparison import differing, estimate, out_of_fold
from core.cross_validation import typical_alphas
from core.dataset import Column, Floats, Integers
from core.evaluation import outcomes
from core.holdout import hold_out
from core.text import Refusal, Text

from ..jobs import Job
from ..trees.cross_validation import cross_validated, folds_of
from ..trees.fitting import Fitted, fitted
from ..trees.spec import Count, Spec, Strict
from ..trees.tables import table_like
from ..web.call import Call

router = APIRouter()

MOST_LISTED = 100
#: What decides the rows, their target and their folds.
_SHARED = (
    *("dataset", "reading", "target", "task", "test_fraction", "test_dataset"),
    *("seed", "without_rows", "resample"),
)
_TESTING = Text("Testing both trees on the same folds…", "正在用相同的折检验两棵树…")


class Side(Strict):
    """`pruning` cuts the tree at the alpha that cross-validation chooses."""

    tree: Spec
    pruning: Literal["none", "cv_minimum", "cv_one_se"] = "none"


class ComparisonRequest(Strict):
    left: Side
    right: Side
    folds: Count = 10


@dataclass(frozen=True)
class Standing:
    alpha: float | None
    leaves: int
    depth: int
    training_error: float
    #: On the held-out rows or, where there are none, cross-validated.
    error: float
    se: float


@dataclass(frozen=True)
class Difference:
    #: From 1, in the table or in the second file.
    row: int
    actual: str | float
    predictions: tuple[str | float, str | float]


@dataclass(frozen=True)
class Comparison:
    sides: tuple[Standing, Standing]
    #: Null where the trees are tested on held-out rows.
    folds: int | None
    tested_rows: int
    #: The tested rows whose two predictions differ, and the first of them.
    differing_rows: int
    differences: list[Difference]
    #: In regression, how far apart the two predictions of a row are on average.
    mean_gap: float | None


class _Judged(NamedTuple):
    standing: Standing
    predicted: Floats


@router.post("/api/comparisons", response_model=Comparison)
async def compare(body: ComparisonRequest, call: Call) -> Response:
    """Both trees' sizes and errors, and the unseen rows on which they disagree."""
    return await call.answer(body, lambda job: _compare(job, body))


def _compare(job: Job, body: ComparisonRequest) -> Comparison:
    for name in _SHARED:
        if getattr(body.left.tree, name) != getattr(body.right.tree, name):
            raise Refusal(
                f"Two trees are compared on the same rows, so give both the same {name}.",
                f"两棵树要在相同的行上比较，请为二者指定相同的 {name}。",
            )
    fit = fitted(job, body.left.tree)
    folds = min(body.folds, len(np.unique(fit.tree.training_rows)))
    target, numbers = _tested(job, fit, body.left.tree)
    left, right = (
        job.cached(("judged", side, folds), lambda side=side: _judge(job, side, folds, target))  # type: ignore[misc]
        for side in (body.left, body.right)
    )
    label = target.known_cell
    found = differing(left.predicted, right.predicted, bool(target.categories))
    differences = [
        Difference(
            numbers[at],
            label(target.values[at]),
            (label(left.predicted[at]), label(right.predicted[at])),
        )
        for at in found[:MOST_LISTED]
    ]
    gap = None if target.categories else float(np.abs(left.predicted - right.predicted).mean())
    used_folds = None if fit.data.held_out else folds
    standings = left.standing, right.standing
    return Comparison(standings, used_folds, len(numbers), len(found), differences, gap)


def _tested(job: Job, fit: Fitted, spec: Spec) -> tuple[Column, Integers]:
    """The target of the rows that the trees are tested on, and those rows' numbers."""
    data = fit.data
    if spec.test_dataset is not None and data.held_out:
        whole = table_like(job, spec.test_dataset, data.selection).target or data.held_out.target
        return data.held_out.target, np.flatnonzero(~np.isnan(whole.values)) + 1
    rows = fit.tree.training_rows
    if spec.test_fraction:
        _, rows = hold_out(data.dataset, spec.test_fraction, spec.seed)
    return data.dataset.target.on_rows(rows), data.selection.rows[rows] + 1


def _judge(job: Job, side: Side, folds: int, target: Column) -> _Judged:
    fit = fitted(job, side.tree)
    tree, data, alpha, typical_alpha = fit.tree, fit.data, None, None
    if side.pruning != "none":
        validated = cross_validated(job, fit, folds)
        chosen = validated.best if side.pruning == "cv_minimum" else validated.one_se
        alpha, typical_alpha = fit.path.alphas[chosen], typical_alphas(fit.path.alphas)[chosen]
        tree = tree.cut(fit.path.cut_at(alpha))
    if data.held_out:
        predicted = outcomes(tree, data.held_out).predicted
    else:
        job.expect(data.cells * 4)
        predicted = out_of_fold(
            tree,
            data.dataset,
            folds_of(fit, folds),
            typical_alpha,
            lambda done: job.report(_TESTING, done),
            job.threads,
            job.settings.max_nodes,
        )
    standing = Standing(
        alpha,
        tree.n_leaves,
        int(tree.nodes["depth"].max()),
        outcomes(tree, tree.dataset, tree.rows).error,
        *estimate(target.values, predicted, bool(target.categories)),
    )
    return _Judged(standing, predicted)
