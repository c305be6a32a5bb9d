"""Weakest-link pruning (Breiman et al. 1984) in one pass from the leaves, in O(n log n)."""

import numpy as np

from .compiler import kernel
from .heaps import merge, without_top
from .numbering import fall_in_cost, noise_of
from .prefetch import AHEAD, prefetch
from .records import NONE, Floats, Integers, Records, record

#: An inner node t, and Tt: what is left under it when its turn to be cut comes.
LINK = record(
    alpha="f8",  # g(t) = fall / extra
    fall="f8",  # R(t) - R(Tt)
    noise="f8",  # how far rounding can have moved alpha
    own_fall="f8",  # of its own split alone
    own_extra="i4",
    extra="i4",  # leaves of Tt, less one
    below="i4",
    beside="i4",
)


@kernel
def collapse_points(
    nodes: Records, costs: Floats, links: Records, alpha: Floats
) -> tuple[int, float]:
    """Fill `links`, and `alpha` with where each inner node stops being split. Returns the number of
    leaves and their cost.

    Tt is made of the links below t that are stronger than t itself. Each subtree keeps the others
    in a heap, with its root on top.
    """
    leaves, cost = 0, 0.0
    for t in range(len(nodes) - 1, -1, -1):
        soon = nodes[max(t - 2 * AHEAD, 0)].first_child
        prefetch(links, soon)
        prefetch(costs, soon)
        node, link, below = nodes[t], links[t], NONE
        link.own_extra = link.extra = node.n_children - 1
        if node.n_children == 0:
            leaves, cost = leaves + 1, cost + costs[t]
            continue
        for child in range(node.first_child, node.first_child + node.n_children):
            below = merge(below, child if links[child].extra >= 0 else NONE, links)
        link.own_fall = link.fall = fall_in_cost(t, nodes, costs)
        while below != NONE and links[below].alpha >= link.fall / link.extra:
            link.fall += links[below].fall
            link.extra += links[below].extra
            below = without_top(below, links)
        link.alpha, link.noise = link.fall / link.extra, noise_of(node, costs[t]) / link.extra
        link.below = below
        if below != NONE:
            links[below].beside = NONE
    for t in range(len(nodes)):  # no node outlasts its parent
        prefetch(links, nodes[min(t + 2 * AHEAD, len(nodes) - 1)].parent)
        link, parent = links[t], links[max(nodes[t].parent, 0)]
        if link.extra >= 0 and link.alpha >= parent.alpha:
            link.alpha, link.noise = parent.alpha, parent.noise
        alpha[t] = link.alpha if link.extra >= 0 else np.nan
    return leaves, cost


@kernel
def list_subtrees(links: Records, order: Integers, alpha: Floats, path: Floats) -> int:
    """Continue `path`, whose rows are (alpha, leaves, cost), given the inner nodes by rising alpha.
    Returns its length. Nodes whose alphas differ only by rounding fall together, and `alpha` is
    rewritten to say so.
    """
    last, slack, leaves, cost = 0, 0.0, path[0, 1], path[0, 2]
    for i in range(len(order)):
        prefetch(links, order[min(i + 2 * AHEAD, len(order) - 1)])
        link = links[order[i]]
        if link.alpha - path[last, 0] > (max(slack, link.noise) if last else 0.0):
            last += 1
            path[last, 0], slack = link.alpha, link.noise
        leaves, cost = leaves - link.own_extra, cost + link.own_fall
        alpha[order[i]], path[last, 1], path[last, 2] = path[last, 0], leaves, cost
    return last + 1
