"""Following one row down the tree on screen, and choosing which."""

from dataclasses import replace
from typing import Annotated, Any

import numpy as np
from fastapi import APIRouter, Response
from pydantic import Field
from typing_extensions import TypedDict

from core.dataset import Cell, Dataset, Floats
from core.imputing import typical_values
from core.journey import endings, turns
from core.predict import class_shares, columns_of, predict
from core.text import Language, Text

from ..answers.notices import Message, notices_json
from ..intake import Value, rows_like, training_names
from ..jobs import Job
from ..trees.fitting import Data
from ..trees.shown import Shown, on_screen
from ..trees.spec import Count
from ..web.call import Call

router = APIRouter()

MOST_ENDINGS = 8
MOST_COLUMNS = 30


def _cells(dataset: Dataset, row: Floats) -> dict[str, Cell]:
    return {c.name: c.cell(value) for c, value in zip(dataset.features, row, strict=True)}


class JourneyQuestion(Shown):
    row: Count | None = Field(None, description="A row of the table to start from; else a blank")
    values: dict[str, Value] = Field({}, description="What replaces that row's own values")


class TurnJson(TypedDict):
    """`branch` is the child taken, from 0, or null where all share the row. `rule` is 0 for the
    split, n for its nth surrogate, and null where no test could place the row.
    """

    node: int
    branch: int | None
    rule: int | None


class Ending(TypedDict):
    node: int
    part: float


class Origin(TypedDict):
    row: int
    #: Its place in the table, from 1.
    number: int
    actual: str | float
    held_out: bool


class JourneyJson(TypedDict):
    """Nodes have the ids of the unpruned tree. `values` is the row as it was read, dates in seconds
    since 1970, and `fills` is what imputation puts in a blank. `endings` has the largest few of
    `leaves` parts.
    """

    origin: Origin | None
    table_rows: int
    values: dict[str, Cell]
    fills: dict[str, Cell] | None
    turns: list[TurnJson]
    endings: list[Ending]
    leaves: int
    prediction: str | float
    shares: list[float]
    notices: list[Message]


def _origin(data: Data, row: int) -> dict[str, Any]:
    return {
        "row": row,
        "number": data.selection.rows[row] + 1,
        "actual": data.dataset.target.cell(data.dataset.target.values[row]),
        "held_out": data.rows is not None and row not in data.rows,
    }


def _read_row(data: Data, row: int | None, typed: dict[str, Value]) -> tuple[Floats, list[Text]]:
    features = data.dataset.features
    values = {c.name: np.nan if row is None else c.values[row] for c in features}
    # Only what was typed is read, so that a key press costs the same in a table of any width.
    names = set(training_names(typed, data.selection))
    changed = Dataset(tuple(c for c in features if c.name in names), data.dataset.target)
    read = rows_like([typed], replace(data.selection, dataset=changed))
    values |= {column.name: column.values[0] for column in read.features}
    return np.array(list(values.values())), list(read.notices)


def _journey(job: Job, body: JourneyQuestion, language: Language) -> dict[str, Any]:
    tree, ids, fit = on_screen(job, body)
    data, dataset, fills = fit.data, fit.data.dataset, None
    row = None if body.row is None else min(body.row, dataset.n_rows - 1)
    values, notices = _read_row(data, row, body.values)
    if tree.options.missing == "impute":
        fills = job.cached(("fills", data), lambda: typical_values(dataset, data.rows))
    columns, parts = list(values.reshape(-1, 1)), endings(tree, values)
    return {
        "origin": None if row is None else _origin(data, row),
        "table_rows": dataset.n_rows,
        "values": _cells(dataset, values),
        "fills": None if fills is None else _cells(dataset, fills),
        "turns": [turn._asdict() | {"node": ids[turn.node]} for turn in turns(tree, values)],
        "endings": [{"node": ids[leaf], "part": part} for leaf, part in parts[:MOST_ENDINGS]],
        "leaves": len(parts),
        "prediction": dataset.target.cell(predict(tree, columns).value[0]),
        "shares": class_shares(tree, columns)[0] if dataset.classes else [],
        "notices": notices_json(notices, language),
    }


@router.post("/api/journeys", response_model=JourneyJson)
async def follow_row(body: JourneyQuestion, call: Call) -> Response:
    """Each test that one row meets, and where it ends."""
    question = body.model_dump_json(exclude_unset=True)  # a dict cannot be a key
    return await call.answer(question, lambda job: _journey(job, body, call.language))


class ListQuestion(Shown):
    offset: Count = 0
    limit: Annotated[int, Field(ge=1, le=500)] = 12
    mistakes: bool = Field(False, description="Only wrong rows; in regression, the worst first")


class ListedRow(Origin):
    cells: list[Cell]
    prediction: str | float


class RowListJson(TypedDict):
    total: int
    #: Of a wide table, those that the tree asks about first.
    columns: list[str]
    rows: list[ListedRow]


def _row_list(job: Job, body: ListQuestion) -> dict[str, Any]:
    tree, _, fit = on_screen(job, body)
    dataset, target = fit.data.dataset, fit.data.dataset.target
    rows = np.arange(dataset.n_rows)
    if body.mistakes:
        job.expect(fit.data.cells)
        miss = np.abs(predict(tree, columns_of(dataset), job.threads).value - target.values)
        rows = rows[miss > 0]
        rows = rows if dataset.classes else rows[(-miss[rows]).argsort(kind="stable")]
    page = rows[body.offset :][: body.limit]
    asked = dict.fromkeys([*tree.split_feature[~tree.is_leaf], *range(len(dataset.features))])
    columns = [dataset.features[number] for number in sorted(list(asked)[:MOST_COLUMNS])]
    predictions = predict(tree, columns_of(dataset, page)).value
    return {
        "total": len(rows),
        "columns": [column.name for column in columns],
        "rows": [
            _origin(fit.data, row)
            | {"cells": [c.cell(c.values[row]) for c in columns]}
            | {"prediction": target.cell(prediction)}
            for row, prediction in zip(page.tolist(), predictions, strict=True)
        ],
    }


@router.post("/api/journeys/rows", response_model=RowListJson)
async def list_rows_to_follow(body: ListQuestion, call: Call) -> Response:
    """A page of the table's rows, each with its target and the tree's prediction."""
    return await call.answer(body, lambda job: _row_list(job, body))
