"""Cost-complexity pruning: the nested subtrees that minimise R(T) + alpha x leaves."""

from typing import NamedTuple

import numpy as np

from ..dataset import Floats, Integers, Mask
from ..kernels.impurity import costs_of_counts
from ..kernels.records import ENTROPY
from ..kernels.weakest_link import LINK, collapse_points, list_subtrees
from ..options import CcpCost
from ..tree import Tree

#: An alpha that was typed, or worked out another way, still cuts the node whose g(t) it is.
ALPHA_SLACK = 1e-12


class Path(NamedTuple):
    """Subtree k is the smallest optimal one for alphas[k] <= alpha < alphas[k + 1]."""

    alphas: Floats
    leaves: Integers
    costs: Floats
    #: The least alpha at which each node is no longer split; NaN for a leaf.
    node_alpha: Floats

    def cut_at(self, alpha: float) -> Mask:
        subtree = int(self.alphas.searchsorted(alpha * (1 + ALPHA_SLACK), "right")) - 1
        cut: Mask = self.node_alpha <= self.alphas[max(subtree, 0)]
        return cut


def node_costs(tree: Tree, cost: CcpCost) -> tuple[Floats, float]:
    """R(t) is the first divided by the second. In regression, error and impurity are the same."""
    if cost == "entropy":
        return costs_of_counts(ENTROPY, tree.counts), 1.0
    totals = tree.errors if cost == "error" else np.ascontiguousarray(tree.nodes["cost"])
    return totals, float(tree.nodes[0]["weight"])


def weakest_link_path(tree: Tree, cost: CcpCost | None = None) -> Path:
    totals, divisor = node_costs(tree, cost or tree.options.ccp_cost)
    links, alpha = np.empty(len(tree), LINK), np.empty(len(tree))
    whole_tree = collapse_points(tree.nodes, totals, links, alpha)
    inner = (~np.isnan(alpha)).nonzero()[0]
    path = np.empty((len(inner) + 1, 3))
    path[0] = 0.0, *whole_tree
    length = list_subtrees(links, inner[alpha[inner].argsort()], alpha, path)
    alphas, leaves, costs = path[:length].T
    costs[-1] = totals[0]  # exactly, not as a sum of falls
    return Path(alphas / divisor, leaves.astype(np.int64), costs / divisor, alpha / divisor)
