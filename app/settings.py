"""Every setting. Each is a `--flag` and a `CARTLENS_*` variable; the flag wins."""

import os
from pathlib import Path
from typing import Annotated

from platformdirs import user_data_path
from pydantic import DirectoryPath, Field, HttpUrl, PositiveFloat, PositiveInt
from pydantic_settings import BaseSettings, SettingsConfigDict

MB = 1024 * 1024


def _usable_cores() -> int:
    if hasattr(os, "sched_getaffinity"):
        return len(os.sched_getaffinity(0))
    return os.cpu_count() or 1


class Settings(BaseSettings):
    model_config = SettingsConfigDict(
        env_prefix="CARTLENS_", env_ignore_empty=True, frozen=True, use_attribute_docstrings=True
    )

    host: str = "127.0.0.1"
    """Address to listen on; 0.0.0.0 lets other machines in."""
    port: Annotated[int, Field(ge=0, le=65535)] = 8000
    """Port to listen on; 0 picks a free one."""
    data_dir: Path = user_data_path("cartlens", appauthor=False)
    """Folder that keeps the uploads."""
    no_browser: bool = False
    """Do not open the page at start."""
    public_url: HttpUrl | None = None
    """Address that visitors use, with any sub-path."""
    allowed_hosts: str = ""
    """Further domain names to answer to, separated by commas; * matches anything."""
    samples_dir: DirectoryPath | None = None
    """Folder of your own tables, offered as samples."""
    no_uploads: bool = False
    """Refuse uploads, so that only samples can be used."""

    quota_mb: PositiveFloat = 5120
    """Disk space for all uploads together."""
    max_upload_mb: PositiveFloat = 200
    """Size of one file, and of a workbook once unpacked."""
    max_request_mb: PositiveFloat = 8
    """Size of any other request."""
    max_rows: PositiveInt = 2_000_000
    """Rows in a table."""
    max_columns: PositiveInt = 2_000
    """Columns in a table."""
    max_cells: PositiveInt = 50_000_000
    """Cells in a table."""
    max_classes: PositiveInt = 100
    """Classes in a target."""
    max_categories: PositiveInt = 1_000
    """Categories in a feature."""
    max_nodes: PositiveInt = 500_000
    """Nodes in a tree."""

    cores: PositiveInt = _usable_cores()
    """Processor cores to compute on."""
    deadline_seconds: PositiveFloat = 120
    """Time that one computation may run, and may wait for its turn."""
    cache_mb: PositiveFloat = 1024
    """Memory for tables, trees and answers that may be asked for again."""
    queue_mb: PositiveFloat = 64
    """Memory for requests in progress."""
    max_rooms: PositiveInt = 100
    """Presentations running at once."""
    max_followers: PositiveInt = 900
    """Pages following them, all together."""

    @property
    def max_upload_bytes(self) -> int:
        return int(self.max_upload_mb * MB)

    @property
    def root_path(self) -> str:
        """The sub-path of the public address, without a final slash."""
        return (self.public_url.path or "").rstrip("/") if self.public_url else ""
