"""The spec's say in which rows a tree learns from: some removed by hand, or a resample."""

import numpy as np

from core.dataset import Integers
from core.resampling import bootstrap, member_seed
from core.text import Refusal


def training_rows(
    rows: Integers | None,
    table_rows: Integers,
    without_rows: tuple[int, ...],
    resample: tuple[int, int] | None,
) -> Integers | None:
    """`rows` (None: all) less the table's rows with these numbers, from 1, and then resampled."""
    if not without_rows and resample is None:
        return rows
    kept = np.arange(len(table_rows)) if rows is None else rows
    numbers = np.array(without_rows, np.int64)
    if len(unknown := numbers[~np.isin(numbers, table_rows + 1)]):
        raise Refusal(
            f"Row {unknown[0]} cannot be removed: the table has no such row with a target. "
            f"Give row numbers from 1 to {table_rows[-1] + 1}.",
            f"无法删除第 {unknown[0]} 行：表中没有这一行，或它没有目标值。"
            f"请输入 1 到 {table_rows[-1] + 1} 之间的行号。",
        )
    kept = kept[~np.isin(table_rows[kept] + 1, numbers)]
    if not len(kept):
        raise Refusal(
            "Removing these rows leaves none to grow a tree on. Put some back.",
            "删除这些行之后，没有可用于训练的行。请恢复其中一部分。",
        )
    return kept if resample is None else bootstrap(kept, member_seed(*resample))
