"""Small tables for the engine's tests: typed in, read from a file, or drawn at random."""

import csv
from fractions import Fraction
from pathlib import Path

import numpy as np
from hypothesis import strategies as st

from core.dataset import Column, Dataset

SAMPLES = Path(__file__).parents[2] / "app" / "samples"


def column(name, cells):
    """Text is a category, and None a missing cell."""
    categories = sorted({cell for cell in cells if isinstance(cell, str)})
    if categories:
        cells = [cell if cell is None else categories.index(cell) for cell in cells]
    values = np.array([np.nan if cell is None else float(cell) for cell in cells])
    return Column(name, "categorical" if categories else "numeric", values, tuple(categories))


def dataset(features, target):
    return Dataset(tuple(column(f"x{i}", c) for i, c in enumerate(features)), column("y", target))


def from_arrays(x, y, classes=0):
    features = tuple(Column(f"x{i}", "numeric", np.array(c, float)) for i, c in enumerate(x.T))
    names = tuple(f"c{k:02}" for k in range(classes))
    return Dataset(features, Column("y", "categorical" if classes else "numeric", y * 1.0, names))


def sample(name, regression=False):
    """A bundled file, read without the product's reader."""
    with next(SAMPLES.rglob(f"{name}.csv")).open(encoding="utf-8") as file:
        header, *rows = csv.reader(file)

    def typed(cells):
        try:
            return [float(cell) if cell else None for cell in cells]
        except ValueError:
            return [cell or None for cell in cells]

    *features, target = zip(*rows, strict=True)
    return Dataset(
        tuple(column(name, typed(cells)) for name, cells in zip(header, features, strict=False)),
        column(header[-1], typed(target) if regression else target),
    )


@st.composite
def random_tables(draw, regression=False, gaps=False):
    """(features, target) as lists of exact cells. Few values make ties; many make sorted lists."""
    rng = np.random.default_rng(draw(st.integers(0, 2**32)))
    n_rows = draw(st.sampled_from([2, 5, 9, 16, 45]))
    features = []
    for kind in draw(
        st.lists(st.sampled_from(["few", "many", "text", "twin"]), min_size=1, max_size=4)
    ):
        if kind == "twin" and features:
            cells = [c if c is None or isinstance(c, str) else -c for c in features[-1]]
        elif kind == "text":
            cells = [str(c) for c in rng.choice(list("abcdef")[: rng.integers(2, 7)], n_rows)]
        else:
            cells = [
                Fraction(int(c), 10) for c in rng.integers(0, 4 if kind == "few" else 300, n_rows)
            ]
        if gaps:
            share = rng.choice([0, 0.1, 0.4])
            cells = [None if rng.random() < share else cell for cell in cells]
        features.append(cells)
    if regression:
        offset = draw(st.sampled_from([0, 10**9]))
        return features, [offset + Fraction(int(v), 10) for v in rng.integers(0, 6, n_rows)]
    return features, [str(c) for c in rng.choice(list("ABCD")[: rng.integers(2, 5)], n_rows)]
