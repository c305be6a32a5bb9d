"""The memory that growth runs in: each thread's lists and stack, and the nodes that all share."""

from typing import NamedTuple

import numpy as np

from .dataset import Dataset, Floats, Integers
from .index import Indexed
from .kernels import records
from .kernels.impurity import xlogx_up_to
from .kernels.indexing import select_rows
from .kernels.lanes import WIDTH
from .kernels.records import FEW_ROWS, FRACTIONAL, NONE, Record, Records, Scratch, Store, Work
from .text import Refusal

#: Shared rows may lengthen the lists to this many entries in all, or to four times their start.
MAX_ENTRIES = 64_000_000
#: A run of nodes holds about this many class counts at most.
RUN_COUNTS = 1_000_000
MAX_FIRST_RUNS = 32

# glibc keeps freed memory only up to twice the largest block freed so far (mallopt(3)). Without
# this one, each small tree would have the system map its pages anew: a sixth of a forest's time.
np.empty(8 << 20, np.uint8)


def xlogx_table(settings: Record) -> Floats:
    if settings["criterion"] not in (records.ENTROPY, records.GAIN_RATIO):
        return np.empty(0)
    return xlogx_up_to(settings["n_rows"])


def _lines_of_lanes(count: int) -> Floats:
    """(count, WIDTH), and no line straddles two of the cache's."""
    room = np.empty((count + 1) * WIDTH)
    skipped = -room.ctypes.data // room.itemsize % WIDTH
    return room[skipped:][: count * WIDTH].reshape(count, WIDTH)


def new_scratch(dataset: Dataset, built: Indexed, settings: Record, xlogx: Floats) -> Scratch:
    n_rows, n_features = dataset.n_rows, len(dataset.features)
    n_slots, width = int(built.index.first_slot[-1]), max(3, len(dataset.classes) + 1)
    shared = settings["missing"] == FRACTIONAL and (built.any_missing or settings["any_forced"])
    groups = -(-n_features // WIDTH)
    total, known, missing, left = np.empty((4, width))
    return Scratch(
        weight=np.empty(n_rows if shared else 0),
        deviation=np.empty(len(built.index.target)),
        side=np.empty(n_rows, np.int16),
        tally=np.zeros((n_slots, width)),
        touched=np.zeros(n_slots // 64 + 1, np.uint64),
        columns=np.empty(width + 1, np.uint64),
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
        ranks=np.zeros((FEW_ROWS, n_features)),
        lanes=_lines_of_lanes(4 * FEW_ROWS),
        costs=_lines_of_lanes(groups * (FEW_ROWS + 2)).reshape(groups, FEW_ROWS + 2, WIDTH),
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


class Task(NamedTuple):
    """A node that waits for a worker: its PENDING record, and the lists that hold its rows."""

    pending: tuple[int, int, int, int]
    lists: Integers
    weights: Floats


class Worker:
    """One thread's nodes in waiting."""

    def __init__(self, scratch: Scratch) -> None:
        self.scratch = scratch
        cursor = np.zeros(1, records.CURSOR)
        self.cursor = cursor[0]
        self.cursor["node_limit"] = self.cursor["rule_limit"] = self.cursor["member_limit"] = NONE
        lists, pending = np.empty((0, 0), np.int64), np.empty(1, records.PENDING)
        self.work = Work(lists, np.empty(0), np.empty(0, np.int64), pending, cursor)

    @property
    def waiting(self) -> Records:
        return self.work.pending[self.cursor["bottom"] : self.cursor["top"]]

    def start(self, task: Task) -> None:
        _, _, spare, pending, cursor = self.work
        pending[0] = task.pending
        self.cursor["bottom"], self.cursor["top"], self.cursor["list_length"] = 0, 1, 0
        if len(spare) < task.lists.shape[1]:
            spare = np.empty(task.lists.shape[1], np.int64)
        self.work = Work(task.lists, task.weights, spare, pending, cursor)

    def give_up_oldest(self) -> Task:
        """If its rows can be shared, it gets lists of its own, which it may have to lengthen."""
        node, start, end, plan = self.waiting[0].item()
        self.cursor["bottom"] += 1
        lists, weights = self.work.lists, self.work.weights
        if not len(weights):
            return Task((node, start, end, plan), lists, weights)
        own = lists[:, start:end].copy(), weights[start:end].copy()
        return Task((node, 0, end - start, plan), *own)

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


class Nursery:
    """The growing tree. Workers fill runs reserved for them, and so need no lock."""

    def __init__(
        self, n_classes: int, n_rows: int, per_split: tuple[int, int, int], threads: int
    ) -> None:
        """`per_split`: the most nodes, rules and members that one split can need."""
        splits = min(n_rows // 4 + 8, 32_768, RUN_COUNTS // max(n_classes, 1))
        self._per_split = per_split
        self._run = [splits * min(need, 4) + need for need in per_split]
        self._ends = [1, 0, 0]
        # Room for a leaf a row, since memory costs nothing until it is written to.
        runs = min(n_rows // splits, MAX_FIRST_RUNS) + 1 + threads
        nodes, rules, members = (runs * run for run in self._run)
        self.store = Store(
            np.empty(nodes, records.NODE),
            np.empty((nodes, n_classes)),
            np.empty(rules, records.RULE),
            np.empty(members, records.MEMBER),
        )

    def reserve(self, cursor: Record) -> bool:
        """Give the cursor room for one split at least. Returns False if the store is too short."""
        for i, name in enumerate(("node", "rule", "member")):
            if cursor[name] > cursor[f"{name}_limit"]:
                end = self._ends[i] + self._run[i]
                if end > len(getattr(self.store, f"{name}s")):
                    return False
                cursor[name], cursor[f"{name}_limit"] = self._ends[i], end - self._per_split[i]
                self._ends[i] = end
        return True

    def enlarge(self) -> None:
        """No worker may be running."""
        nodes, rules, members = (end + run for end, run in zip(self._ends, self._run, strict=True))
        self.store = Store(
            *(
                array if len(array) >= need else _lengthened(array, 4 * need)
                for array, need in zip(self.store, (nodes, nodes, rules, members), strict=True)
            )
        )

    @property
    def filled(self) -> Store:
        nodes, counts, rules, members = self.store
        n_nodes, n_rules, n_members = self._ends
        return Store(nodes[:n_nodes], counts[:n_nodes], rules[:n_rules], members[:n_members])
