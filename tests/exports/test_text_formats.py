"""The exported programs are run, and must answer exactly as the engine does."""

import ast
import json
import re
import shutil
import sqlite3
import sys
from datetime import date, datetime, timedelta, timezone
from pathlib import Path

import numpy as np
import pytest

from app.intake import Limits, Reading, read_table
from core.dataset import Column, Dataset
from core.export.dot import to_dot
from core.export.outline import Habits, Outline
from core.export.python import to_python
from core.export.rules import to_rules
from core.export.sql import MOST_LEVELS, number_literal, to_sql
from core.grow import grow
from core.options import resolve
from core.predict import columns_of, predict
from core.pruning.cost_complexity import weakest_link_path
from core.text import Refusal
from tests.exports.runners import rows_of, run_dot, run_python, run_sql

SAMPLES = sorted((Path(__file__).parents[2] / "app/samples/data").glob("*.csv"))
HOSTILE = (
    *('say "hi"', "it's", "back\\slash\\", "two\nlines", "</script>", '"""', "a&amp;b"),
    *("-- x", "\\N {x}", "青绿", "'); DROP TABLE data; --", "cr\rlf\u2028"),
)
WAYS = {
    "cart": {},
    "surrogates": {"max_surrogates": 5},
    "rpart": {"preset": "rpart", "min_samples_split": 4, "min_samples_leaf": 2},
    "best side": {"preset": "sklearn"},
    "impute": {"missing": "impute", "threshold_rule": "lower"},
    "multiway": {"missing": "impute", "categorical_split": "multiway"},
    "fractional": {"missing": "fractional", "min_samples_leaf": 2},
    "id3": {"algorithm": "id3", "class_tie": "first_seen", "max_depth": 6},
    "j48": {"preset": "j48"},
}
needs_graphviz = pytest.mark.skipif(not shutil.which("dot"), reason="Graphviz is not installed")


def grown(dataset, **given):
    return grow(dataset, resolve(dataset.task, given))


def sample(name):
    (path,) = (path for path in SAMPLES if path.stem == name)
    return read_table(path.read_bytes(), Reading(), Limits()).select().dataset


