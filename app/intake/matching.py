"""New rows, from a second file or typed in, read the way that the training table was."""

import re
from collections.abc import Collection, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass
from datetime import datetime, timedelta

import numpy as np
import polars as pl
from numpy.typing import NDArray

from core.dataset import Column, Dataset, Floats, Integers
from core.text import Refusal, Text

from .cells import read_cells
from .field import Field, Spellings
from .labels import label_key, missing_labels, name_key, tidy
from .numbers import NumberStyle, number_label
from .phrases import about_lines, quoted, some
from .reading import Reading
from .table import Selection
from .values import ValueReader, is_compact_date

#: One typed cell. A date is text, and None is a missing value.
Value = str | bool | int | float | None
EPOCH = datetime(1970, 1, 1)


@dataclass(frozen=True, eq=False)
class Matched:
    """Rows with the training set's features, in its order and with its category codes.

    A category that training never saw is missing. The target, where the rows have one, is NaN
    where it is blank; a class that training never saw has a code after those that it did.
    """

    features: tuple[Column, ...]
    target: Column | None
    cells: dict[str, pl.Series]  # every column of the rows as text, in order; null where empty
    lines: Integers
    found: Reading  # the encoding, separator and decimal mark that the rows came in
    notices: tuple[Text, ...]

    @property
    def n_rows(self) -> int:
        return len(self.lines)

    def labelled(self) -> tuple[Dataset, list[Text]]:
        """The rows that have a target, for measuring error, and a notice on any others."""
        if self.target is None or np.isnan(self.target.values).all():
            raise Refusal(
                "The second file has no values for the target, so it cannot measure error.",
                "第二个文件没有目标列的值，无法用来计算误差。",
            )
        known = ~np.isnan(self.target.values)
        return Dataset(self.features, self.target).on_rows(np.flatnonzero(known)), about_lines(
            self.lines[~known],
            "The error leaves out {} of the second file, with no value for the target.",
            "计算误差时略去了第二个文件的{}：目标列没有值。",
        )


def read_like(data: bytes, training: Selection, reading: Reading | None = None) -> Matched:
    """A second file. Its encoding, separator and header are its own, unless `reading` sets them."""
    table, reading = training.table, reading or Reading()
    keys = {name_key(name) for name in table.fields}
    if table.found.header_row == 0 and reading.header_row is None:
        keys = set()
    cells = read_cells(data, reading, table.limits, like=keys)
    columns = cells.columns
    if 0 in (cells.found.header_row, table.found.header_row):
        columns = _named_by_position(columns, training)
    found = _by_training_name(columns, training)
    if absent := [c.name for c in training.dataset.features if c.name not in found]:
        names = some(absent)
        raise Refusal(
            f"The second file has no column {names.en}. It needs every feature of the tree, "
            "under the same name.",
            f"第二个文件缺少{names.zh}列。它必须包含这棵树的全部特征，且列名相同。",
        )
    if len(cells.shifted):
        found = {name: text.clone().scatter(cells.shifted, None) for name, text in found.items()}
    matcher = _Matcher(training, cells.lines, cells.found, cells.style, reading)
    return matcher.match(found, columns, [*cells.notices, *cells.remarks])


def rows_like(rows: Sequence[Mapping[str, Value]], training: Selection) -> Matched:
    """Rows of {column: value}. A column that a row leaves out is missing, with a notice."""
    names = list(dict.fromkeys(name for row in rows for name in row))
    limits = training.table.limits
    limits.check_shape(len(rows), max(len(names), len(training.dataset.features)))
    fields = {name_key(name): field for name, field in training.table.fields.items()}
    columns = {
        name: pl.Series([_as_text(row.get(name), field) for row in rows], dtype=pl.String)
        for name in names
        for field in [training.table.fields.get(name) or fields.get(name_key(name))]
    }
    found = _by_training_name(columns, training)
    notices = []
    if rows and (absent := [c.name for c in training.dataset.features if c.name not in found]):
        listed = some(absent)
        notices.append(
            Text(
                f"No value was given for {listed.en}, which was taken as missing.",
                f"没有给出{listed.zh}的值，已按缺失值处理。",
            )
        )
    if unknown := [name for name in names if name_key(name) not in fields]:
        listed = some(unknown)
        notices.append(
            Text(
                f"Ignored {listed.en}: the table has no such column.",
                f"已忽略{listed.zh}：表格中没有这样的列。",
            )
        )
    blank = pl.Series([None] * len(rows), dtype=pl.String)
    found = {column.name: blank for column in training.dataset.features} | found
    matcher = _Matcher(
        training, np.arange(1, len(rows) + 1), Reading(decimal="."), NumberStyle("."), Reading()
    )
    return matcher.match(found, columns, notices)


