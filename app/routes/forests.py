"""Bagging and random forests."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from typing import Annotated, Any

from fastapi import APIRouter, Response
from pydantic import Field

from core.forest import FeatureRule, features_per_node, grow_forest
from core.pruning.cost_complexity import weakest_link_path
from core.text import Text
from core.tree import Tree

from ..answers.plane import Grid, Layout, Runs
from ..answers.tree_json import Node, nodes_json
from ..jobs import Job
from ..trees.fitting import Data, prepared
from ..trees.spec import Positive, Seed, Spec, Strict
from ..web.call import Call

router = APIRouter()

MOST_TREES = 10_000
#: Each of these trees comes with a picture of its own.
MOST_PICTURED = 200
#: The first members come with this many of their first nodes; the others with their root's split.
SKETCHES, SKETCH_NODES = 20, 64
_GROWING = Text("Growing the forest…", "正在生成森林…")


class ForestRequest(Strict):
    """`max_features` defaults to the tree's, else to `sqrt` for classes and `all` for numbers.

    `seed` defaults to the tree's. The tree's spec with that `max_features` and with
    `resample: [seed, k]` grows member k.
    """

    tree: Spec
    trees: Annotated[int, Field(ge=1, le=MOST_TREES)]
    max_features: Positive | FeatureRule | None = None
    seed: Seed | None = None


class PicturesRequest(ForestRequest):
    trees: Annotated[int, Field(ge=1, le=MOST_PICTURED)]
    x: str
    y: str


@dataclass(frozen=True)
class Forest:
    #: Null only where no tree has left out any row.
    oob_error: float | None
    #: The rows that some tree left out, over which the error is taken.
    oob_rows: int
    #: The error with one tree, with two, and so on.
    oob_errors: list[float | None]
    max_features: int
    seed: int


@dataclass(frozen=True)
class Picture:
    leaves: int
    depth: int
    #: The top of the tree, as a tree of its own.
    top: list[Node]
    runs: Runs


@dataclass(frozen=True)
class Pictures:
    forest: Forest
    grid: Layout
    members: list[Picture]


@router.post("/api/forests", response_model=Forest)
async def forest(body: ForestRequest, call: Call) -> Response:
    """The out-of-bag error of trees grown on bootstrap samples, which vote or are averaged."""
    return await call.answer(body, lambda job: _grow(job, body, _training(job, body))[0])


@router.post("/api/forests/pictures", response_model=Pictures)
async def pictures(body: PicturesRequest, call: Call) -> Response:
    """The same forest, with each member's top and its predictions over the plane of two columns."""

    def work(job: Job) -> Pictures:
        data = _training(job, body)
        grid = Grid(data.dataset, body.x, body.y)
        summary, members = _grow(job, body, data, lambda number, tree: _picture(number, tree, grid))
        return Pictures(summary, grid.layout, members)

    return await call.answer(body, work)


def _training(job: Job, body: ForestRequest) -> Data:
    """A member's own spec names the forest that it belongs to, so its resample is set aside."""
    return prepared(job, body.tree.model_copy(update={"resample": None}))


def _grow(
    job: Job, body: ForestRequest, data: Data, describe: Callable[[int, Tree], Any] | None = None
) -> tuple[Forest, list[Any]]:
    per_node = features_per_node(data.dataset, body.max_features or body.tree.max_features)
    seed = body.tree.seed if body.seed is None else body.seed
    job.expect(data.cells * body.trees / 4)
    members = grow_forest(
        data.dataset,
        replace(body.tree.options(data.dataset.task), max_features=per_node, seed=seed),
        body.trees,
        data.rows,
        describe,
        lambda done: job.report(_GROWING, done),
        job.threads,
        job.settings.max_nodes,
    )
    errors = [member.oob_error for member in members]
    summary = Forest(errors[-1], members[-1].oob_rows, errors, per_node, seed)
    return summary, [member.description for member in members]


def _picture(number: int, tree: Tree, grid: Grid) -> Picture:
    nodes = tree.nodes
    beyond = nodes["first_child"] + nodes["n_children"] > (
        SKETCH_NODES if number <= SKETCHES else 0
    )
    top = tree.cut(beyond & (nodes["depth"] > 0))
    return Picture(
        tree.n_leaves,
        int(nodes["depth"].max()),
        nodes_json(top, weakest_link_path(top)),
        grid.runs(tree),
    )
