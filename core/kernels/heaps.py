"""Heaps of node numbers, with the largest key on top."""

from .compiler import helper, inlined
from .records import NONE, Floats, Integers


@helper
def merge(first: int, second: int, keys: Floats, links: Integers) -> int:
    """The top of two skew heaps (Sleator and Tarjan 1986) together, in amortised O(log n).

    `links` is (nodes, 2), NONE for no child.
    """
    top = last = NONE
    while first != NONE or second != NONE:
        if first == NONE or (second != NONE and keys[second] > keys[first]):
            first, second = second, first
        if last == NONE:
            top = first
        else:
            links[last, 0] = first
        if second == NONE:
            break
        last, first = first, links[first, 1]
        links[last, 1] = links[last, 0]
    return top


@helper
def without_top(top: int, keys: Floats, links: Integers) -> int:
    return merge(links[top, 0], links[top, 1], keys, links)


@inlined
def push(queue: Integers, size: int, key: int, number: int) -> None:
    """Add to a binary heap whose rows are (key, number). The lower number wins a tie."""
    while size:
        above = (size - 1) >> 1
        if key - (number > queue[above, 1]) < queue[above, 0]:
            break
        queue[size, 0], queue[size, 1] = queue[above, 0], queue[above, 1]
        size = above
    queue[size, 0], queue[size, 1] = key, number


@inlined
def pop(queue: Integers, size: int) -> int:
    """The gap sinks to the bottom without a branch, and the last row rises from there."""
    number, gap, below = queue[0, 1], 0, 1
    while below < size - 1:
        below += queue[below, 0] - (queue[below, 1] > queue[below + 1, 1]) < queue[below + 1, 0]
        queue[gap, 0], queue[gap, 1] = queue[below, 0], queue[below, 1]
        gap, below = below, 2 * below + 1
    push(queue, gap, queue[size - 1, 0], queue[size - 1, 1])
    return number  # type: ignore[no-any-return]
