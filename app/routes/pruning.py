"""Why a tree is cut where it is, by each method."""

from typing import Annotated, Any, Literal, NotRequired

import numpy as np
from fastapi import APIRouter, Response
from pydantic import Field
from typing_extensions import TypedDict

from core.dataset import Integers
from core.evaluation import along_path, errors_along, outcomes
from core.options import CcpCost
from core.pruning.verdicts import at_most
from core.pruning.weakest_links import links_of
from core.traversal import book_numbers

from ..answers.raises import RaiseJson, raise_json
from ..jobs import Job
from ..trees.cross_validation import cross_validated
from ..trees.fitting import Fitted, fitted
from ..trees.shown import AboutTree, Method, Pruning, PruningSettings, Shown, on_screen, verdicts_of
from ..trees.spec import Count
from ..web.call import Call

router = APIRouter()


def _numbers(job: Job, fit: Fitted) -> Integers:
    return job.cached(("book numbers", fit), lambda: book_numbers(fit.tree))


class LinksQuestion(Shown):
    node: Count | None = Field(None, description="The candidate to give as `subject`")
    offset: Count = 0
    limit: Annotated[int, Field(ge=1, le=1000)] = 50


class Link(TypedDict):
    """R(t) is `as_leaf / divisor`, and R(Tt) is `as_subtree / divisor`."""

    node: int
    number: int
    as_leaf: float
    as_subtree: float
    leaves: int
    g: float
    weakest: bool


class LinksJson(TypedDict):
    """`candidates` is one page of `count`, weakest first. `g` has all of them, by node id."""

    cost: CcpCost | Literal["squared_error"]
    divisor: float
    count: int
    offset: int
    candidates: list[Link]
    subject: Link | None
    weakest: list[int]
    g: list[float | None]


@router.post("/api/weakest-links", response_model=LinksJson)
async def weakest_links(body: LinksQuestion, call: Call) -> Response:
    """g(t) of every inner node of a subtree. A node's `number` is what a book would call it."""

    def work(job: Job) -> dict[str, Any]:
        tree, ids, fit = on_screen(job, body)
        links, numbers = links_of(tree), _numbers(job, fit)
        nodes, g = ids[links.node], np.full(len(fit.tree), np.nan)
        g[nodes] = links.g

        def link(rank: int) -> dict[str, Any]:
            fields = ("as_leaf", "as_subtree", "leaves", "g", "weakest")
            named = {"node": nodes[rank], "number": numbers[nodes[rank]]}
            return named | {field: getattr(links, field)[rank] for field in fields}

        ranks = range(len(nodes))
        subject = [*(nodes == body.node).nonzero()[0], *ranks[:1]]
        return {
            "cost": tree.options.ccp_cost if tree.dataset.classes else "squared_error",
            "divisor": links.divisor,
            "count": len(nodes),
            "offset": body.offset,
            "candidates": [link(rank) for rank in ranks[body.offset :][: body.limit]],
            "subject": link(subject[0]) if subject else None,
            "weakest": nodes[links.weakest],
            "g": g,
        }

    return await call.answer(body, work)


class VerdictsQuestion(AboutTree):
    pruning: Pruning


class VerdictsJson(TypedDict):
    """One entry a verdict, with the formula's other numbers in `terms`. Where `as_subtree` is a
    sum, `parts` has (verdict, rows, number) for each child.
    """

    method: Method
    node: list[int]
    number: list[int]
    as_leaf: list[float]
    as_subtree: list[float]
    cut: list[bool]
    terms: dict[str, list[float]]
    parts: list[tuple[float, float, float]]
    raises: list[RaiseJson]


@router.post("/api/pruning", response_model=VerdictsJson)
async def pruning(body: VerdictsQuestion, call: Call) -> Response:
    """Every node that a method examines, in its order, with the numbers compared."""

    def work(job: Job) -> dict[str, Any]:
        fit = fitted(job, body.tree)
        found = verdicts_of(job, fit, body.pruning)
        return {
            "method": body.pruning.method,
            "number": _numbers(job, fit)[found.node],
            **{name: getattr(found, name) for name in ("node", "as_leaf", "as_subtree", "cut")},
            "terms": found.terms,
            "parts": [] if found.parts is None else found.parts,
            "raises": [raise_json(fit.tree, raised) for raised in found.raises],
        }

    return await call.answer(body, work)


class MethodsQuestion(AboutTree):
    folds: Count = 10
    settings: PruningSettings = PruningSettings()


class Outcome(TypedDict):
    """A method that chose its cuts on the held-out rows has no `held_out_error`, since they are no
    test of it. Its error on them is `selection_error`.
    """

    method: Literal["none", "cv_minimum", "cv_one_se", "held_out_minimum"] | Method
    alpha: NotRequired[float]
    leaves: int
    training_error: float
    held_out_error: NotRequired[float]
    selection_error: NotRequired[float]


class MethodsJson(TypedDict):
    methods: list[Outcome]


@router.post("/api/pruning-methods", response_model=MethodsJson)
async def pruning_methods(body: MethodsQuestion, call: Call) -> Response:
    """What each method that applies makes of one tree."""
    return await call.answer(body, lambda job: {"methods": _side_by_side(job, body)})


def _side_by_side(job: Job, body: MethodsQuestion) -> list[dict[str, Any]]:
    fit = fitted(job, body.tree)
    held_out, alphas, spec = fit.data.held_out, fit.path.alphas, body.tree
    trees = {"none": Shown(tree=spec)}
    if (distinct_rows := len(np.unique(fit.tree.training_rows))) > 1:
        validated = cross_validated(job, fit, min(body.folds, distinct_rows))
        trees["cv_minimum"] = Shown(tree=spec, alpha=alphas[validated.best])
        trees["cv_one_se"] = Shown(tree=spec, alpha=alphas[validated.one_se])
    methods: list[Method] = ["rep"] if held_out else []
    if held_out:
        errors = errors_along(fit.tree, along_path(fit.tree, fit.path.node_alpha, alphas), held_out)
        trees["held_out_minimum"] = Shown(
            tree=spec, alpha=alphas[at_most(errors, errors.min())][-1]
        )
    if fit.tree.dataset.classes:
        methods += ["pep", "mep", "error_based", "entropy_loss"]
    for method in methods:
        trees[method] = Shown(tree=spec, pruning=Pruning(method=method, **dict(body.settings)))

    found = []
    for name, shown in trees.items():
        tree = on_screen(job, shown).tree
        job.checkpoint()
        training = outcomes(tree, tree.dataset, tree.rows).error
        outcome = {"method": name, "leaves": tree.n_leaves, "training_error": training}
        if shown.alpha is not None:
            outcome["alpha"] = shown.alpha
        if held_out:
            kind = "selection_error" if name in ("rep", "held_out_minimum") else "held_out_error"
            outcome[kind] = outcomes(tree, held_out).error
        found.append(outcome)
    return found
