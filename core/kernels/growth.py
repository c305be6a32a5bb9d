"""The growth loop: take a node, see whether it stops, find its split, and hand its rows down."""

from typing import NamedTuple

from .compiler import inlined, lean_kernel, pasted
from .impurity import cost, is_regression, rounding, tolerance
from .numbering import make_leaf
from .partition import divide, lay_out_children, two_pure_children
from .placing import better_side, children_of, place_by_rule, weigh_children, write_rule
from .records import (
    BEST_SIDE,
    FRACTIONAL,
    MULTIWAY,
    NONE,
    ONE_VS_REST,
    ROW_MASK,
    SIGMA,
    SQUARED_ERROR,
    Index,
    Integers,
    Record,
    Records,
    Scratch,
    Segment,
    Shorts,
    Stop,
    Store,
    Verdict,
    Work,
)
from .search import next_seed, search_node
from .surrogates import add_surrogates
from .thresholds import least_leaf
from .totals import rows_of, total_node

#: What any node costs, in rows.
NODE_OVERHEAD = 8


class Plan(NamedTuple):
    """The splits that the user has forced."""

    steps: Records
    groups: Shorts  # (steps, categories) each category's child, or NONE


@inlined
def _describe(
    number: int, segment: Segment, settings: Record, index: Index, store: Store, scratch: Scratch
) -> tuple[bool, float]:
    """Record a node's totals. Returns whether it is pure, and the unit of its gains."""
    node, criterion, total = store.nodes[number], settings.criterion, scratch.total
    pure, node.mean, unit = total_node(criterion, rows_of(segment), index, scratch)
    node.weight = total[0]
    for k in range(store.counts.shape[1]):
        store.counts[number, k] = total[1 + k]
    impurity_criterion = SQUARED_ERROR if is_regression(criterion) else criterion
    node.cost = 0.0 if pure else max(cost(impurity_criterion, total), 0.0) * unit * unit
    return pure, unit if criterion == SIGMA else unit * unit


@inlined
def _stop_before_search(node: Record, pure: bool, settings: Record) -> Stop:
    if pure:
        return Stop.PURE
    if node.depth >= settings.max_depth:
        return Stop.MAX_DEPTH
    if node.weight < least_leaf(settings.min_split, node.weight):
        return Stop.MIN_SAMPLES_SPLIT
    if node.cost * (1 + 64 * rounding(node.weight)) < settings.min_impurity * node.weight:
        return Stop.MIN_IMPURITY
    return Stop.SPLIT


@inlined
def _stop_after_search(winner: int, unit: float, settings: Record, scratch: Scratch) -> Stop:
    if winner == NONE:
        furthest = 0
        for candidate in scratch.candidates:
            furthest = max(furthest, candidate.verdict)
        if furthest == Verdict.TOO_SMALL:
            return Stop.MIN_SAMPLES_LEAF
        return Stop.NO_SPLIT if furthest < Verdict.TOO_SMALL else Stop.NO_GAIN
    best, noise = scratch.candidates[winner], tolerance(settings.criterion, scratch.total)
    if best.gain <= 0 and not settings.split_without_gain:
        return Stop.NO_GAIN
    if settings.min_decrease > 0 and (best.gain + noise) * unit < settings.min_decrease:
        return Stop.MIN_IMPURITY_DECREASE
    if settings.min_gain > 0 and (best.score + noise / scratch.total[0]) * unit < settings.min_gain:
        return Stop.MIN_GAIN
    return Stop.SPLIT


@inlined
def _complete_groups(feature: int, kind: int, index: Index, scratch: Scratch) -> None:
    """Say where the categories go that the node lacks. A subset split treats them as missing."""
    children, first = children_of(feature, index, scratch), index.first_slot[feature]
    for category in range(len(children)):
        if kind == MULTIWAY:
            children[category] = category
        elif scratch.tally[first + category, 0] <= 0:
            children[category] = 1 if kind == ONE_VS_REST else NONE


