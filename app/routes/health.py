"""How the server, and a job on it, are getting on."""

from typing import Literal

from fastapi import APIRouter
from pydantic import BaseModel

from ..jobs.job import COMPILING
from ..refusals import Declined
from ..web.call import Call

router = APIRouter()


class Health(BaseModel):
    status: Literal["ready"] = "ready"


class Progress(BaseModel):
    message: str | None = None
    done: float | None = None


@router.get("/healthz")
async def health(call: Call) -> Health:
    """Answers 200 once trees can be grown, and 503 while the engine compiles."""
    if not call.services.workshop.engine_ready.is_set():
        raise Declined(503, *COMPILING)
    if call.services.engine_failed:
        raise Declined(
            503,
            "The engine could not be compiled. The server's log says why.",
            "引擎编译失败。原因见服务器日志。",
        )
    return Health()


@router.get("/api/progress/{name}")
async def progress(name: str, call: Call) -> Progress:
    """What the request sent with `X-Progress: name` is doing. Null where none is running."""
    job = call.services.tracked.get(name)
    if job is None:
        return Progress()
    doing, done = job.progress
    return Progress(message=doing.into(call.language), done=done)
