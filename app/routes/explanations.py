"""Why a node was split as it was, which rows it holds, and how the user's own splits fare."""

from typing import Annotated

from fastapi import APIRouter, Response
from pydantic import Field

from core.explain import Explanation, SplitTest, explain, of_empty_branch, replay
from core.explain.contest import Contest, contest
from core.explain.rows import RowPage, row_page
from core.text import Refusal

from ..jobs import Job
from ..trees.fitting import Fitted, fitted
from ..trees.spec import Count, Spec, Strict
from ..web.call import Call

router = APIRouter()


class NodeQuestion(Strict):
    tree: Spec
    node: Count = 0


class Proposal(Strict):
    """With neither a threshold nor groups, it stands for the feature's best split."""

    feature: str
    threshold: float | None = None
    groups: tuple[tuple[str, ...], ...] | None = None

    def as_test(self) -> SplitTest:
        groups = None if self.groups is None else [list(group) for group in self.groups]
        return SplitTest(self.feature, self.threshold, groups=groups)


class SplitQuestion(NodeQuestion):
    split: Proposal | None = None


class RowsQuestion(NodeQuestion):
    offset: Count = 0
    limit: Annotated[int, Field(ge=1, le=500)] = 10


class ContestQuestion(Strict):
    tree: Spec


@router.post("/api/explanations", response_model=Explanation)
async def explain_node(question: SplitQuestion, call: Call) -> Response:
    """Each feature's best split of one node, and the arithmetic of that or of any other split."""
    return await call.answer(question, lambda job: _explain(job, question))


@router.post("/api/explanations/rows", response_model=RowPage)
async def list_rows(question: RowsQuestion, call: Call) -> Response:
    """A page of the training rows that reach a node."""
    return await call.answer(question, lambda job: _list_rows(job, question))


@router.post("/api/explanations/greedy", response_model=Contest)
async def score_against_greedy(question: ContestQuestion, call: Call) -> Response:
    """The size and errors of a tree with forced splits, and of the same tree without them."""
    return await call.answer(question, lambda job: _contest(job, question.tree))


def _fit_with_node(job: Job, question: NodeQuestion) -> Fitted:
    fit, node = fitted(job, question.tree), question.node
    if node >= len(fit.tree):
        last = len(fit.tree) - 1
        raise Refusal(
            f"There is no node {node}: this tree's nodes are numbered 0 to {last}.",
            f"没有编号为 {node} 的结点：这棵树的结点编号是 0 到 {last}。",
        )
    job.expect(fit.data.cells // 8)  # one node's search, against a whole tree's
    return fit


def _explain(job: Job, question: SplitQuestion) -> Explanation:
    fit, node = _fit_with_node(job, question), question.node
    if fit.tree.nodes["weight"][node] == 0:
        return of_empty_branch(node)
    search = job.cached(("search", fit.tree, node), lambda: replay(fit.tree, node))
    return explain(search, question.split.as_test() if question.split else None, fit.data.dataset)


def _list_rows(job: Job, question: RowsQuestion) -> RowPage:
    fit = _fit_with_node(job, question)
    page = slice(question.offset, question.offset + question.limit)
    return row_page(fit.tree, question.node, fit.data.dataset, fit.data.selection.rows, page)


def _contest(job: Job, spec: Spec) -> Contest:
    yours, greedy = fitted(job, spec), fitted(job, spec.model_copy(update={"forced": ()}))
    return contest(yours.tree, greedy.tree, yours.data.held_out)
