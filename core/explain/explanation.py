"""Puts one node's explanation together."""

from functools import cache
from itertools import accumulate
from typing import cast

import numpy as np

from ..dataset import Dataset
from ..kernels.records import GAIN_RATIO, NONE, Stop, Verdict
from ..text import Refusal
from .answer import Candidate, Explanation, Splits, SplitTest, VerdictName, Working
from .categorical import CategoricalFeature, grouping_test
from .gaps import gaps_at
from .numeric import NumericFeature, threshold_test
from .replay import Search
from .scoring import shortfalls

#: Every candidate is listed where there are no more than this many, among so many features and
#: in so many cells.
MAX_TABLE_ROWS, MAX_TABLE_FEATURES, MAX_TABLE_CELLS = 200, 40, 50_000


def _candidate_test(search: Search, feature: int) -> SplitTest | None:
    column = search.tree.dataset.features[feature]
    if not search.is_scored(feature):
        return None
    if column.kind == "categorical":
        return grouping_test(column, search.children[feature])
    return threshold_test(column.name, search.rules[feature])


def _made_test(search: Search) -> SplitTest | None:
    tree, node = search.tree, search.node
    if tree.is_leaf[node]:
        return None
    rule = tree.rules(node)[0]
    column = tree.dataset.features[rule["feature"]]
    if column.kind == "categorical":
        return SplitTest(column.name, groups=tree.groups(rule, len(tree.children(node))))
    return threshold_test(column.name, rule)


def _ranking(search: Search) -> list[Candidate]:
    if not search.searched:
        return []
    tree, found = search.tree, search.candidates
    scores = found["score"] * search.weight * search.scale
    behind = shortfalls(search, scores, found["split_information"])
    tied = (behind == 0) & (found["verdict"] == Verdict.ELIGIBLE)
    above = [] if tree.options.reuse_features else tree.lineage(search.node)[:-1]
    used = set(tree.split_feature[above].tolist())

    def candidate(feature: int) -> Candidate:
        name, verdict = tree.dataset.features[feature].name, Verdict(found["verdict"][feature])
        if verdict == Verdict.NOT_TRIED:
            return Candidate(name, "used_above" if feature in used else "not_drawn")
        verdict_name = cast("VerdictName", verdict.name.lower())
        if not search.is_scored(feature):
            return Candidate(name, verdict_name)
        ratio = search.criterion == GAIN_RATIO
        return Candidate(
            feature=name,
            verdict=verdict_name,
            test=_candidate_test(search, feature),
            gain=float(found["gain"][feature] * search.scale),
            split_information=float(found["split_information"][feature]) if ratio else None,
            score=float(scores[feature]),
            winner=feature == search.winner,
            tied=bool(tied[feature]) and feature != search.winner,
            averaged=bool(found["averaged"][feature]),
        )

    # Rounded, so that equal scores stay in the order of their columns.
    falling = -np.round(scores / (np.abs(scores).max() or 1.0), 11)
    falling[found["verdict"] <= Verdict.TOO_SMALL] = 0.0
    columns = np.arange(len(found))
    keys = np.where(tied, 0.0, falling), ~tied, columns != search.winner, -found["verdict"]
    return [candidate(feature) for feature in np.lexsort(keys).tolist()]


def _stopped_on(search: Search) -> float | None:
    stop, best = search.tree.nodes["stop"][search.node], search.candidates[search.winner]
    unit = search.scale if search.regression else 1.0
    if stop == Stop.MIN_IMPURITY_DECREASE:
        return float(best["gain"] * unit / search.settings["n_rows"])
    return float(best["score"] * unit) if stop == Stop.MIN_GAIN else None


def _number_of(dataset: Dataset, name: str) -> int:
    for number, column in enumerate(dataset.features):
        if column.name == name:
            return number
    raise Refusal(
        f"“{name}” is not one of this tree's features.", f"“{name}”不是这棵树的特征之一。"
    )


def _check_fits(dataset: Dataset, test: SplitTest) -> None:
    name = test.feature
    if dataset.features[_number_of(dataset, name)].kind == "categorical":
        if test.threshold is not None:
            raise Refusal(
                f"“{name}” has categories, so split it by groups, not at a threshold.",
                f"“{name}”是类别特征，请按取值分组，而不是给出阈值。",
            )
    elif test.groups is not None:
        raise Refusal(
            f"“{name}” is a number or a date, so split it at a threshold, not by groups.",
            f"“{name}”是数值或日期，请给出阈值，而不是按取值分组。",
        )


def explain(
    search: Search, asked: SplitTest | None = None, original: Dataset | None = None
) -> Explanation:
    """`asked` is a split to score or, with only a feature, stands for that feature's best.

    `original` is the data as it was before any cell was imputed.
    """
    dataset = search.tree.dataset

    @cache
    def along(name: str) -> NumericFeature | CategoricalFeature:
        number = _number_of(dataset, name)
        categorical = dataset.features[number].kind == "categorical"
        return (CategoricalFeature if categorical else NumericFeature)(search, number)

    def working(test: SplitTest | None) -> Working | None:
        return along(test.feature).working(test) if test else None

    def table() -> list[Splits] | None:
        n_features = len(dataset.features)
        if n_features > MAX_TABLE_FEATURES or n_features * len(search.rows) > MAX_TABLE_CELLS:
            return None
        varied = (search.candidates["verdict"] > Verdict.CONSTANT).nonzero()[0]
        names = [dataset.features[number].name for number in varied]
        # Counted first, since most nodes have too many, and working them out takes far longer.
        cuts = (each.n_cuts for each in map(along, names) if isinstance(each, NumericFeature))
        if any(count > MAX_TABLE_ROWS for count in accumulate(cuts)):
            return None
        listed, room = [], MAX_TABLE_ROWS
        for name in names:
            splits = along(name).splits(room)
            if splits is None:
                return None
            listed.append(splits)
            room -= len(splits.splits)
        return listed

    made_test = _made_test(search)
    best_test = None if search.winner == NONE else _candidate_test(search, search.winner)
    made = working(made_test)
    best = made if best_test == made_test else working(best_test)
    shown = made or best
    if asked:
        _check_fits(dataset, asked)
        if asked.threshold is None and asked.groups is None:
            shown = working(_candidate_test(search, _number_of(dataset, asked.feature)))
        else:
            shown = working(asked)
    subject = shown.test if shown else asked
    averaged = search.candidates["gain"][search.candidates["averaged"]]
    return Explanation(
        node=search.node,
        ranking=_ranking(search),
        average_gain=float(averaged.mean() * search.scale) if len(averaged) else None,
        best=best,
        made=made,
        shown=shown,
        spread=along(subject.feature).spread(subject) if subject else None,
        table=table(),
        gaps=gaps_at(search, original or dataset),
        stopped_on=_stopped_on(search),
    )


def of_empty_branch(node: int) -> Explanation:
    return Explanation(node, [], None, None, None, None, None, [], None, None)
