"""The arrays and codes that the kernels share."""

from enum import IntEnum
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

Floats = NDArray[np.float64]
Integers = NDArray[np.int64]
Shorts = NDArray[np.int16]
Records = NDArray[Any]
Record = Any


def record(**fields: str) -> np.dtype[Any]:
    return np.dtype(list(fields.items()), align=True)


# Each group of codes follows the order of its option's values in `options.py`.
GINI, ENTROPY, GAIN_RATIO, SQUARED_ERROR, SIGMA = range(5)
SUBSET, ONE_VS_REST, MULTIWAY = range(3)
SURROGATE, FRACTIONAL, BEST_SIDE, IMPUTE = range(4)

#: No node, rule, child or rank. As a node's `fallback`: shared among all children.
NONE = -1
#: The cut that sends every known value to the first child, and only missing cells to the second.
ALL_KNOWN = 1 << 40
#: A node of at most this many rows can be searched pair by pair.
FEW_ROWS = 24


class Stop(IntEnum):
    """Why a node is a leaf."""

    SPLIT = 0
    PURE = 1
    MAX_DEPTH = 2
    MAX_LEAF_NODES = 3
    MIN_SAMPLES_SPLIT = 4
    MIN_SAMPLES_LEAF = 5
    MIN_IMPURITY = 6
    MIN_IMPURITY_DECREASE = 7
    MIN_GAIN = 8
    NO_GAIN = 9
    NO_SPLIT = 10
    COLLAPSED = 11
    EMPTY = 12
    FORCED = 13
    PRUNED = 14


class Verdict(IntEnum):
    """How far a feature got in the search of one node."""

    NOT_TRIED = 0  # used higher on the path, or not drawn
    CONSTANT = 1
    TOO_SMALL = 2  # every split leaves too few rows on a side
    PENALISED = 3  # the threshold penalty took all of its gain
    BELOW_AVERAGE = 4
    ELIGIBLE = 5


NODE = record(
    parent="i4",
    first_child="i4",  # children are consecutive
    n_children="i4",
    depth="i4",
    first_rule="i4",  # the split, then its surrogates
    n_rules="i4",
    fallback="i4",  # the child for a row that no rule places
    stop="i2",
    forced="?",
    weight="f8",  # rows; a shared row counts in part
    cost="f8",  # weight x impurity
    mean="f8",
    seed="u8",  # draws the features that this node may use
)

RULE = record(
    feature="i4",
    flipped="?",  # low values go to the second child
    first_member="i4",  # categorical: its run of MEMBERs, by rising category
    n_members="i4",
    low_row="i4",  # numeric: rows that hold the node's values on either side of the cut
    high_row="i4",
    cut="i8",  # numeric: the highest rank on the low side
    low="f8",
    high="f8",
    threshold="f8",
    agreement="f8",  # surrogate: the share of the split's rows that it sends the same way
    routed="i8",  # training rows that it placed, where none is shared
)

MEMBER = record(category="i2", child="i2")

#: A feature's best split of one node. Gains are totals: the fall in weight x impurity.
CANDIDATE = record(
    verdict="i8",
    gain="f8",
    score="f8",  # what the features are ranked by: the gain per row, or the gain ratio
    split_information="f8",
    penalty="f8",  # already taken off the gain
    least_side="f8",  # the weight that each side of a threshold needs
    averaged="?",  # it counts in C4.5's average gain
    cut="i8",
    agreeing="f8",  # as a surrogate: the rows that it sends the split's way
    flipped="?",
)

#: The best cut of a scan so far. In memory, since in registers it would make each cut wait for the
#: last one's comparison.
FOUND = record(cost="f8", to_beat="f8", cut="i8", left="f8")

SETTINGS = record(
    criterion="i8",
    categorical_split="i8",
    missing="i8",
    max_depth="i8",
    max_features="i8",
    max_surrogates="i8",
    few_rows="i8",  # a node of no more is searched by pairs
    min_split="f8",
    min_leaf="f8",
    min_impurity="f8",
    min_decrease="f8",  # as a total, like gains
    min_gain="f8",
    n_rows="f8",
    reuse_features="?",
    split_without_gain="?",
    above_average_gain="?",
    threshold_penalty="?",
    prefixes_only="?",
    any_forced="?",
    any_categorical="?",
    winner_only="?",  # candidates that cannot win need not be worked out
)

