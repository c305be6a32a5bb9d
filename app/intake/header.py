"""Finding the table among the first rows: titles above it, its header, a row of units."""

import re
from collections import Counter
from collections.abc import Iterable, Set
from itertools import accumulate

from core.text import Refusal, Text

from .grid import Layout, Row
from .labels import name_key, tidy
from .phrases import about_lines
from .survey import Survey

LEAD_ROWS = 20  # searched for a header, after any titles
DECORATION = re.compile(r"```\w*|:?-{3,}:?|={3,}")  # code fences and rules


def find_layout(head: list[Row], header_row: int | None, known: Set[str] = frozenset()) -> Layout:
    """Lay out a grid from its first rows. `known` holds the keys of column names to expect."""
    rows = [row for row in head if any(c and not DECORATION.fullmatch(c) for c in row.cells)]
    if not rows:
        raise empty_file()
    survey = Survey(rows)
    top = next((index for index in range(len(rows)) if not survey.is_title(index)), 0)
    if header_row is None:
        at = _named(rows, known)
        at = _guess_header(survey, top) if at is None else at
    else:
        at = _index_of_line(rows, header_row) if header_row else None
    if at is None:
        notices = _notices(survey, top, None, top, guessed=header_row is None)
        return Layout(None, rows[top].line, _usual_length(rows[top:], 0), notices)

    start = at + 1
    if start == len(rows):
        raise no_rows()
    while start < min(at + 3, len(rows) - 1) and survey.is_units(start):
        start += 1
    names = _names(survey, at)
    named = max((index + 1 for index, name in enumerate(names) if name), default=1)
    width = max(named, _usual_length(rows[start:], len(names)))
    header = Row(rows[at].line, (names + [""] * width)[:width])
    notices = _notices(survey, at, at, start, guessed=header_row is None)
    if len(rows[at].cells) < width and any(any(r.cells[len(rows[at].cells) : width]) for r in rows):
        notices += about_lines(
            [header.line],
            "The header on {} has fewer names than the rows have cells. "
            "Check under Data that each name stands over its own column.",
            "{}的表头列名少于数据行的单元格。请在“数据”中检查列名与各列是否对应。",
        )
    return Layout(header, rows[start].line, width, notices)


def _guess_header(survey: Survey, top: int) -> int | None:
    rows = survey.rows
    # Export details can be as wide as a narrow table, but then an empty line follows them.
    for index in range(top + 1, min(top + LEAD_ROWS, len(rows) - 1)):
        follows_gap = rows[index].line > rows[index - 1].line + 1
        is_fuller = survey.name_count(index) >= survey.name_count(top)
        is_second_line = index == top + 1 and not survey.typed
        if follows_gap and is_fuller and survey.is_all_new(index) and not is_second_line:
            return top if rows[index].cells == rows[top].cells else index
    # Group names, or details with no empty line, give way to a fuller row of names below them.
    best = top
    for index in range(top + 1, min(top + LEAD_ROWS, len(rows) - 1)):
        is_next = index == best + 1
        if survey.lacks_names(best) and survey.is_all_new(index) and (is_next or survey.typed):
            is_fuller = survey.name_count(index) + is_next > survey.name_count(best)
            best = index if is_fuller or (is_next and survey.divides_groups(index)) else best
    if survey.reads_as_names(best) or survey.has_numbers_for_names(best):
        return best
    is_sparse_header = top > 0 and survey.name_count(top - 1) > 1 and survey.is_all_new(top - 1)
    return top - 1 if is_sparse_header and len(rows[top - 1].cells) == survey.length else None


def _names(survey: Survey, at: int) -> list[str]:
    header = survey.rows[at]
    first = re.sub(r"^# +(?=\S)(?!of )", "", header.cells[0])  # NumPy's header is a comment
    names = [first, *header.cells[1:]]
    if survey.may_have_row_names and len(names) == survey.length - 1:
        return ["", *names]
    above = survey.rows[at - 1]
    if above.line == header.line - 1 and len(above.cells) == len(names) and any(above.cells[1:]):
        # In a header of two rows, a name merged across both stands in the upper one.
        # A name that stands in several groups takes its group's name too.
        groups: Iterable[str] = accumulate(above.cells, lambda left, cell: cell or left)
        copies = Counter(names)
        return [
            f"{group} {name}".strip() if name and copies[name] > 1 else name or upper
            for name, upper, group in zip(names, above.cells, groups, strict=True)
        ]
    return names


def _usual_length(rows: list[Row], preferred: int) -> int:
    lengths = Counter(len(row.cells) for row in rows)
    return max(lengths, key=lambda length: (lengths[length], length == preferred, length))


def _notices(survey: Survey, top: int, at: int | None, start: int, *, guessed: bool) -> list[Text]:
    lines = [row.line for row in survey.rows]
    return [
        *about_lines(
            lines[:top] if guessed or at is None else [],
            "Skipped {} above the table.",
            "已跳过表格上方的{}。",
        ),
        *about_lines(
            [lines[top]] if guessed and at is None else [],
            "There seems to be no header: {} was read as data. You can change that under Data.",
            "文件似乎没有表头：{}已按数据读取。可在“数据”中更改。",
        ),
        *about_lines(
            [lines[top]] if guessed and at is not None and survey.holds_numbers(at) else [],
            "Took {} as the header, though it holds numbers. You can change that under Data.",
            "{}含有数字，但已作为表头。可在“数据”中更改。",
        ),
        *about_lines(
            lines[top + 1 : start],
            "Skipped {} under the header: units or notes, not data.",
            "已跳过表头下方的{}：是单位或说明，不是数据。",
        ),
    ]


def empty_file() -> Refusal:
    return Refusal("The file is empty: it has no rows of data.", "文件是空的，没有任何数据行。")


def no_rows() -> Refusal:
    return Refusal(
        "The file has a header but no rows of data. Export it again with its rows.",
        "文件只有表头，没有数据行。请连同数据重新导出。",
    )


def column_names(layout: Layout) -> list[str]:
    """A name of its own for each column. The first to claim a name keeps it."""
    cells = layout.header.cells if layout.header else [""] * layout.width
    given = [" ".join(tidy(cell).split()) for cell in cells]
    taken, names, copies = set(given), [], Counter[str]()
    for position, cell in enumerate(given, 1):
        name = base = cell or f"column_{position}"
        if copies[base] or not cell:
            while name in taken:
                copies[base] = max(copies[base], 1) + 1
                name = f"{base}_{copies[base]}"
        copies[base] = max(copies[base], 1)
        taken.add(name)
        names.append(name)
    return names


def _index_of_line(rows: list[Row], line: int) -> int:
    for index, row in enumerate(rows):
        if row.line == line:
            return index
    raise Refusal(
        f"Line {line} is empty, so it cannot be the header. Choose another line.",
        f"第 {line} 行是空的，不能作为表头。请另选一行。",
    )


def _named(rows: list[Row], known: Set[str]) -> int | None:
    """The row that holds most of the expected names."""
    if not known:
        return None
    hits = [len(known & set(map(name_key, row.cells))) for row in rows[:LEAD_ROWS]]
    return hits.index(max(hits)) if 2 * max(hits) >= min(len(known), len(rows[-1].cells)) else None
