"""The user's forced splits, in the form that the growth loop follows."""

import numpy as np

from .dataset import Dataset, Integers
from .imputing import typical
from .kernels.boundaries import HIGHEST
from .kernels.growth import Plan
from .kernels.records import ALL_KNOWN, NONE, PLAN, Record, Shorts
from .options import Forced, Options
from .text import Refusal


def _fill(step: Record, children: Shorts, forced: Forced, dataset: Dataset, binary: bool) -> None:
    if forced.feature is None:
        step["forced"] = True
        return
    names = [column.name for column in dataset.features]
    if forced.feature not in names:
        return
    column = dataset.features[names.index(forced.feature)]
    step["feature"] = names.index(forced.feature)
    if column.kind != "categorical" and forced.threshold is not None:
        below = np.unique(column.values[column.values <= forced.threshold])
        step["cut"] = ALL_KNOWN if forced.threshold >= HIGHEST else len(below) - 1
        step["threshold"], step["forced"] = forced.threshold, True
    elif column.kind == "categorical" and forced.groups is not None:
        child_of = {name: child for child, group in enumerate(forced.groups) for name in group}
        if len(child_of) < sum(len(set(group)) for group in forced.groups):
            raise Refusal(
                f"A forced split on “{column.name}” puts one category in two groups.",
                f"在“{column.name}”上指定的划分把同一个取值放进了两个组。",
            )
        if len(forced.groups) <= (2 if binary else max(2, len(column.categories))):
            children[: len(column.categories)] = [child_of.get(c, NONE) for c in column.categories]
            step["forced"] = True


def plan_forced(
    dataset: Dataset, options: Options, most_children: int, rows: Integers | None = None
) -> Plan:
    """A split that no longer fits the data or the options is left out, and its node grows greedily.

    The caller can tell from how many nodes come out marked as forced.
    """
    if not options.forced:
        return Plan(np.empty(0, PLAN), np.empty((0, 0), np.int16))
    numbers: dict[tuple[int, int], int] = {(NONE, NONE): 0}
    chosen: dict[int, Forced] = {}
    for forced in options.forced:
        number = 0
        for branch in forced.path:
            number = numbers.setdefault((number, branch), len(numbers))
        chosen[number] = forced
    steps = np.array([(*link, False, NONE, NONE, np.nan) for link in numbers], PLAN)
    groups = np.full((len(steps), most_children), NONE, np.int16)
    binary = options.missing in ("surrogate", "best_side")
    for number, forced in chosen.items():
        _fill(steps[number], groups[number], forced, dataset, binary)
        if options.missing == "impute" and (groups[number] != NONE).any():
            # A category in no group counts as missing, and so goes where the fill goes.
            fill = typical(dataset.features[steps[number]["feature"]], rows)
            groups[number, groups[number] == NONE] = groups[number, int(np.nan_to_num(fill))]
    return Plan(steps, groups)
