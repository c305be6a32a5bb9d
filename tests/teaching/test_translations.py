"""Every text exists in English and in Chinese, and the Chinese has one voice."""

import re

import pytest

from tests.teaching.sentences import HOLE, all_pairs, python_pairs, script_pairs, toml_pairs

HAN = re.compile("[一-鿿]")
#: Names that Chinese texts write as they are. So are words in capitals, and single letters.
NAMES = re.compile(r"\b(cartlens|Bagging|Python|Graphviz|rpart|scikit-learn|Weka|cp|sigma|log)\b")
#: What not to write, and what to write instead.
TERMS = {
    "节点": "结点",
    "叶子": "叶结点",
    "您": "你",
    "阀值": "阈值",
    "基尼系数": "基尼指数",
    "增益率": "信息增益比",
    "成本复杂": "代价复杂度",
    "修剪": "剪枝",
    "杂质": "不纯度",
    "[一-鿿][,;?!:(]|[,;?!][一-鿿]": "full-width punctuation",
}


def has_words(text):
    return bool(re.search("[a-z]{2}", re.sub(r"\{\w+\}", "", NAMES.sub("", text))))


def is_missing(pair):
    if pair.en is None or pair.zh is None:
        return True
    if HAN.search(pair.zh):
        return False
    # Chinese that is only holes and punctuation is put together from other pairs.
    return has_words(pair.zh) or (has_words(pair.en) and HOLE not in pair.zh)


@pytest.fixture(scope="module")
def pairs():
    return all_pairs()


def test_no_translation_is_missing(pairs):
    kinds = {pair.where.partition(":")[0].rpartition(".")[2] for pair in pairs}
    assert kinds == {"py", "js", "toml"}
    missing = list(filter(is_missing, pairs))
    assert not missing, "\n".join(map(str, missing))


def test_the_chinese_uses_the_standard_terms(pairs):
    slips = [
        (pair.where, found[0], wanted)
        for pair in pairs
        for pattern, wanted in TERMS.items()
        if (found := re.search(pattern, pair.zh or ""))
    ]
    assert slips == []


@pytest.mark.parametrize(
    ("read", "source"),
    [
        (python_pairs, 'raise Refusal(f"No {x} here.", f"No {x} here.")'),
        (python_pairs, 'Declined(404, "Not here.", "")'),
        (python_pairs, 'Text(en="Not here.")'),
        (toml_pairs, '[[parts]]\ntitle.en = "Trees"'),
        (script_pairs, 't({ en: "Close" })'),
        (script_pairs, "html`<p>${t({ en: `${n} rows`, zh: `${n} rows` })}</p>`"),
        (script_pairs, "html`<p>${a ? html`<b>Try again</b>` : nothing}</p>`"),
        (script_pairs, 'x.split(/["`]/); html`<input aria-label="Search" />`'),
    ],
)
def test_a_missing_translation_would_be_found(read, source):
    assert sum(map(is_missing, read("", source))) == 1
