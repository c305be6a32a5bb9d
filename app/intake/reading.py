"""The user's choices on how a file is read."""

from typing import Literal

from pydantic import BaseModel, ConfigDict, Field

from core.dataset import Kind

Encoding = Literal["utf-8", "utf-16", "gb18030", "big5", "cp932", "cp1252", "cp949", "cp1251"]
DateOrder = Literal["dmy", "mdy", "ymd"]
DecimalMark = Literal[".", ","]


class Reading(BaseModel):
    """How to read a file. Whatever is left out is guessed."""

    model_config = ConfigDict(frozen=True, extra="forbid")

    sheet: str | None = Field(None, description="The sheet of a workbook, by name.")
    encoding: Encoding | None = None
    separator: str | None = Field(
        None,
        pattern=r'^[^"\r\n\x00]$',
        description="One character. A space means any run of spaces.",
    )
    header_row: int | None = Field(
        None, ge=0, le=200, description="The line that names the columns, from 1; 0 if none does."
    )
    decimal: DecimalMark | None = None
    date_order: DateOrder | None = None
    kinds: dict[str, Kind] = Field({}, description="The kind of each listed column.")
    missing: tuple[str, ...] = Field(
        (), max_length=50, description="More spellings of a missing cell, such as -999."
    )
    exact_labels: bool = Field(False, description="Keep apart labels that differ in letter case.")

    def __hash__(self) -> int:
        return hash((self.sheet, self.header_row, frozenset(self.kinds.items())))
