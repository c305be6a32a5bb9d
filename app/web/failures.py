"""Turns every failure into `{"detail": "one sentence"}`, in the request's language."""

from collections.abc import Mapping
from typing import Any

from fastapi import FastAPI, Request, Response
from fastapi.exceptions import RequestValidationError
from pydantic import BaseModel
from starlette.exceptions import HTTPException
from starlette.requests import ClientDisconnect

from core.text import Refusal, Text

from ..refusals import Declined
from .language import language_of
from .validation import describe


class Problem(BaseModel):
    """A sentence that names the cause and what to do."""

    detail: str


PROBLEMS: dict[int | str, dict[str, Any]] = {
    "4XX": {"model": Problem, "description": "The request cannot be used."},
    503: {"model": Problem, "description": "The server is busy."},
    507: {"model": Problem, "description": "There is no room for the upload."},
}

_BY_STATUS = {
    404: Text("There is nothing at this address.", "此地址不存在。"),
    405: Text("This address does not take that HTTP method.", "此地址不支持该 HTTP 方法。"),
}
_UNREADABLE = Text(
    "The request could not be read. Send JSON in UTF-8.",
    "无法读取该请求。请发送 UTF-8 编码的 JSON。",
)
_OUT_OF_MEMORY = Text(
    "The server ran out of memory. Try again, or use fewer rows or features.",
    "服务器内存不足。请重试，或减少行数或特征数。",
)
_FAULT = Text(
    "cartlens has a fault here, and your input is not to blame. The server's log has the details.",
    "cartlens 内部出错，与你的输入无关。详情见服务器日志。",
)


def answer_failure(request: Request, error: Exception) -> Response:
    headers: Mapping[str, str] | None = None
    match error:
        case Declined():
            status, text, headers = error.status_code, error.text, error.headers
        case Refusal():
            status, text, headers = 422, error.text, {"X-Refusal": type(error).__name__}
        case RequestValidationError():
            status, text = 422, describe(error.errors())
        case HTTPException():
            status, headers = error.status_code, error.headers
            text = _BY_STATUS.get(status, _UNREADABLE)
        case ClientDisconnect():
            status, text = 400, _UNREADABLE
        case MemoryError():
            status, text = 503, _OUT_OF_MEMORY
        case _:
            status, text = 500, _FAULT
    # The sentence may quote the request, and JSON can carry half of a surrogate pair.
    detail = text.into(language_of(request)).encode(errors="replace").decode()
    return Response(Problem(detail=detail).model_dump_json(), status, headers, "application/json")


def handle_failures(app: FastAPI) -> None:
    async def handler(request: Request, error: Exception) -> Response:
        return answer_failure(request, error)

    expected = (Refusal, RequestValidationError, HTTPException, ClientDisconnect, MemoryError)
    for kind in (*expected, Exception):
        app.add_exception_handler(kind, handler)
