"""Weakest-link pruning (Breiman et al. 1984) in one pass from the leaves, in O(n log n)."""

import numpy as np

from .compiler import kernel
from .heaps import merge, without_top
from .numbering import fall_in_cost, noise_of
from .records import NONE, Floats, Integers, Records


@kernel
def collapse_points(nodes: Records, costs: Floats) -> tuple[Floats, Floats]:
    """The alpha at which each inner node stops being split, and how far rounding can have moved it.

    g(t) = (R(t) - R(Tt)) / (leaves - 1), where Tt is what is left under t when its turn comes: the
    links below it that are stronger than t itself. Each subtree keeps those in a heap.
    """
    n = len(nodes)
    alpha, noise, fall, extra = np.empty(n), np.empty(n), np.empty(n), np.empty(n)
    heap, links = np.empty(n, np.int64), np.empty((n, 2), np.int64)
    for t in range(n - 1, -1, -1):
        node, below = nodes[t], NONE
        heap[t] = links[t, 0] = links[t, 1] = NONE
        alpha[t] = noise[t] = np.nan
        if node.n_children == 0:
            continue
        for child in range(node.first_child, node.first_child + node.n_children):
            below = merge(below, heap[child], alpha, links)
        fall[t], extra[t] = fall_in_cost(t, nodes, costs), node.n_children - 1
        while below != NONE and alpha[below] >= fall[t] / extra[t]:
            fall[t] += fall[below]
            extra[t] += extra[below]
            below = without_top(below, alpha, links)
        alpha[t], noise[t] = fall[t] / extra[t], noise_of(node, costs[t]) / extra[t]
        heap[t] = merge(below, t, alpha, links)
    for t in range(1, n):
        parent = nodes[t].parent
        if alpha[t] >= alpha[parent]:
            alpha[t], noise[t] = alpha[parent], noise[parent]
    return alpha, noise


@kernel
def list_subtrees(
    nodes: Records, costs: Floats, order: Integers, alpha: Floats, noise: Floats
) -> Floats:
    """Rows of (alpha, leaves, cost), given the nodes by rising alpha. Nodes whose alphas differ
    only by rounding fall together, and `alpha` is rewritten to say so.
    """
    leaves = cost = 0.0
    for t in range(len(nodes)):
        if nodes[t].n_children == 0:
            leaves += 1
            cost += costs[t]
    path, last, slack = np.empty((len(nodes), 3)), 0, 0.0
    path[0, 0], path[0, 1], path[0, 2] = 0.0, leaves, cost
    for t in order:
        if nodes[t].n_children == 0:
            continue
        if alpha[t] - path[last, 0] > (max(slack, noise[t]) if last else 0.0):
            last += 1
            path[last, 0], slack = alpha[t], noise[t]
        alpha[t] = path[last, 0]
        leaves -= nodes[t].n_children - 1
        cost += fall_in_cost(t, nodes, costs)
        path[last, 1], path[last, 2] = leaves, cost
    path[last, 2] = costs[0]
    return path[: last + 1]
