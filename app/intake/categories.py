"""Columns of labels."""

import re
from collections import Counter, defaultdict
from collections.abc import Collection

import numpy as np

from core.dataset import Column
from core.text import Text

from .field import Field, Spellings
from .labels import in_order, label_key, missing_labels, tidy
from .phrases import quoted, some
from .reading import Reading

MOST_SPELLINGS_OF_A_LABEL = 10


def read_categories(
    name: str, spellings: Spellings, reading: Reading, missing_elsewhere: Collection[str], most: int
) -> Field:
    texts, counts, codes = spellings
    if len(texts) > MOST_SPELLINGS_OF_A_LABEL * most:
        missing = int(counts[(texts == "").to_numpy()].sum())
        column = Column(name, "categorical", np.full(len(codes), np.nan))
        return Field(column, missing, distinct=len(texts) - bool(missing))

    labels = [tidy(text) for text in texts]
    absent = missing_labels(set(labels), missing_elsewhere, reading.missing)
    frequency = Counter[str]()
    for label, count in zip(labels, counts.tolist(), strict=True):
        if label not in absent:
            frequency[label] += count
    # Where case is all that tells labels apart, as in AA, Aa and aa, it means something.
    exact = reading.exact_labels or (len(frequency) > 1 == len(set(map(label_key, frequency))))
    by_key = defaultdict(list)
    for label in sorted(frequency, key=lambda label: (-frequency[label], len(label), label)):
        by_key[label_key(label, exact=exact)].append(label)
    groups = {group[0]: group for group in by_key.values()}  # each under its commonest spelling
    categories = in_order(groups)
    code_of = {
        label: code for code, category in enumerate(categories) for label in groups[category]
    }
    values = np.array([code_of.get(label, np.nan) for label in labels], np.float64)[codes]
    notices = _merges(name, list(groups.values()))
    if name not in reading.kinds:
        notices += _doubts(name, frequency)
    return Field(
        Column(name, "categorical", values, tuple(categories)),
        missing=len(values) - frequency.total(),
        distinct=len(categories),
        missing_spellings=frozenset(absent),
        exact_labels=exact,
        notices=tuple(notices),
    )


def _merges(name: str, groups: list[list[str]]) -> list[Text]:
    merged = [" = ".join(group) for group in groups if len(group) > 1]
    listed = some(merged)
    notice = Text(
        f"In {quoted(name)}, spellings of the same label were merged: {listed.en}.",
        f"{quoted(name)}中同一取值的不同写法已合并：{listed.zh}。",
    )
    return [notice] if merged else []


def _doubts(name: str, frequency: Counter[str]) -> list[Text]:
    notices = []
    if "NA" in frequency:
        notices.append(
            Text(
                f"In {quoted(name)}, “NA” was kept as a category. "
                "If it means missing, say so under Data.",
                f"{quoted(name)}中的“NA”已保留为一个取值。若它表示缺失，请在“数据”中注明。",
            )
        )
    words = [label for label in frequency if not re.fullmatch(r"[-+]?[\d.,]+", label)]
    if 3 * sum(frequency[word] for word in words) < 2 * frequency.total():
        listed = some(words or list(frequency))
        notices.append(
            Text(
                f"{quoted(name)} was read as categories, since it holds {listed.en}. "
                "You can change its kind under Data.",
                f"{quoted(name)}含有{listed.zh}，因此按类别型读取。可在“数据”中更改类型。",
            )
        )
    return notices