def awkward_table(task, gaps=0.15):
    """Every kind of column, under names that are hard to quote, with missing cells."""
    random, n = np.random.default_rng(1), 160
    signal = random.normal(size=n)
    hostile = tuple(sorted(HOSTILE))
    made = [
        ('size "in"', "numeric", signal + random.normal(size=n), ()),
        ("class", "numeric", (signal * 2 + random.normal(size=n)).round(1), ()),
        ("row\n--'", "categorical", (signal * 3 + 6).clip(0, 11) // 1, hostile),
        ("1 day", "date", 1.7e9 + (signal * 90 + random.normal(0, 90, n)).round() * 21_600, ()),
        ("ﬁ</script>", "numeric", 2.0**60 + 512 * (signal + random.normal(0, 2, n)).round(), ()),
        ("fi</script>", "categorical", random.integers(0, 2, n) * 1.0, ("no", "yes")),
    ]
    features = tuple(
        Column(name, kind, np.where(random.random(n) < gaps, np.nan, values), categories)
        for name, kind, values, categories in made
    )
    noisy = signal + random.normal(0, 0.5, n) + 2 * np.isnan(features[0].values)
    if task == "regression":
        return Dataset(features, Column('y"""\n', "numeric", noisy))
    classes = (noisy * 2 + 6).clip(0, 11) // 1
    return Dataset(features, Column('y"""\n', "categorical", classes, hostile))


def probes(tree):
    """Training rows; then again with gaps and unseen categories; then at and beside thresholds."""
    random, dataset = np.random.default_rng(0), tree.dataset
    rules, columns = tree.store.rules, []
    for number, (model, values) in enumerate(
        zip(dataset.features, columns_of(dataset), strict=True)
    ):
        if model.kind == "categorical":
            edges = np.arange(len(model.categories) + 1.0)
        else:
            at = rules["threshold"][(rules["feature"] == number) & (rules["threshold"] < 1e308)]
            beside = [np.nextafter(at, side) for side in (-np.inf, np.inf)]
            edges = np.concatenate([at, *([at - 1, at + 1] if model.kind == "date" else beside)])
            edges = edges.round(6) if model.kind == "date" else edges
        blocks = [values, np.where(random.random(len(values)) < 0.35, np.nan, values)]
        for _ in range(3 if len(edges) else 0):
            moved = random.random(len(values)) < 0.4
            blocks.append(np.where(moved, random.choice(edges, len(values)), values))
        columns.append(np.resize(np.concatenate(blocks), 5 * len(values)))
    return columns


def check_programs(tree, columns=None):
    columns = columns or probes(tree)
    dataset, outline = tree.dataset, Outline(tree)
    values = predict(tree, columns).value.tolist()
    expected = [dataset.classes[value] for value in values] if dataset.classes else values
    rows = rows_of(dataset, columns)
    assert run_python(to_python(outline), rows) == expected
    if tree.options.missing == "fractional" and outline.n_leaves > 1:
        with pytest.raises(Refusal, match="fractions"):
            to_sql(outline)
    else:
        assert run_sql(to_sql(outline), rows) == expected


@pytest.mark.parametrize("path", SAMPLES, ids=lambda path: path.stem)
def test_python_and_sql_agree_with_the_engine_on_every_sample(path):
    dataset = sample(path.stem)
    check_programs(grown(dataset))
    check_programs(grown(dataset, **WAYS["j48" if dataset.classes else "fractional"]))


@pytest.mark.parametrize("gaps", [0, 0.15])
@pytest.mark.parametrize(
    ("task", "way"),
    [("classification", way) for way in WAYS] + [("regression", way) for way in list(WAYS)[:7]],
)
def test_they_agree_on_awkward_columns_under_every_missing_value_rule(task, way, gaps):
    tree = grown(awkward_table(task, gaps), **WAYS[way])
    assert tree.n_leaves > 5
    check_programs(tree)
    path = weakest_link_path(tree)
    for alpha in (path.alphas[len(path.alphas) // 2], path.alphas[-1]):
        check_programs(tree.stopped_at(path.cut_at(alpha)))


@pytest.mark.parametrize("missing", ["surrogate", "fractional"])
def test_a_tree_1499_deep_runs(missing):
    x = np.arange(1500.0)
    dataset = Dataset((Column("x", "numeric", x),), Column("y", "categorical", x % 2, ("a", "b")))
    tree = grown(dataset, missing=missing)
    assert tree.nodes["depth"].max() == 1499
    check_programs(tree, [np.array([*x[::7], *x[::-31] + 0.5, np.nan])])
    assert len(to_rules(Outline(tree)).splitlines()) == 1500
    assert to_dot(Outline(tree)).count("->") == 2998


def test_sqlite_parses_the_deepest_nesting_that_is_allowed():
    inner = (
        "CASE WHEN x < 0 THEN 0 WHEN NULLIF(data.x, -9.0) > (-1e-9 * 1e-9) THEN 1 ELSE 0 END = 1"
    )
    query = f"CASE WHEN x < 0 THEN 0 WHEN {inner} THEN 7 ELSE 0 END"
    for _ in range(MOST_LEVELS - 1):
        query = f"CASE WHEN x < 0 THEN 0 WHEN x > 0 THEN {query} ELSE 0 END"
    assert run_sql(f"SELECT {query} AS prediction FROM data", [{"x": 1}]) == [7]


def test_sqlite_reads_every_number_back_exactly():
    random = np.random.default_rng(0)
    values = [
        *random.normal(size=20_000),
        *random.uniform(0, 100, 20_000).round(6),
        *random.normal(size=10_000) * 10.0 ** random.integers(-323, 307, 10_000),
        *(0.0, 5e-324, sys.float_info.min, sys.float_info.max, 0.1 + 0.2, 2.0**63),
    ]
    database = sqlite3.connect(":memory:")
    for batch in np.array_split(values, 200):
        query = "SELECT " + ", ".join(map(number_literal, batch.tolist()))
        assert list(database.execute(query).fetchone()) == batch.tolist()
    database.close()
    assert number_literal(2.45) == "2.45"


def test_sql_fails_loudly_where_a_column_is_absent():
    with pytest.raises(sqlite3.OperationalError, match="no such column"):
        run_sql(to_sql(Outline(grown(sample("iris")))), [{"other": 1}])


def test_python_imports_only_the_standard_library():
    source = ast.parse(to_python(Outline(grown(awkward_table("classification")))))
    modules = {node.module for node in ast.walk(source) if isinstance(node, ast.ImportFrom)}
    modules |= {node.names[0].name for node in ast.walk(source) if isinstance(node, ast.Import)}
    assert modules and modules <= sys.stdlib_module_names


def two_row_tree(kind, low, high):
    target = Column("y", "categorical", np.array([0.0, 1, 1]), ("low", "high"))
    dataset = Dataset((Column("x", kind, np.array([low, high, high], float)),), target)
    return grown(dataset, threshold_rule="lower")


def test_dates_may_be_written_in_any_iso_form():
    outline = Outline(two_row_tree("date", 86_400, 90_000))
    texts = ["1970-01-02", "1970-01-02 00:00", "1970-01-02T00:00:00.000", "1970-01-02 00:00:01"]
    rows, expected = [{"x": text} for text in texts], ["low", "low", "low", "high"]
    assert run_sql(to_sql(outline), rows) == expected
    beijing = datetime(1970, 1, 2, 8, tzinfo=timezone(timedelta(hours=8)))
    rows += [{"x": date(1970, 1, 2)}, {"x": beijing}, {"x": "1970-01-02T00:00:01Z"}]
    assert run_python(to_python(outline), rows) == [*expected, "low", "low", "high"]


def test_numbers_may_be_text_and_declared_sentinels_are_missing():
    outline = Outline(two_row_tree("numeric", 1, 2), Habits(sentinels=(-999.0,)))
    assert run_sql(to_sql(outline), [{"x": -999}, {"x": -998}]) == ["high", "low"]
    rows = [{"x": value} for value in ("0.5", -999, "", "NA", float("-inf"))]
    assert run_python(to_python(outline), [*rows, {}]) == ["low", *["high"] * 5]
    with pytest.raises(ValueError, match="not a plain number"):
        run_python(to_python(outline), [{"x": "$1,200"}])


def test_rules_merge_their_conditions():
    assert to_rules(Outline(grown(sample("iris"), max_depth=3))).splitlines()[:3] == [
        "IF petal_length <= 2.45 THEN species = setosa  [leaf 1: 50 rows, accuracy 100%]",
        "IF 2.45 < petal_length <= 4.95 AND petal_width <= 1.75 THEN species = versicolor  "
        "[leaf 5: 48 rows, accuracy 97.9%]",
        "IF petal_length > 4.95 AND petal_width <= 1.75 THEN species = virginica  "
        "[leaf 6: 6 rows, accuracy 66.7%]",
    ]


def test_rparts_thresholds_read_as_rpart_prints_them():
    rules = to_rules(Outline(grown(sample("iris"), preset="rpart", max_depth=1))).splitlines()
    assert [rule.split(" THEN")[0] for rule in rules] == [
        "IF petal_length < 2.45",
        "IF petal_length >= 2.45",
    ]


def holds(condition, row):
    if match := re.fullmatch(r"(\w+) (?:= (.+)|in \{(.+)\})", condition):
        return row[match[1]] in (match[2] or match[3]).split(", ")
    if " is " in condition:
        return condition.endswith("is known")
    return eval(condition, {}, row)


@pytest.mark.parametrize("way", ["best side", "multiway", "below"])
def test_exactly_one_rule_holds_for_a_complete_row_and_names_its_leaf(way):
    given = WAYS.get(way, {"preset": "sklearn", "threshold_rule": "below_midpoint"})
    tree = grown(sample("penguins"), **given)
    columns = probes(tree)
    rules = re.findall(r"IF (.*) THEN .*\[leaf (\d+)", to_rules(Outline(tree)))
    assert len(rules) == tree.n_leaves
    rows = zip(rows_of(tree.dataset, columns), predict(tree, columns).node, strict=True)
    for row, leaf in list(rows)[::4]:
        if not {None, "never seen"} & set(row.values()):
            met = [n for text, n in rules if all(holds(part, row) for part in text.split(" AND "))]
            assert met == [str(leaf)]


@pytest.mark.parametrize("language", ["en", "zh"])
def test_hostile_labels_keep_rules_to_one_line_a_leaf(language):
    tree = grown(awkward_table("classification"), preset="sklearn")
    rules = to_rules(Outline(tree, Habits(frozenset({'size "in"'}))), language)
    assert len(rules.splitlines()) == tree.n_leaves
    assert json.dumps("two\nlines") in rules
    assert ("or missing" if language == "en" else "或缺失") in rules


@needs_graphviz
@pytest.mark.parametrize("way", ["best side", "id3"])
def test_graphviz_draws_every_node_with_its_own_words(way):
    tree = grown(awkward_table("classification"), **WAYS[way] | {"max_depth": 4})
    boxes, edges = run_dot(to_dot(Outline(tree)))
    assert set(edges) == {(tree.nodes["parent"][n], n) for n in range(1, len(tree))}
    for number, lines in boxes.items():
        words = tree.dataset.classes[tree.prediction[number]]
        if not tree.is_leaf[number]:
            words = tree.dataset.features[tree.split_feature[number]].name + "?"
        assert "\n".join(lines[:-1]) == words.replace("\r", "").replace("\u2028", " ")
