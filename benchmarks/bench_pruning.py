"""Every pruning method on 100,000 rows, and cross-validation against rpart's."""

import shutil
import subprocess
import tempfile
from pathlib import Path

import numpy as np

from core.cross_validation import cross_validate, deal_folds, typical_alphas
from core.dataset import Dataset
from core.evaluation import along_path, errors_along
from core.grow import grow
from core.options import Options, resolve
from core.pruning.cost_complexity import weakest_link_path
from core.pruning.entropy_loss import entropy_loss
from core.pruning.error_based import error_based
from core.pruning.minimum_error import minimum_error
from core.pruning.pessimistic import pessimistic
from core.pruning.reduced_error import reduced_error
from core.pruning.weakest_links import links_of, one_at_a_time
from core.threads import CORES

from .tables import Table, continuous, mixed
from .timing import race, report_ratio, report_skipped, report_time

ROWS, HELD_OUT = 100_000, 25_000
#: Its answer is the seconds taken, the leaves, and the least cross-validated error.
RPART = """
library(rpart)
args <- commandArgs(TRUE)
rows <- as.integer(args[2])
columns <- matrix(readBin(args[1], "double", file.size(args[1]) / 8), rows)
data <- data.frame(y = factor(columns[, 2]), columns[, -(1:2)])
control <- rpart.control(minsplit = 2, minbucket = 1, cp = 0, maxcompete = 0, maxsurrogate = 0,
                         maxdepth = 30, xval = as.integer(columns[, 1]))
seconds <- system.time(fit <- rpart(y ~ ., data, control = control))[["elapsed"]]
cat(seconds, sum(fit$frame$var == "<leaf>"), min(fit$cptable[, "xerror"]) * fit$frame$dev[1] / rows)
"""


def time_methods(name: str, table: Table, given: dict[str, object]) -> None:
    data = table._replace(x=np.asfortranarray(table.x[:ROWS]), y=table.y[:ROWS]).dataset()
    held = table._replace(x=np.asfortranarray(table.x[ROWS:]), y=table.y[ROWS:]).dataset()
    options = resolve("classification", given)
    (growth,) = race(lambda: grow(data, options, threads=CORES))
    tree = growth.result
    path = weakest_link_path(tree)
    report_time(f"{name}: growth, sorted already", growth.seconds, note=f"{len(tree):,} nodes")
    methods = {
        "ties one at a time": lambda: one_at_a_time(tree, path).after(),
        "reduced error": lambda: reduced_error(tree, held).after(),
        "pessimistic": lambda: pessimistic(tree).after(),
        "minimum error": lambda: minimum_error(tree).after(),
        "error-based": lambda: error_based(tree, raising=False).after(),
        "error-based, with raising": lambda: error_based(tree).after(),
        "entropy loss": lambda: entropy_loss(tree, 5).after(),
    }
    for method, timed in zip(methods, race(*methods.values()), strict=True):
        report_time(f"  {method}", timed.seconds, note=f"{timed.result.tree.n_leaves:,} leaves")
    run = along_path(tree, path.node_alpha, path.alphas)
    links, errors = race(lambda: links_of(tree), lambda: errors_along(tree, run, held))
    report_time("  g(t) of every node", links.seconds)
    report_time(f"  {HELD_OUT:,} held-out rows at every alpha", errors.seconds)


def validate(data: Dataset, options: Options) -> tuple[int, float]:
    """All that rpart's one call does: the sort, the tree, its path and the ten folds."""
    path = weakest_link_path(grow(data, options, threads=CORES))
    alphas, folds = typical_alphas(path.alphas), deal_folds(data, 10, 0)
    found = cross_validate(data, options, alphas, folds, threads=CORES)
    return int(path.leaves[0]), float(found.error.min())


def time_cross_validation() -> None:
    what, table = "Ten-fold cross-validation, against rpart", continuous(ROWS)
    if not shutil.which("Rscript"):
        return report_skipped(what, "Rscript is not installed")
    options = Options(max_depth=30, ccp_cost="error")
    answers = []
    with tempfile.TemporaryDirectory() as folder:
        script, columns = Path(folder, "xval.R"), Path(folder, "columns")
        script.write_text(RPART)
        np.vstack([deal_folds(table.dataset(), 10, 0) + 1, table.y, table.x.T]).tofile(columns)
        command = ["Rscript", str(script), str(columns), str(ROWS)]
        ours, _ = race(
            lambda: validate(table.dataset(), options),
            lambda: answers.append(subprocess.check_output(command).split()),
        )
    # R's own clock leaves out its start and the reading of the table.
    seconds, leaves, error = np.median(np.array(answers[1:], float), axis=0)
    note = (
        f"leaves {ours.result[0]:,} / {leaves:,.0f}, least error {ours.result[1]:.4f} / {error:.4f}"
    )
    return report_ratio(what, ours.seconds, seconds, 10, note)


def main() -> None:
    time_methods("CART, continuous", continuous(ROWS + HELD_OUT), {})
    time_methods("J48, mixed with missing cells", mixed(ROWS + HELD_OUT), {"preset": "j48"})
    time_cross_validation()
