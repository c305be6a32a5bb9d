"""Trees by brute force in exact fractions; logarithms and roots are taken to 50 digits.

A node's rows are a dict from row number to weight.
"""

from decimal import Context
from fractions import Fraction
from functools import cache
from itertools import combinations, pairwise, product

DIGITS = Context(prec=50)
TIED = Fraction(1, 10**40)


@cache
def log2(x):
    x = Fraction(x)
    return Fraction(DIGITS.ln(DIGITS.divide(x.numerator, x.denominator))) / Fraction(DIGITS.ln(2))


def weight(rows):
    return sum(rows.values(), Fraction(0))


def class_counts(rows, target):
    counts = {}
    for row, part in rows.items():
        counts[target[row]] = counts.get(target[row], 0) + part
    return counts


def mean(rows, target):
    return sum(part * target[row] for row, part in rows.items()) / weight(rows)


def entropy(parts):
    total = sum(parts)
    return -sum(part / total * log2(part / total) for part in parts if part)


def cost(rows, target, criterion):
    """Rows times impurity."""
    n = weight(rows)
    if not n:
        return Fraction(0)
    if criterion == "gini":
        return n * (1 - sum((count / n) ** 2 for count in class_counts(rows, target).values()))
    if criterion in ("entropy", "gain_ratio"):
        return n * entropy(list(map(Fraction, class_counts(rows, target).values())))
    centre = mean(rows, target)
    errors = sum(part * (target[row] - centre) ** 2 for row, part in rows.items())
    if criterion == "sigma":
        return Fraction(DIGITS.sqrt(DIGITS.divide(errors.numerator, errors.denominator)))
    return errors


def groupings(values, kind):
    """Every way of dividing a feature's values among children, lowest threshold first."""
    if not any(isinstance(value, str) for value in values):
        return [[values[:i], values[i:]] for i in range(1, len(values))]
    if len(values) < 2:
        return []
    if kind == "multiway":
        return [[[value] for value in values]]
    sizes = [1] if kind == "one_vs_rest" else range(1, len(values))
    firsts = [list(first) for size in sizes for first in combinations(values, size)]
    return [[first, [value for value in values if value not in first]] for first in firsts]


def divide(rows, cells, groups):
    return [{row: part for row, part in rows.items() if cells[row] in group} for group in groups]


def candidates(rows, cells, target, options):
    """(gain, children) for each legal split of one feature. Missing rows are in the children only
    where they may pick their side.
    """
    known = {row: part for row, part in rows.items() if cells[row] is not None}
    missing = {row: part for row, part in rows.items() if cells[row] is None}
    values = sorted({cells[row] for row in known})
    splits = [divide(known, cells, g) for g in groupings(values, options.categorical_split)]
    if options.missing == "best_side" and missing:
        sides = [([a, b | missing], [a | missing, b]) for a, b in splits]
        if options.categorical_split == "one_vs_rest" and isinstance(values and values[0], str):
            sides = [pair[:1] for pair in sides]  # a missing cell is not the one category
        splits = [split for pair in sides for split in pair] + [[known, missing]]
        known = rows
    least = options.min_samples_leaf if options.min_samples_leaf > 1 else TIED
    before = cost(known, target, options.criterion)
    return [
        (before - sum(cost(child, target, options.criterion) for child in children), children)
        for children in splits
        if sum(weight(child) >= least for child in children) >= 2
    ]


def first_best(scored):
    top = max(item[0] for item in scored)
    return next(item for item in scored if item[0] > top - TIED)


def surrogates(sides, features, primary, larger):
    """(agreeing rows, feature, child of each value), best first. `sides`: each row's child."""
    found = []
    for feature, cells in enumerate(features):
        known = [row for row in sides if cells[row] is not None]
        values = sorted({cells[row] for row in known})
        if feature == primary or not values:
            continue
        if isinstance(values[0], str):
            votes = {v: [sides[row] for row in known if cells[row] == v] for v in values}
            lead = {v: votes[v].count(1) - votes[v].count(0) for v in values}
            rules = [{v: larger if lead[v] == 0 else int(lead[v] > 0) for v in values}.get]
        else:
            rules = [
                lambda value, low=low, flip=flip: int(value > low) ^ flip
                for (low, _), flip in product(pairwise(values), (0, 1))
                if 2 <= sum(cells[row] <= low for row in known) <= len(known) - 2
            ]
        scored = [(sum(rule(cells[r]) == sides[r] for r in known), feature, rule) for rule in rules]
        if scored and first_best(scored)[0] > list(sides.values()).count(larger):
            found.append(first_best(scored))
    return sorted(found, key=lambda item: -item[0])[:5]


def prunings(children, costs):
    """The least cost of a pruned subtree with each number of leaves. Children follow parents."""
    best = {}
    for node in reversed(range(len(children))):
        options = {0: 0}
        for child in children[node]:
            merged = {}
            for (m, a), (n, b) in product(options.items(), best[child].items()):
                merged[m + n] = min(a + b, merged.get(m + n, a + b))
            options = merged
        best[node] = (options if children[node] else {}) | {1: costs[node]}
    return best[0]


def optimal_path(children, costs):
    """(alpha, leaves, cost) of the smallest optimal subtree, wherever it changes."""
    least = prunings(children, costs)
    leaves = min(n for n in least if least[n] < min(least.values()) + TIED)
    path = [(0, leaves, least[leaves])]
    while leaves > 1:
        slopes = {n: (least[n] - least[leaves]) / (leaves - n) for n in least if n < leaves}
        alpha = min(slopes.values())
        leaves = min(n for n in slopes if slopes[n] < alpha + TIED)
        path.append((alpha, leaves, least[leaves]))
    return path
