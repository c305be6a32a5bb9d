"""From a spec to its fitted tree. Every route that needs a tree starts here.

Each stage is cached under only what it depends on: a new option reuses the table and its sort.
"""

from dataclasses import dataclass, replace

from core.dataset import Dataset, Integers
from core.grow import grow
from core.holdout import hold_out
from core.index import Indexed, indexed
from core.pruning.cost_complexity import Path, weakest_link_path
from core.text import Refusal, Text
from core.tree import Tree

from ..intake import Selection
from ..jobs import Job
from .spec import Spec
from .tables import selection, table_like
from .training_rows import training_rows

_SORTING = Text("Sorting the columns…", "正在对各列排序…")
_GROWING = Text("Growing the tree…", "正在生成决策树…")


@dataclass(frozen=True, eq=False)
class Data:
    """The rows that a spec learns from, and those that it is tested on."""

    selection: Selection
    #: The training rows of `dataset`, with repeats in a resample. None: all of them.
    rows: Integers | None = None
    #: The test rows, with the features and codes of `dataset`. A second file may add classes.
    held_out: Dataset | None = None
    test_notices: tuple[Text, ...] = ()

    @property
    def dataset(self) -> Dataset:
        """Every row that has a target, including those that `test_fraction` holds out."""
        return self.selection.dataset

    @property
    def cells(self) -> int:
        return self.dataset.n_rows * len(self.dataset.features)


@dataclass(frozen=True, eq=False)
class Fitted:
    data: Data
    tree: Tree
    path: Path
    #: The engine keeps this to itself. It is named here so that the cache counts it.
    index: Indexed

    @property
    def notices(self) -> tuple[Text, ...]:
        notices = (*self.data.selection.notices, *self.data.test_notices)
        asked = len({forced.path for forced in self.tree.options.forced})
        if unused := asked - int(self.tree.nodes["forced"].sum()):
            return (*notices, _unused_choices(unused, asked))
        return notices


def data_of(job: Job, spec: Spec) -> Data:
    """Grows nothing. The same spec gets the same `Dataset`, which is what the sort is kept on."""
    if spec.test_fraction and spec.test_dataset is not None:
        raise Refusal(
            "Test on a held-out share (test_fraction) or a second file (test_dataset), not both.",
            "留出比例（test_fraction）和第二个文件（test_dataset）只能二选一。",
        )
    chosen = selection(job, spec.dataset, spec.reading, spec.target, spec.features, spec.task)
    test = (spec.test_dataset, spec.test_fraction and (spec.test_fraction, spec.seed))
    data = job.cached(("split", chosen, test), lambda: _split(job, chosen, spec))
    if not spec.without_rows and spec.resample is None:
        return data
    rows = training_rows(data.rows, chosen.rows, spec.without_rows, spec.resample)
    return replace(data, rows=rows)


def fitted(job: Job, spec: Spec) -> Fitted:
    """The unpruned tree and its pruning path."""
    return job.cached(("fitted", spec), lambda: _fit(job, spec))


def prepared(job: Job, spec: Spec) -> Data:
    """`data_of`, sorted and with the engine ready: for a job that grows trees of its own."""
    data = data_of(job, spec)
    spec.options(data.dataset.task)  # senseless options are refused before any waiting
    job.need_engine()
    job.expect(data.cells)
    job.report(_SORTING)
    job.cached(("index", data.dataset), lambda: indexed(data.dataset, job.threads))
    return data


def _fit(job: Job, spec: Spec) -> Fitted:
    data = prepared(job, spec)
    tree = grow(
        data.dataset,
        spec.options(data.dataset.task),
        data.rows,
        lambda done: job.report(_GROWING, done),
        job.threads,
        job.settings.max_nodes,
    )
    return Fitted(data, tree, weakest_link_path(tree), indexed(tree.dataset))


def _split(job: Job, chosen: Selection, spec: Spec) -> Data:
    if spec.test_dataset is not None:
        matched = table_like(job, spec.test_dataset, chosen)
        held_out, notices = matched.labelled()
        return Data(chosen, None, held_out, (*matched.notices, *notices))
    if not spec.test_fraction:
        return Data(chosen)
    dataset = chosen.dataset
    job.expect(dataset.n_rows)
    training, held = hold_out(dataset, spec.test_fraction, spec.seed)
    return Data(chosen, training, dataset.on_rows(held))


def _unused_choices(unused: int, asked: int) -> Text:
    return Text(
        f"Your own splits and stops: {unused} of {asked} did not fit this data and these options, "
        "so the tree made its own choice there.",
        f"你指定的 {asked} 处划分或停止中，有 {unused} 处不适用于当前数据和选项，已改由算法决定。",
    )
