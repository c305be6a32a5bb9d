"""Pouring rows through part of a tree afresh, for subtree raising."""

from typing import NamedTuple

from .compiler import kernel
from .records import NONE, Floats, Integers, Store
from .routing import _branch


class Basin(NamedTuple):
    """Room to pour in. The rows to pour come first in `rows` and `weights`."""

    rows: Integers
    weights: Floats
    side: Integers
    #: The nodes reached. A node's children are consecutive, and come after it.
    reached: Integers
    stack: Integers
    # By node: its run of `rows`, its share of a shared row, and its class counts.
    start: Integers
    end: Integers
    share: Floats
    counts: Floats


@kernel
def pour(
    top: int, size: int, levels: int, values: Floats, labels: Integers, store: Store, basin: Basin
) -> int:
    """Send `size` rows down from `top`, dividing at most `levels` nodes. A row that no rule places
    is shared as the others divide. Returns how many nodes were reached, or NONE for lack of room.
    """
    rows, weights, side, reached, stack, start, end, share, counts = basin
    reached[0], stack[0], start[top], end[top] = top, top, 0, size
    n_reached = waiting = 1
    while waiting:
        waiting -= 1
        number = stack[waiting]
        node, first, last = store.nodes[number], start[number], end[number]
        for k in range(counts.shape[1]):
            counts[number, k] = 0.0
        for i in range(first, last):
            counts[number, labels[rows[i]]] += weights[i]
        if node.n_children == 0 or levels == 0:
            continue
        levels -= 1

        children = range(node.first_child, node.first_child + node.n_children)
        for child in children:
            share[child], end[child] = 0.0, 0
        placed, n_shared = 0.0, 0
        for i in range(first, last):
            side[i], _ = _branch(node, rows[i], values, store)
            if side[i] == NONE:
                n_shared += 1
            else:
                share[node.first_child + side[i]] += weights[i]
                end[node.first_child + side[i]] += 1
                placed += weights[i]
        free = last
        for child in children:
            share[child] = share[child] / placed if placed else 1 / node.n_children
            length = end[child] + (n_shared if share[child] else 0)
            start[child] = end[child] = free
            free += length
            reached[n_reached] = stack[waiting] = child
            n_reached, waiting = n_reached + 1, waiting + 1
        if free > len(rows):
            return NONE

        for i in range(first, last):
            shared, own = side[i] == NONE, node.first_child + side[i]
            for child in children if shared else range(own, own + 1):
                if share[child]:
                    rows[end[child]] = rows[i]
                    weights[end[child]] = weights[i] * share[child] if shared else weights[i]
                    end[child] += 1
    return n_reached
