"""The pieces that notices about a table are built from."""

from collections.abc import Collection, Iterable
from itertools import islice

from core.text import Text

LISTED = 5
LONGEST_QUOTE = 60


def quoted(text: str) -> str:
    if len(text) > LONGEST_QUOTE:
        text = text[: LONGEST_QUOTE - 1] + "…"
    return f"“{text}”"


def _listed(items: Iterable[str], count: int) -> Text:
    shown = list(islice(items, LISTED))
    en, zh = ", ".join(shown), "、".join(shown)
    if count > LISTED:
        return Text(f"{en} and {count - LISTED:,} more", f"{zh}等 {count:,} 项")
    return Text(en, zh)


def some(texts: Collection[str]) -> Text:
    """The first few texts in quotes, and how many more there are."""
    return _listed(map(quoted, texts), len(texts))


def on_lines(lines: Collection[int]) -> Text:
    """`line 13`, or `lines 2, 3, 5, 7, 11 and 4 more`."""
    count = len(lines)
    en = _listed(map(str, lines), count).en
    zh = "、".join(map(str, islice(lines, LISTED)))
    return Text(
        f"line {en}" if count == 1 else f"lines {en}",
        f"第 {zh} 行" + (f"等 {count:,} 行" if count > LISTED else ""),
    )


def about_lines(lines: Collection[int], en: str, zh: str) -> list[Text]:
    """A notice with the lines in place of `{}`, or none if there are no lines."""
    if len(lines) == 0:
        return []
    where = on_lines(lines)
    return [Text(en.replace("{}", where.en, 1), zh.replace("{}", where.zh, 1))]
