"""The memory that growth runs in: each thread's lists and stack, and the nodes that all share."""

from collections.abc import Callable

import numpy as np

from .dataset import Dataset, Floats, Integers
from .index import Indexed
from .kernels import records
from .kernels.impurity import xlogx_up_to
from .kernels.indexing import select_rows
from .kernels.records import FRACTIONAL, NONE, Record, Records, Scratch, Store, Work
from .text import Refusal

#: Shared rows may lengthen the lists to this many entries in all, or to four times their start.
MAX_ENTRIES = 64_000_000


def xlogx_table(settings: Record) -> Floats:
    if settings["criterion"] not in (records.ENTROPY, records.GAIN_RATIO):
        return np.empty(0)
    return xlogx_up_to(settings["n_rows"])


def new_scratch(dataset: Dataset, built: Indexed, settings: Record, xlogx: Floats) -> Scratch:
    n_rows, n_features = dataset.n_rows, len(dataset.features)
    n_slots, width = int(built.index.first_slot[-1]), max(3, len(dataset.classes) + 1)
    shared = settings["missing"] == FRACTIONAL and (built.any_missing or settings["any_forced"])
    total, known, missing, left = np.empty((4, width))
    return Scratch(
        weight=np.empty(n_rows if shared else 0),
        deviation=np.empty(len(built.index.target)),
        side=np.empty(n_rows, np.int16),
        tally=np.zeros((n_slots, width)),
        touched=np.zeros(n_slots // 64 + 1, np.uint64),
        columns=np.empty(width, np.int64),
        total=total,
        known=known,
        missing=missing,
        left=left,
        whole=np.empty((2, width), np.int64),
        present=np.empty(n_slots + 2, np.int64),
        slot_child=np.empty(n_slots, np.int16),
        child_weight=np.empty(built.most_children),
        child_end=np.empty(built.most_children, np.int64),
        order=np.empty(n_features, np.int64),
        candidates=np.zeros(n_features, records.CANDIDATE),
        found=np.empty(1, records.FOUND),
        xlogx=xlogx,
    )


def lists_of_rows(built: Indexed, rows: Integers | None) -> Integers:
    """A copy of the sorted lists that holds these rows, with any repeats."""
    if rows is None:
        return built.lists.copy()
    lists = np.empty((len(built.lists), len(rows) + 4), np.int64)
    select_rows(built.lists, np.bincount(rows, minlength=built.lists.shape[1]), lists)
    return lists


def _lengthened(array: Records, length: int) -> Records:
    longer = np.empty((length, *array.shape[1:]), array.dtype)
    longer[: len(array)] = array
    return longer


class Worker:
    """One thread's nodes in waiting."""

    def __init__(self, scratch: Scratch, n_lists: int) -> None:
        self.scratch = scratch
        cursor = np.zeros(1, records.CURSOR)
        self.cursor = cursor[0]
        self.cursor["node_limit"] = self.cursor["rule_limit"] = self.cursor["member_limit"] = NONE
        lists, pending = np.empty((n_lists, 0), np.int64), np.empty(0, records.PENDING)
        self.work = Work(lists, np.empty(0), np.empty(0, np.int64), pending, cursor)

    @property
    def waiting(self) -> Records:
        return self.work.pending[self.cursor["bottom"] : self.cursor["top"]]

    def start(self, node: int, plan: int, lists: Integers, weights: Floats, size: int) -> None:
        pending = np.empty(max(len(self.work.pending), 1), records.PENDING)
        pending[0] = node, 0, size, plan
        self.cursor["bottom"], self.cursor["top"], self.cursor["list_length"] = 0, 1, 0
        self.work = Work(
            lists, weights, np.empty(lists.shape[1], np.int64), pending, self.work.cursor
        )

    def run(self, batch: Callable[[Work, Scratch], float]) -> float:
        return batch(self.work, self.scratch)

    def take_from(self, other: "Worker") -> None:
        """Take over the node that has waited longest, which is nearest the root."""
        node, start, end, plan = other.waiting[0].item()
        other.cursor["bottom"] += 1
        lists = self.work.lists
        if lists.shape[1] < end - start:
            lists = np.empty((len(lists), end - start), np.int64)
        lists[:, : end - start] = other.work.lists[:, start:end]
        weights = other.work.weights
        if len(weights):
            weights = _lengthened(weights[start:end], lists.shape[1])
        self.start(node, plan, lists, weights, end - start)

    def make_room(self, n_rows: int) -> None:
        """For a push of every node reserved, and for rows that the last split tried to share."""
        cursor, work = self.cursor, self.work
        depth = cursor["top"] + cursor["node_limit"] - cursor["node"] + len(self.scratch.child_end)
        if depth > len(work.pending):
            work = work._replace(pending=_lengthened(work.pending, 2 * depth))
        n_lists, length = work.lists.shape
        if cursor["list_length"] > length:
            if cursor["list_length"] > max(4 * n_rows, MAX_ENTRIES // n_lists):
                raise Refusal(
                    "Sharing the rows with missing cells among so many branches needs too much "
                    "memory. Set missing to impute, or limit the depth.",
                    "把含缺失值的行分配到这么多分支需要过多内存。请改用填补缺失值，或限制深度。",
                )
            longer = int(cursor["list_length"] * 3 // 2)
            lists = np.empty((n_lists, longer), np.int64)
            lists[:, :length] = work.lists
            weights, spare = _lengthened(work.weights, longer), np.empty(longer, np.int64)
            work = work._replace(lists=lists, weights=weights, spare=spare)
        self.work = work


def share_work(workers: list[Worker]) -> None:
    for worker in workers:
        if not len(worker.waiting):
            fullest = max(workers, key=lambda other: len(other.waiting))
            if len(fullest.waiting) > 1:
                worker.take_from(fullest)


class Nursery:
    """The growing tree. Workers fill runs reserved for them, and so need no lock."""

    def __init__(self, n_classes: int, n_rows: int, per_split: tuple[int, int, int]) -> None:
        """`per_split`: the most nodes, rules and members that one split can need."""
        self._per_split = per_split
        self._splits_per_run = min(n_rows // 4 + 8, 32_768)
        self._ends = [1, 0, 0]
        nodes = np.zeros(1, records.NODE)
        rules, members = np.empty(0, records.RULE), np.empty(0, records.MEMBER)
        self.store = Store(nodes, np.empty((1, n_classes)), rules, members)

    def reserve(self, cursor: Record) -> None:
        for i, name in enumerate(("node", "rule", "member")):
            if cursor[name] <= cursor[f"{name}_limit"]:
                continue
            need = self._per_split[i]
            cursor[name] = self._ends[i]
            cursor[f"{name}_limit"] = self._ends[i] + self._splits_per_run * min(need, 4)
            self._ends[i] = end = int(cursor[f"{name}_limit"]) + need
            if end > len(getattr(self.store, f"{name}s")):
                arrays = ("nodes", "counts") if name == "node" else (f"{name}s",)
                self.store = self.store._replace(
                    **{a: _lengthened(getattr(self.store, a), 4 * end) for a in arrays}
                )

    @property
    def filled(self) -> Store:
        nodes, counts, rules, members = self.store
        n_nodes, n_rules, n_members = self._ends
        return Store(nodes[:n_nodes], counts[:n_nodes], rules[:n_rules], members[:n_members])
