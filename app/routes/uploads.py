"""Deleting an upload, which takes the token that its uploader was given."""

from typing import Annotated

from fastapi import APIRouter, Header
from starlette.concurrency import run_in_threadpool

from ..web.call import Call

router = APIRouter()


@router.delete("/api/datasets/{dataset}", status_code=204)
async def delete_dataset(
    dataset: str, call: Call, x_delete_token: Annotated[str, Header()] = ""
) -> None:
    await run_in_threadpool(call.services.store.remove_own, dataset, x_delete_token)
