"""The spec: everything that decides a tree. The same spec always gives the same tree."""

from typing import Annotated, Any

from pydantic import BaseModel, ConfigDict, Field

from core.dataset import Task
from core.options import (
    OPTION_NAMES,
    Algorithm,
    CategoricalSplit,
    CcpCost,
    ClassTie,
    Criterion,
    Forced,
    Missing,
    Options,
    Preset,
    ThresholdRule,
    resolve,
)
from core.resampling import member_seed

from ..intake import Reading

_MOST = 2**31
Count = Annotated[int, Field(ge=0, le=_MOST)]
Positive = Annotated[int, Field(ge=1, le=_MOST)]
Seed = Annotated[int, Field(ge=0, le=2**53)]
Amount = Annotated[float, Field(ge=0)]
Share = Annotated[float, Field(gt=0, lt=1)]


class Strict(BaseModel):
    """A request body. What it does not know is refused, and it can be a cache key."""

    model_config = ConfigDict(frozen=True, extra="forbid", allow_inf_nan=False)


class ForcedSplit(Strict):
    """With no feature, the node is made a leaf."""

    path: Annotated[tuple[Count, ...], Field(max_length=10_000)]
    feature: str | None = None
    threshold: float | None = None
    groups: tuple[tuple[str, ...], ...] | None = None


class Spec(Strict):
    """A null option takes its default, except that a null `max_depth` lifts a preset's limit."""

    dataset: str
    reading: Reading = Reading()
    target: str | None = None
    features: tuple[str, ...] | None = None
    task: Task | None = None
    test_fraction: Annotated[float, Field(ge=0, lt=1)] = 0.0
    test_dataset: str | None = None
    seed: Seed = 0
    #: Rows of the table, from 1, to leave out of training.
    without_rows: Annotated[tuple[Positive, ...], Field(max_length=1000)] = ()
    #: A forest's seed and the number of a member: grow on that member's bootstrap sample.
    resample: tuple[Seed, Positive] | None = None

    algorithm: Algorithm | None = None
    preset: Preset | None = None
    criterion: Criterion | None = None
    threshold_rule: ThresholdRule | None = None
    categorical_split: CategoricalSplit | None = None
    prefixes_only: bool | None = None
    reuse_features: bool | None = None
    missing: Missing | None = None
    max_surrogates: Annotated[int, Field(ge=0, le=20)] | None = None
    max_depth: Count | None = None
    max_leaf_nodes: Positive | None = None
    min_samples_split: Positive | Share | None = None
    min_samples_leaf: Positive | Share | None = None
    min_impurity_decrease: Amount | None = None
    min_impurity: Amount | None = None
    min_gain: Amount | None = None
    split_without_gain: bool | None = None
    above_average_gain: bool | None = None
    threshold_penalty: bool | None = None
    collapse: bool | None = None
    class_tie: ClassTie | None = None
    ccp_cost: CcpCost | None = None
    max_features: Positive | None = None
    forced: Annotated[tuple[ForcedSplit, ...], Field(max_length=200)] = ()

    def __eq__(self, other: object) -> bool:
        """pydantic takes a null `max_depth` and an absent one as equal, and caches must not."""
        return isinstance(other, Spec) and super().__eq__(other) and self.given == other.given

    def __hash__(self) -> int:
        return hash(tuple(self.__dict__.values()))

    @property
    def given(self) -> dict[str, Any]:
        """The growth options that were set."""
        given = {name: getattr(self, name) for name in OPTION_NAMES & self.model_fields_set}
        given["forced"] = tuple(Forced(**dict(split)) for split in self.forced)
        if self.resample:
            given["seed"] = member_seed(*self.resample)
        return {
            name: value for name, value in given.items() if value is not None or name == "max_depth"
        }

    def options(self, task: Task) -> Options:
        return resolve(task, self.given)
