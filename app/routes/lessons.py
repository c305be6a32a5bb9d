"""The guided lessons."""

from fastapi import APIRouter

from ..lessons import Lesson, read_lessons

router = APIRouter()


@router.get("/api/lessons")
async def list_lessons() -> list[Lesson]:
    """Each lesson's page states and sentences, in both languages."""
    return read_lessons()
