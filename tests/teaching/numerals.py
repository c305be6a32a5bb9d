import re


def numerals(text):
    """The numbers of a sentence, as written. The digits of a name, as in C4.5 or t2, are not."""
    return re.findall(r"(?<![A-Za-z0-9_.])[0-9]+(?:,[0-9]{3})*(?:\.[0-9]+)?%?", text)
