"""The page's own view code as one HTML file, which needs no server and no network.

Each module becomes a data: address in an import map. The page that asks for the file puts a tree
into it, in place of `TREE_MARK`.
"""

import hashlib
import json
import posixpath
import re
from base64 import b64encode
from collections.abc import Mapping
from pathlib import Path

from jinja2 import Template

from .assets import Asset, Assets

TREE_MARK = "CARTLENS_TREE"
_TEMPLATE = Path(__file__).parents[1] / "templates" / "offline.html"
_ENTRY = "js/offline.js"
_IMPORT = re.compile(r'^((?:import|export)\s[^;"]*?\sfrom\s+|import\s+)"([^"]+)"', re.MULTILINE)
_STYLE_ADDRESS = re.compile(r'url\("(\.[^"]+)"\)')


def _data_address(content: bytes, media_type: str) -> str:
    return f"data:{media_type};base64,{b64encode(content).decode()}"


def _beside(name: str, relative: str) -> str:
    return posixpath.normpath(posixpath.join(posixpath.dirname(name), relative))


def _modules(files: Mapping[str, Asset]) -> dict[str, str]:
    """All that the entry imports. A data: address has no folder, so imports name whole paths."""
    addresses: dict[str, str] = {}
    waiting = [_ENTRY]

    def rewrite(match: re.Match[str]) -> str:
        wanted = match[2]
        waiting.append(_beside(name, wanted) if wanted[0] == "." else f"vendor/{wanted}.js")
        return f'{match[1]}"{waiting[-1]}"'

    while waiting:
        if (name := waiting.pop()) not in addresses:
            source = _IMPORT.sub(rewrite, files[name].content.decode())
            addresses[name] = _data_address(source.encode(), "text/javascript;charset=utf-8")
    return addresses


def _sheet(files: Mapping[str, Asset], name: str) -> str:
    def inline(match: re.Match[str]) -> str:
        asset = files[_beside(name, match[1])]
        return f'url("{_data_address(asset.content, asset.media_type)}")'

    # Browsers hash a style with its line ends made plain.
    return _STYLE_ADDRESS.sub(inline, "\n".join(files[name].content.decode().splitlines()))


def _allowed(inline: str) -> str:
    return f"'sha256-{b64encode(hashlib.sha256(inline.encode()).digest()).decode()}'"


def offline_page() -> str:
    assets, template = Assets(), Template(_TEMPLATE.read_text("utf-8"), autoescape=True)
    assets.refresh()
    files = assets.files
    import_map, start = json.dumps({"imports": _modules(files)}), f'import "{_ENTRY}";'
    style = "\n".join(_sheet(files, name) for name in files if re.fullmatch(r"css/[^/]+", name))
    page: str = template.render(
        policy=f"default-src 'none'; script-src data: {_allowed(import_map)} {_allowed(start)}; "
        f"style-src {_allowed(style)}; font-src data:; img-src data:",
        import_map=import_map,
        start=start,
        style=style,
        icon=_data_address(files["icon.svg"].content, "image/svg+xml"),
        tree=TREE_MARK,
        licences=files["vendor/LICENSES.txt"].content.decode(),
    )
    return page