def _as_text(value: Value, field: Field | None) -> str | None:
    is_date = field is not None and field.column.kind == "date"
    if field and field.decimal == "," and isinstance(value, str) and not is_date:
        value = re.sub(r"^(\s*[-+]?\d+),(\d+\s*)$", r"\1.\2", value)  # 1,500 as the table has it
    if isinstance(value, bool):
        return str(value).lower()
    if is_date and isinstance(value, int | float) and not is_compact_date(value):
        with suppress(OverflowError, ValueError):  # seconds since 1970, as in a threshold
            return (EPOCH + timedelta(seconds=value)).isoformat()
    if isinstance(value, float):
        return number_label(value)
    return None if value is None else str(value).encode(errors="replace").decode()


def _named_by_position(columns: dict[str, pl.Series], training: Selection) -> dict[str, pl.Series]:
    """A file with no header has the training table's columns, with or without the target."""
    names = list(training.table.fields)
    if len(columns) == len(names) - 1:
        names.remove(training.dataset.target.name)
    return (
        dict(zip(names, columns.values(), strict=True)) if len(columns) == len(names) else columns
    )


def training_names(given: Collection[str], training: Selection) -> dict[str, str]:
    """The given name that stands for each column of the training table, where one does.

    Names match exactly, or else in any letter case and with any mark between words.
    """
    fields = training.table.fields
    spare = {name_key(name): name for name in given if name not in fields}
    found = {n: n if n in given else spare.get(name_key(n)) for n in fields}
    return {name: match for name, match in found.items() if match is not None}


def _by_training_name(columns: dict[str, pl.Series], training: Selection) -> dict[str, pl.Series]:
    return {name: columns[given] for name, given in training_names(columns, training).items()}


@dataclass
class _Matcher:
    training: Selection
    lines: Integers
    found: Reading
    style: NumberStyle
    reading: Reading

    def match(
        self, found: dict[str, pl.Series], cells: dict[str, pl.Series], notices: list[Text]
    ) -> Matched:
        self.notices = list(notices)
        dataset = self.training.dataset
        features = tuple(self._column(column, found[column.name]) for column in dataset.features)
        target = None
        if dataset.target.name in found:
            target = self._column(dataset.target, found[dataset.target.name])
        return Matched(features, target, cells, self.lines, self.found, tuple(self.notices))

    def _column(self, model: Column, cells: pl.Series) -> Column:
        field = self.training.table.fields[model.name]
        if field.column.kind == "categorical":
            spellings = Spellings.of(cells)
            return self._coded(
                model, field, [tidy(text) for text in spellings.texts], spellings.codes
            )
        values = self._values(field, cells)
        if model.kind != "categorical":
            return Column(model.name, model.kind, values)
        numbers, codes = np.unique(values, return_inverse=True)  # numbers that name classes
        return self._coded(
            model, field, ["" if np.isnan(n) else number_label(n) for n in numbers], codes
        )

    def _values(self, field: Field, cells: pl.Series) -> Floats:
        style = self.style
        if style.doubted and field.decimal:
            style = NumberStyle(field.decimal, style.doubted * (field.decimal != style.decimal))
        missing = self.training.table.reading.missing
        reader = ValueReader(
            self.reading.model_copy(update={"missing": missing}), self.lines, style
        )
        # The training table's order of day and month holds unless these dates rule it out.
        typed = reader.read_as(field.name, cells, field.column.kind, likely=field.date_order)
        self.notices += typed.notices
        return typed.column.values

    def _coded(
        self, model: Column, field: Field, labels: list[str], rows: NDArray[np.integer]
    ) -> Column:
        def key(label: str) -> str:
            return label_key(label, exact=field.exact_labels)

        codes = {key(category): code for code, category in enumerate(model.categories)}
        declared = self.training.table.reading.missing
        absent = missing_labels(set(labels), (), declared) | field.missing_spellings
        unseen = {key(x): x for x in labels if x not in absent and key(x) not in codes}
        categories = model.categories
        if unseen:
            name, listed = quoted(model.name), some(unseen.values())
            en, zh = "The tree treats that as a missing value.", "树将其按缺失值处理。"
            if model is self.training.dataset.target:
                self.training.table.limits.check_classes(model.name, len(unseen))
                codes |= {each: code for code, each in enumerate(unseen, len(categories))}
                categories += tuple(unseen.values())
                en, zh = "Those rows count as wrong.", "这些样本计为预测错误。"
            self.notices.append(
                Text(
                    f"Training never saw {listed.en} in {name}. {en}",
                    f"训练数据的{name}中没有出现过{listed.zh}。{zh}",
                )
            )
        values = np.array([codes.get(key(label), np.nan) for label in labels], np.float64)
        return Column(model.name, "categorical", values[rows], categories)
