"""What the API says of a table: its columns and guesses, and a closer look for the Data panel."""

import numpy as np
from pydantic import BaseModel

from core.dataset import Cell, Kind, Task
from core.text import Language, Refusal

from ..intake import Field, Reading, Table
from .notices import Message, notices_json

BINS = 16
SHOWN_CATEGORIES = 8


class ColumnSummary(BaseModel):
    name: str
    kind: Kind
    missing: int
    #: A feature by default.
    used: bool
    #: An identifier, free text or empty: no feature by default, whichever column is the target.
    left_out: bool


class Description(BaseModel):
    id: str
    name: str
    rows: int
    target: str
    task: Task
    columns: list[ColumnSummary]
    notices: list[Message]
    #: False where the guesses give no tree. The first notice then says why.
    ready: bool
    #: The choices in use, guessed or given.
    reading: Reading
    sheets: list[str]


class ColumnProfile(BaseModel):
    name: str
    #: Rows in each of equal bins from `low` to `high`, or in each of `categories`.
    counts: list[int]
    low: float | None = None
    high: float | None = None
    #: The commonest few, out of `distinct`.
    categories: list[str] = []
    distinct: int = 0
    #: The first cells as the file has them, and as they were read.
    cells: list[str]
    values: list[Cell]
    notices: list[Message]


class Line(BaseModel):
    line: int
    cells: list[str]


class Profile(BaseModel):
    columns: list[ColumnProfile]
    #: The line of the file that each previewed row is on.
    lines: list[int]
    #: The start of the file, for choosing its header.
    top: list[Line]


def describe(table: Table, dataset_id: str, name: str, language: Language) -> Description:
    orders = [field.date_order for field in table.fields.values() if field.date_order]
    problems = []
    try:
        table.select()
    except Refusal as refusal:
        problems.append(refusal.text)
    return Description(
        id=dataset_id,
        name=name,
        rows=table.n_rows,
        target=table.target,
        task=table.task_for(table.target),
        columns=[
            ColumnSummary(
                name=field.name,
                kind=field.column.kind,
                missing=field.missing,
                used=field.left_out is None and field.name != table.target,
                left_out=field.left_out is not None,
            )
            for field in table.fields.values()
        ],
        notices=notices_json((*problems, *table.notices), language),
        ready=not problems,
        reading=table.found.model_copy(update={"date_order": orders[0] if orders else None}),
        sheets=list(table.sheets),
    )


def profile(table: Table, names: tuple[str, ...], language: Language) -> Profile:
    columns = [_profile(table.field(name), table.preview[name], language) for name in names]
    shown = len(table.preview[table.target])
    return Profile(
        columns=columns,
        lines=table.lines[:shown].tolist(),
        top=[Line(line=line, cells=cells) for line, cells in table.top],
    )


def _profile(field: Field, cells: list[str], language: Language) -> ColumnProfile:
    column = field.column
    notices = [*field.notices, *([field.left_out] if field.left_out else [])]
    shown = ColumnProfile(
        name=field.name,
        counts=[],
        distinct=field.distinct,
        cells=cells,
        values=[],
        notices=notices_json(notices, language),
    )
    known = column.values[~np.isnan(column.values)]
    if column.kind == "categorical" and not column.categories:
        shown.values = [cell if cell and field.distinct else None for cell in cells]
        return shown
    shown.values = [column.cell(value) for value in column.values[: len(cells)].tolist()]
    if column.kind == "categorical":
        counts = np.bincount(known.astype(np.int64))
        commonest = np.argsort(-counts, kind="stable")[:SHOWN_CATEGORIES]
        shown.counts = counts[commonest].tolist()
        shown.categories = [column.categories[code] for code in commonest]
    elif len(known):
        shown.low, shown.high = float(known.min()), float(known.max())
        # Halved, so that the width of a range near the largest float does not overflow.
        places = (known / 2 - shown.low / 2) / (shown.high / 2 - shown.low / 2 or 1)
        bins = np.minimum((places * BINS).astype(np.int64), BINS - 1)
        shown.counts = np.bincount(bins, minlength=BINS).tolist()
    return shown
