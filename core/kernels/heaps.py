"""Skew heaps (Sleator and Tarjan 1986) over node numbers: the largest key on top, merged in
amortised O(log n). Of two equal keys the lower number wins.
"""

from .compiler import helper
from .records import NONE, Floats, Integers


@helper
def merge(first: int, second: int, keys: Floats, links: Integers) -> int:
    """The top of the two heaps together. `links` is (nodes, 2), NONE for no child."""
    top = last = NONE
    while first != NONE or second != NONE:
        if first == NONE or (
            second != NONE
            and (keys[second] > keys[first] or (keys[second] == keys[first] and second < first))
        ):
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
