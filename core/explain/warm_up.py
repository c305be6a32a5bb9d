"""Compiles what only an explanation uses."""

from ..tree import Tree
from .explanation import explain
from .replay import replay


def warm_up_explanations(tree: Tree) -> None:
    """`tree` is any tree that has a split."""
    explain(replay(tree, 0))
