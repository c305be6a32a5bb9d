"""Predicting, scoring and exporting over HTTP, for the tree that a request names."""

import csv
import io
from pathlib import Path

import pytest

from tests.exports.runners import run_python, run_sql

DATA = Path(__file__).parents[2] / "app/samples/data"
MARKUP_FILE = Path(__file__).parents[1] / "intake/inputs/markup_in_labels.csv"
IRIS = {"dataset": "iris"}
MARKUP = (
    'R&D <spend>,"size ""in""",<b>verdict</b>\n'
    + '3.0,"a\nb","<15 & ""low"""\n' * 4
    + "3.0,</script>,=SUM(A1)\n" * 3
    + "8.3,</script>,<i>high</i> \\ it's\n" * 4
)


def ask(client, route, status=200, language="en", **body):
    response = client.post(f"/api/{route}", json=body, headers={"Accept-Language": language})
    assert response.status_code == status, response.text
    return response


def upload(client, text, encoding="utf-8"):
    response = client.post("/api/datasets?name=t.csv", content=text.encode(encoding))
    assert response.status_code == 201, response.text
    return response.json()["id"]


def table(text):
    return list(csv.DictReader(io.StringIO(text)))


def sample_rows(name):
    rows = table((DATA / f"{name}.csv").read_text("utf-8"))
    return [{k: None if v in ("", "NA", "?") else v for k, v in row.items()} for row in rows]


def scored(client, tree, text, encoding="utf-8", separator=",", **more):
    response = ask(client, "scores/file", tree=tree, dataset=upload(client, text, encoding), **more)
    assert response.content.startswith(b"\xef\xbb\xbf")
    lines = io.StringIO(response.content.decode("utf-8-sig"), newline="")
    return list(csv.reader(lines, delimiter=separator))


def walk(exported, row):
    """Predicts from the JSON export as docs/exports.md describes it."""
    node = exported["nodes"][0]
    while node["children"]:
        branch = node["split"]["missing"]
        for test in reversed([node["split"], *node["split"].get("surrogates", [])]):
            if (value := row[test["feature"]]) is None:
                continue
            if "groups" in test:
                branch = next((i for i, g in enumerate(test["groups"]) if value in g), branch)
            else:
                branch = int((float(value) > test["threshold"]) != test.get("flipped", False))
        node = exported["nodes"][node["children"][branch]]
    return node


@pytest.mark.parametrize(
    "shown",
    [
        {},
        {"step": 0},
        {"step": 4, "order": "depth"},
        {"alpha": 0.02},
        {"pruning": {"method": "pep"}},
        {"pruning": {"method": "error_based", "confidence": 0.01}},
    ],
    ids=str,
)
def test_every_format_is_the_tree_on_screen(client, shown):
    forced = [{"path": [], "feature": "body_mass_g", "threshold": 4000}]
    shown, rows = (
        {"tree": {"dataset": "penguins", "forced": forced}, **shown},
        sample_rows("penguins"),
    )
    answer = ask(client, "predictions", rows=rows, **shown).json()
    python, sql, dot, rules, as_json = (
        ask(client, "exports", format=name, **shown)
        for name in ("python", "sql", "dot", "rules", "json")
    )
    exported = as_json.json()
    typed = [{k: float(v) if v and v[0].isdigit() else v for k, v in row.items()} for row in rows]
    assert run_python(python.text, rows) == run_sql(sql.text, typed) == answer["predictions"]
    leaves = [walk(exported, row) for row in rows]
    assert [leaf["prediction"] for leaf in leaves] == answer["predictions"]
    assert [leaf["id"] for leaf in leaves] == answer["leaves"]

    n_leaves = ask(client, "weakest-links", **shown).json()["count"] + 1
    assert len(rules.text.splitlines()) == n_leaves
    assert dot.text.count(" -> ") == len(exported["nodes"]) - 1 == 2 * n_leaves - 2
    assert (exported["format"], exported["version"]) == ("cartlens-tree", 1)


