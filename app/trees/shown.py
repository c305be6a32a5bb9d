"""The tree now on screen: how a request names it, and the tree that the name stands for."""

from typing import Annotated, Literal, NamedTuple, Self

import numpy as np
from pydantic import Field, model_validator

from core.dataset import Integers
from core.kernels.records import Stop
from core.pruning.entropy_loss import entropy_loss
from core.pruning.error_based import error_based
from core.pruning.minimum_error import Priors, minimum_error
from core.pruning.pessimistic import pessimistic
from core.pruning.reduced_error import reduced_error
from core.pruning.verdicts import Verdicts, cut_down
from core.pruning.weakest_links import one_at_a_time
from core.text import Refusal, Text
from core.traversal import GrowthOrder, split_steps
from core.tree import Tree

from ..jobs import Job
from .fitting import Fitted, fitted
from .spec import Amount, Count, Spec, Strict

Method = Literal["one_at_a_time", "rep", "pep", "mep", "error_based", "entropy_loss"]
Moderate = Annotated[float, Field(ge=0, le=1e12)]

_PRUNING = Text("Pruning…", "正在剪枝…")


class PruningSettings(Strict):
    """Each method reads its own."""

    cut_ties: bool = Field(True, description="rep: cut where a leaf does just as well")
    m: Moderate | None = Field(None, description="mep: by default, the number of classes")
    priors: Priors = Field("equal", description="mep")
    confidence: float = Field(0.25, ge=1e-9, le=0.5, description="error_based")
    raising: bool = Field(True, description="error_based: subtree raising")
    leaf_cost: Moderate = Field(1.0, description="entropy_loss: Li Hang's alpha, in bits")


class Pruning(PruningSettings):
    method: Method


class AboutTree(Strict):
    tree: Spec


class Shown(AboutTree):
    """A tree part grown (`step`), pruned at `alpha`, or pruned by another method. With none of
    them, it is the whole tree.
    """

    step: Count | None = Field(None, description="The number of splits made, in `order`")
    order: GrowthOrder = "best"
    alpha: Amount | None = None
    pruning: Pruning | None = None
    verdicts: Count | None = Field(None, description="How far `pruning` has got; by default, all")

    @model_validator(mode="after")
    def _names_one_tree(self) -> Self:
        if sum(way is not None for way in (self.step, self.alpha, self.pruning)) > 1:
            raise Refusal(
                "Give only one of step, alpha and pruning.", "step、alpha 和 pruning 只能指定一个。"
            )
        if self.verdicts is not None and self.pruning is None:
            raise Refusal(
                "verdicts counts the steps of a method, so give pruning too.",
                "verdicts 表示剪枝方法的步数，请同时指定 pruning。",
            )
        return self


class OnScreen(NamedTuple):
    #: Numbered afresh, with nothing beneath its leaves.
    tree: Tree
    #: The page's id for each of its nodes.
    ids: Integers
    fit: Fitted


def on_screen(job: Job, shown: Shown) -> OnScreen:
    fit = fitted(job, shown.tree)
    if shown.pruning:
        return OnScreen(*verdicts_of(job, fit, shown.pruning).after(shown.verdicts), fit)
    if shown.alpha is not None:
        return OnScreen(*cut_down(fit.tree, fit.path.cut_at(shown.alpha)), fit)
    if shown.step is not None:
        waiting = split_steps(fit.tree, shown.order) > shown.step
        return OnScreen(*cut_down(fit.tree, waiting, Stop.MAX_LEAF_NODES), fit)
    return OnScreen(fit.tree, np.arange(len(fit.tree)), fit)


def verdicts_of(job: Job, fit: Fitted, pruning: Pruning) -> Verdicts:
    return job.cached(("verdicts", fit, pruning), lambda: _judge(job, fit, pruning))


def _judge(job: Job, fit: Fitted, pruning: Pruning) -> Verdicts:
    tree, held_out = fit.tree, fit.data.held_out
    job.report(_PRUNING)
    match pruning.method:
        case "one_at_a_time":
            return one_at_a_time(tree, fit.path)
        case "pep":
            return pessimistic(tree)
        case "mep":
            return minimum_error(tree, pruning.m, pruning.priors)
        case "entropy_loss":
            return entropy_loss(tree, pruning.leaf_cost)
        case "error_based":
            job.expect(fit.data.cells if pruning.raising else 0)
            return error_based(tree, pruning.confidence, pruning.raising, job.checkpoint)
        case "rep" if held_out:
            return reduced_error(tree, held_out, pruning.cut_ties)
    raise Refusal(
        "Reduced-error pruning needs rows that the tree was not grown on. Hold out a share "
        "(test_fraction), or add a second file (test_dataset).",
        "降低错误剪枝需要未参与训练的行。请留出一部分数据（test_fraction），"
        "或添加第二个文件（test_dataset）。",
    )
