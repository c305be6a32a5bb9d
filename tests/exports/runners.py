"""Runs exported text the way that its users would."""

import json
import math
import sqlite3
import subprocess
from contextlib import closing
from datetime import UTC, datetime

import numpy as np


def rows_of(dataset, columns):
    """Coded columns as dicts of plain values. A code past the categories is one never seen."""

    def plain(model, value):
        if math.isnan(value):
            return None
        if model.kind == "date":
            return datetime.fromtimestamp(value, UTC).replace(tzinfo=None).isoformat()
        if model.kind == "numeric":
            return value
        return model.categories[int(value)] if value < len(model.categories) else "never seen"

    return [
        {
            model.name: plain(model, value)
            for model, value in zip(dataset.features, row, strict=True)
        }
        for row in np.column_stack(columns).tolist()
    ]


def run_python(source, rows):
    module = {}
    exec(compile(source, "tree.py", "exec"), module)
    return [module["predict"](row) for row in rows]


def run_sql(query, rows):
    names = list(rows[0])
    columns = ", ".join('"' + name.replace('"', '""') + '"' for name in names)
    with closing(sqlite3.connect(":memory:")) as database:
        database.execute(f"CREATE TABLE data ({columns})")
        database.executemany(
            f"INSERT INTO data VALUES ({', '.join('?' * len(names))})",
            [[row[name] for name in names] for row in rows],
        )
        cursor = database.execute(query)
        assert [column[0] for column in cursor.description] == ["prediction"]
        return [prediction for (prediction,) in cursor]


def run_dot(source):
    """What Graphviz draws: the lines of text in each node, and on each edge."""
    done = subprocess.run(["dot", "-Tjson"], input=source.encode(), capture_output=True, check=True)
    assert done.stderr == b""
    graph = json.loads(done.stdout)

    def texts(item):
        return [op["text"] for op in item.get("_ldraw_", []) if op["op"] == "T"]

    names = {node["_gvid"]: int(node["name"]) for node in graph["objects"]}
    return (
        {int(node["name"]): texts(node) for node in graph["objects"]},
        {(names[e["tail"]], names[e["head"]]): texts(e) for e in graph.get("edges", [])},
    )
