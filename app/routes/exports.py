"""The tree on screen, as a file for another program."""

from typing import Literal

import numpy as np
import orjson
import polars as pl
from fastapi import APIRouter, Response

from core.export.dot import to_dot
from core.export.outline import Habits, Outline
from core.export.python import to_python
from core.export.rules import to_rules
from core.export.sql import to_sql
from core.pruning.cost_complexity import weakest_link_path
from core.text import Language
from core.tree import Tree

from ..answers.tree_json import tree_json
from ..intake import Table
from ..intake.numbers import read_numbers
from ..jobs import Job
from ..trees.shown import Shown, on_screen
from ..web.call import Call
from ..web.downloads import described_as, download
from ..web.offline import offline_page

router = APIRouter()

Format = Literal["python", "sql", "dot", "rules", "json"]
FILES: dict[Format, tuple[str, str]] = {
    "python": ("tree.py", "text/x-python"),
    "sql": ("tree.sql", "text/plain"),
    "dot": ("tree.dot", "text/vnd.graphviz"),
    "rules": ("rules.txt", "text/plain"),
    "json": ("tree.json", "application/json"),
}
JSON_VERSION = 1
_JSON_FIELDS = ("task", "target", "classes", "features", "rows", "options", "nodes", "path")
# Writing a node out takes about as long as growing through this many cells.
_CELLS_PER_NODE = 200


class ExportRequest(Shown):
    format: Format


def _habits(table: Table) -> Habits:
    fields = table.fields.values()
    declared = pl.Series(table.reading.missing, dtype=pl.String)
    numbers = read_numbers(declared, table.found.decimal).values
    return Habits(
        with_gaps=frozenset(field.name for field in fields if field.missing),
        case_sensitive=frozenset(field.name for field in fields if field.exact_labels),
        sentinels=tuple(numbers[np.isfinite(numbers)].tolist()),
    )


def _to_json(job: Job, tree: Tree) -> bytes:
    whole = tree_json(tree, weakest_link_path(tree), {}, job.checkpoint)
    head = {"format": "cartlens-tree", "version": JSON_VERSION}
    return orjson.dumps(head | {name: whole[name] for name in _JSON_FIELDS})


def _write(job: Job, body: ExportRequest, language: Language) -> str | bytes:
    tree, _, fit = on_screen(job, body)
    job.expect(len(tree) * _CELLS_PER_NODE)
    outline = Outline(tree, _habits(fit.data.selection.table))
    match body.format:
        case "python":
            return to_python(outline)
        case "sql":
            return to_sql(outline)
        case "dot":
            return to_dot(outline, language)
        case "rules":
            return to_rules(outline, language)
        case "json":
            return _to_json(job, tree)


@router.post(
    "/api/exports",
    response_class=Response,
    responses=described_as(*(media_type for _, media_type in FILES.values())),
)
async def export_tree(body: ExportRequest, call: Call) -> Response:
    """The tree as a program, a drawing, rules or data."""
    content = await call.run(lambda job: _write(job, body, call.language))
    return download(content, *FILES[body.format])


@router.get("/api/exports/player", response_class=Response, responses=described_as("text/html"))
async def export_player(call: Call) -> Response:
    """The offline page with no tree in it yet."""
    return download(await call.run(lambda _: offline_page()), "player.html", "text/html")
