"""What the tree on screen says about typed rows, and about a second file."""

from typing import Any, NotRequired

import numpy as np
import orjson
from fastapi import APIRouter, Response
from typing_extensions import TypedDict

from core.predict import class_shares, predict
from core.text import Language, Text

from ..answers.notices import Message, notices_json
from ..answers.score import Score, score_json
from ..answers.scored_file import scored_csv
from ..intake import Value, rows_like
from ..jobs import Job
from ..trees.shown import Shown, on_screen
from ..trees.tables import table_like
from ..web.call import Call
from ..web.downloads import described_as, download

router = APIRouter()

_SCORING = Text("Scoring the file…", "正在对文件进行预测…")


class RowsQuestion(Shown):
    rows: list[dict[str, Value]]


class PredictionsJson(TypedDict):
    """`shares` follows `classes`. A row that several leaves share has, in `leaves`, the inner node
    that first shared it.
    """

    predictions: list[str | float]
    classes: list[str]
    shares: NotRequired[list[list[float]]]
    leaves: list[int]
    notices: list[Message]


def _predictions(job: Job, body: RowsQuestion, language: Language) -> bytes:
    tree, _, fit = on_screen(job, body)
    job.expect(len(body.rows) * len(tree.dataset.features))
    rows, classes = rows_like(body.rows, fit.data.selection), tree.dataset.classes
    columns = [column.values for column in rows.features]
    value, node = predict(tree, columns, job.threads)
    answer = {
        "predictions": [classes[number] for number in value.tolist()] if classes else value,
        "classes": classes,
        **({"shares": class_shares(tree, columns, job.threads)} if classes else {}),
        "leaves": node,
        "notices": notices_json(rows.notices, language),
    }
    return orjson.dumps(answer, option=orjson.OPT_SERIALIZE_NUMPY)


@router.post("/api/predictions", response_model=PredictionsJson)
async def predict_rows(body: RowsQuestion, call: Call) -> Response:
    """Each row's class or mean. Cells are read in the way that the training table's were."""
    answer = await call.run(lambda job: _predictions(job, body, call.language))
    return Response(answer, media_type="application/json")


class FileQuestion(Shown):
    dataset: str


class ScoresJson(TypedDict):
    """`counts` is the rows predicted for each class, and `mean` the mean prediction. `score` covers
    the rows that have a target, if any do.
    """

    rows: int
    counts: NotRequired[list[int]]
    mean: NotRequired[float]
    score: Score | None
    notices: list[Message]


def _scores(job: Job, body: FileQuestion, language: Language) -> dict[str, Any]:
    tree, _, fit = on_screen(job, body)
    rows, classes = table_like(job, body.dataset, fit.data.selection), tree.dataset.classes
    job.expect(rows.n_rows * len(rows.features))
    value = predict(tree, [column.values for column in rows.features], job.threads).value
    score, notices = None, list(rows.notices)
    if rows.target is not None and not np.isnan(rows.target.values).all():
        labelled, left_out = rows.labelled()
        score = score_json(tree, labelled)
        notices += left_out
    return {
        "rows": rows.n_rows,
        **({"counts": np.bincount(value, minlength=len(classes))} if classes else {}),
        **({} if classes else {"mean": value.mean()}),
        "score": score,
        "notices": notices_json(notices, language),
    }


@router.post("/api/scores", response_model=ScoresJson)
async def score_file(body: FileQuestion, call: Call) -> Response:
    """A summary of the predictions for an uploaded file, and their error if it has the target."""
    return await call.answer(body, lambda job: _scores(job, body, call.language))


@router.post("/api/scores/file", response_class=Response, responses=described_as("text/csv"))
async def download_scores(body: FileQuestion, call: Call) -> Response:
    """The file's own rows, each with its prediction, class shares and leaf."""

    def work(job: Job) -> bytes:
        tree, _, fit = on_screen(job, body)
        rows = table_like(job, body.dataset, fit.data.selection)
        job.expect(rows.n_rows * (len(rows.cells) + len(tree.dataset.classes)))
        return scored_csv(
            tree, rows, call.language, lambda done: job.report(_SCORING, done), job.threads
        )

    return download(await call.run(work), "scored.csv", "text/csv")
