"""Which column is the target, what the task is, and which columns would only mislead a tree."""

import re
from collections.abc import Sequence, Set
from dataclasses import replace
from typing import Literal

import numpy as np

from core.dataset import Column, Floats, Task
from core.text import Text

from .field import Field
from .limits import Limits
from .phrases import quoted

Place = Literal["first", "middle"]

# Most telling first. The weak ones also name features, so they count only at either end.
TARGET_NAMES = ("target", "label", "labels", "survived", "标签", "目标", "目标值", "標籤")
WEAK_TARGET_NAMES = (
    "class",
    "outcome",
    "diagnosis",
    "species",
    "churn",
    "digit",
    "letter",
    "y",
    "类别",
    "分类",
    "類別",
)
CLASS_NAMES = ("label", "labels", "class", "digit", "标签", "类别", "分类")
ID_NAME = re.compile(
    r"(?:^|[\W_])(?i:id|uuid|guid)$|^(?i:id)[\W_]|[a-z](?:Id|ID)$|^(?i:(?:user|row|cust|customer|"
    r"patient|student|order|item|product|passenger)id|unnamed: 0)$"
    r"|[编編序学學工账帳卡单證证][号號]|番号|身份[证證]|(?:手机|手機|电话|電話)(?:[号號][码碼]?)?$"
)
SERIAL_NAME = re.compile(
    r"(?:^|[a-z](?=[A-Z])|[\W_])(?i:no|nr|num|number|index|idx|row|rownames?|key|code|serial|phone)"
    r"\.?$|^#$"
)
REMARK_NAMES = ("note", "notes", "remark", "remarks", "comment", "comments", "备注", "说明", "備註")
MEASURE_NAME = re.compile(
    r"(?i)time|date|epoch|year|month|week|day|hour|minute|second|(?<![a-z])age|dose|step|depth|size"
    r"|temp|^[xt]\d?$|[年月日周天时龄]"
)
FEWEST_ROWS = 8  # to tell a column of names from chance
MOST_GUESSED_CLASSES = 20
IDENTIFIER = Text(
    "it looks like an identifier, which says nothing about new rows",
    "它像是编号，对新样本没有预测作用",
)


def with_reasons_to_leave_out(
    fields: list[Field], unnamed: Set[str], limits: Limits
) -> list[Field]:
    # A bare counter is not left out where it is the target, or all there is to go by.
    places: dict[int, Place] = {}
    if len(fields) > 2 or fields[0].name in unnamed:
        places = {at: "middle" if at else "first" for at in range(max(len(fields) - 1, 1))}
    return [
        replace(
            field, left_out=_reason(field, limits, places.get(at), unnamed=field.name in unnamed)
        )
        for at, field in enumerate(fields)
    ]


def _reason(field: Field, limits: Limits, place: Place | None, *, unnamed: bool) -> Text | None:
    column = field.column
    present = len(column.values) - field.missing
    if present == 0:
        why = Text("it has no values", "它没有任何值")
    elif ID_NAME.search(field.name) and 2 * field.distinct > present:
        why = IDENTIFIER
    elif field.distinct > limits.max_categories:
        why = Text(
            f"it has {field.distinct:,} different values, over the limit of "
            f"{limits.max_categories:,} categories",
            f"它有 {field.distinct:,} 个不同的值，超过了 {limits.max_categories:,} 个取值的上限",
        )
    elif _is_free_text(column, present):
        why = Text("it looks like free text", "它像是自由文本")
    elif _is_identifier(column, present, place, unnamed=unnamed):
        why = IDENTIFIER
    else:
        return None
    return Text(
        f"Left out {quoted(field.name)}: {why.en}.", f"未使用{quoted(field.name)}：{why.zh}。"
    )


def _is_free_text(column: Column, present: int) -> bool:
    texts = column.categories
    is_varied = 2 * len(texts) > present >= FEWEST_ROWS
    return is_varied and sum(len(text.encode()) for text in texts) > 30 * len(texts)


def _is_identifier(column: Column, present: int, place: Place | None, *, unnamed: bool) -> bool:
    name = column.name
    is_named = bool(ID_NAME.search(name)) or (unnamed and place == "first")
    if column.kind == "categorical":
        share = len(column.categories) / present
        return share > 0.5 if is_named else share > 0.9 and present >= FEWEST_ROWS
    may_be_serial = is_named or bool(SERIAL_NAME.search(name))
    start = column.values[:FEWEST_ROWS] - np.arange(min(len(column.values), FEWEST_ROWS))
    counts_rows = place == "middle" and bool((start == 0).all() or (start == 1).all())
    if column.kind == "date" or not (may_be_serial or place == "first" or counts_rows):
        return False
    if not _are_whole(column.values[:100]) or not _are_whole(column.values):
        return False
    distinct = _distinct(column.values)
    if is_named:
        return 2 * len(distinct) > present
    if len(distinct) < present or present < FEWEST_ROWS:
        return False
    if may_be_serial:
        return not MEASURE_NAME.search(name) or "row" in name.lower()
    low, high = distinct[0], distinct[-1]
    is_time = 1800 <= low <= high <= 2100 or low > 1e8
    return high - low == present - 1 and not is_time and not MEASURE_NAME.search(name)


def _are_whole(values: Floats) -> bool:
    return not (np.floor(values) < values).any()


def _distinct(values: Floats) -> Floats:
    distinct = np.unique(values)
    return distinct[~np.isnan(distinct)]


def guess_target(fields: Sequence[Field], unnamed: Set[str]) -> Field:
    """The last column, unless another is plainly the target."""
    usable = [f for f in fields if f.left_out is None and f.column.kind != "date"] or list(fields)
    usable = [f for f in usable if not _is_remark(f, unnamed=f.name in unnamed)] or usable
    first, last = usable[0], usable[-1]
    by_name = {field.name.lower(): field for field in usable}
    if last.name.lower() in TARGET_NAMES + WEAK_TARGET_NAMES:
        return last
    for name in TARGET_NAMES:
        if name in by_name:
            return by_name[name]
    if first.name.lower() in WEAK_TARGET_NAMES and "x" not in by_name:
        return first
    # Digit images with no header: the label, then pixels, of which the last is a blank corner.
    if len(usable) > 50 and np.ptp(last.column.values) == 0:
        return first
    return last


def _is_remark(field: Field, *, unnamed: bool) -> bool:
    if unnamed and 2 * field.missing > len(field.column.values):
        return True  # sums worked out beside the table
    is_sparse = field.missing > 0.8 * len(field.column.values)
    return field.column.kind == "categorical" and (is_sparse or field.name.lower() in REMARK_NAMES)


def guess_task(column: Column, limits: Limits) -> Task:
    """Text is classes, and so are a few integer codes."""
    if column.kind == "categorical":
        return "classification"
    if not _are_whole(column.values[:100]) or not _are_whole(column.values):
        return "regression"
    codes = _distinct(column.values)
    count = len(codes)
    if count <= 2 or (column.name.lower() in CLASS_NAMES and count <= limits.max_classes):
        return "classification"
    repeat = 2 * count <= len(column.values)
    are_close = count <= 5 or codes[-1] - codes[0] < 2 * count
    are_few = count <= min(MOST_GUESSED_CLASSES, limits.max_classes)
    return "classification" if are_few and repeat and are_close else "regression"
