"""Words in cells: which mean "missing", and which are one label spelled two ways."""

import re
import unicodedata
from collections.abc import Collection, Iterable

from .numbers import PLAIN_NUMBERS

SPREADSHEET_ERRORS = frozenset(
    {"#n/a", "#div/0!", "#value!", "#ref!", "#name?", "#num!", "#null!", "#spill!", "#calc!"}
)
NEVER_A_LABEL = SPREADSHEET_ERRORS | {"", "?", "？", "n/a", "#na", "<na>", "null", "(null)", "\\n"}
# Each of these can be a real label: no garage, North America, a minus against a plus.
NEVER_A_NUMBER = NEVER_A_LABEL | {
    *("na", "n.a.", "n.a", "nan", "nat", "none", "nil", "missing", "unknown", "(blank)"),
    *("-", "--", "---", "–", "—", "——", ".", "..", "...", "…", "/", "*", "??"),
    *("无", "無", "空", "缺", "缺失", "未知", "不详", "暂无", "空值", "なし", "不明"),
}
YES_OR_NO = frozenset({"y", "n", "yes", "no", "true", "false", "t", "f", "是", "否"})
INVISIBLE = re.compile("[\x00\x1a\u200b\u200e\u200f\u2060\ufeff]")


def tidy(text: str) -> str:
    """The text as it looks: no stray spaces or invisible marks, and accents in one form."""
    return unicodedata.normalize("NFC", INVISIBLE.sub("", text)).strip()


def label_key(text: str, *, exact: bool = False) -> str:
    """What two spellings of one label have in common."""
    if exact:
        return tidy(text)
    key = " ".join(unicodedata.normalize("NFKC", tidy(text)).casefold().split())
    return re.sub(r"^(-?[0-9]+)\.0+$|(?<=\w)[.。]$", lambda match: match[1] or "", key)


def name_key(name: str) -> str:
    """The same for column names, where R writes Body.mass and a person `body mass`."""
    return re.sub(r"[ ._]+", " ", label_key(name))


def missing_labels(
    labels: Collection[str], missing_elsewhere: Collection[str], declared: Collection[str]
) -> set[str]:
    """The labels of a text column that stand for a missing cell.

    NA does so among yes and no, or where the file's number columns use it too,
    but not among other codes in capitals such as EU. So does a dash or a dot that the number
    columns use, unless it is one sign among others, such as - and +.
    """
    spellings = NEVER_A_LABEL | {text.strip().lower() for text in declared}
    missing = {label for label in labels if label.lower() in spellings or label in ("NaN", "nan")}
    signs = {label for label in labels if not any(map(str.isalnum, label))} - missing
    if signs.issubset(missing_elsewhere):
        missing |= signs
    others = set(labels) - missing - {"NA"}
    if "NA" in labels and (
        all(label.lower() in YES_OR_NO for label in others)
        or ("NA" in missing_elsewhere and not any(re.fullmatch("[A-Z]{2,5}", x) for x in others))
    ):
        missing.add("NA")
    return missing


def in_order(labels: Iterable[str]) -> list[str]:
    """By code point, or by value if all are numbers."""
    ordered = sorted(labels)
    if all(map(PLAIN_NUMBERS["."].fullmatch, ordered)):
        ordered.sort(key=float)
    return ordered
