"""Answering with a file."""

from typing import Any

from fastapi import Response


def download(content: str | bytes, name: str, media_type: str) -> Response:
    """`name` is ours, never the user's, so it needs no escaping."""
    headers = {"Content-Disposition": f'attachment; filename="{name}"'}
    return Response(content, headers=headers, media_type=media_type)


def described_as(*media_types: str) -> dict[int | str, dict[str, Any]]:
    """For a route's `responses`."""
    return {200: {"description": "The file.", "content": {name: {} for name in media_types}}}