@inlined
def _place_rows(
    node: Record, segment: Segment, settings: Record, index: Index, store: Store, scratch: Scratch
) -> bool:
    """Apply the node's split and missing-value rule. Returns whether that divides its rows."""
    rows, side, split = rows_of(segment), scratch.side, store.rules[node.first_rule]
    shares = scratch.child_weight[: node.n_children]
    for entry in rows:
        side[entry & ROW_MASK] = NONE
    place_by_rule(split, segment, index, scratch)
    node.fallback = weigh_children(rows, shares, scratch)
    unplaced = scratch.total[0] - split.routed  # exact, except where rows are shared
    if settings.missing == BEST_SIDE and unplaced:
        if split.n_members and settings.categorical_split == ONE_VS_REST:
            node.fallback = shares[0] > 0  # with the rest, unless they are the one
        else:
            node.fallback = better_side(rows, settings, index, scratch)
        shares[node.fallback] += unplaced
    known, filled = 0.0, 0
    for weight in shares:
        known += weight
        filled += weight > 0
    if filled < 2:
        return False
    if settings.max_surrogates > 0:
        add_surrogates(node, segment, settings, index, store, scratch)
    if settings.missing == FRACTIONAL:
        node.fallback = NONE
    elif unplaced:
        for entry in rows:
            if side[entry & ROW_MASK] == NONE:
                side[entry & ROW_MASK] = node.fallback
    for child in range(len(shares)):
        shares[child] /= known
    return True


@inlined
def _start_split(
    node: Record,
    feature: int,
    cut: int,
    cursor: Record,
    index: Index,
    store: Store,
    scratch: Scratch,
) -> None:
    children = children_of(feature, index, scratch)
    write_rule(store.rules[cursor.rule], feature, cut, children, store.members, cursor.member)
    node.first_rule, node.n_rules, node.n_children = cursor.rule, 1, 2
    for child in children:
        node.n_children = max(node.n_children, child + 1)


@pasted
def _choose_split(
    waiting: Record,
    segment: Segment,
    settings: Record,
    plan: Plan,
    index: Index,
    store: Store,
    work: Work,
    scratch: Scratch,
) -> Stop:
    """Give the node its rules and each of its rows a side, or say why it is a leaf."""
    node, cursor = store.nodes[waiting.node], work.cursor[0]
    pure, unit = _describe(waiting.node, segment, settings, index, store, scratch)
    if waiting.plan != NONE and plan.steps[waiting.plan].forced:
        step, node.forced = plan.steps[waiting.plan], True
        if step.feature == NONE:
            return Stop.FORCED
        children = children_of(step.feature, index, scratch)
        for category in range(len(children)):
            children[category] = plan.groups[waiting.plan, category]
        _start_split(node, step.feature, step.cut, cursor, index, store, scratch)
        store.rules[node.first_rule].threshold = step.threshold
        if _place_rows(node, segment, settings, index, store, scratch):
            return Stop.SPLIT
        node.forced = False

    stop = _stop_before_search(node, pure, settings)
    if stop != Stop.SPLIT:
        return stop
    winner = search_node(waiting.node, segment, settings, index, store, scratch)
    stop = _stop_after_search(winner, unit, settings, scratch)
    if stop != Stop.SPLIT:
        return stop
    _complete_groups(winner, settings.categorical_split, index, scratch)
    _start_split(node, winner, scratch.candidates[winner].cut, cursor, index, store, scratch)
    divides = _place_rows(node, segment, settings, index, store, scratch)
    return Stop.SPLIT if divides else Stop.NO_SPLIT


