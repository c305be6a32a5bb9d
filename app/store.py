"""Uploads on disk. Several servers may share one folder.

An upload is one file, `uploads/ID`: a line of JSON, then the bytes as they were sent. It is written
in `incoming/` and moved into place once it is safely on disk, so it is either whole or absent.
"""

import errno
import hashlib
import json
import os
import re
import secrets
import threading
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from datetime import UTC, datetime
from pathlib import Path

from filelock import FileLock, Timeout

from .refusals import Declined
from .settings import MB

FORMAT = 1
DISK_FULL = (errno.ENOSPC, errno.EDQUOT, errno.EFBIG)
_ID = re.compile(r"[0-9a-f]{32}")
# The least that a file counts for, so that the quota also bounds the number of files.
_LEAST_CHARGE = 32 * 1024


@dataclass(frozen=True)
class Upload:
    id: str
    name: str
    created: str
    size: int
    token_hash: str
    path: Path

    def read(self) -> bytes:
        try:
            with self.path.open("rb", buffering=0) as file:
                file.seek(-self.size, os.SEEK_END)
                return file.readall()
        except FileNotFoundError:
            raise _unknown() from None


def is_upload_id(text: str) -> bool:
    return _ID.fullmatch(text) is not None


class Draft:
    """An upload on its way in. Only the server that receives it can read it."""

    def __init__(self, folder: Path, name: str, room: int) -> None:
        self.id = secrets.token_hex(16)
        self.name = name
        self.token = secrets.token_urlsafe(24)
        self.room = room
        self.size = 0
        self.path = folder / self.id
        self.claim = _claim(self.path)

    def begin(self) -> None:
        header = {
            "format": FORMAT,
            "name": self.name,
            "created": datetime.now(UTC).isoformat(timespec="seconds"),
            "token_hash": _hash(self.token),
        }
        self.claim.acquire()
        self.path.touch(mode=0o660, exist_ok=False)
        self.path.write_text(json.dumps(header) + "\n", encoding="ascii", newline="\n")

    def write(self, chunks: list[bytes]) -> None:
        self.size += sum(map(len, chunks))
        if self.size > self.room:
            raise _no_room()
        with _disk_errors(), self.path.open("ab") as file:
            file.writelines(chunks)

    def flush(self) -> None:
        with _disk_errors():
            _flush(self.path)


