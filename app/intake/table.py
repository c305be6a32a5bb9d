"""A file's typed columns, and the choice of target and features that makes them a data set."""

from collections import defaultdict
from collections.abc import Callable, Collection, Sequence
from dataclasses import dataclass

import numpy as np

from core.dataset import Column, Dataset, Integers, Task
from core.text import Refusal, Text

from .cells import read_cells
from .columns import read_columns
from .field import Field
from .grid import Row, cell_text
from .guesses import guess_target, guess_task, with_reasons_to_leave_out
from .limits import Limits
from .numbers import number_label
from .phrases import on_lines, quoted, some
from .reading import Reading

PREVIEW_ROWS = 20
MOST_COLUMN_NOTICES = 30


@dataclass(frozen=True, eq=False)
class Selection:
    table: "Table"
    dataset: Dataset
    rows: Integers  # for each row of the data set, its row in the table
    notices: tuple[Text, ...]  # all that bear on it, those on reading the file included


@dataclass(frozen=True, eq=False)
class Table:
    fields: dict[str, Field]
    lines: Integers  # the line of the file that each row starts on
    target: str  # the guess
    reading: Reading  # as given
    found: Reading  # the sheet, encoding, separator, header row and decimal mark in use
    sheets: tuple[str, ...]
    top: list[Row]
    preview: dict[str, list[str]]  # the first cells of each column, as the file has them
    file_notices: tuple[Text, ...]
    remarks: tuple[Text, ...]  # notices that matter less, and so come last
    limits: Limits

    @property
    def n_rows(self) -> int:
        return len(self.lines)

    @property
    def notices(self) -> tuple[Text, ...]:
        """The notices for the guessed target and features."""
        return self._notices(self.field(self.target), self._default_features(self.target))

    def field(self, name: str) -> Field:
        if name not in self.fields:
            raise _no_column(name, self.fields)
        return self.fields[name]

    def task_for(self, target: str) -> Task:
        return guess_task(self.field(target).column, self.limits)

    def select(
        self,
        target: str | None = None,
        features: Sequence[str] | None = None,
        task: Task | None = None,
    ) -> Selection:
        """The data set for these choices, each of which defaults to the guess."""
        goal = self.field(self.target if target is None else target)
        chosen = (
            self._default_features(goal.name)
            if features is None
            else self._features(features, goal)
        )
        if not chosen:
            raise Refusal(
                f"There is no column to predict {quoted(goal.name)} from. Choose at least one "
                "feature; if the file has only one column, check its separator under Data.",
                f"没有可用来预测{quoted(goal.name)}的列。请至少选择一个特征；"
                "若文件只有一列，请在“数据”中检查分隔符。",
            )
        column, rows = self._as_target(goal, task or self.task_for(goal.name))
        columns = tuple(f.column.on_rows(rows) if goal.missing else f.column for f in chosen)
        return Selection(self, Dataset(columns, column), rows, self._notices(goal, chosen))

    def _default_features(self, target: str) -> list[Field]:
        return [f for f in self.fields.values() if f.left_out is None and f.name != target]

    def _features(self, names: Sequence[str], target: Field) -> list[Field]:
        """In the file's order, which breaks ties between equally good splits."""
        if target.name in names:
            raise Refusal(
                f"{quoted(target.name)} is the target, so it cannot be a feature too.",
                f"{quoted(target.name)}是目标列，不能同时作为特征。",
            )
        for name in names:
            self.limits.check_categories(name, self.field(name).distinct)
        wanted = set(names)
        return [f for f in self.fields.values() if f.name in wanted]

    def _as_target(self, target: Field, task: Task) -> tuple[Column, Integers]:
        column, name = target.column, quoted(target.name)
        if target.missing == self.n_rows:
            raise Refusal(
                f"{name} has no values. Choose another target.", f"{name}没有任何值。请另选目标列。"
            )
        if column.kind == "date":
            raise Refusal(
                f"{name} holds dates, which a tree cannot predict. Choose another target.",
                f"{name}是日期，不能作为预测目标。请另选目标列。",
            )
        if column.kind == "categorical" and task == "regression":
            raise Refusal(
                f"Regression needs numbers, but {name} holds categories. "
                "Choose classification or another target.",
                f"回归需要数值型目标，而{name}是类别型。请改用分类或另选目标列。",
            )
        self.limits.check_classes(target.name, target.distinct)
        rows = np.flatnonzero(~np.isnan(column.values))
        values = column.values[rows] if target.missing else column.values
        if column.kind == "categorical" or task == "regression":
            return Column(column.name, column.kind, values, column.categories), rows
        classes = np.unique(values)
        self.limits.check_classes(target.name, len(classes))
        codes = np.searchsorted(classes, values).astype(np.float64)
        return Column(column.name, "categorical", codes, tuple(map(number_label, classes))), rows

    def _notices(self, target: Field, features: list[Field]) -> tuple[Text, ...]:
        used = {target.name} | {feature.name for feature in features}
        notices = list(target.notices)
        for each in self.fields.values():
            if each.name not in used and each.left_out:
                notices.append(each.left_out)
            elif each.name in used and each is not target:
                notices += each.notices
        if (more := len(notices) - MOST_COLUMN_NOTICES) > 1:
            notices[MOST_COLUMN_NOTICES:] = [
                Text(
                    f"{more:,} more notices stand beside their columns under Data.",
                    f"另有 {more:,} 条提示，见“数据”中的相应各列。",
                )
            ]
        return (*self.file_notices, *self._target_notices(target), *notices, *self.remarks)

    def _target_notices(self, target: Field) -> list[Text]:
        notices, name, values = [], quoted(target.name), target.column.values
        if target.distinct > len(target.column.categories):  # too many to have been kept
            return []
        if target.missing:
            where = on_lines(self.lines[np.isnan(values)])
            notices.append(
                Text(
                    f"Left out {where.en}, with no value for the target {name}.",
                    f"已略去{where.zh}：目标列{name}没有值。",
                )
            )
        if np.fmin.reduce(values) == np.fmax.reduce(values):
            notices.append(
                Text(
                    f"Every row has the same {name}, so there is nothing to split. "
                    "Choose another target.",
                    f"所有样本的{name}都相同，无需划分。请另选目标列。",
                )
            )
        return notices


