"""A fitted tree's cross-validation, cached."""

import numpy as np

from core.cross_validation import CrossValidation, cross_validate, deal_folds, typical_alphas
from core.dataset import Integers
from core.text import Refusal, Text

from ..jobs import Job
from .fitting import Fitted

#: A count, or each row's fold number.
Folds = int | tuple[int, ...]

_VALIDATING = Text("Cross-validating…", "正在交叉验证…")


def cross_validated(job: Job, fit: Fitted, folds: Folds) -> CrossValidation:
    """One entry for each subtree of `fit.path`. Held-out rows take no part."""

    def compute() -> CrossValidation:
        labels = folds_of(fit, folds)
        job.expect(fit.data.cells * 4)
        return cross_validate(
            fit.data.dataset,
            fit.tree.options,
            typical_alphas(fit.path.alphas),
            labels,
            fit.tree.rows,
            lambda done: job.report(_VALIDATING, done),
            job.threads,
            job.settings.max_nodes,
        )

    return job.cached(("cross-validation", fit, folds), compute)


def folds_of(fit: Fitted, folds: Folds) -> Integers:
    """Each training row's fold. A list may also cover the rows that were held out or left out."""
    data, rows = fit.data, fit.tree.training_rows
    if isinstance(folds, int):
        return deal_folds(data.dataset, folds, fit.tree.options.seed, rows)
    given, in_table = np.array(folds, np.int64), data.selection.table.n_rows
    if len(given) == in_table:
        return given[data.selection.rows[rows]]
    if len(given) == data.dataset.n_rows:
        return given[rows]
    if len(given) == len(rows):
        return given
    raise Refusal(
        f"folds has {len(given):,} numbers, and the table has {in_table:,} rows. Give a fold "
        "number for each row, or the number of folds.",
        f"folds 有 {len(given):,} 个数，而表格有 {in_table:,} 行。"
        "请为每一行指定折号，或只给出折数。",
    )