@inlined
def _push_children(waiting: Record, plan: Plan, store: Store, work: Work, scratch: Scratch) -> None:
    parent, start, planned = waiting.node, waiting.start, waiting.plan
    node, cursor = store.nodes[parent], work.cursor[0]
    last_rule = store.rules[node.first_rule + node.n_rules - 1]
    node.first_child = cursor.node
    cursor.top -= 1
    cursor.node += node.n_children
    cursor.made += node.n_children
    cursor.rule += node.n_rules
    cursor.member = last_rule.first_member + last_rule.n_members
    for branch in range(node.n_children):
        number, end = node.first_child + branch, scratch.child_end[branch]
        child = store.nodes[number]
        child.parent, child.depth, child.seed = parent, node.depth + 1, next_seed(node.seed, branch)
        child.forced = False
        if end == start:
            make_leaf(child, Stop.EMPTY)
            child.weight, child.cost, child.mean = 0.0, 0.0, node.mean
            store.counts[number].fill(0.0)
            continue
        pushed = work.pending[cursor.top]
        pushed.node, pushed.start, pushed.end, pushed.plan = number, start, end, NONE
        if planned != NONE:
            for i in range(len(plan.steps)):
                if plan.steps[i].parent == planned and plan.steps[i].branch == branch:
                    pushed.plan = i
        cursor.top += 1
        start = end


@inlined
def _smaller_first(waiting: Records) -> None:
    """Of the last two. The stack's bottom then tends to be its largest node, and worth sparing."""
    under, top = waiting[0], waiting[-1]
    if top.end - top.start > under.end - under.start:
        under.node, top.node = top.node, under.node
        under.start, top.start = top.start, under.start
        under.end, top.end = top.end, under.end
        under.plan, top.plan = top.plan, under.plan


@inlined
def can_spare(waiting: Records, wanted: Integers) -> bool:
    """`wanted` is how many threads lack a node, and the fewest rows that it should have."""
    if wanted[0] <= 0 or len(waiting) < 2:
        return False
    return waiting[0]["end"] - waiting[0]["start"] >= wanted[1]  # type: ignore[no-any-return]


@lean_kernel
def grow_batch(
    budget: int,
    wanted: Integers,
    all_settings: Records,
    plan: Plan,
    index: Index,
    store: Store,
    work: Work,
    scratch: Scratch,
) -> float:
    """Split waiting nodes, depth first, until about `budget` rows are handled, room runs out, or
    there is a node to spare while other threads have `wanted` one.

    Returns the rows that came to rest in leaves, by weight.
    """
    settings, cursor = all_settings[0], work.cursor[0]
    settled = 0.0
    while (
        cursor.top > cursor.bottom
        and budget > 0
        and cursor.node <= cursor.node_limit
        and cursor.rule <= cursor.rule_limit
        and cursor.member <= cursor.member_limit
    ):
        waiting = work.pending[cursor.top - 1]
        few = waiting.end - waiting.start <= settings.few_rows
        segment = Segment(work.lists, waiting.start, waiting.end, few)
        node, rows = store.nodes[waiting.node], rows_of(segment)
        budget -= len(rows) + NODE_OVERHEAD
        if len(work.weights):
            for i in range(len(rows)):
                scratch.weight[rows[i] & ROW_MASK] = work.weights[segment.start + i]

        stop = _choose_split(waiting, segment, settings, plan, index, store, work, scratch)
        if stop != Stop.SPLIT:
            make_leaf(node, stop)
            settled += node.weight
            cursor.top -= 1
            continue
        node.stop = Stop.SPLIT
        shares = scratch.child_weight[: node.n_children]
        cursor.list_length = lay_out_children(segment, shares, scratch)
        if cursor.list_length > work.lists.shape[1]:
            break  # the node is searched again once the lists are longer
        rows_only = few or (
            waiting.plan == NONE
            and (node.depth + 1 >= settings.max_depth or two_pure_children(rows, index, scratch))
        )
        divide(segment, len(work.lists) - 1 if rows_only else 0, shares, work, scratch)
        _push_children(waiting, plan, store, work, scratch)
        if not few and not len(work.weights):
            _smaller_first(work.pending[max(cursor.bottom, cursor.top - 2) : cursor.top])
        if can_spare(work.pending[cursor.bottom : cursor.top], wanted):
            break
    return settled
