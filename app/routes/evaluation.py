"""How good a tree is: cross-validated, on held-out rows, and class by class."""

from typing import Annotated, Any

import numpy as np
from fastapi import APIRouter, Response
from pydantic import Field
from typing_extensions import TypedDict

from core.dataset import Dataset, Floats, Integers
from core.evaluation import (
    along_path,
    arrivals,
    errors_along,
    growing,
    importance,
    outcomes,
    shrinking,
)
from core.pruning.verdicts import Verdicts
from core.text import Refusal
from core.traversal import split_steps

from ..answers.score import Score, score_json
from ..jobs import Job
from ..trees.cross_validation import cross_validated
from ..trees.fitting import Fitted, fitted
from ..trees.shown import AboutTree, Shown, on_screen, verdicts_of
from ..trees.spec import Count
from ..web.call import Call

router = APIRouter()

#: A tree that subtree raising rearranges is scored afresh, at most this many times.
MAX_RESCORINGS = 60


class FoldedTree(AboutTree):
    folds: Count | tuple[Annotated[int, Field(ge=-(2**31), le=2**31)], ...] = 10


class ValidatedSubtree(TypedDict):
    alpha: float
    leaves: int
    error: float
    se: float


class CrossValidationJson(TypedDict):
    path: list[ValidatedSubtree]
    best_alpha: float
    one_se_alpha: float


@router.post("/api/cross-validation", response_model=CrossValidationJson)
async def cross_validation(body: FoldedTree, call: Call) -> Response:
    """Each subtree's error on unseen rows. `folds` is a count, or each row's fold number."""

    def work(job: Job) -> CrossValidationJson:
        fit = fitted(job, body.tree)
        found, alphas = cross_validated(job, fit, body.folds), fit.path.alphas
        columns = (part.tolist() for part in (alphas, fit.path.leaves, found.error, found.se))
        return {
            "path": [
                {"alpha": alpha, "leaves": leaves, "error": error, "se": se}
                for alpha, leaves, error, se in zip(*columns, strict=True)
            ],
            "best_alpha": alphas[found.best],
            "one_se_alpha": alphas[found.one_se],
        }

    return await call.answer(body, work)


class Importance(TypedDict):
    feature: str
    share: float


class EvaluationJson(TypedDict):
    training: Score
    held_out: Score | None
    importance: list[Importance]


@router.post("/api/evaluation", response_model=EvaluationJson)
async def evaluation(body: Shown, call: Call) -> Response:
    """One tree's errors on its training and held-out rows, and its features by importance."""

    def work(job: Job) -> EvaluationJson:
        tree, _, fit = on_screen(job, body)
        job.expect(fit.data.dataset.n_rows)
        shares, held_out = importance(tree), fit.data.held_out
        return {
            "training": score_json(tree, tree.dataset, tree.rows),
            "held_out": score_json(tree, held_out) if held_out else None,
            "importance": [
                {"feature": tree.dataset.features[feature].name, "share": shares[feature]}
                for feature in (-shares).argsort(kind="stable").tolist()
            ],
        }

    return await call.answer(body, work)


class HeldOutJson(TypedDict):
    """`errors[i]` belongs to step `steps[i]`. The `node_` lists follow the unpruned tree."""

    steps: list[int]
    errors: list[float]
    classes: list[str]
    node_rows: list[float]
    node_errors: list[float]
    node_counts: list[list[float]]


@router.post("/api/held-out", response_model=HeldOutJson)
async def held_out_errors(body: Shown, call: Call) -> Response:
    """The held-out error of every tree on a timeline: that of `pruning`, or of `alpha`, or else of
    growth in `order`. Also the held-out rows at each node.
    """

    def work(job: Job) -> dict[str, Any]:
        fit = fitted(job, body.tree)
        data = fit.data.held_out
        if data is None:
            raise Refusal(
                "No rows are held out. Give test_fraction or test_dataset.",
                "没有留出的行。请指定 test_fraction 或 test_dataset。",
            )
        job.expect(data.n_rows * len(data.features))
        steps, errors = _timeline(job, fit, body, data)
        rows, counts, node_errors = arrivals(fit.tree, data)
        return {
            "steps": steps,
            "errors": errors,
            "classes": data.classes,
            "node_rows": rows,
            "node_errors": node_errors,
            "node_counts": counts.tolist() if data.classes else [],
        }

    return await call.answer(body, work)


def _timeline(job: Job, fit: Fitted, shown: Shown, data: Dataset) -> tuple[Integers, Floats]:
    if shown.pruning:
        verdicts = verdicts_of(job, fit, shown.pruning)
        if verdicts.raises:
            return _rescored(job, verdicts, data)
        run = shrinking(fit.tree, verdicts.cut_in, len(verdicts) + 1)
    elif shown.alpha is not None:
        run = along_path(fit.tree, fit.path.node_alpha, fit.path.alphas)
    else:
        run = growing(fit.tree, split_steps(fit.tree, shown.order))
    return np.arange(run.length), errors_along(fit.tree, run, data)


def _rescored(job: Job, verdicts: Verdicts, data: Dataset) -> tuple[Integers, Floats]:
    changes = verdicts.cut.copy()
    changes[[raised.verdict for raised in verdicts.raises]] = True
    steps = np.append(0, changes.nonzero()[0] + 1)
    every = len(steps) <= MAX_RESCORINGS
    if not every:
        steps = np.linspace(0, len(verdicts), MAX_RESCORINGS).round().astype(np.int64)
    errors = np.empty(len(steps))
    for number, step in enumerate(steps.tolist()):
        job.checkpoint()
        errors[number] = outcomes(verdicts.after(step).tree, data).error
    if every:
        return np.arange(len(verdicts) + 1), errors[np.append(0, changes.cumsum())]
    return steps, errors
