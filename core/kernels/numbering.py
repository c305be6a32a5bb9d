"""Putting a finished tree in best-first order, whatever order it was grown in."""

import numpy as np
from numpy.typing import NDArray

from .compiler import helper, inlined, kernel
from .heaps import pop, push
from .impurity import TARGET_ROUNDING, rounding
from .records import NONE, Floats, Integers, Record, Records, Stop, Store

#: Gains that agree to this many bits are tied, and the node that came first goes first.
GAIN_BITS = 32
TURN = np.dtype([("key", "i8"), ("first_child", "i4"), ("n_children", "i4")])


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
    return fall if node.n_children and fall > noise_of(node, costs[number]) else 0.0


@kernel
def falls_in_cost(nodes: Records, costs: Floats) -> Floats:
    falls = np.empty(len(nodes))
    for number in range(len(nodes)):
        falls[number] = fall_in_cost(number, nodes, costs)
    return falls


@kernel
def best_first(
    nodes: Records, costs: Floats, max_leaves: int
) -> tuple[Integers, NDArray[np.bool_]]:
    """What hangs from node 0, splitting next the leaf that gains most, up to `max_leaves`.

    Returns the nodes in order of arrival, and which of them were split.
    """
    # A depth-first pass reads the nodes much as they lie in memory, which the queue would not.
    turns, source, top = np.empty(len(nodes), TURN), np.empty(len(nodes), np.int64), 1
    source[0] = 0
    while top:
        top -= 1
        node, turn = nodes[source[top]], turns[source[top]]
        turn.first_child, turn.n_children = node.first_child, 0
        if node.stop == Stop.SPLIT:
            bits = np.float64(fall_in_cost(source[top], nodes, costs)).view(np.int64)
            turn.key, turn.n_children = ((bits >> (51 - GAIN_BITS)) + 1) >> 1, node.n_children
            for child in range(node.first_child, node.first_child + node.n_children):
                source[top] = child
                top += 1

    split, queue = np.empty(len(nodes), np.bool_), np.empty((len(nodes) + 1, 2), np.int64)
    source[0] = count = waiting = 0
    leaves = arrivals = 1
    while True:
        for number in range(count, count + arrivals):
            split[number] = False
            if turns[source[number]].n_children:
                push(queue, waiting, turns[source[number]].key, number)
                waiting += 1
        count += arrivals
        if not waiting:
            return source[:count], split[:count]
        number = pop(queue, waiting)
        waiting -= 1
        turn = turns[source[number]]
        split[number] = leaves + turn.n_children - 1 <= max_leaves
        arrivals = turn.n_children * split[number]
        leaves += max(arrivals - 1, 0)
        for branch in range(arrivals):
            source[count + branch] = turn.first_child + branch


@kernel
def renumber(old: Store, source: Integers, split: NDArray[np.bool_], new: Store) -> tuple[int, int]:
    """Copy the nodes in the order of `source`. Returns how many rules and members were copied."""
    number_of = np.empty(len(old.nodes), np.int32)
    for number in range(len(source)):
        number_of[source[number]] = number
        new.nodes[number] = old.nodes[source[number]]
        for k in range(new.counts.shape[1]):
            new.counts[number, k] = old.counts[source[number], k]
    n_rules = n_members = 0
    for number in range(len(source)):
        node = new.nodes[number]
        if not split[number]:
            if node.stop == Stop.SPLIT:
                node.stop, node.forced = Stop.MAX_LEAF_NODES, False
            make_leaf(node, node.stop)
            continue
        for i in range(node.n_rules):
            new.rules[n_rules + i] = old.rules[node.first_rule + i]
            rule = new.rules[n_rules + i]
            for j in range(rule.n_members):
                new.members[n_members + j] = old.members[rule.first_member + j]
            rule.first_member = n_members
            n_members += rule.n_members
        node.first_child, node.first_rule = number_of[node.first_child], n_rules
        n_rules += node.n_rules
        for child in range(node.first_child, node.first_child + node.n_children):
            new.nodes[child].parent, new.nodes[child].depth = number, node.depth + 1
    return n_rules, n_members


@kernel
def sum_upward(nodes: Records, values: Floats) -> Floats:
    """Each node's value plus those of all nodes beneath it. `values` is (nodes, any)."""
    sums = values.copy()
    for number in range(len(nodes) - 1, 0, -1):
        for k in range(sums.shape[1]):
            sums[nodes[number].parent, k] += sums[number, k]
    return sums
