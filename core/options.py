"""Growth options. An algorithm or a preset is only a set of defaults for them."""

from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass, fields
from typing import Any, Literal, NamedTuple, get_args, get_origin, get_type_hints

from .dataset import Task
from .text import Refusal, Text

Algorithm = Literal["cart", "id3", "c45"]
Preset = Literal["sklearn", "rpart", "j48"]
Criterion = Literal["gini", "entropy", "gain_ratio", "squared_error", "sigma"]
ThresholdRule = Literal["midpoint", "lower", "c45", "below_midpoint"]
CategoricalSplit = Literal["subset", "one_vs_rest", "multiway"]
Missing = Literal["surrogate", "fractional", "best_side", "impute"]
CcpCost = Literal["impurity", "error", "entropy"]
ClassTie = Literal["sorted", "first_seen"]


@dataclass(frozen=True)
class Forced:
    """The user's choice at the node that `path` leads to, child by child. No feature: stop here."""

    path: tuple[int, ...]
    feature: str | None = None
    threshold: float | None = None
    groups: tuple[tuple[str, ...], ...] | None = None


@dataclass(frozen=True)
class Options:
    algorithm: Algorithm = "cart"
    preset: Preset | None = None
    criterion: Criterion = "gini"
    #: `below_midpoint` is rpart's `x < midpoint`, as the float just under it.
    threshold_rule: ThresholdRule = "midpoint"
    categorical_split: CategoricalSplit = "subset"
    #: rpart: where categories are tried in order, a least leaf size does not widen the search.
    prefixes_only: bool = False
    reuse_features: bool = True
    missing: Missing = "surrogate"
    #: None: five where any feature has a missing cell, and otherwise none.
    max_surrogates: int | None = None
    max_depth: int | None = None
    max_leaf_nodes: int | None = None
    #: Rows or, below 1, a share of the training rows.
    min_samples_split: float = 2
    min_samples_leaf: float = 1
    min_impurity_decrease: float = 0.0
    min_impurity: float = 0.0
    #: ID3's and C4.5's epsilon: the least gain, or gain ratio, within the node.
    min_gain: float = 0.0
    split_without_gain: bool = True
    #: C4.5: only features of at least average gain compete on gain ratio.
    above_average_gain: bool = False
    #: C4.5 release 8: a numeric feature pays for its number of cuts, and needs larger sides.
    threshold_penalty: bool = False
    #: C4.5: undo every subtree that makes no fewer training errors than a leaf.
    collapse: bool = False
    class_tie: ClassTie = "sorted"
    ccp_cost: CcpCost = "impurity"
    #: Features drawn at each node. None: all.
    max_features: int | None = None
    seed: int = 0
    forced: tuple[Forced, ...] = ()


OPTION_NAMES = frozenset(field.name for field in fields(Options))

_QUINLAN = {"categorical_split": "multiway", "missing": "fractional", "split_without_gain": False}
ALGORITHMS: dict[Algorithm, dict[str, Any]] = {
    "cart": {},
    "id3": {**_QUINLAN, "criterion": "entropy"},
    "c45": {
        **_QUINLAN,
        "criterion": "gain_ratio",
        "threshold_rule": "c45",
        "above_average_gain": True,
    },
}
PRESETS: dict[Preset, dict[str, Any]] = {
    "sklearn": {"algorithm": "cart", "categorical_split": "one_vs_rest", "missing": "best_side"},
    "rpart": {
        "algorithm": "cart",
        "min_samples_split": 20,
        "min_samples_leaf": 7,
        "max_depth": 30,
        "max_surrogates": 5,
        "threshold_rule": "below_midpoint",
        "prefixes_only": True,
        "split_without_gain": False,
        "ccp_cost": "error",
    },
    "j48": {
        "algorithm": "c45",
        "min_samples_split": 4,
        "min_samples_leaf": 2,
        "threshold_penalty": True,
        "collapse": True,
    },
}


class Conflict(NamedTuple):
    """Options that make no sense together. `option` gives way, if it is only a default."""

    option: str
    holds: Callable[[Task, Options], bool]
    reason: Text


def _needs_classes(option: str, values: tuple[object, ...], en: str, zh: str) -> Conflict:
    return Conflict(
        option,
        lambda task, options: task == "regression" and getattr(options, option) in values,
        Text(
            f"{en} needs classes, and this target is a number. Use CART's options for regression, "
            "or treat the target as classes.",
            f"{zh}只适用于分类，而当前目标是数值。请使用 CART 的回归选项，或把目标当作类别。",
        ),
    )


