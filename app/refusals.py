"""Refusals that have an HTTP status of their own."""

from starlette.exceptions import HTTPException

from core.text import Text


class Declined(HTTPException):
    """A refusal with a status of its own. A plain `Refusal` is answered with 422."""

    def __init__(self, status: int, en: str, zh: str) -> None:
        super().__init__(status, en, {"Retry-After": "2"} if status == 503 else None)
        self.text = Text(en, zh)


def busy() -> Declined:
    return Declined(
        503,
        "The server is busy with other people's work. Try again in a moment.",
        "服务器正忙于处理其他人的任务。请稍后重试。",
    )
