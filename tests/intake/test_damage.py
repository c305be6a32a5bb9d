"""However a file is damaged, it is read or refused with a sentence: nothing else may happen."""

import io
import random
import zipfile

import pytest

from app.answers.table_json import describe, profile
from app.intake import read_like
from core.text import Refusal
from tests.intake.reading import INPUTS, read

FILES = [path.read_bytes()[:900] for path in sorted(INPUTS.glob("*.csv"))]
PIECES = [
    *(b",", b";", b"\t", b" ", b'"', b"\n", b"\r", b"\n\n", b",,,", b"\0", b"\xff", b"#", b"```"),
    *(b"NA", b"1e999", b"-1e308", b"Total", b"sep=", b"9999-99-99", b"1/2/03", b"%", b"$"),
    *(text.encode() for text in ("合计", "，", "\u3000", "\ufeff", "\u0663", "\x85", "²")),
]
READINGS = [
    *([{}] * 6),
    {"header_row": 0},
    {"header_row": 2},
    {"separator": " "},
    {"separator": "1"},
    {"encoding": "utf-16"},
    {"encoding": "cp1251"},
    {"decimal": ",", "date_order": "ymd", "missing": ("1", "yes")},
    {"kinds": {"age": "date", "region": "numeric", "income": "categorical"}},
]


def damaged(rng, data):
    for _ in range(rng.randint(1, 8)):
        at = rng.randint(0, len(data) if rng.random() < 0.6 else min(len(data), 40))
        data = data[:at] + rng.choice(PIECES) + data[at + rng.choice([0, 0, 1, 5, 60, 900]) :]
    return data


def damaged_workbook(rng):
    source, output = zipfile.ZipFile(INPUTS / "loans.xlsx"), io.BytesIO()
    victim = rng.choice([name for name in source.namelist() if name.startswith("xl/")])
    with source, zipfile.ZipFile(output, "w") as archive:
        for name in source.namelist():
            part = source.read(name)
            archive.writestr(name, damaged(rng, part) if name == victim else part)
    return output.getvalue()


def outcome(seed):
    rng = random.Random(seed)
    original = rng.choice(FILES)
    data = damaged_workbook(rng) if seed % 10 == 0 else damaged(rng, original)
    try:
        table = read(data, **rng.choice(READINGS))
        assert {len(field.column.values) for field in table.fields.values()} == {table.n_rows}
        describe(table, "id", "name", "zh").model_dump_json()
        profile(table, tuple(table.fields), "en").model_dump_json()
        read_like(damaged(rng, original), table.select())
    except Refusal:
        return "refused"
    return "read"


@pytest.mark.filterwarnings("error")
def test_a_damaged_file_is_read_or_refused():
    assert {outcome(seed) for seed in range(120)} == {"read", "refused"}
