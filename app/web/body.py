"""Limits on requests' bodies. Unlike Starlette's, they refuse with a sentence of ours."""

import asyncio

from starlette.datastructures import Headers
from starlette.types import Message, Receive

from core.text import Text

from ..refusals import Declined, busy
from ..settings import MB, Settings

#: A phone that goes to sleep in the middle of an upload never closes its connection.
IDLE_SECONDS = 60
#: Bodies up to this size are never turned away for lack of memory.
_SMALL = 64 * 1024


class Body:
    """Stands in for a request's `receive`. `large` has those that now take room in memory."""

    def __init__(
        self, receive: Receive, headers: Headers, settings: Settings, large: "set[Body]"
    ) -> None:
        length = headers.get("content-length", "")
        self.declared = int(length) if length.isdecimal() else 0
        self._received = 0
        self._complete = False
        self._is_upload = False
        self._receive = receive
        self._settings = settings
        self._large = large

    @property
    def in_memory(self) -> int:
        return 0 if self._is_upload else self._received

    def begin_upload(self) -> None:
        """The body goes to disk, and may be as large as a file."""
        self._is_upload = True
        self._check_size()

    async def __call__(self) -> Message:
        if self._complete:
            return await self._receive()
        self._check_size()
        try:
            async with asyncio.timeout(IDLE_SECONDS):
                message = await self._receive()
        except TimeoutError:
            raise Declined(
                408,
                "The request stopped arriving. Check the connection, and try again.",
                "请求的传输中断了。请检查网络连接后重试。",
            ) from None
        self._received += len(message.get("body", b""))
        self._complete = not message.get("more_body", False)
        self._check_size()
        if self.in_memory > _SMALL:
            self._large.add(self)
            if sum(body.in_memory for body in self._large) > self._settings.queue_mb * MB:
                raise busy()
        return message

    def _check_size(self) -> None:
        settings = self._settings
        limit = settings.max_upload_mb if self._is_upload else settings.max_request_mb
        if max(self.declared, self._received) > limit * MB:
            raise Declined(413, *_too_large(limit, self._is_upload))


def _too_large(limit: float, is_upload: bool) -> Text:
    if is_upload:
        return Text(
            f"The file is larger than the limit of {limit:g} MB. Keep fewer rows or columns.",
            f"文件超过了 {limit:g} MB 的上限。请减少行数或列数。",
        )
    return Text(
        f"The request is larger than the limit of {limit:g} MB. Send less at a time.",
        f"请求超过了 {limit:g} MB 的上限。请分批发送。",
    )
