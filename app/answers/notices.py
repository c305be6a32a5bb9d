"""Notices as every answer lists them."""

from collections.abc import Iterable

from typing_extensions import TypedDict

from core.text import Language, Text


class Message(TypedDict):
    message: str


def notices_json(notices: Iterable[Text], language: Language) -> list[Message]:
    return [{"message": notice.into(language)} for notice in notices]