def read_table(
    data: bytes,
    reading: Reading,
    limits: Limits,
    checkpoint: Callable[[float], None] = lambda _: None,
) -> Table:
    """`checkpoint` hears what share of the columns is done, and may raise to stop the work."""
    cells = read_cells(data, reading, limits)
    for name in reading.kinds:
        if name not in cells.columns:
            raise _no_column(name, cells.columns)
    fields = with_reasons_to_leave_out(
        read_columns(cells, reading, limits, checkpoint), cells.unnamed, limits
    )
    return Table(
        fields={f.name: f for f in fields},
        lines=cells.lines,
        target=guess_target(fields, cells.unnamed).name,
        reading=reading,
        found=cells.found,
        sheets=cells.sheets,
        top=cells.top,
        preview={
            name: [cell_text(cell)[:200] for cell in column.head(PREVIEW_ROWS)]
            for name, column in cells.columns.items()
        },
        file_notices=tuple(cells.notices),
        remarks=(*cells.remarks, *_missing_notices(fields)),
        limits=limits,
    )


def _no_column(name: str, names: Collection[str]) -> Refusal:
    listed = some(names)
    return Refusal(
        f"The table has no column {quoted(name)}. Its columns are {listed.en}.",
        f"表格中没有{quoted(name)}这一列，现有{listed.zh}。",
    )


def _missing_notices(fields: list[Field]) -> list[Text]:
    """One for each set of columns, since a spelling may be missing here and a label there."""
    columns, spellings = defaultdict(list), defaultdict(list)
    for field in fields:
        for spelling in field.missing_spellings - {""}:
            columns[spelling].append(field.name)
    for spelling in sorted(columns):
        spellings[some(columns[spelling])].append(spelling)
    return [
        Text(
            f"Read {some(words).en} as missing in {names.en}.",
            f"{names.zh}中的{some(words).zh}已按缺失值处理。",
        )
        for names, words in spellings.items()
    ]
