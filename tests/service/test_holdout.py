import numpy as np
import pytest

from core.dataset import Column, Dataset
from core.holdout import hold_out
from core.text import Refusal


def classes(*sizes):
    codes = np.repeat(np.arange(len(sizes)), sizes).astype(float)
    return Dataset((), Column("y", "categorical", codes, tuple("abcdef"[: len(sizes)])))


@pytest.mark.parametrize(
    ("sizes", "fraction", "expected"),
    [((50, 50, 50), 0.2, [10, 10, 10]), ((900, 90, 10), 0.3, [270, 27, 3]), ((9, 1), 0.3, [3, 0])],
)
def test_classes_keep_their_shares(sizes, fraction, expected):
    dataset = classes(*sizes)
    training, held = hold_out(dataset, fraction, seed=0)
    assert sorted([*training, *held]) == list(range(sum(sizes)))
    assert [(dataset.target.values[held] == code).sum() for code in range(len(sizes))] == expected


def test_the_seed_decides_and_larger_shares_contain_smaller_ones():
    def held(fraction, seed):
        return set(hold_out(classes(60, 40), fraction, seed)[1])

    assert held(0.2, 1) == held(0.2, 1) != held(0.2, 2)
    assert held(0.2, 1) < held(0.3, 1)


def test_every_row_is_as_likely_to_be_held_out():
    dataset = Dataset((), Column("y", "numeric", np.arange(10.0)))
    held = np.concatenate([hold_out(dataset, 0.3, seed)[1] for seed in range(2000)])
    assert np.bincount(held) / 2000 == pytest.approx(0.3, abs=0.04)


def test_some_rows_must_be_left_to_train_on():
    with pytest.raises(Refusal, match="leaves none"):
        hold_out(classes(1, 1), 0.9, 0)
