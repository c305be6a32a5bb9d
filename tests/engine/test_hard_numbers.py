import numpy as np
import pytest

from core.grow import grow
from core.kernels.boundaries import midpoint
from core.options import Options, resolve
from core.predict import columns_of, predict
from core.pruning.cost_complexity import weakest_link_path
from core.text import Refusal
from tests.engine.tables import dataset, from_arrays, sample

REGRESSION = resolve("regression", {})
LARGEST = np.finfo(float).max


@pytest.mark.parametrize("filler", [0, 40], ids=["tallied", "sorted"])
@pytest.mark.parametrize(
    ("low", "high"),
    [
        (0.3, 0.30000000000000004),
        (1717000032.0, 1717000033.0),
        (2.0**53, 2.0**53 + 2),
        (0.0, 5e-324),
        (-5e-324, 0.0),
        (1e-300, 2e-300),
        (1.7e308, LARGEST),
        (-1e308, 1e308),
    ],
)
def test_any_two_values_can_be_told_apart(low, high, filler):
    below = [*np.linspace(-1.7e308, -1.1e308, filler), low]
    data = dataset([[*below, high]], ["a"] * len(below) + ["b"])
    tree = grow(data, Options())
    assert low <= tree.rules(0)[0]["threshold"] < high
    assert (predict(tree, columns_of(data)).value == data.target.values).all()


def test_a_midpoint_is_the_decimal_that_a_student_would_write():
    for tenths in range(-300, 300):
        for gap in (1, 2, 7):
            assert midpoint(tenths / 10, (tenths + gap) / 10) == (2 * tenths + gap) / 20


def test_the_two_zeros_are_one_value():
    assert len(grow(dataset([[0.0, -0.0]], ["a", "b"]), Options())) == 1


@pytest.mark.parametrize(
    ("scale", "offset"), [(1e-150, 0), (1e-12, 0), (1e12, 0), (1e145, 0), (0.125, 1e9), (1, 4e15)]
)
def test_the_unit_and_origin_of_a_target_do_not_change_its_tree(scale, offset):
    data = sample("diabetes", regression=True)
    x = np.column_stack(columns_of(data))
    plain, moved = (
        grow(data, REGRESSION),
        grow(from_arrays(x, data.target.values * scale + offset), REGRESSION),
    )
    assert (
        moved.store.rules[["feature", "threshold"]].tolist()
        == plain.store.rules[["feature", "threshold"]].tolist()
    )
    assert moved.impurity / scale**2 == pytest.approx(plain.impurity, rel=1e-9)
    assert weakest_link_path(moved).alphas / scale**2 == pytest.approx(
        weakest_link_path(plain).alphas, rel=1e-9
    )


@pytest.mark.parametrize("size", [1e200, 1e-200, LARGEST])
def test_a_variance_that_no_float_can_hold_is_refused(size):
    with pytest.raises(Refusal, match="variance of “y”"):
        grow(dataset([[1, 2]], [-size, size]), REGRESSION)


def test_an_outlier_does_not_hide_the_structure_of_the_other_rows():
    tree = grow(dataset([range(7)], [1e-9, 1e-9, 1e-9, 2e-9, 2e-9, 2e-9, 1e30]), REGRESSION)
    assert tree.store.rules["threshold"].tolist() == [5.5, 2.5]
    assert weakest_link_path(tree).leaves.tolist() == [3, 2, 1]


def test_a_chain_1499_deep():
    data = dataset([range(1500)], ["a", "b"] * 750)
    tree = grow(data, Options())
    assert (tree.n_leaves, tree.nodes["depth"].max()) == (1500, 1499)
    assert weakest_link_path(tree).leaves[[0, -1]].tolist() == [1500, 1]
    assert (predict(tree, columns_of(data)).value == data.target.values).all()


def test_sixty_categories_and_five_classes_find_the_plain_grouping():
    shops = [f"s{row % 60:02}" for row in range(600)]
    tree = grow(dataset([shops], ["ABCDE"[row % 60 * 7 % 5] for row in range(600)]), Options())
    assert tree.n_leaves == 5
