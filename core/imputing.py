"""Filling missing cells with the training rows' median, or their commonest category."""

from dataclasses import replace

import numpy as np

from .dataset import Column, Dataset, Floats, Integers
from .kernels.records import Store
from .kernels.routing import branches


def typical(column: Column, rows: Integers | None) -> float:
    values = column.values if rows is None else column.values[rows]
    known = values[~np.isnan(values)]
    if not len(known):
        return np.nan
    if column.kind == "categorical":
        return float(np.bincount(known.astype(np.int64)).argmax())
    return float(np.median(known / 2) * 2)  # halved, so that the largest values cannot overflow


def typical_values(dataset: Dataset, rows: Integers | None) -> Floats:
    return np.array([typical(column, rows) for column in dataset.features])


def filled_in(dataset: Dataset, fills: Floats) -> Dataset:
    gaps = [np.isnan(column.values) for column in dataset.features]
    if not any(gap.any() for gap in gaps):
        return dataset
    features = (
        replace(column, values=np.where(gap, fill, column.values)) if gap.any() else column
        for column, gap, fill in zip(dataset.features, gaps, fills, strict=True)
    )
    return Dataset(tuple(features), dataset.target)


def send_missing_with_fills(store: Store, fills: Floats) -> None:
    """A new row's missing cell then goes where its fill would."""
    row = fills.reshape(-1, 1).copy()
    for node in store.nodes["n_children"].nonzero()[0].tolist():
        store.nodes["fallback"][node] = branches(node, row, store)[0, 0]