def test_alpha_prunes_and_a_threshold_belongs_to_the_first_child(client):
    rows = [{"petal_length": x, "petal_width": 2.0} for x in (2.45, 2.4500000000000006)]
    whole, pruned = (
        ask(client, "predictions", tree=IRIS, rows=rows, **shown).json()
        for shown in ({"step": 2}, {"alpha": 0.3})
    )
    assert whole["predictions"] == ["setosa", "virginica"]
    assert pruned["predictions"] == ["setosa", "versicolor"]
    assert pruned["shares"] == [[1, 0, 0], [0, 0.5, 0.5]]
    assert "sepal_length" in pruned["notices"][0]["message"]
    assert ask(client, "predictions", tree=IRIS, rows=[]).json()["predictions"] == []


def test_exported_python_reads_spellings_as_the_api_does(client):
    tree = {"dataset": upload(client, "kind,y\n" + "New York,a\ntrue,b\n2,c\nzoo,d\nzoo,d\n" * 3)}
    spellings = [
        "new  york ",
        "ＮＥＷ ＹＯＲＫ",
        "New York.",
        True,
        2,
        2.0,
        "2.0",
        "Paris",
        "",
        None,
    ]
    rows = [{"kind": value} for value in spellings]
    answer = ask(client, "predictions", tree=tree, rows=rows).json()
    assert answer["predictions"] == [*"aaabccc", *answer["predictions"][-1] * 3]
    assert "Paris" in answer["notices"][0]["message"]
    source = ask(client, "exports", tree=tree, format="python").text
    assert run_python(source, rows) == answer["predictions"]


def test_a_number_declared_missing_is_missing_in_exports(client):
    dataset = upload(client, "x,y\n1.5,a\n2.5,b\n3.5,b\n-999,b\n")
    tree, rows = {"dataset": dataset, "reading": {"missing": ["-999"]}}, [{"x": -999}, {"x": -9}]
    assert ask(client, "predictions", tree=tree, rows=rows).json()["predictions"] == ["b", "a"]
    assert run_sql(ask(client, "exports", tree=tree, format="sql").text, rows) == ["b", "a"]
    assert run_python(ask(client, "exports", tree=tree, format="python").text, rows) == ["b", "a"]


@pytest.mark.parametrize("text", [MARKUP, MARKUP_FILE.read_text("utf-8")], ids=["made", "file"])
def test_markup_in_names_and_labels_survives(client, text):
    tree, rows = {"dataset": upload(client, text)}, table(text)
    for row in rows:
        row["R&D <spend>"] = float(row["R&D <spend>"])
    expected = [row["<b>verdict</b>"] for row in rows]
    assert run_python(ask(client, "exports", tree=tree, format="python").text, rows) == expected
    assert run_sql(ask(client, "exports", tree=tree, format="sql").text, rows) == expected


def test_sql_refuses_shared_rows_with_the_reason(client):
    body = {"tree": {"dataset": "weather_nominal", "algorithm": "id3"}, "format": "sql"}
    assert "impute" in ask(client, "exports", 422, **body).json()["detail"]
    assert "填补" in ask(client, "exports", 422, "zh", **body).json()["detail"]
    body["tree"]["missing"] = "impute"
    assert run_sql(
        ask(client, "exports", **body).text,
        [{"outlook": "overcast", "windy": None, "humidity": None}],
    ) == ["yes"]


def test_a_blank_is_shared_as_in_quinlans_example(client):
    tree = {"dataset": "weather_nominal", "algorithm": "id3"}
    values = {"outlook": None, "humidity": "high", "windy": "false"}
    journey = ask(client, "journeys", tree=tree, values=values).json()
    assert journey["turns"] == [{"node": 0, "branch": None, "rule": None}]
    assert [end["part"] for end in journey["endings"]] == pytest.approx([5 / 14, 5 / 14, 4 / 14])
    assert (journey["prediction"], journey["shares"]) == ("yes", pytest.approx([5 / 14, 9 / 14]))


def test_a_journey_names_the_surrogate_and_keeps_the_pages_ids(client):
    tree = {"dataset": "penguins"}
    nodes = client.post("/api/trees", json=tree).json()["nodes"]
    for row in (3, 200, 340):
        journey = ask(client, "journeys", tree=tree, step=5, order="depth", row=row).json()
        way = [nodes[turn["node"]]["children"][turn["branch"]] for turn in journey["turns"]]
        assert [0, *way] == [*(t["node"] for t in journey["turns"]), journey["endings"][0]["node"]]
    first = ask(client, "journeys", tree=tree, row=3).json()["turns"][0]
    assert nodes[0]["split"]["surrogates"][first["rule"] - 1]["feature"] == "island"