class Store:
    def __init__(self, folder: Path, quota_mb: float) -> None:
        self._uploads = folder / "uploads"
        self._incoming = folder / "incoming"
        self._lock = folder / "lock"
        self._thread_lock = threading.Lock()
        self._quota = int(quota_mb * MB)
        self._drafts: dict[str, Draft] = {}
        self._sizes: dict[str, int] = {}

    def prepare(self) -> None:
        """Makes the folders, and clears what a killed server left half-written."""
        for folder in (self._uploads, self._incoming):
            folder.mkdir(mode=0o770, parents=True, exist_ok=True)
        with self._locked():
            for upload_id in {path.stem for path in self._incoming.iterdir()} - set(self._drafts):
                claim = _claim(self._incoming / upload_id)
                with suppress(Timeout):
                    claim.acquire(blocking=False)
                    _abandon(self._incoming / upload_id, claim)

    def exists(self, upload_id: str) -> bool:
        if upload_id in self._drafts:
            return True
        return is_upload_id(upload_id) and (self._uploads / upload_id).exists()

    def get(self, upload_id: str) -> Upload:
        if not is_upload_id(upload_id):
            raise _unknown()
        path = self._uploads / upload_id
        if upload_id in self._drafts and not path.exists():
            path = self._incoming / upload_id
        try:
            with path.open("rb") as file:
                header = json.loads(file.readline())
                size = os.fstat(file.fileno()).st_size - file.tell()
        except FileNotFoundError:
            raise _unknown() from None
        if header["format"] > FORMAT:
            raise Declined(
                409,
                "A newer cartlens stored this upload. Upgrade, or upload the file again.",
                "此文件由更新版本的 cartlens 保存。请升级，或重新上传。",
            )
        return Upload(
            upload_id, header["name"], header["created"], size, header["token_hash"], path
        )

    def ids(self) -> list[str]:
        """Every upload. This is for the operator: no route may reveal it."""
        if not self._uploads.is_dir():
            return []
        return [name for name in os.listdir(self._uploads) if is_upload_id(name)]  # noqa: PTH208

    def draft(self, name: str, expected_size: int) -> Draft:
        with _disk_errors():
            self.prepare()
            with self._locked():
                arriving = sum(map(_size, self._incoming.iterdir()))
                draft = Draft(self._incoming, name, self._room() - arriving)
                if max(expected_size, _LEAST_CHARGE) > draft.room:
                    raise _no_room()
                self._drafts[draft.id] = draft
                try:
                    draft.begin()
                except OSError:
                    self.discard(draft)
                    raise
        return draft

    def keep(self, draft: Draft) -> None:
        """Once this returns, the upload survives a crash or a power cut."""
        draft.flush()
        with _disk_errors():
            with self._locked():
                if max(draft.size, _LEAST_CHARGE) > self._room():
                    raise _no_room()
                draft.path.replace(self._uploads / draft.id)
            if os.name == "posix":
                _flush(self._uploads)

    def discard(self, draft: Draft) -> None:
        """Ends a draft. What `keep` has moved into place stays."""
        _abandon(draft.path, draft.claim)
        del self._drafts[draft.id]

    def remove(self, upload_id: str) -> None:
        self.get(upload_id).path.unlink(missing_ok=True)

    def remove_own(self, upload_id: str, token: str) -> None:
        if not secrets.compare_digest(_hash(token), self.get(upload_id).token_hash):
            raise Declined(
                403,
                "Only the browser that uploaded this file can delete it.",
                "只有上传此文件的浏览器才能删除它。",
            )
        self.remove(upload_id)

    @contextmanager
    def _locked(self) -> Iterator[None]:
        # Threads queue on the first lock; only other servers have to poll for the second.
        with self._thread_lock, FileLock(self._lock, poll_interval=0.005):
            yield

    def _room(self) -> int:
        # A stored file never changes, so only those that are new to this server are measured.
        self._sizes = {
            name: self._sizes.get(name) or max(_size(self._uploads / name), _LEAST_CHARGE)
            for name in self.ids()
        }
        return self._quota - sum(self._sizes.values())


def _claim(path: Path) -> FileLock:
    """Held while a draft is written. The system frees it when its holder dies."""
    return FileLock(path.with_suffix(".lock"), thread_local=False)


def _abandon(path: Path, claim: FileLock) -> None:
    path.unlink(missing_ok=True)
    claim.release()
    Path(claim.lock_file).unlink(missing_ok=True)


def _size(path: Path) -> int:
    try:
        return path.stat().st_size
    except FileNotFoundError:
        return 0


def _flush(path: Path) -> None:
    descriptor = os.open(path, os.O_RDONLY if path.is_dir() else os.O_RDWR)
    try:
        os.fsync(descriptor)
    finally:
        os.close(descriptor)


def _hash(token: str) -> str:
    return hashlib.sha256(token.encode()).hexdigest()


@contextmanager
def _disk_errors() -> Iterator[None]:
    try:
        yield
    except OSError as error:
        if error.errno in DISK_FULL:
            raise _no_room() from error
        raise


def _no_room() -> Declined:
    return Declined(
        507,
        "The server has no room for this file. Delete an earlier upload, or ask whoever runs "
        "cartlens to free disk space or raise the quota.",
        "服务器没有空间保存此文件。请删除以前上传的文件，或请管理员清理磁盘、提高配额。",
    )


def _unknown() -> Declined:
    return Declined(
        404,
        "There is no such data set; it may have been deleted. Upload the file again, or choose a "
        "sample.",
        "找不到该数据集，它可能已被删除。请重新上传文件，或选择一个示例。",
    )
