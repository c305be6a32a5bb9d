"""Random tables, written as some program in some country might, must read back as they were."""

import csv
import io
import random
from datetime import datetime, timedelta

import pytest

from tests.intake.reading import contents, read, workbook

# For each language: its encodings, some column names, and some labels.
LANGUAGES = {
    "english": (
        ["ascii", "utf-8-sig", "utf-16"],
        ["height", "Weight (kg)", "colour", "price, net", 'size "in"', "town", "visits", "rating"],
        ["red", "dark blue", "None", "a, b", 'say "hi"', "x;y", "two\nlines", "it's", "A|B"],
    ),
    "western": (
        ["cp1252", "utf-8"],
        ["Größe", "âge", "région", "durée", "catégorie", "año", "qualité", "Höhe"],
        ["été", "München", "très bon", "señor", "café", "naïve", "élevé", "grün"],
    ),
    "simplified": (
        ["gbk", "utf-8", "utf-8-sig", "utf-16-le"],
        ["身高", "体重", "颜色", "价格", "城市", "学历", "收入", "结果"],
        ["青绿", "乌黑", "浅白", "北京", "上海", "本科", "一般", "非常好"],
    ),
    "traditional": (
        ["big5", "utf-16"],
        ["身高", "體重", "顏色", "價格", "城市", "學歷", "收入", "結果"],
        ["青綠", "烏黑", "淺白", "台北", "高雄", "大學", "一般", "非常好"],
    ),
    "japanese": (
        ["cp932", "utf-8"],
        ["身長", "体重", "カラー", "価格", "都市", "学歴", "収入", "結果"],
        ["はい", "いいえ", "東京", "大阪", "晴れ", "くもり", "とても良い", "ふつう"],
    ),
}
DATE_FORMATS = ["%Y-%m-%d", "%Y/%m/%d", "%d.%m.%Y", "%m/%d/%Y", "%d/%m/%Y", "%d %b %Y", "%B %d, %Y"]
SEEDS = range(400)


def random_table(rng, names, labels):
    rows = rng.choice([12, 30, 30, 300])

    def column(kind):
        if kind == "label":
            few = rng.sample(labels, rng.randint(2, 3))
            cells = [few[row % len(few)] for row in range(rows)]
        elif kind == "date":  # the 13th or later, so that the order of day and month is plain
            cells = [datetime(2020, 1, 13) + timedelta(31 * rng.randint(0, 9)) for _ in range(rows)]
        elif kind == "whole":
            cells = [float(rng.randint(-20, 900)) for _ in range(rows)]
        else:
            cells = [rng.randint(-9_000, 4_000_000) / 100 for _ in range(rows)]
        rng.shuffle(cells)
        if kind != "label" and rng.random() < 0.3:
            for row in rng.sample(range(1, rows), 2):
                cells[row] = None
        return cells

    kinds = rng.choices(["label", "date", "whole", "decimal"], [3, 1, 2, 3], k=rng.randint(1, 6))
    kinds.append("label")
    return dict(zip(rng.sample(names, len(kinds)), map(column, kinds), strict=True))


def random_spelling(rng):
    group, decimal = rng.choice(
        [("", "."), ("", "."), (",", "."), ("", ","), (".", ","), (" ", ",")]
    )
    missing, date_format = rng.choice(["", "NA", "?", "#N/A", "null"]), rng.choice(DATE_FORMATS)
    currency, pad = rng.choice(["", "", "$"]), rng.choice(["", "", "", " "])

    def spell(cell):
        if cell is None:
            return missing
        if isinstance(cell, datetime):
            return cell.strftime(date_format)
        if isinstance(cell, str):
            return cell + pad
        if cell.is_integer() and abs(cell) < 1000:
            return str(int(cell))
        return currency + f"{cell:,.2f}".translate({ord(","): group, ord("."): decimal})

    return spell


def with_clutter(rng, header, rows):
    """Titles, empty rows and columns, and totals."""
    width = len(rows[0])
    if rng.random() < 0.2:
        rows.insert(rng.randint(1, len(rows)), rng.choice([[], [""] * width]))
    if rng.random() < 0.2:
        rows.append(["Total"] + ["12345"] * (width - 2) + [""])
    rows = [header, *rows] if header else rows
    if header and rng.random() < 0.3:
        rows = [["Survey of spring 2024"], ["Exported:", "2024-05-06"], [], *rows]
    if rng.random() < 0.2:
        rows = [row + [""] * (width + 2 - len(row)) for row in rows]
    if rng.random() < 0.1:
        rows = [["", *row] for row in rows]
    return rows


@pytest.mark.parametrize("first_seed", SEEDS[::100])
def test_a_table_in_any_dialect_reads_back_the_same(first_seed):
    for seed in range(first_seed, first_seed + 100):
        data, table, has_header = written_as_text(random.Random(seed))
        found = contents(read(data))
        assert list(found.values()) == list(table.values()), seed
        assert not has_header or list(found) == list(table), seed


def written_as_text(rng):
    encodings, names, labels = LANGUAGES[rng.choice(list(LANGUAGES))]
    table, spell = random_table(rng, names, labels), random_spelling(rng)
    header = list(table) if rng.random() < 0.8 else None
    rows = [list(map(spell, row)) for row in zip(*table.values(), strict=True)]
    separator, line_end = rng.choice(",,;\t|"), rng.choice(["\n", "\r\n", "\r\n", "\r"])
    text = io.StringIO()
    if rng.random() < 0.1:
        text.write(f"sep={separator}\r\n")
    quoting = rng.choice([csv.QUOTE_MINIMAL, csv.QUOTE_MINIMAL, csv.QUOTE_ALL])
    writer = csv.writer(text, delimiter=separator, quoting=quoting)
    writer.writerows(with_clutter(rng, header, rows))
    return (
        text.getvalue().replace("\r\n", line_end).encode(rng.choice(encodings)),
        table,
        header is not None,
    )


def test_a_table_in_a_workbook_reads_back_the_same():
    for seed in range(40):
        rng = random.Random(seed)
        table = random_table(rng, *LANGUAGES[rng.choice(list(LANGUAGES))][1:])
        rows = with_clutter(rng, list(table), list(map(list, zip(*table.values(), strict=True))))
        assert contents(read(workbook(Sheet1=rows))) == table, seed
