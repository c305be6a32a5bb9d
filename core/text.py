"""Sentences for the user. Each carries every language, so none can be left untranslated."""

from typing import Literal, NamedTuple

Language = Literal["en", "zh"]


class Text(NamedTuple):
    en: str
    zh: str

    def into(self, language: Language) -> str:
        return self.zh if language == "zh" else self.en


class Refusal(Exception):  # noqa: N818
    """Input that cannot be used. The text names the cause and what to do about it."""

    def __init__(self, en: str, zh: str) -> None:
        super().__init__(en)
        self.text = Text(en, zh)
