"""A request's body on its way to the store."""

import asyncio
from collections.abc import AsyncIterator, Callable
from contextlib import asynccontextmanager
from functools import partial

from starlette.concurrency import run_in_threadpool

from ..refusals import Declined
from ..settings import MB
from ..store import Draft
from .call import Caller


@asynccontextmanager
async def receive_upload(call: Caller, name: str) -> AsyncIterator[Draft]:
    """Streams the body to disk. It is kept only if the block ends without an error.

    Inside the block, `job.upload(draft.id)` already finds it.
    """
    if call.settings.no_uploads:
        raise Declined(
            403,
            "Uploads are turned off on this server. Choose one of the samples.",
            "此服务器已关闭上传功能。请选择一个示例数据集。",
        )
    store = call.services.store
    call.body.begin_upload()
    draft = await run_in_threadpool(store.draft, name, call.body.declared)
    try:
        await _stream_into(draft, call.request.stream())
        async with _meanwhile(draft.flush):
            yield draft
        await run_in_threadpool(store.keep, draft)
    finally:
        store.discard(draft)


async def _stream_into(draft: Draft, chunks: AsyncIterator[bytes]) -> None:
    batch = await _next_batch(chunks)
    while batch:
        async with _meanwhile(partial(draft.write, batch)):
            batch = await _next_batch(chunks)


async def _next_batch(chunks: AsyncIterator[bytes]) -> list[bytes]:
    """About a megabyte, which is worth a trip to another thread. Empty at the end."""
    batch, size = [], 0
    while size < MB and (chunk := await anext(chunks, b"")):
        batch.append(chunk)
        size += len(chunk)
    return batch


@asynccontextmanager
async def _meanwhile(work: Callable[[], None]) -> AsyncIterator[None]:
    """Runs `work` on a thread during the block, which ends only when both are done."""
    task = asyncio.create_task(run_in_threadpool(work))
    try:
        yield
    finally:
        await task
