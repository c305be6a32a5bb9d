"""The guided lessons: the TOML files of this folder, in the order of their names."""

import tomllib
from functools import cache
from pathlib import Path
from typing import Any, Literal

from pydantic import BaseModel, ConfigDict

from ..samples import Words

#: The fields of the page's URL.
PageState = dict[str, Any]


class _Record(BaseModel):
    model_config = ConfigDict(extra="forbid", json_schema_serialization_defaults_required=True)


class Part(_Record):
    title: Words
    text: Words
    state: PageState
    #: Laid over `state.spec` in Chinese, where the table has a translation.
    spec_zh: dict[str, Any] = {}
    #: The place on the page that the text is about.
    look: Literal["upper", "lower", "timeline"] | None = None


class Lesson(_Record):
    name: str
    title: Words
    about: Words
    parts: list[Part]


@cache
def read_lessons() -> list[Lesson]:
    """`1-impurity.toml` is named impurity."""
    return [
        Lesson(name=file.stem.partition("-")[2], **tomllib.loads(file.read_text(encoding="utf-8")))
        for file in sorted(Path(__file__).parent.glob("*.toml"))
    ]
