"""Which of our languages a request asks for."""

import re
from functools import lru_cache

from starlette.requests import HTTPConnection

from core.text import Language

_RANGE = re.compile(r"(?:^|,)\s*(en|zh)\b[\w-]*\s*(?:;\s*q=([01](?:\.\d*)?))?", re.IGNORECASE)


def language_of(request: HTTPConnection) -> Language:
    return _preferred(request.headers.get("accept-language", "")[:200])


@lru_cache(maxsize=256)
def _preferred(header: str) -> Language:
    offers = [(float(weight or 1), name.lower()) for name, weight in _RANGE.findall(header)]
    weight, name = max(offers, key=lambda offer: offer[0], default=(1, "en"))
    return "zh" if name == "zh" and weight > 0 else "en"
