"""Putting a finished tree in best-first order, whatever order it was grown in."""

import numpy as np

from .compiler import inlined, kernel
from .heaps import pop, push
from .impurity import TARGET_ROUNDING, rounding
from .prefetch import AHEAD, prefetch
from .records import NONE, Floats, Integers, Record, Records, Stop, Store, record

#: Gains that agree to this many bits are tied, and the node that came first goes first.
GAIN_BITS = 32
#: A node under its old number: its gain as an integer, or NONE at a leaf, and its new `number`.
TURN = record(key="i8", first_child="i4", n_children="i4", number="i4")
#: A node under its new number. `source` is its old one.
ARRIVAL = record(source="i4", parent="i4", first_child="i4")


@inlined
def make_leaf(node: Record, stop: Stop) -> None:
    node.stop = stop
    node.first_child = node.first_rule = node.fallback = NONE
    node.n_children = node.n_rules = 0


@inlined
def noise_of(node: Record, cost: float) -> float:
    """The error that rounding can leave in a difference between this cost and its children's."""
    return (16 * rounding(node.weight) + TARGET_ROUNDING) * cost


@inlined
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
def rate_splits(nodes: Records, turns: Records, inner: Integers, keys: Integers) -> int:
    """Fill `turns` for what hangs from node 0, and list its inner nodes. Returns how many."""
    stack, top, count, costs = np.empty(len(nodes), np.int32), 1, 0, nodes["cost"]
    stack[0] = 0
    while top:  # depth first, which is much as the nodes lie in memory
        top -= 1
        number = stack[top]
        node, turn = nodes[number], turns[number]
        turn.key = turn.number = NONE
        if node.stop == Stop.SPLIT:
            bits = np.float64(fall_in_cost(number, nodes, costs)).view(np.int64)
            turn.key = keys[count] = ((bits >> (51 - GAIN_BITS)) + 1) >> 1
            turn.first_child, turn.n_children = node.first_child, node.n_children
            inner[count] = number
            count += 1
            for child in range(node.first_child, node.first_child + node.n_children):
                stack[top] = child
                top += 1
    return count


@inlined
def _arrive(source: int, parent: int, number: int, turns: Records, arrivals: Records) -> None:
    turns[source].number, arrival = number, arrivals[number]
    arrival.source, arrival.parent, arrival.first_child = source, parent, NONE


@kernel
def best_first(turns: Records, order: Integers, max_leaves: int, arrivals: Records) -> int:
    """Split next the leaf that gains most, up to `max_leaves`. Returns how many nodes arrived.

    `order` has the inner nodes by falling gain. A level sinks through it, and only leaves at or
    above the level are in the queue, which so stays short.
    """
    queue, waiting = np.empty((len(order) + 1, 2), np.int64), 0
    _arrive(0, NONE, 0, turns, arrivals)
    count = leaves = 1
    for i in range(len(order)):
        if i + 2 * AHEAD < len(order):
            prefetch(turns, order[i + 2 * AHEAD])
            prefetch(turns, turns[order[i + AHEAD]].first_child)
        level, number = turns[order[i]].key, turns[order[i]].number
        if number != NONE:
            waiting = push(queue, waiting, level, number << 32 | order[i])
        if i + 1 < len(order) and turns[order[i + 1]].key == level:
            continue
        while waiting:
            turn = turns[pop(queue, waiting) & (2**32 - 1)]
            waiting -= 1
            if leaves + turn.n_children - 1 > max_leaves:
                continue
            leaves += turn.n_children - 1
            arrivals[turn.number].first_child = count
            for child in range(turn.first_child, turn.first_child + turn.n_children):
                _arrive(child, turn.number, count, turns, arrivals)
                if turns[child].key >= level:
                    waiting = push(queue, waiting, turns[child].key, count << 32 | child)
                count += 1
    return count


@kernel
def renumber(old: Store, arrivals: Records, new: Store) -> tuple[int, int]:
    """Copy the nodes in order of arrival. Returns how many rules and members were copied."""
    n_rules = n_members = 0
    for number in range(len(arrivals)):
        if number + 4 * AHEAD < len(arrivals):
            prefetch(old.nodes, arrivals[number + 4 * AHEAD].source)
            prefetch(old.rules, old.nodes[arrivals[number + 2 * AHEAD].source].first_rule)
        arrival, node = arrivals[number], new.nodes[number]
        new.nodes[number] = old.nodes[arrival.source]
        node.parent = arrival.parent
        for k in range(new.counts.shape[1]):
            new.counts[number, k] = old.counts[arrival.source, k]
        if arrival.first_child == NONE:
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
        node.first_child, node.first_rule = arrival.first_child, n_rules
        n_rules += node.n_rules
    return n_rules, n_members


@kernel
def sum_upward(nodes: Records, values: Floats) -> Floats:
    """Each node's value plus those of all nodes beneath it. `values` is (nodes, any)."""
    sums = values.copy()
    for number in range(len(nodes) - 1, 0, -1):
        for k in range(sums.shape[1]):
            sums[nodes[number].parent, k] += sums[number, k]
    return sums
