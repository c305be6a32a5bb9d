"""The page and its static files."""

import re
import secrets
from pathlib import Path

from fastapi import APIRouter, HTTPException, Request, Response
from fastapi.responses import HTMLResponse
from jinja2 import Environment, FileSystemLoader

from .. import __version__
from ..web.assets import Assets
from ..web.call import Call, accepts_gzip
from ..web.guard import page_policy

router = APIRouter(include_in_schema=False)
_assets = Assets()
_templates = Environment(
    loader=FileSystemLoader(Path(__file__).parents[1] / "templates"), autoescape=True
)


@router.api_route("/", methods=["GET", "HEAD"])
async def page(call: Call) -> Response:
    nonce, settings = secrets.token_urlsafe(16), call.settings
    _assets.refresh()
    names = list(_assets.files)
    html = _templates.get_template("index.html").render(
        static=f"static/{_assets.version}",
        files=names,
        styles=[name for name in names if re.fullmatch(r"css/.+\.css", name)],
        features=[name for name in names if re.fullmatch(r"js/features/[^/]+\.js", name)],
        nonce=nonce,
        language=call.language,
        config={
            "version": __version__,
            "ready": call.services.workshop.engine_ready.is_set(),
            "uploads": not settings.no_uploads,
            "max_upload_bytes": settings.max_upload_bytes,
            "public_url": settings.public_url and str(settings.public_url),
        },
    )
    headers = {"Content-Security-Policy": page_policy(nonce), "Cache-Control": "private, no-cache"}
    return HTMLResponse(html, headers=headers)


@router.api_route("/static/{version}/{name:path}", methods=["GET", "HEAD"])
async def static(request: Request) -> Response:
    """The version in the address lets browsers keep files for good, and never mix two releases."""
    if not _assets.files:
        _assets.refresh()
    found = _assets.files.get(request.path_params["name"])
    if found is None:
        raise HTTPException(404)
    headers = {"Vary": "Accept-Encoding"}
    if request.path_params["version"] == _assets.version:
        headers["Cache-Control"] = "public, max-age=31536000, immutable"
    if accepts_gzip(request):
        headers["Content-Encoding"] = "gzip"
        return Response(found.compressed, headers=headers, media_type=found.media_type)
    return Response(found.content, headers=headers, media_type=found.media_type)
