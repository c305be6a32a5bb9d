"""The fixed parts of an exported Python file."""

HEAD = '''\
"""A decision tree from cartlens. It needs nothing but Python 3.8 or later.

predict(row) takes a dict of column names and values. A value that is None, NaN, blank or left out
is missing, and a category that training never saw is treated in the same way.
"""
'''

#: For each kind of column: the name of the function that reads a cell, its imports, and its code.
READERS = {
    "numeric": (
        "read_number",
        ["from math import isfinite, isnan, nan"],
        '''
def read_number(value):
    """NaN, for which no comparison holds, if the value is missing."""
    try:
        number = float(value)
    except (TypeError, ValueError):
        if any(character.isdigit() for character in str(value)):
            raise ValueError(f"{value!r} is not a plain number") from None
        return nan
    return number if isfinite(number) and number not in MEANS_MISSING else nan
''',
    ),
    "date": (
        "read_date",
        ["from datetime import datetime, timezone", "from math import isfinite, isnan, nan"],
        '''
def read_date(value):
    """Seconds since 1970 of a date, a datetime or ISO 8601 text, in UTC unless it has a zone."""
    if not any(character.isdigit() for character in str(value)):
        return nan
    moment = datetime.fromisoformat(str(value).strip().replace("Z", "+00:00"))
    return moment.replace(tzinfo=moment.tzinfo or timezone.utc).timestamp()
''',
    ),
    "categorical": (
        "read_category",
        ["import re", "from unicodedata import normalize"],
        r'''
def spelling(value, exact):
    """What different spellings of one category have in common."""
    text = str(value).lower() if isinstance(value, bool) else str(value)
    text = normalize("NFC", re.sub("[\0\x1a\u200b\u200e\u200f\u2060\ufeff]", "", text)).strip()
    if exact:
        return text
    text = " ".join(normalize("NFKC", text).casefold().split())
    return re.sub(r"^(-?[0-9]+)\.0+$|(?<=\w)[.。]$", lambda match: match[1] or "", text)


def categories(names, exact=False):
    return exact, {spelling(name, exact): name for name in names}


def read_category(value, column):
    """The category as the tree spells it, or None if it is missing or was never seen."""
    exact, known = CATEGORIES[column]
    return None if value is None or value != value else known.get(spelling(value, exact))
''',
    ),
}

FIRST_ANSWER = '''
def first_answer(*tests, otherwise):
    """Each test is (yes, no): the split, then its surrogates. Neither holds for a missing value."""
    return next((yes for yes, no in tests if yes or no), otherwise)
'''

LEAVES_REACHED = '''
def leaves_reached(row):
    """Each leaf's value, and the part of the row that ends there.

    A row that a split cannot place goes down every branch, in proportion to the training rows.
    """
    values, waiting = read(row), [(0, 1.0)]
    while waiting:
        node, part = waiting.pop()
        if node in LEAVES:
            yield LEAVES[node], part
            continue
        column, test, children = SPLITS[node]
        value = values[column]
        if isinstance(test, list):
            answers = [value in group for group in test]
        else:
            answers = [value <= test, value > test]
        if any(answers):
            waiting.append((children[answers.index(True)], part))
        else:
            shared = [child for child in reversed(children) if ROWS[child]]
            waiting += [(child, part * ROWS[child] / ROWS[node]) for child in shared]
'''

BLENDED_MEAN = """
def predict(row: dict):
    total = 0.0
    for mean, part in leaves_reached(row):
        total += part * mean
    return total
"""

BLENDED_CLASS = """
def predict(row: dict):
    totals = dict.fromkeys(CLASSES, 0.0)
    for shares, part in leaves_reached(row):
        for name, share in shares.items():
            totals[name] += part * share
    enough = max(totals.values()) * TIE
    return next(name for name in CLASSES if totals[name] >= enough)
"""