CONFLICTS = (
    _needs_classes("preset", ("j48",), "J48", "J48 "),
    _needs_classes("algorithm", ("id3",), "ID3", "ID3 "),
    _needs_classes("algorithm", ("c45",), "C4.5", "C4.5 "),
    _needs_classes("criterion", ("gini",), "The Gini criterion", "基尼指数"),
    _needs_classes("criterion", ("entropy",), "The entropy criterion", "信息熵"),
    _needs_classes("criterion", ("gain_ratio",), "The gain ratio criterion", "信息增益比"),
    _needs_classes("ccp_cost", ("entropy",), "The entropy cost (ccp_cost)", "熵代价（ccp_cost）"),
    _needs_classes("collapse", (True,), "Collapsing subtrees", "合并无效子树"),
    Conflict(
        "criterion",
        lambda task, o: task == "classification" and o.criterion in ("squared_error", "sigma"),
        Text(
            "The squared_error and sigma criteria need a numeric target, and this one has classes. "
            "Use gini, entropy or gain_ratio.",
            "平方误差和 sigma 准则只适用于数值目标，而当前目标是类别。"
            "请改用基尼指数、信息熵或信息增益比。",
        ),
    ),
    Conflict(
        "above_average_gain",
        lambda _, o: o.above_average_gain and o.criterion != "gain_ratio",
        Text(
            "The above-average-gain rule belongs to the gain ratio criterion. Choose that, or turn "
            "the rule off.",
            "“增益高于平均”规则只用于信息增益比。请选择该准则，或关闭此规则。",
        ),
    ),
    Conflict(
        "threshold_penalty",
        lambda _, o: o.threshold_penalty and o.criterion not in ("entropy", "gain_ratio"),
        Text(
            "The threshold penalty is counted in bits, so it needs the entropy or gain ratio "
            "criterion.",
            "阈值惩罚以比特计，只能与信息熵或信息增益比一起使用。",
        ),
    ),
    Conflict(
        "missing",
        lambda _, o: o.categorical_split == "multiway" and o.missing in ("surrogate", "best_side"),
        Text(
            "Surrogates and the best side need two-way splits. With multiway splits, set missing "
            "to fractional or impute.",
            "代理划分和“较优一侧”只适用于二叉划分。多叉划分时，缺失值请选择按权重分配或填补。",
        ),
    ),
    Conflict(
        "max_surrogates",
        lambda _, o: bool(o.max_surrogates) and o.missing != "surrogate",
        Text(
            "max_surrogates applies only when missing cells go by surrogates.",
            "只有用代理划分处理缺失值时，才能设置代理划分的个数（max_surrogates）。",
        ),
    ),
)

#: What a default becomes when it conflicts with an option that was given.
_GIVES_WAY: dict[str, Any] = {
    "above_average_gain": False,
    "threshold_penalty": False,
    "missing": "fractional",
    "max_surrogates": None,
}


def resolve(task: Task, given: Mapping[str, Any]) -> Options:
    """What was given, over the preset's defaults, over the algorithm's."""
    preset = PRESETS[given["preset"]] if given.get("preset") else {}
    algorithm = ALGORITHMS[given.get("algorithm") or preset.get("algorithm", "cart")]
    by_task = {"criterion": "squared_error"} if task == "regression" else {}
    chosen = {**by_task, **algorithm, **preset, **given}
    options = Options(**chosen)
    for option, holds, reason in CONFLICTS:
        if holds(task, options):
            if option in given or option not in _GIVES_WAY:
                raise Refusal(*reason)
            chosen[option] = _GIVES_WAY[option]
            options = Options(**chosen)
    return options


_CHOICES = {
    name: get_args(kind) if get_origin(kind) is Literal else (True, False)
    for name, kind in {**get_type_hints(Options), "preset": Preset}.items()
    if kind is bool or get_origin(kind) is Literal
}


def unavailable(task: Task, given: Mapping[str, Any]) -> Iterator[tuple[str, str | bool, Text]]:
    """Each choice that would be refused next, and why. An algorithm or preset starts afresh."""
    for option, values in _CHOICES.items():
        for value in values:
            try:
                resolve(
                    task, {**({} if option in ("algorithm", "preset") else given), option: value}
                )
            except Refusal as refusal:
                yield option, value, refusal.text
