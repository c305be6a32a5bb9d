"""The dots of the scatter plot."""

from fastapi import APIRouter, Response

from ..answers.plane import Dots, dots
from ..jobs import Job
from ..trees.fitting import fitted
from ..trees.spec import Spec, Strict
from ..web.call import Call

router = APIRouter()


class PointsRequest(Strict):
    """`x` is a feature; `y` is another, or the target."""

    tree: Spec
    x: str
    y: str


@router.post("/api/points", response_model=Dots)
async def points(body: PointsRequest, call: Call) -> Response:
    """Training rows on two axes, each with the leaf that it ends in."""

    def work(job: Job) -> Dots:
        fit = fitted(job, body.tree)
        return dots(fit.data.dataset, fit.tree, fit.data.selection.rows, body.x, body.y)

    return await call.answer(body, work)
