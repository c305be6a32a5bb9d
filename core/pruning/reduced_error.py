"""Reduced-error pruning (Quinlan 1987): cut whatever does not help on rows kept from growth."""

from ..dataset import Dataset
from ..evaluation import arrivals
from ..tree import Tree
from .verdicts import Verdicts, bottom_up


def reduced_error(tree: Tree, pruning_rows: Dataset, cut_ties: bool = True) -> Verdicts:
    """A leaf keeps its training label. Quinlan cuts on a tie, and Zhou Zhihua does not."""
    arrived = arrivals(tree, pruning_rows)
    return bottom_up(tree, arrived.errors, cut_ties, rows=arrived.rows)
