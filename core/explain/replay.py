"""Runs the grower again on one node of a finished tree, and keeps what its search found."""

from dataclasses import dataclass

import numpy as np

from ..dataset import Floats, Integers
from ..forcing import plan_forced
from ..grow import kernel_settings
from ..index import Indexed, indexed
from ..kernels import records
from ..kernels.growth import grow_batch
from ..kernels.impurity import is_regression, tolerance
from ..kernels.records import (
    ALL_KNOWN,
    NONE,
    RANK_SHIFT,
    ROW_MASK,
    SIGMA,
    Record,
    Records,
    Scratch,
    Shorts,
    Store,
    Verdict,
)
from ..options import Options
from ..predict import rows_at
from ..thresholds import place_thresholds
from ..tree import Tree
from ..workers import Worker, new_scratch, sample_of, xlogx_table


@dataclass(frozen=True, eq=False)
class Search:
    """One node's rows, and each feature's best split of them. Costs are in the search's units."""

    tree: Tree
    node: int
    rows: Integers
    weights: Floats
    #: Each row's class or, in regression, its deviation from the node's mean over `unit`.
    outcomes: Floats
    unit: float
    settings: Record
    total: Floats
    #: A pure node is not searched.
    searched: bool
    candidates: Records
    winner: int
    #: For each feature, its candidate's threshold and the values on either side.
    rules: Records
    #: For each categorical feature that has a candidate, the child of each category, or NONE.
    children: dict[int, Shorts]

    @property
    def criterion(self) -> int:
        return int(self.settings["criterion"])

    @property
    def regression(self) -> bool:
        return is_regression(self.criterion)

    @property
    def weight(self) -> float:
        return float(self.total[0])

    @property
    def tolerance(self) -> float:
        return float(tolerance(self.criterion, self.total))

    @property
    def scale(self) -> float:
        """From a cost of this node to the units of an explanation."""
        if not self.regression:
            return 1 / self.weight
        return self.unit if self.criterion == SIGMA else self.unit * self.unit

    def is_scored(self, feature: int) -> bool:
        return bool(self.candidates["verdict"][feature] > Verdict.TOO_SMALL)


def _ancestry(tree: Tree, node: int, most_children: int) -> tuple[Store, int]:
    """The line from the root to the node, with room for one split, and the node's place in it."""
    line = tree.lineage(node)
    last = len(line) - 1
    nodes = np.zeros(len(line) + most_children, records.NODE)
    nodes[: len(line)] = tree.nodes[line]
    rules = np.zeros(len(line), records.RULE)
    rules["feature"] = [*tree.split_feature[line[:-1]], NONE]
    nodes["parent"][: len(line)] = np.arange(len(line)) - 1
    nodes["first_rule"][: len(line)] = np.arange(len(line))
    counts = np.empty((len(nodes), tree.counts.shape[1]))
    return Store(nodes, counts, rules, np.empty(most_children, records.MEMBER)), last


def _search_only(settings: Records, depth: int) -> Records:
    """No stopping rule cuts the search short, and no surrogate overwrites what it found."""
    searching = settings.copy()
    for name in ("min_split", "min_impurity", "min_decrease", "min_gain", "max_surrogates"):
        searching[name] = 0
    searching["split_without_gain"], searching["max_depth"] = True, depth + 1
    return searching


def _rows_beside_cut(
    feature: int, rows: Integers, built: Indexed, lists: Integers, scratch: Scratch
) -> tuple[int, int]:
    """Rows that hold the node's values on either side of a numeric candidate's cut."""
    index, cut = built.index, int(scratch.candidates["cut"][feature])
    if index.list_of[feature] != NONE:
        entries = lists[index.list_of[feature]]
        above = entries.searchsorted((cut + 1) << RANK_SHIFT)
        return entries[above - 1] & ROW_MASK, entries[above] & ROW_MASK
    codes = index.codes[feature, rows]
    return rows[(codes == cut).argmax()], rows[(codes == codes[codes > cut].min()).argmax()]


def _category_children(feature: int, kind: str, built: Indexed, scratch: Scratch) -> Shorts:
    slots = slice(built.index.first_slot[feature], built.index.first_slot[feature + 1] - 1)
    if kind == "multiway":
        return np.arange(slots.stop - slots.start, dtype=np.int16)
    absent = 1 if kind == "one_vs_rest" else NONE
    return np.where(scratch.tally[slots, 0] > 0, scratch.slot_child[slots], absent)


def _candidate_tests(
    tree: Tree, rows: Integers, built: Indexed, lists: Integers, scratch: Scratch
) -> tuple[Records, dict[int, Shorts]]:
    children: dict[int, Shorts] = {}
    rules = blank_rules(len(scratch.candidates))
    rules["feature"] = np.arange(len(rules))
    for feature in (scratch.candidates["verdict"] > Verdict.TOO_SMALL).nonzero()[0].tolist():
        rule = rules[feature]
        if built.index.categorical[feature]:
            kind = tree.options.categorical_split
            children[feature] = _category_children(feature, kind, built, scratch)
        elif scratch.candidates["cut"][feature] == ALL_KNOWN:
            rule["cut"] = ALL_KNOWN
        else:
            rule["low_row"], rule["high_row"] = _rows_beside_cut(
                feature, rows, built, lists, scratch
            )
    place_thresholds(rules, tree.dataset, tree.options, tree.rows)
    return rules, children


def blank_rules(count: int) -> Records:
    """Rules for `place_thresholds` to fill, once they have a feature and a row on either side."""
    rules = np.zeros(count, records.RULE)
    rules["low_row"] = rules["high_row"] = NONE
    rules["low"] = rules["high"] = rules["threshold"] = np.nan
    return rules


def replay(tree: Tree, node: int) -> Search:
    """The node must hold rows."""
    dataset, built = tree.dataset, indexed(tree.dataset)
    rows, weights = rows_at(tree, node)
    in_order = rows.argsort(kind="stable")
    rows, weights = rows[in_order], weights[in_order]
    settings = kernel_settings(tree.options, built, len(tree.training_rows))
    sample = sample_of(
        built, settings[0], None if node == 0 and tree.rows is None else rows, weights
    )
    scratch = new_scratch(dataset, built, sample, xlogx_table(settings[0]))
    store, place = _ancestry(tree, node, built.most_children)

    worker = Worker(scratch)
    worker.start(sample.task(place, NONE))
    cursor = worker.cursor
    cursor["node"] = cursor["node_limit"] = place + 1
    cursor["rule"] = cursor["rule_limit"] = place
    cursor["member"] = cursor["member_limit"] = 0
    worker.make_room(len(rows))
    unforced = plan_forced(dataset, Options(), built.most_children)
    searching, unwanted = _search_only(settings, place), np.zeros(2, np.int64)
    grow_batch(1, unwanted, searching, unforced, built.index, store, worker.work, scratch)

    rules, children = _candidate_tests(tree, rows, built, sample.lists[:, : sample.size], scratch)
    if dataset.task == "regression":
        spread = float(np.ptp(built.index.target[rows])) or 1.0
        outcomes, unit = scratch.deviation[rows], spread / built.index.target_scale
    else:
        outcomes, unit = dataset.target.values[rows], 1.0
    return Search(
        tree=tree,
        node=node,
        rows=rows,
        weights=weights,
        outcomes=outcomes,
        unit=unit,
        settings=settings[0],
        total=scratch.total,
        searched=bool(store.nodes["stop"][place] != records.Stop.PURE),
        candidates=scratch.candidates,
        winner=int(store.rules["feature"][place]),
        rules=rules,
        children=children,
    )
