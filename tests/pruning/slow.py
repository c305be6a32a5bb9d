"""Each method as its definition reads: recursive, row by row, and with nothing reused."""

import math
from dataclasses import dataclass, field

import numpy as np

from core.predict import branches, columns_of
from core.pruning.error_based import upper_limit


@dataclass
class Node:
    #: The node of the grown tree whose test this one uses.
    source: int
    counts: np.ndarray
    children: list = field(default_factory=list)

    @property
    def rows(self):
        return self.counts.sum()

    @property
    def errors(self):
        return self.rows - self.counts.max()

    def leaves(self):
        return [leaf for child in self.children for leaf in child.leaves()] or [self]

    def shape(self):
        return np.round(self.counts, 6).tolist(), [child.shape() for child in self.children]


def nested(tree, at=0):
    return Node(at, tree.counts[at], [nested(tree, child) for child in tree.children(at)])


def pessimistic(node):
    subtree = sum(leaf.errors + 0.5 for leaf in node.leaves())
    if node.children:
        se = math.sqrt(max(subtree * (node.rows - subtree) / node.rows, 0))
        cut = node.errors + 0.5 <= subtree + se + 1e-9
        node.children = [] if cut else [pessimistic(child) for child in node.children]
    return node


def minimum_error(node, m, priors):
    """Returns the node's error."""
    if not node.rows:
        return 0
    static = min((node.rows - node.counts + m * (1 - priors)) / (node.rows + m))
    backed_up = sum(c.rows / node.rows * minimum_error(c, m, priors) for c in node.children)
    if static <= backed_up + 1e-11:
        node.children = []
    return backed_up if node.children else static


def entropy_loss(node, alpha):
    def loss(leaf):
        return alpha - sum(n * math.log2(n / leaf.rows) for n in leaf.counts if n)

    children = [entropy_loss(child, alpha) for child in node.children]
    if not any(c.children for c in children) and loss(node) <= sum(map(loss, children)) + 1e-9:
        node.children = []
    return node


def divide(tree, node, data, weights, shares=None):
    """Each child's weight of every row. Unplaced rows go by `shares`, or as the placed ones do."""
    side = branches(tree, node.source, columns_of(data), np.arange(data.n_rows))[0]
    if shares is None:
        placed = np.array([weights[side == k].sum() for k in range(len(node.children))])
        shares = placed / placed.sum() if placed.sum() else np.full(len(placed), 1 / len(placed))
    return [weights * np.where(side < 0, share, side == k) for k, share in enumerate(shares)]


def reduced_error(tree, node, data, weights, cut_ties):
    """Returns the node's loss."""
    answer, target = tree.prediction[node.source], data.target.values
    as_leaf = weights @ (target != answer if data.classes else (target - answer) ** 2)
    if not node.children:
        return as_leaf
    sizes = tree.nodes["weight"][tree.children(node.source)]
    parts = divide(tree, node, data, weights, sizes / sizes.sum())
    as_subtree = sum(
        reduced_error(tree, child, data, part, cut_ties)
        for child, part in zip(node.children, parts, strict=True)
    )
    if cut_ties if math.isclose(as_leaf, as_subtree, rel_tol=1e-12) else as_leaf < as_subtree:
        node.children = []
    return as_subtree if node.children else as_leaf


def refilled(tree, node, weights):
    data = tree.dataset
    counts = np.bincount(data.target.values.astype(int), weights, len(data.classes))
    parts = divide(tree, node, data, weights) if node.children else []
    children = [refilled(tree, c, part) for c, part in zip(node.children, parts, strict=True)]
    return Node(node.source, counts, children)


def error_based(tree, node, weights, confidence, raising):
    def estimate(top):
        leaves = [leaf for leaf in top.leaves() if leaf.rows > 1e-6]
        return sum(leaf.rows * upper_limit(leaf.errors, leaf.rows, confidence) for leaf in leaves)

    if not node.children:
        return node
    node.children = [
        error_based(tree, child, part, confidence, raising)
        for child, part in zip(
            node.children, divide(tree, node, tree.dataset, weights), strict=True
        )
    ]
    leaf = Node(node.source, node.counts)
    heaviest = max(reversed(node.children), key=lambda child: round(child.rows, 6))
    branch = refilled(tree, heaviest, weights)
    as_branch = estimate(branch) if raising else math.inf
    if estimate(leaf) <= min(estimate(node), as_branch) + 0.1 + 1e-6:
        return leaf
    if as_branch <= estimate(node) + 0.1 + 1e-6:
        return error_based(tree, branch, weights, confidence, raising)
    return node


def links(node, cost):
    """(g, leaves, node) for each inner node."""
    if not node.children:
        return []
    leaves = node.leaves()
    g = (cost[node.source] - sum(cost[leaf.source] for leaf in leaves)) / (len(leaves) - 1)
    return [(g, len(leaves), node), *(link for c in node.children for link in links(c, cost))]
