"""What an explanation holds, in the units of a hand calculation.

With classes, an impurity or a gain is per row: Gini, or entropy in bits. In regression it is a
total: the sum of squared errors or, for sigma, its root.
"""

from dataclasses import dataclass
from typing import Literal

VerdictName = Literal[
    "eligible", "below_average", "penalised", "too_small", "constant", "used_above", "not_drawn"
]


@dataclass(frozen=True)
class SplitTest:
    """A threshold, with the node's values on either side of it, or one group a branch."""

    feature: str
    threshold: float | None = None
    between: tuple[float, float] | None = None
    groups: list[list[str]] | None = None


@dataclass(frozen=True)
class Group:
    """Some of a node's rows."""

    samples: float
    counts: list[float] | None
    mean: float | None
    impurity: float


@dataclass(frozen=True)
class Working:
    """One split's arithmetic: `gain = known x (whole.impurity - after) - penalty`.

    `whole` is the rows that are scored, and `known` their share of the node, which in regression
    is already part of the totals. Rows with no value are left out, unless they join `missing_side`.
    """

    test: SplitTest
    whole: Group
    branches: list[Group]
    missing: float
    missing_side: int | None
    after: float
    penalty: float
    gain: float
    split_information: float | None
    #: What features are ranked by: the gain, or the gain ratio.
    score: float
    #: The winner's score less this one; exactly 0 on a tie. None where the search has no winner.
    shortfall: float | None
    #: Whether the branches have the rows that the options ask for.
    allowed: bool
    #: It is its feature's candidate; or it gains as much, but the search met that one first.
    best: bool
    tied: bool


@dataclass(frozen=True)
class Candidate:
    """A feature's best split. One that was not scored has only a verdict."""

    feature: str
    verdict: VerdictName
    test: SplitTest | None = None
    gain: float | None = None
    split_information: float | None = None
    score: float | None = None
    winner: bool = False
    #: It scores as much as the winner, which is in an earlier column.
    tied: bool = False
    #: Its gain is part of `average_gain`.
    averaged: bool = False


@dataclass(frozen=True)
class Bin:
    low: float
    high: float
    rows: Group


@dataclass(frozen=True)
class Dots:
    """A dot a row: the feature's value, the class number or the target, and the row's weight."""

    x: list[float]
    y: list[float]
    weight: list[float]


@dataclass(frozen=True)
class Category:
    name: str
    rows: Group


@dataclass(frozen=True)
class Spread:
    """How the node's rows lie along one feature."""

    feature: str
    #: Its splits, by rising threshold. Where `cuts` is larger they are thinned, keeping the best.
    curve: list[Working]
    cuts: int
    bins: list[Bin]
    #: Outliers would crowd the rest into a corner, so the bins hold equal numbers of values.
    by_rank: bool
    dots: Dots | None
    categories: list[Category]


@dataclass(frozen=True)
class Splits:
    """Every split of one feature or, where its subsets are too many to list, the best."""

    feature: str
    splits: list[Working]
    complete: bool


@dataclass(frozen=True)
class Route:
    """The rows that one surrogate placed in each child. No surrogate: those that none could."""

    surrogate: int | None
    samples: list[float]


@dataclass(frozen=True)
class Gaps:
    """The rows that the node's own test could not place."""

    samples: float
    routes: list[Route]
    #: What an empty cell was filled with, where cells are imputed.
    fill: float | str | None


@dataclass(frozen=True)
class Explanation:
    node: int
    #: The winner, and then the other features by falling score. Empty where the node is pure.
    ranking: list[Candidate]
    average_gain: float | None
    #: The search's choice, whether or not a stopping rule or the user then set it aside.
    best: Working | None
    #: The split that the tree has here.
    made: Working | None
    #: The split that was asked about, or else the one made, or else the best.
    shown: Working | None
    spread: Spread | None
    #: Every candidate of every feature, where they are few.
    table: list[Splits] | None
    gaps: Gaps | None
    #: At a leaf, the number that fell short of `min_gain` or `min_impurity_decrease`.
    stopped_on: float | None
