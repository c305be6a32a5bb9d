"""The memory that growth runs in: the sorted lists, and each thread's stack and scratch."""

from typing import NamedTuple

import numpy as np

from .dataset import Dataset, Floats, Integers
from .index import Indexed
from .kernels import records
from .kernels.impurity import xlogx_up_to
from .kernels.indexing import select_rows
from .kernels.lanes import WIDTH
from .kernels.records import (
    FEW_ROWS,
    FRACTIONAL,
    NONE,
    ROW_MASK,
    Record,
    Records,
    Scratch,
    Work,
)
from .nursery import lengthened
from .text import Refusal
from .threads import map_threads

#: Shared rows may lengthen the lists to this many entries in all, or to four times their start.
MAX_ENTRIES = 64_000_000
#: What one thread copies at a time.
COPY_ENTRIES = 4_000_000


class Task(NamedTuple):
    """A node that waits for a worker: its PENDING record, and the lists that hold its rows."""

    pending: tuple[int, int, int, int]
    lists: Integers
    weights: Floats


class Sample(NamedTuple):
    """The rows to grow on. One that repeats is listed once, with a weight."""

    lists: Integers
    size: int
    #: By row. Empty where each counts once, and none can be shared.
    weight: Floats
    shared: bool

    def task(self, node: int, plan: int) -> Task:
        weights = np.empty(self.lists.shape[1] * self.shared)
        if self.shared:
            weights[: self.size] = self.weight[self.lists[-1, : self.size] & ROW_MASK]
        return Task((node, 0, self.size, plan), self.lists, weights)


def sample_of(
    built: Indexed,
    settings: Record,
    rows: Integers | None,
    parts: Floats | None = None,
    threads: int = 1,
) -> Sample:
    """A copy of the sorted lists that holds these rows, or these parts of them."""
    n_lists, n_rows = built.lists.shape
    gaps = built.any_missing or settings["any_forced"]
    shared = bool(settings["missing"] == FRACTIONAL and gaps)
    if rows is None:
        lists, block = np.empty_like(built.lists), max(COPY_ENTRIES // n_rows, 1)
        blocks = [slice(first, first + block) for first in range(0, n_lists, block)]
        map_threads(lambda each: np.copyto(lists[each], built.lists[each]), blocks, threads)
        return Sample(lists, n_rows, np.ones(n_rows * shared), shared)
    repeats = np.bincount(rows, minlength=n_rows)
    size = int(np.count_nonzero(repeats))
    lists = np.empty((n_lists, size + 1), np.int64)
    select_rows(built.lists, repeats > 0, lists)
    if not shared and size == len(rows):
        return Sample(lists, size, np.empty(0), shared)
    return Sample(lists, size, np.bincount(rows, parts, n_rows).astype(np.float64), shared)


def xlogx_table(settings: Record) -> Floats:
    if settings["criterion"] not in (records.ENTROPY, records.GAIN_RATIO):
        return np.empty(0)
    return xlogx_up_to(settings["n_rows"])


def _lines_of_lanes(count: int) -> Floats:
    """(count, WIDTH), and no line straddles two of the cache's."""
    room = np.empty((count + 1) * WIDTH)
    skipped = -room.ctypes.data // room.itemsize % WIDTH
    return room[skipped:][: count * WIDTH].reshape(count, WIDTH)


def new_scratch(dataset: Dataset, built: Indexed, sample: Sample, xlogx: Floats) -> Scratch:
    n_rows, n_features = dataset.n_rows, len(dataset.features)
    n_slots, width = int(built.index.first_slot[-1]), max(3, len(dataset.classes) + 1)
    groups = -(-n_features // WIDTH)
    total, known, missing, left = np.empty((4, width))
    return Scratch(
        weight=np.empty(n_rows) if sample.shared else sample.weight,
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
        lanes=_lines_of_lanes(5 * FEW_ROWS),
        costs=_lines_of_lanes(groups * (FEW_ROWS + 2)).reshape(groups, FEW_ROWS + 2, WIDTH),
    )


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
            work = work._replace(pending=lengthened(work.pending, 2 * depth))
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
            weights, spare = lengthened(work.weights, longer), np.empty(longer, np.int64)
            work = work._replace(lists=lists, weights=weights, spare=spare)
        self.work = work
