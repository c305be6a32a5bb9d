"""Putting a finished tree in best-first order, whatever order it was grown in."""

import math

import numpy as np

from .compiler import helper, inlined, kernel
from .heaps import merge, without_top
from .impurity import TARGET_ROUNDING, rounding
from .records import NONE, Floats, Record, Records, Stop, Store

#: Gains that agree to this many bits are tied, and the node that came first goes first.
GAIN_BITS = 32


@inlined
def make_leaf(node: Record, stop: Stop) -> None:
    node.stop = stop
    node.first_child = node.first_rule = node.fallback = NONE
    node.n_children = node.n_rules = 0


@inlined
def noise_of(node: Record, cost: float) -> float:
    """The error that rounding can leave in a difference between this cost and its children's."""
    return (16 * rounding(node.weight) + TARGET_ROUNDING) * cost


@helper
def fall_in_cost(number: int, nodes: Records, costs: Floats) -> float:
    """A node's cost less its children's. A fall that only rounding made is zero."""
    node, fall = nodes[number], costs[number]
    for child in range(node.first_child, node.first_child + node.n_children):
        fall -= costs[child]
    return fall if node.n_children and fall > noise_of(node, costs[number]) else 0.0  # type: ignore[no-any-return]


@kernel
def falls_in_cost(nodes: Records, costs: Floats) -> Floats:
    falls = np.empty(len(nodes))
    for number in range(len(nodes)):
        falls[number] = fall_in_cost(number, nodes, costs)
    return falls


@kernel
def renumber(old: Store, costs: Floats, max_leaves: int, new: Store) -> tuple[int, int, int]:
    """Copy what hangs from node 0, splitting next the leaf that gains most, up to `max_leaves`.

    Returns how many nodes, rules and members of `new` were filled.
    """
    source, keys = np.empty(len(new.nodes), np.int64), np.empty(len(new.nodes))
    links = np.empty((len(new.nodes), 2), np.int64)
    source[0], waiting, parent = 0, NONE, NONE
    n_nodes = n_rules = n_members = 0
    leaves = arrivals = 1
    while True:
        for number in range(n_nodes, n_nodes + arrivals):
            new.nodes[number] = old.nodes[source[number]]
            node = new.nodes[number]
            node.parent, node.depth = parent, new.nodes[parent].depth + 1 if number else 0
            for k in range(new.counts.shape[1]):
                new.counts[number, k] = old.counts[source[number], k]
            if node.stop != Stop.SPLIT:
                make_leaf(node, node.stop)
                continue
            fraction, exponent = math.frexp(fall_in_cost(source[number], old.nodes, costs))
            keys[number] = math.ldexp(np.rint(fraction * 2.0**GAIN_BITS), exponent - GAIN_BITS)
            links[number, 0] = links[number, 1] = NONE
            waiting = merge(waiting, number, keys, links)
        n_nodes += arrivals
        if waiting == NONE:
            return n_nodes, n_rules, n_members

        parent, waiting = waiting, without_top(waiting, keys, links)
        node = new.nodes[parent]
        arrivals = node.n_children
        if leaves + arrivals - 1 > max_leaves:
            make_leaf(node, Stop.MAX_LEAF_NODES)
            node.forced, arrivals = False, 0
            continue
        leaves += arrivals - 1
        for branch in range(arrivals):
            source[n_nodes + branch] = node.first_child + branch
        for i in range(node.n_rules):
            new.rules[n_rules + i] = old.rules[node.first_rule + i]
            rule = new.rules[n_rules + i]
            for j in range(rule.n_members):
                new.members[n_members + j] = old.members[rule.first_member + j]
            rule.first_member = n_members
            n_members += rule.n_members
        node.first_child, node.first_rule = n_nodes, n_rules
        n_rules += node.n_rules


@kernel
def sum_upward(nodes: Records, values: Floats) -> Floats:
    """Each node's value plus those of all nodes beneath it. `values` is (nodes, any)."""
    sums = values.copy()
    for number in range(len(nodes) - 1, 0, -1):
        for k in range(sums.shape[1]):
            sums[nodes[number].parent, k] += sums[number, k]
    return sums
