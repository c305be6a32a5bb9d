"""A data set laid out for search. It is built once, and serves every refit, fold and resample."""

from dataclasses import dataclass
from weakref import WeakKeyDictionary

import numpy as np

from .dataset import Column, Dataset, Floats, Integers
from .kernels import indexing
from .kernels.records import (
    CLASS_MASK,
    FEW_ROWS,
    MISSING_RANK,
    NONE,
    RANK_SHIFT,
    ROW_BITS,
    ROW_MASK,
    Index,
    Shorts,
)
from .text import Refusal
from .threads import map_threads

MAX_SHORT = 2**15 - 2
#: On shorter columns, threads would spend their time waiting for the interpreter.
MIN_PARALLEL_SORT, MIN_PARALLEL_CODING = 4000, 30_000
#: The square of a target's range, times its rows, has to fit in a float64.
MIN_RANGE, MAX_SQUARES = 1e-153, 1e308


@dataclass(frozen=True, eq=False)
class Indexed:
    index: Index
    lists: Integers
    any_missing: bool
    most_children: int
    #: Up to this many rows, comparing them in pairs is faster than going through their values.
    few_rows: int

    @property
    def nbytes(self) -> int:
        return self.lists.nbytes + sum(getattr(part, "nbytes", 0) for part in self.index)


_built: WeakKeyDictionary[Dataset, Indexed] = WeakKeyDictionary()


def indexed(dataset: Dataset, threads: int = 1) -> Indexed:
    found = _built.get(dataset)
    if found is None:
        found = _built[dataset] = _build(dataset, threads)
    return found


def _whole_units(target: Column) -> tuple[Floats, float]:
    """A target written in decimals, as whole numbers: sums that tie by hand then tie here too."""
    values = target.values
    low, high = float(values.min()), float(values.max())
    spread = high - low
    if 0 < spread < MIN_RANGE or spread * spread * len(values) / 4 > MAX_SQUARES:
        raise Refusal(
            f"The variance of “{target.name}” is beyond the range of 64-bit numbers. "
            "Express it in another unit.",
            f"“{target.name}”的方差超出了 64 位浮点数的范围。请换一个单位。",
        )
    scale, sample = 1.0, values[:16]
    while scale <= 1e22 and max(-low, high) * scale < 1e15:
        if (np.rint(sample * scale) / scale == sample).all():
            units = np.rint(values * scale)
            inexact = units / scale != values
            if not inexact.any():
                return units, scale
            sample = values[inexact][:16]
        scale *= 10
    return np.array(values), 1.0


def _check_size(dataset: Dataset) -> None:
    widest = max((len(column.categories) for column in dataset.features), default=0)
    for count, most, en, zh in (
        (dataset.n_rows, ROW_MASK, "rows", "行"),
        (len(dataset.classes), CLASS_MASK, "classes", "个类别"),
        (len(dataset.features), MAX_SHORT, "features", "个特征"),
        (widest, MAX_SHORT, "categories in a column", "个取值（每列）"),
    ):
        if count > most:
            raise Refusal(
                f"A tree can be grown on at most {most:,} {en}, and this table has {count:,}.",
                f"最多支持 {most:,} {zh}，而这张表有 {count:,}。",
            )


def plain(values: Floats) -> Floats:
    """One array type for the kernels, or Numba would compile a read-only copy of each."""
    view = np.ascontiguousarray(values).view()
    view.flags.writeable = False
    return view


def _sort_entries(values: Floats, labels: Shorts, entries: Integers) -> None:
    """Sorting keys that carry their row is several times as fast as `argsort`."""
    indexing.key_rows(values, entries)
    entries.sort()
    if len(close := indexing.too_close(values, entries)):
        entries[close] = entries[close][values[entries[close] & ROW_MASK].argsort()]
    indexing.pack_entries(values, labels, entries)


def _build(dataset: Dataset, threads: int) -> Indexed:
    _check_size(dataset)
    features, n_rows = dataset.features, dataset.n_rows
    if dataset.task == "classification":
        labels, target, scale = dataset.target.values.astype(np.int16), np.empty(0), 1.0
    else:
        labels, (target, scale) = np.zeros(n_rows, np.int16), _whole_units(dataset.target)
    codes = np.empty((len(features), n_rows), np.int16)
    sorters = threads if n_rows >= MIN_PARALLEL_SORT else 1
    threads = threads if n_rows >= MIN_PARALLEL_CODING else 1

    def code(feature: int) -> tuple[int, int, bool]:
        column = features[feature]
        if column.kind == "categorical":
            count = len(column.categories)
            codes[feature] = np.fmin(column.values, count)
            return count, *indexing.survey(codes[feature], count)
        count = indexing.code_few_values(plain(column.values), codes[feature])
        return (
            (count, 0, False) if count == NONE else (count, *indexing.survey(codes[feature], count))
        )

    coded = np.array(map_threads(code, range(len(features)), threads), np.int64).reshape(-1, 3)
    n_values, common, gaps = np.ascontiguousarray(coded.T)
    listed, tallied = (n_values == NONE).nonzero()[0], (n_values != NONE).nonzero()[0]
    list_of = np.full(len(features), NONE)
    list_of[listed] = np.arange(len(listed))
    first_slot = np.zeros(len(features) + 1, np.int64)
    (n_values + 1).cumsum(out=first_slot[1:])

    lists = np.empty((len(listed) + 1, n_rows), np.int64)
    lists[-1] = labels.astype(np.int64) << ROW_BITS | np.arange(n_rows)

    def sort(which: int) -> bool:
        _sort_entries(plain(features[listed[which]].values), labels, lists[which])
        return bool(lists[which, -1] >> RANK_SHIFT == MISSING_RANK)

    any_missing = any(map_threads(sort, range(len(listed)), sorters)) or bool(gaps.any())

    starts = indexing.count_cells(codes, tallied, common)
    cells, size = np.empty(starts[-1], np.uint32), -(-n_rows // threads)
    map_threads(
        lambda first: indexing.fill_cells(
            codes, tallied, common, first_slot, starts, cells, first, min(first + size, n_rows)
        ),
        range(0, n_rows, size),
        threads if len(tallied) else 1,
    )
    categorical = np.array([column.kind == "categorical" for column in features], np.bool_)
    common_slot = np.where(common == NONE, NONE, first_slot[:-1] + common)
    feature_of = np.arange(len(features), dtype=np.uint16).repeat(n_values + 1)
    index = Index(
        list_of,
        first_slot,
        common_slot,
        feature_of,
        categorical,
        codes,
        starts,
        cells,
        labels,
        target,
        scale,
    )
    cuts = len(listed) * FEW_ROWS + int(n_values[tallied][~categorical[tallied]].sum())
    few_rows = min(2 * cuts // max(len(features), 1), FEW_ROWS)
    return Indexed(index, lists, any_missing, int(n_values[categorical].max(initial=2)), few_rows)
