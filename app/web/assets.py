"""The page's static files, compressed once and kept in memory."""

import gzip
import hashlib
import mimetypes
from functools import cached_property
from pathlib import Path

STATIC = Path(__file__).parents[1] / "static"

# Python's own table, since the registry of some Windows machines calls `.js` plain text.
_TYPES = mimetypes.MimeTypes()
_TYPES.add_type("text/javascript", ".js")
_TYPES.add_type("font/woff2", ".woff2")


class Asset:
    def __init__(self, path: Path) -> None:
        self.modified = path.stat().st_mtime_ns
        self.content = path.read_bytes()
        self.media_type = _TYPES.guess_type(path.name)[0] or "text/plain"

    @cached_property
    def compressed(self) -> bytes:
        return gzip.compress(self.content, 6)


class Assets:
    """The files by names such as `css/base.css`, and a version that changes when any does."""

    def __init__(self) -> None:
        self.files: dict[str, Asset] = {}
        self.version = ""

    def refresh(self) -> None:
        """Reads what has changed, so that an edit shows on the next reload."""
        files = {}
        for path in sorted(STATIC.rglob("*.*")):
            name = path.relative_to(STATIC).as_posix()
            known = self.files.get(name)
            if known and known.modified == path.stat().st_mtime_ns:
                files[name] = known
            elif path.is_file():
                files[name] = Asset(path)
        if files != self.files:
            parts = (name.encode() + asset.content for name, asset in files.items())
            self.files, self.version = files, hashlib.sha256(b"".join(parts)).hexdigest()[:12]
