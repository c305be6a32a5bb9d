"""Heaps of node numbers, with the largest key on top."""

from .compiler import inlined
from .records import NONE, Integers, Records


@inlined
def merge(first: int, second: int, links: Records) -> int:
    """The top of two pairing heaps (Fredman et al. 1986) together. Either may be NONE.

    A link has its key, `alpha`; the first link beneath it, `below`; and the next one, `beside`.
    """
    if first == NONE or second == NONE:
        return max(first, second)
    if links[second].alpha > links[first].alpha:
        first, second = second, first
    links[second].beside, links[first].below = links[first].below, second
    return first


@inlined
def without_top(top: int, links: Records) -> int:
    """The heaps beneath it are merged in pairs, and the pairs from last to first."""
    first, pairs = links[top].below, NONE
    while first != NONE:
        second = links[first].beside
        rest = NONE if second == NONE else links[second].beside
        pair = merge(first, second, links)
        links[pair].beside, pairs, first = pairs, pair, rest
    while pairs != NONE:
        rest = links[pairs].beside
        first, pairs = merge(first, pairs, links), rest
    return first  # type: ignore[no-any-return]


@inlined
def push(queue: Integers, size: int, key: int, number: int) -> int:
    """Add to a binary heap of (key, number). The lower number wins a tie. Returns its size."""
    gap = size
    while gap:
        above = (gap - 1) >> 1
        if key - (number > queue[above, 1]) < queue[above, 0]:
            break
        queue[gap, 0], queue[gap, 1] = queue[above, 0], queue[above, 1]
        gap = above
    queue[gap, 0], queue[gap, 1] = key, number
    return size + 1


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
