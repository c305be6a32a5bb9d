"""Surrogate splits (Breiman et al. 1984): other features' best imitations of the chosen split."""

from .compiler import helper, inlined
from .placing import children_of, place_by_rule, write_rule
from .records import (
    NONE,
    RANK_SHIFT,
    ROW_MASK,
    Floats,
    Index,
    Integers,
    Record,
    Scratch,
    Segment,
    Store,
)
from .thresholds import count_known
from .totals import clear, entries_of, list_present, rows_of, tally_rows, weight_of

#: A numeric surrogate sends at least this many of the split's rows each way.
MIN_SIDE = 2

# Along a feature, the lead is the rows so far that went left, less those that went right. Cutting
# there agrees on the lead plus all rows that went right or, flipped, on the rest.


@inlined
def _keep_better_direction(
    candidate: Record, peak: tuple[float, int], trough: tuple[float, int], left: float, right: float
) -> None:
    straight, flipped = peak[0] + right, left - trough[0]
    candidate.flipped = flipped > straight or (flipped == straight and trough[1] < peak[1])
    candidate.agreeing = max(straight, flipped) if peak[1] != NONE else 0.0
    candidate.cut = trough[1] if candidate.flipped else peak[1]


@inlined
def _imitate_with_list(candidate: Record, entries: Integers, scratch: Scratch) -> None:
    entries, side = entries[: count_known(entries)], scratch.side
    end, behind = len(entries), 0
    while end > 0 and behind < MIN_SIDE:
        end -= 1
        row = entries[end] & ROW_MASK
        behind += (side[row] != NONE) * int(weight_of(row, scratch.weight))
    n_rows = int(scratch.total[0])
    peak, trough = (-n_rows - 1, NONE), (n_rows + 1, NONE)
    left = right = 0
    for i in range(len(entries)):
        entry = entries[i]
        child, repeats = side[entry & ROW_MASK], int(weight_of(entry & ROW_MASK, scratch.weight))
        left += (child == 0) * repeats
        right += (child == 1) * repeats
        lead = left - right
        if (
            (lead > peak[0] or lead < trough[0])
            and i < end
            and left + right >= MIN_SIDE
            and (entry ^ entries[i + 1]) >> RANK_SHIFT
        ):
            if lead > peak[0]:
                peak = lead, entry >> RANK_SHIFT
            if lead < trough[0]:
                trough = lead, entry >> RANK_SHIFT
    _keep_better_direction(candidate, peak, trough, left, right)


@helper
def _imitate_with_tally(candidate: Record, slots: Integers, first_slot: int, tally: Floats) -> None:
    known = left = right = 0.0
    for slot in slots:
        known += tally[slot, 0]
    peak, trough = (-known - 1, NONE), (known + 1, NONE)
    for slot in slots:
        left += tally[slot, 1]
        right += tally[slot, 2]
        if MIN_SIDE <= left + right <= known - MIN_SIDE:
            if left - right > peak[0]:
                peak = left - right, slot - first_slot
            if left - right < trough[0]:
                trough = left - right, slot - first_slot
    _keep_better_direction(candidate, peak, trough, left, right)


@helper
def add_surrogates(
    node: Record, segment: Segment, settings: Record, index: Index, store: Store, scratch: Scratch
) -> None:
    """Append the node's surrogates to its rules, best first, and place what rows they can."""
    candidates, tally, placed = scratch.candidates, scratch.tally, scratch.known
    clear(placed)
    placed[1], placed[2] = scratch.child_weight[0], scratch.child_weight[1]
    placed[0] = placed[1] + placed[2]
    if len(tally):
        tally_rows(rows_of(segment), scratch.side, False, index, scratch)
    for feature in range(len(candidates)):
        candidate = candidates[feature]
        candidate.agreeing, candidate.flipped = 0.0, False
        if feature == store.rules[node.first_rule].feature:
            continue
        if index.list_of[feature] != NONE:
            _imitate_with_list(candidate, entries_of(segment, index.list_of[feature]), scratch)
            continue
        slots = scratch.present[: list_present(feature, placed, index, scratch)]
        if not index.categorical[feature]:
            _imitate_with_tally(candidate, slots, index.first_slot[feature], tally)
            continue
        children_of(feature, index, scratch).fill(NONE)
        for slot in slots:
            left, right = tally[slot, 1], tally[slot, 2]
            scratch.slot_child[slot] = node.fallback if left == right else right > left
            candidate.agreeing += max(left, right)

    while node.n_rules <= settings.max_surrogates:
        best, most = NONE, max(placed[1], placed[2])  # it must beat sending every row one way
        for feature in range(len(candidates)):
            if candidates[feature].agreeing > most:
                best, most = feature, candidates[feature].agreeing
        if best == NONE:
            return
        before = store.rules[node.first_rule + node.n_rules - 1]
        rule = store.rules[node.first_rule + node.n_rules]
        children, first = children_of(best, index, scratch), before.first_member + before.n_members
        write_rule(rule, best, candidates[best].cut, children, store.members, first)
        rule.flipped, rule.agreement = candidates[best].flipped, most / placed[0]
        place_by_rule(rule, segment, index, scratch)
        candidates[best].agreeing = 0.0
        node.n_rules += 1