def test_the_list_of_mistakes_has_only_wrong_rows(client):
    listed = ask(client, "journeys/rows", tree=IRIS, step=2, mistakes=True).json()
    assert [row["number"] for row in listed["rows"]] == [71, 107, 120, 130, 134, 135]
    assert listed["total"] == 6


def test_a_scored_file_keeps_its_own_rows_and_cells(client):
    text = (
        "编号,petal_width,备注,PETAL_LENGTH,sepal_length,sepal_width,prediction\n"
        '007,0.20,"好瓜, ""甜""",1.4,5,3,old\n'
        "008,2.5,,6.0,6,3,old\n"
        "009,NA,坏瓜,,6,3,old\n"
    )
    header, *rows = scored(client, IRIS, text, "gb18030", step=1)
    own = list(csv.reader(io.StringIO(text)))
    assert [line[:7] for line in (header, *rows)] == own
    assert header[7:] == [
        "prediction_2",
        *(f"share_{c}" for c in ("setosa", "versicolor", "virginica")),
        "leaf",
    ]
    assert [row[7:] for row in rows[:2]] == [
        ["setosa", "1.0", "0.0", "0.0", "1"],
        ["versicolor", "0.0", "0.5", "0.5", "2"],
    ]


def test_no_cell_or_heading_of_a_scored_file_is_a_formula(client):
    tree = {"dataset": upload(client, "x,y\n" + "-1.5,=1+1\n2.5,@b\n" * 3)}
    notes = ["=cmd|a", "+A1", "-2+3", "@x", " =1", "＝1", "-1e3*A1"]
    text = "x,=note\n" + "".join(f'-1.5,"{note}"\n' for note in [*notes, "-5%", "-", "a=b"])
    header, *rows = scored(client, tree, text)
    assert header[:3] == ["x", "'=note", "prediction"]
    assert [row[1].replace(" ", "") for row in rows] == [
        *("'" + note.strip() for note in notes),
        *("-5%", "-", "a=b"),
    ]
    assert {(row[0], row[2]) for row in rows} == {("-1.5", "'=1+1")}


def test_a_european_file_comes_back_european(client):
    tree = {"dataset": upload(client, "x,y\n1.5,-0.25\n2.5,0.75\n"), "task": "regression"}
    assert scored(client, tree, "x;name\n1,25;a\n2,75;b\n", separator=";") == [
        ["x", "name", "prediction", "leaf"],
        ["1,25", "a", "-0,25", "1"],
        ["2,75", "b", "0,75", "2"],
    ]


def test_a_shared_row_says_where_it_was_shared(client):
    tree = {"dataset": "weather_nominal", "algorithm": "id3"}
    text = "outlook,temperature,humidity,windy\nfog,hot,high,false\novercast,hot,high,false\n"
    assert [row[-1] for row in scored(client, tree, text)] == ["leaf", "shared at 0", "1"]


def test_scores_give_the_error_only_with_a_target_and_name_a_missing_column(client):
    answer = ask(client, "scores", tree=IRIS, step=2, dataset="iris").json()
    assert answer["score"]["confusion"] == [[50, 0, 0], [0, 49, 1], [0, 5, 45]]
    assert (answer["score"]["error"], answer["counts"]) == (0.04, [50, 54, 46])
    bare = upload(client, "sepal_length,sepal_width,petal_length,petal_width\n5,3,1,0.2\n")
    assert ask(client, "scores", tree=IRIS, dataset=bare).json()["score"] is None
    short = upload(client, "sepal_length,sepal_width,petal_length\n5,3,1\n6,3,5\n")
    assert "petal_width" in ask(client, "scores", 422, tree=IRIS, dataset=short).json()["detail"]


def test_a_followed_row_takes_its_columns_in_any_letter_case(client):
    question = {"tree": {"dataset": "iris"}, "values": {"Petal Length": 1.5}}
    assert client.post("/api/journeys", json=question).json()["values"]["petal_length"] == 1.5
