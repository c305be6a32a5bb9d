"""A forest with its out-of-bag error, against scikit-learn's on two threads."""

from sklearn.ensemble import RandomForestClassifier, RandomForestRegressor

from core.forest import FeatureRule, features_per_node, grow_forest
from core.options import resolve
from core.warm_up import warm_up

from .tables import Table, continuous
from .timing import race, report_ratio

TREES, ROWS, THREADS, TARGET = 100, 10_000, 2, 3


def _race(name: str, table: Table, rule: FeatureRule) -> None:
    per_node = features_per_node(table.dataset(), rule)
    options = resolve(table.dataset().task, {"max_features": per_node})
    kind = RandomForestClassifier if table.classes else RandomForestRegressor
    settings = {"max_features": per_node, "n_jobs": THREADS, "random_state": 0}

    def our_forest():
        def leaves(_, tree):
            return tree.n_leaves

        return grow_forest(table.dataset(), options, TREES, describe=leaves, threads=THREADS)

    # The peer is timed without its out-of-bag error, which ours cannot leave out.
    ours, peer = race(our_forest, lambda: kind(TREES, **settings).fit(table.x, table.y))
    our_leaves = sum(member.description for member in ours.result) / TREES
    peer_leaves = sum(tree.get_n_leaves() for tree in peer.result) / TREES
    if abs(our_leaves / peer_leaves - 1) > 0.03:
        raise SystemExit(f"Not the same job: {our_leaves} leaves a tree against {peer_leaves}")
    report_ratio(
        f"{TREES} trees, {ROWS:,} x 20, {name}, {per_node} features a node",
        ours.seconds,
        peer.seconds,
        TARGET,
        f"{our_leaves:.0f} and {peer_leaves:.0f} leaves a tree",
    )


def main() -> None:
    warm_up()
    _race("2 classes", continuous(ROWS), "sqrt")
    _race("regression", continuous(ROWS, classes=0), "all")
    _race("regression", continuous(ROWS, classes=0), "sqrt")
