"""Splitting lines of text into cells, forgivingly, and finding what separates them."""

import csv
import re
from collections import Counter
from collections.abc import Iterator

# A draw goes to the first, which is the least likely to be part of a cell.
SEPARATORS = "\t;|,，；"
SNIFFED_LINES = 30


def sniff(lines: list[bytes]) -> str:
    """The separator, judged by the later of the first lines, since the very first may be titles."""
    filled = [line for line in lines[: 10 * SNIFFED_LINES] if line.strip()]
    text = b"".join(line[: 2**16] for line in filled).decode(errors="ignore")
    bare = (
        re.sub(r'(?<![^\s,;|])"(?:[^"]|"")*"', "x", text).replace("\r", "").strip("\n").split("\n")
    )
    marked = [index for index, line in enumerate(bare) if re.search(f"[{SEPARATORS}]", line)]
    if len(marked) > 2:
        bare = bare[marked[0] :]
    sample = bare[len(bare) // 4 :][-SNIFFED_LINES:]

    def steadiness(mark: str) -> int:
        """How many lines have the usual number of this mark, the header's line included."""
        counts = Counter(count for line in sample if (count := line.count(mark)))
        usual = max(counts, key=counts.__getitem__, default=0)
        is_usual = 2 * counts.total() >= len(sample)
        return sum(line.count(mark) == usual for line in bare) if is_usual else 0

    best = max(SEPARATORS, key=steadiness)
    if steadiness(best):
        return best
    widths = [len(line.split()) for line in sample]
    is_even = 2 * Counter(widths).most_common(1)[0][1] > len(widths)
    return " " if is_even and min(widths) > 1 else ","


def records(
    lines: list[bytes], start: int, separator: str, unclosed: list[int]
) -> Iterator[tuple[int, list[str]]]:
    """Each record from index `start` on, with its line number.

    A stray quotation mark spoils only its own line, whose number is added to `unclosed`.
    """

    def decoded(first: int) -> Iterator[str]:
        for index in range(first, len(lines)):
            text = lines[index].decode()
            yield text.replace("\t", " ").strip() + "\n" if separator == " " else text

    while start < len(lines):
        reader = csv.reader(decoded(start), delimiter=separator, skipinitialspace=True, strict=True)
        first = start
        try:
            for cells in reader:
                yield start + 1, cells
                start = first + reader.line_num
        except csv.Error:
            text = next(decoded(start)).rstrip("\r\n")
            start += 1
            if text.count('"') % 2:
                unclosed.append(start)
                text = text.replace('"', "")
            alone = csv.reader([text], delimiter=separator, skipinitialspace=True)
            is_huge = len(text) > csv.field_size_limit()
            yield start, text.split(separator) if is_huge else next(alone, [])


def filled_width(cells: list[str]) -> int:
    """The number of cells, short of empty ones at the end."""
    return next((width for width in range(len(cells), 0, -1) if cells[width - 1].strip()), 0)
