"""The guess of an encoding, on tables whose only text outside ASCII is a few short labels."""

import random

import pytest

from app.intake.decoding import BLOCK_BYTES, SAMPLE_BYTES, to_utf8
from core.text import Refusal

# Bars divide the sets of labels. The lists are model-made.
LABELS = {
    "gbk": "是 否|男 女|高 中 低|好 坏|合格 不合格|北京 上海 广州|晴 雨 阴|青绿 乌黑 浅白|有 无|"
    "良性 恶性|通过 未通过|优 良 差|对 错|正常 异常|已婚 未婚 离异|阳性 阴性|猫 狗|A类 B类|"
    "1级 2级 3级|买 不买|好瓜 坏瓜|真 假|胜 负 平",
    "big5": "是 否|男 女|高 中 低|合格 不合格|臺北 高雄 臺中|晴 雨 陰|良性 惡性|通過 未通過|有 無|"
    "好 壞|對 錯|正常 異常|陽性 陰性|紅 黃 藍|貓 狗|A類 B類|成功 失敗",
    "cp932": "はい いいえ|男 女|高 中 低|合格 不合格|東京 大阪|晴れ 雨 曇り|あり なし|有 無|"
    "男性 女性|既婚 未婚|陽性 陰性|赤 青|犬 猫|○ ×|リンゴ バナナ|成功 失敗",
    "cp1252": "café thé|sí no|München Köln|été hiver|€5 €10|não sim|20°C 30°C|groß klein|£5 £7|"
    "Malmö Århus|élevé faible|größer kleiner|it’s no|año mes|männlich weiblich|5µg 10µg|"
    "10–20 20–30|m² m³|±1 ±2|aprovação reprovação|süß sauer|kyllä ei",
}
UNICODE = ("utf-8", "utf-8-sig", "utf-16")


def table(labels, rows, header="age,income,label", columns=1):
    rng = random.Random(rows)
    lines = [header + "".join(f",q{number}" for number in range(1, columns))]
    for row in range(rows):
        cells = [labels[row % len(labels)], *rng.choices(labels, k=columns - 1)]
        lines.append(f"{rng.randint(18, 70)},{rng.random() * 9000:.2f},{','.join(cells)}")
    return "\r\n".join(lines) + "\r\n"


def is_read_right(text, encoding):
    try:
        return to_utf8(text.encode(encoding), None)[0] == text.encode()
    except Refusal:
        return False


@pytest.mark.parametrize("encoding", LABELS)
@pytest.mark.parametrize(("rows", "columns"), [(8, 1), (300, 1), (40, 12)])
def test_a_few_labels_under_english_names_are_enough(encoding, rows, columns):
    sets = [labels.split() for labels in LABELS[encoding].split("|")]
    misread = [
        (labels, saved_as)
        for labels in sets
        for saved_as in (encoding, *UNICODE)
        if not is_read_right(table(labels, rows, columns=columns), saved_as)
    ]
    assert misread == []


@pytest.mark.parametrize("encoding", ["utf-16-le", "utf-16-be"])
def test_utf16_needs_no_mark(encoding):
    assert is_read_right(table(["高", "中", "低"], 20), encoding)


@pytest.mark.parametrize("encoding", UNICODE)
def test_unicode_is_never_misread_whatever_its_characters(encoding):
    rng = random.Random(0)
    ranges = [(0xA1, 0x17F), (0x905, 0x939), (0x4E00, 0x9FA5), (0x1F600, 0x1F640)]
    for _ in range(200):
        letters = [chr(rng.randint(*rng.choice(ranges))) for _ in range(4)]
        labels = ["".join(rng.choices(letters, k=rng.randint(1, 3))) for _ in range(3)]
        assert is_read_right(table(labels, 12), encoding), labels


@pytest.mark.parametrize("encoding", ["gbk", "big5", "utf-8"])
def test_labels_may_first_appear_far_down(encoding):
    plain = "age,income,label\r\n" + "30,1200.50,\r\n" * (SAMPLE_BYTES // 10)
    assert is_read_right(plain + "41,80.25,是\r\n52,99.00,否\r\n" * 20, encoding)


@pytest.mark.parametrize("shift", range(3))
def test_the_sample_may_end_inside_a_character(shift):
    assert is_read_right("a" * shift + "名\n" + ("青绿乌黑" * 50 + "\n") * 2000, "utf-8")


@pytest.mark.parametrize("cell", ["%PDF-1.7", "GIF89a"])
def test_a_cell_is_not_taken_for_the_signature_of_a_file(cell):
    assert is_read_right("x,y\n".ljust(BLOCK_BYTES, "\n") + f"{cell},是\n", "utf-8")
