"""What a route needs to answer one request. Declare a parameter `call: Call`."""

import asyncio
import gzip
import math
from collections.abc import Callable, Hashable
from dataclasses import dataclass, field
from typing import Annotated, TypeVar

import orjson
from anyio import CapacityLimiter, to_thread
from fastapi import Depends, Request, Response
from pydantic import BaseModel

from core.text import Text

from ..jobs import Dropped, Job, Workshop
from ..refusals import Declined
from ..settings import Settings
from ..store import Store
from .body import Body
from .guard import is_loopback
from .language import language_of

T = TypeVar("T")

# Parsed JSON takes several times the room of its text.
_PARSED_BYTES_PER_BYTE = 8
_WORTH_COMPRESSING = 2048
_STOPPING = Text(
    "The server is stopping. Try again once it is back.", "服务器正在停止。请稍后重试。"
)


@dataclass
class Services:
    """What lives as long as the server."""

    settings: Settings
    store: Store
    workshop: Workshop
    stopping: asyncio.Event = field(default_factory=asyncio.Event)
    """Set when the server is told to stop. An endless response must end on it."""
    threads: CapacityLimiter = field(default_factory=lambda: CapacityLimiter(math.inf))
    """The workshop bounds jobs itself, and they must not use up the threads that routes share."""
    engine_failed: bool = False
    tracked: dict[str, Job] = field(default_factory=dict)
    """Jobs by the `X-Progress` name that their request gave them."""


class Caller:
    def __init__(self, request: Request) -> None:
        self.request = request
        self.services: Services = request.app.state.services
        self.settings = self.services.settings
        self.language = language_of(request)
        self.body: Body = request.state.body

    async def run(self, work: Callable[[Job], T]) -> T:
        """Runs `work` off the event loop, for as long as the client waits."""
        workshop, job = self.services.workshop, Job(self.services.workshop)
        size = self.body.in_memory * _PARSED_BYTES_PER_BYTE
        hang_up = asyncio.create_task(self._drop_on_hang_up(job))
        name = self.request.headers.get("x-progress", "")
        self.services.tracked[name] = job
        try:
            result = await to_thread.run_sync(
                workshop.run, job, work, size, abandon_on_cancel=True, limiter=self.services.threads
            )
            if not job.wanted:  # so that a cancelled upload is not kept
                raise Dropped
            return result
        except Dropped:
            raise Declined(503, *_STOPPING) from None
        finally:
            job.wanted = False
            self.services.tracked.pop(name, None)
            hang_up.cancel()

    async def answer(self, question: Hashable, work: Callable[[Job], object]) -> Response:
        """Answers with the JSON of what `work` returns, cached by route, question and language.

        That may hold dicts, lists, dataclasses, pydantic models, NumPy values and `Text`, which
        becomes a string in the request's language. Bytes are taken as finished JSON.
        """
        # On this machine, sending is quicker than compressing. On a classroom's Wi-Fi it is not.
        compress = accepts_gzip(self.request) and not is_loopback(self.request.url.hostname or "")
        key = (self.request.scope["path"], question, self.language, compress)

        def encode(job: Job) -> bytes:
            body = self._json(work(job))
            return gzip.compress(body, 1) if compress and len(body) > _WORTH_COMPRESSING else body

        def answer_once(job: Job) -> bytes:
            return job.cached(key, lambda: encode(job))

        entry = self.services.workshop.cache.get(key)
        body: bytes = entry.value if entry else await self.run(answer_once)
        headers = {"Content-Encoding": "gzip"} if body.startswith(b"\x1f\x8b") else None
        return Response(body, headers=headers, media_type="application/json")

    async def _drop_on_hang_up(self, job: Job) -> None:
        while (await self.request.receive())["type"] != "http.disconnect":
            pass
        job.wanted = False

    def _json(self, value: object) -> bytes:
        def plain(item: object) -> object:
            if isinstance(item, Text):
                return item.into(self.language)
            if isinstance(item, BaseModel):
                return item.model_dump(mode="json", by_alias=True)
            if hasattr(item, "tolist"):  # an array that is not contiguous
                return item.tolist()
            raise TypeError(f"{type(item)} has no JSON form")

        if isinstance(value, bytes):
            return value
        return orjson.dumps(value, plain, orjson.OPT_SERIALIZE_NUMPY)


def accepts_gzip(request: Request) -> bool:
    return "gzip" in request.headers.get("accept-encoding", "")


async def _caller(request: Request) -> Caller:
    return Caller(request)


Call = Annotated[Caller, Depends(_caller)]
