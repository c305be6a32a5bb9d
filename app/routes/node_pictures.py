"""Pictures for the nodes that are drawn large."""

from dataclasses import dataclass
from typing import Annotated

from fastapi import APIRouter, Response
from pydantic import Field

from core.text import Refusal

from ..answers.node_pictures import Picture, picture_of
from ..jobs import Job
from ..trees.fitting import fitted
from ..trees.spec import Count, Spec, Strict
from ..web.call import Call

router = APIRouter()


class PicturesWanted(Strict):
    tree: Spec
    nodes: Annotated[tuple[Count, ...], Field(max_length=64)]


@dataclass
class Pictures:
    pictures: list[Picture]


@router.post("/api/node-pictures", response_model=Pictures)
async def node_pictures(body: PicturesWanted, call: Call) -> Response:
    """For each node, a histogram or a scatter of its rows along the feature that splits it."""
    return await call.answer(body, lambda job: _draw(job, body))


def _draw(job: Job, body: PicturesWanted) -> Pictures:
    tree = fitted(job, body.tree).tree
    if any(node >= len(tree) for node in body.nodes):
        raise Refusal(
            f"This tree's nodes are numbered 0 to {len(tree) - 1}.",
            f"这棵树的结点编号为 0 到 {len(tree) - 1}。",
        )
    job.expect(tree.dataset.n_rows * len(body.nodes))
    pictures = []
    for node in body.nodes:
        job.checkpoint()
        pictures.append(picture_of(tree, node))
    return Pictures(pictures)
