"""Tables that need no upload: bundled files, generated ones, and a lecturer's own folder."""

import tomllib
from functools import cache
from pathlib import Path
from typing import Any, Literal

from pydantic import BaseModel

HERE = Path(__file__).parent
COURSE_PREFIX = "course:"
TABLE_SUFFIXES = (".csv", ".tsv", ".txt", ".data", ".xlsx")


class Words(BaseModel):
    en: str
    zh: str


class Sample(BaseModel):
    id: str
    group: Literal["course", "real", "generated", "textbook"]
    title: Words
    about: Words | None = None
    credit: Words | None = None
    spec: dict[str, Any]
    spec_zh: dict[str, Any] | None = None


def all_samples(folder: Path | None) -> list[Sample]:
    """The lecturer's tables, which may change while the server runs, then the bundled ones."""
    own = [
        Sample(id=id, group="course", title=Words(en=path.stem, zh=path.stem), spec={"dataset": id})
        for id, path in _course_files(folder).items()
    ]
    return own + _catalogue()


def sample_file(dataset_id: str, folder: Path | None) -> Path | None:
    """Looked up in a listing, so that no id can name a file elsewhere."""
    files = _course_files(folder) if dataset_id.startswith(COURSE_PREFIX) else _bundled_files()
    return files.get(dataset_id)


@cache
def _catalogue() -> list[Sample]:
    entries = tomllib.loads((HERE / "catalogue.toml").read_text(encoding="utf-8"))["samples"]
    return [Sample(**entry) for entry in entries]


@cache
def _bundled_files() -> dict[str, Path]:
    return {path.stem: path for path in (HERE / "data").glob("*.csv")}


def _course_files(folder: Path | None) -> dict[str, Path]:
    return {
        COURSE_PREFIX + path.name: path
        for path in sorted(folder.glob("*") if folder else ())
        # Excel keeps a lock file named ~$... beside an open workbook.
        if path.suffix.lower() in TABLE_SUFFIXES
        and not path.name.startswith((".", "~$"))
        and path.name.isprintable()
        and path.is_file()
    }
