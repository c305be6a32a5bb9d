"""Growing a tree."""

from typing import Any

from fastapi import APIRouter, Response

from core.text import Language

from ..answers.notices import notices_json
from ..answers.tree_json import TreeJson, tree_json
from ..jobs import Job
from ..trees.fitting import fitted
from ..trees.spec import Spec
from ..web.call import Call

router = APIRouter()

# Writing a node out takes about as long as growing through this many cells.
_CELLS_PER_NODE = 50


@router.post("/api/trees", response_model=TreeJson)
async def grow_tree(spec: Spec, call: Call) -> Response:
    """The unpruned tree, with each split's step and the alpha at which it is cut."""
    return await call.answer(spec, lambda job: _describe(job, spec, call.language))


def _describe(job: Job, spec: Spec, language: Language) -> dict[str, Any]:
    fit = fitted(job, spec)
    job.expect(len(fit.tree) * _CELLS_PER_NODE)
    held_out = fit.data.held_out
    return tree_json(fit.tree, fit.path, spec.given, job.checkpoint) | {
        "test_rows": held_out.n_rows if held_out else 0,
        "notices": notices_json(fit.notices, language),
    }
