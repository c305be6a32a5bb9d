"""Reading a golden file and its table, and noting what differs."""

import json
from collections.abc import Iterator
from pathlib import Path
from typing import Any

import numpy as np

from app.intake import Limits, Reading, read_table
from core.dataset import Dataset, Task

Golden = dict[str, Any]


def read_golden(path: Path) -> Golden:
    if not path.is_file():
        raise SystemExit(f"{path} is missing.")
    golden: Golden = json.loads(path.read_text(encoding="utf-8"))
    return golden


def read_dataset(path: Path, target: str, task: Task) -> Dataset:
    """Read as an upload is, with every other column a feature."""
    table = read_table(path.read_bytes(), Reading(), Limits())
    return table.select(target, tuple(n for n in table.fields if n != target), task).dataset


def unequal(what: str, ours: Any, theirs: Any) -> Iterator[str]:
    if ours != theirs:
        yield f"{what}: {ours} here, {theirs} there"


def far_apart(what: str, ours: Any, theirs: Any, absolute: float = 1e-12) -> Iterator[str]:
    if np.shape(ours) != np.shape(theirs) or not np.allclose(ours, theirs, 1e-8, absolute):
        yield f"{what}: {np.round(ours, 8).tolist()} here, {theirs} there"
