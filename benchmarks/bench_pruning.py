"""Every pruning method on 100,000 rows, and cross-validation against rpart's."""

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

from .peers import DEEPEST, Grown, installed, rpart
from .tables import Table, continuous, mixed
from .timing import race, report_ratio, report_skipped, report_time

ROWS, HELD_OUT = 100_000, 25_000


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


def validate(data: Dataset, options: Options) -> Grown:
    """All that rpart's one call does: the sort, the tree, its path and the ten folds."""
    path = weakest_link_path(grow(data, options, threads=CORES))
    alphas, folds = typical_alphas(path.alphas), deal_folds(data, 10, 0)
    cross_validate(data, options, alphas, folds, threads=CORES)
    return Grown(int(path.leaves[0]), path.costs[0])


def time_cross_validation() -> None:
    what, table = "Ten-fold cross-validation, against rpart", continuous(ROWS)
    if not installed(rpart):
        return report_skipped(what, "rpart is not installed")
    options = Options(max_depth=DEEPEST, ccp_cost="error")
    ours, theirs = race(
        lambda: validate(table.dataset(), options), lambda: rpart(table, "gini", DEEPEST, folds=10)
    )
    return report_ratio(
        what, ours.seconds, theirs.seconds, 10, f"{ours.result} / {theirs.result()}"
    )


def main() -> None:
    time_methods("CART, continuous", continuous(ROWS + HELD_OUT), {})
    time_methods("J48, mixed with missing cells", mixed(ROWS + HELD_OUT), {"preset": "j48"})
    time_cross_validation()
