"""Two-dimensional toy tables. An id such as `moons-200-0.2` gives the shape, rows and noise."""

import re
from collections.abc import Callable

import numpy as np
import polars as pl
from numpy.random import RandomState

from core.dataset import Floats
from core.text import Refusal

FEWEST_ROWS, MOST_ROWS = 8, 100_000
SEED = 7  # RandomState's numbers are frozen, so a link shows the same points for good


def _points(points: Floats, second: Floats, noise: float, random: RandomState) -> pl.DataFrame:
    x1, x2 = points + random.normal(0, noise, points.shape)
    return pl.DataFrame({"x1": x1, "x2": x2, "class": np.where(second, "B", "A")})


def _moons(rows: int, noise: float, random: RandomState) -> pl.DataFrame:
    lower = np.arange(rows, dtype=np.float64) % 2
    angle = random.uniform(0, np.pi, rows)
    arc = np.array([np.cos(angle), np.sin(angle)])
    return _points(np.where(lower, [[1.0], [0.5]] - arc, arc), lower, noise, random)


def _circles(rows: int, noise: float, random: RandomState) -> pl.DataFrame:
    inner = np.arange(rows, dtype=np.float64) % 2
    angle = random.uniform(0, 2 * np.pi, rows)
    ring = np.array([np.cos(angle), np.sin(angle)])
    return _points(ring * (1 - inner / 2), inner, noise, random)


def _xor(rows: int, noise: float, random: RandomState) -> pl.DataFrame:
    """The quadrants take turns, so that a cut along an axis leaves both classes level."""
    index = np.arange(rows)
    left, below = index % 2.0, index // 2 % 2.0
    points = random.uniform(0.05, 1, (2, rows)) * (1 - 2 * np.array([left, below]))
    return _points(points, np.abs(left - below), noise, random)


def _sine(rows: int, noise: float, random: RandomState) -> pl.DataFrame:
    x = np.sort(random.uniform(0, 2 * np.pi, rows))
    return pl.DataFrame({"x": x, "y": np.sin(x) + random.normal(0, noise, rows)})


SHAPES: dict[str, Callable[[int, float, RandomState], pl.DataFrame]] = {
    "moons": _moons,
    "circles": _circles,
    "xor": _xor,
    "sine": _sine,
}
ID = re.compile(rf"({'|'.join(SHAPES)})-([0-9]{{1,9}})-([0-9](?:\.[0-9]{{1,3}})?)")


def generated_csv(dataset_id: str) -> bytes | None:
    """None if the id is not that of a generated table."""
    match = ID.fullmatch(dataset_id)
    if match is None:
        return None
    rows, noise = int(match[2]), float(match[3])
    if not FEWEST_ROWS <= rows <= MOST_ROWS or noise > 1:
        raise Refusal(
            f"A generated table has {FEWEST_ROWS} to {MOST_ROWS:,} rows, and noise from 0 to 1.",
            f"生成的数据集须有 {FEWEST_ROWS} 至 {MOST_ROWS:,} 行，噪声在 0 到 1 之间。",
        )
    return SHAPES[match[1]](rows, noise, RandomState(SEED)).write_csv(float_precision=3).encode()