#: A node on the way to a forced split, or the forced node itself. Entry 0 is the root.
PLAN = record(
    parent="i8",
    branch="i8",
    forced="?",
    feature="i8",  # NONE: stop here
    cut="i8",
    threshold="f8",
)

#: A node that waits to be split. Its rows are `lists[:, start:end]`.
PENDING = record(node="i8", start="i8", end="i8", plan="i8")

#: Where a worker stands: its stack, and the runs of nodes, rules and members reserved for it.
CURSOR = record(
    bottom="i8",
    top="i8",
    node="i8",
    node_limit="i8",
    rule="i8",
    rule_limit="i8",
    member="i8",
    member_limit="i8",
    made="i8",  # nodes
    list_length="i8",  # what shared rows need the lists to hold
)

# An entry of a list packs a row's rank in one feature, its class and its number, so that a scan
# reads one array, in order.
ROW_BITS = 25
CLASS_BITS = 13
RANK_SHIFT = ROW_BITS + CLASS_BITS
ROW_MASK = (1 << ROW_BITS) - 1
CLASS_MASK = (1 << CLASS_BITS) - 1
MISSING_RANK = (1 << (63 - RANK_SHIFT)) - 1


class Index(NamedTuple):
    """A data set laid out for search.

    A numeric feature with many values is a list of entries in sorted order. Any other feature is
    tallied: each of its values, and then its missing cell, is a slot in a small table of counts.
    """

    list_of: Integers  # (features,) its list, or NONE where it is tallied
    first_slot: Integers  # (features + 1,)
    common_slot: Integers  # (features,) one with most rows, left out of `cells`; or NONE
    feature_of: NDArray[np.uint16]  # (slots,)
    categorical: NDArray[np.bool_]  # (features,)
    codes: Shorts  # (features, rows) a tallied cell's rank or category; missing comes last
    cell_start: Integers  # (rows + 1,)
    cells: NDArray[np.uint32]  # row by row: the slots of its tallied cells, then one spare
    labels: Shorts  # (rows,) classes
    target: Floats  # (rows,) regression: the target times `target_scale`
    target_scale: float


class Store(NamedTuple):
    """The nodes of a tree."""

    nodes: Records
    counts: Floats  # (nodes, classes)
    rules: Records
    members: Records


class Scratch(NamedTuple):
    """What is known about the node in hand.

    A vector of totals is the weight and then each class's count or, in regression, the weight, the
    sum of deviations and the sum of their squares.
    """

    weight: Floats  # (rows,) empty unless rows repeat or can be shared
    deviation: Floats  # (rows,) from the node's mean, over the node's range
    side: Shorts  # (rows,) the child that each row goes to
    tally: Floats  # (slots, totals)
    touched: NDArray[np.uint64]  # a bit a slot; where it is 0, so is the tally
    columns: NDArray[np.uint64]  # how many classes the node has, then their places in `total`
    total: Floats  # (totals,) of the node
    known: Floats  # (totals,) of its rows that have the feature in hand
    missing: Floats  # (totals,) of the others
    left: Floats  # (totals,)
    whole: Integers  # (2, totals) `left` and its whole, as integers
    present: Integers  # the slots of the feature in hand that hold rows
    slot_child: Shorts  # (slots,) each categorical candidate's groups
    child_weight: Floats
    child_end: Integers
    order: Integers  # (features,)
    candidates: Records  # (features,)
    found: Records  # (1,)
    xlogx: Floats  # x log2 x of whole numbers
    ranks: Floats  # (FEW_ROWS, features) of the rows of a small subtree
    lanes: Floats  # (5 x FEW_ROWS, 8) for eight features at a time
    costs: Floats  # (features / 8, FEW_ROWS + 2, 8) of each cut; the lowest; the least left side


class Work(NamedTuple):
    """One worker's nodes in waiting. If rows can be shared, the top of the stack owns the last
    segment of the lists; if not, all workers use the same lists.
    """

    lists: Integers  # (sorted features + 1, length); the last lists the rows in their own order
    weights: Floats  # (length,) of the last list's entries; empty unless rows can be shared
    spare: Integers  # (length,)
    pending: Records
    cursor: Records


class Segment(NamedTuple):
    """One node's part of a worker's lists."""

    lists: Integers
    start: int
    end: int
    few: bool  # then only the last list is kept up, and `scratch.ranks` stands for the others
