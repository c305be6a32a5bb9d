"""How large a table may be, and the refusal for each limit."""

from pydantic import BaseModel, ConfigDict, PositiveInt

from core.text import Refusal

from ..settings import MB, Settings
from .phrases import quoted

_DEFAULT = Settings.model_construct()


class Limits(BaseModel):
    model_config = ConfigDict(frozen=True, extra="forbid")

    max_bytes: PositiveInt = _DEFAULT.max_upload_bytes
    max_rows: PositiveInt = _DEFAULT.max_rows
    max_columns: PositiveInt = _DEFAULT.max_columns
    max_cells: PositiveInt = _DEFAULT.max_cells
    max_classes: PositiveInt = _DEFAULT.max_classes
    max_categories: PositiveInt = _DEFAULT.max_categories

    def check_bytes(self, size: int, *, unpacked: bool = False) -> None:
        if size > self.max_bytes:
            limit = f"{self.max_bytes / MB:.4g} MB"
            en, zh = (
                ("Unpacked, the workbook", "工作簿解压后") if unpacked else ("The file", "文件")
            )
            raise Refusal(
                f"{en} is larger than the limit of {limit}. Keep fewer rows or columns.",
                f"{zh}超过了 {limit} 的上限。请减少行数或列数。",
            )

    def allows(self, rows: int, columns: int) -> bool:
        return rows <= self.max_rows and rows * columns <= self.max_cells

    def check_shape(self, rows: int, columns: int) -> None:
        for count, limit, en, zh in (
            (columns, self.max_columns, "columns", "列"),
            (rows, self.max_rows, "rows", "行"),
            (rows * columns, self.max_cells, "cells", "个单元格"),
        ):
            if count > limit:
                raise Refusal(
                    f"The table has more than the limit of {limit:,} {en}. Keep a part of it.",
                    f"表格超过了 {limit:,} {zh}的上限。请只保留其中一部分。",
                )

    def check_classes(self, name: str, count: int) -> None:
        if count > self.max_classes:
            raise Refusal(
                f"{quoted(name)} has {count:,} different values, more than the limit of "
                f"{self.max_classes:,} classes. Choose another target, or regression for numbers.",
                f"{quoted(name)}有 {count:,} 个不同的值，超过了 {self.max_classes:,} 个类别的上限。"
                "请另选目标列；若是数值，请改用回归。",
            )

    def check_categories(self, name: str, count: int) -> None:
        if count > self.max_categories:
            raise Refusal(
                f"{quoted(name)} has {count:,} different values, more than the limit of "
                f"{self.max_categories:,} categories in a column. Leave it out.",
                f"{quoted(name)}有 {count:,} 个不同的值，超过了每列 {self.max_categories:,} "
                "个取值的上限。请不要使用这一列。",
            )
