"""Compiles the kernels that pruning and scoring add to the grower's."""

from ..evaluation import errors_along, growing
from ..tree import Tree
from .raising import Draft


def warm_up_pruning(tree: Tree) -> None:
    """Any classification tree will do."""
    errors_along(tree, growing(tree, tree.steps), tree.dataset)
    Draft(tree).leaves_if_given(0, tree.training_rows[:1], tree.errors[:1])
