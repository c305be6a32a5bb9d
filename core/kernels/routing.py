"""Sending rows down a finished tree. `values` is (features, rows), NaN where a cell is missing."""

import math

import numpy as np

from .compiler import helper, kernel
from .records import NONE, Floats, Integers, Record, Records, Store, record

#: A node as `descend` sees it. Any node that is not a plain threshold points at itself.
TURN = record(threshold="f8", feature="u4", first_child="u4")
#: Rows that go down side by side, so that one's wait for memory hides another's.
ABREAST = 32


@helper
def _answer(rule: Record, value: float, members: Records) -> int:
    if math.isnan(value):
        return NONE
    if rule.n_members == 0:
        return int((value > rule.threshold) ^ rule.flipped)
    low, high = rule.first_member, rule.first_member + rule.n_members - 1
    while low < high:
        middle = (low + high) // 2
        if members[middle].category < value:
            low = middle + 1
        else:
            high = middle
    return members[low].child if members[low].category == value else NONE


@helper
def _branch(node: Record, row: int, values: Floats, store: Store) -> tuple[int, int]:
    for i in range(node.n_rules):
        rule = store.rules[node.first_rule + i]
        child = _answer(rule, values[rule.feature, row], store.members)
        if child != NONE:
            return child, i
    return node.fallback, NONE


@kernel
def branches(number: int, values: Floats, store: Store) -> Integers:
    """(2, rows): each row's child of one node, and which of the node's rules placed it."""
    found = np.empty((2, values.shape[1]), np.int64)
    for row in range(values.shape[1]):
        found[0, row], found[1, row] = _branch(store.nodes[number], row, values, store)
    return found


@kernel
def turns_of(store: Store) -> Records:
    turns = np.empty(len(store.nodes), TURN)
    for number in range(len(turns)):
        node, turn = store.nodes[number], turns[number]
        turn.threshold, turn.feature, turn.first_child = math.inf, 0, number
        if node.n_children and store.rules[node.first_rule].n_members == 0:
            split = store.rules[node.first_rule]
            turn.threshold, turn.feature = split.threshold, split.feature
            turn.first_child = node.first_child
    return turns


@kernel
def descend(values: Floats, turns: Records, store: Store, reached: Integers) -> None:
    """Move each row down from the root to its leaf, or to the first node that shares it out."""
    at = np.empty(ABREAST, np.uint64)
    for first in range(0, len(reached), ABREAST):
        size = min(ABREAST, len(reached) - first)
        at.fill(0)
        moved = True
        while moved:
            moved = False
            for lane in range(size):
                turn = turns[at[lane]]
                value = values[turn.feature, np.uint64(first + lane)]
                child = turn.first_child + np.uint64(value > turn.threshold)
                child = at[lane] if math.isnan(value) else child
                moved |= child != at[lane]
                at[lane] = child
        for lane in range(size):
            number = np.int64(at[lane])
            while store.nodes[number].n_children:
                child_number, _ = _branch(store.nodes[number], first + lane, values, store)
                if child_number == NONE:
                    break
                number = store.nodes[number].first_child + child_number
            reached[first + lane] = number


@kernel
def share_out(
    values: Floats, reached: Integers, first: int, store: Store, found: Integers, parts: Floats
) -> tuple[int, int]:
    """List each (row, leaf) in `found`, and its part of the row, from the nodes reached.

    Starts at row `first`, and stops when a row might not fit. Returns the count, and the next row.
    """
    nodes, count = store.nodes, 0
    stack, stack_parts = np.empty(len(nodes), np.int64), np.empty(len(nodes))
    for row in range(first, len(reached)):
        if count + len(nodes) > len(parts):
            return count, row
        stack[0], stack_parts[0], top = reached[row], 1.0, 1
        while top:
            top -= 1
            number, part = stack[top], stack_parts[top]
            node = nodes[number]
            if node.n_children == 0:
                found[0, count], found[1, count], parts[count] = row, number, part
                count += 1
                continue
            branch, _ = _branch(node, row, values, store)
            if branch != NONE:
                stack[top] = node.first_child + branch
                top += 1
                continue
            for child in range(node.first_child + node.n_children - 1, node.first_child - 1, -1):
                if nodes[child].weight > 0:
                    stack[top], stack_parts[top] = child, part * nodes[child].weight / node.weight
                    top += 1
    return count, len(reached)
