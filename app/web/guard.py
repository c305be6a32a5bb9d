"""What every request passes first: its host, its origin and its size. Adds the security headers."""

from fnmatch import fnmatchcase
from ipaddress import IPv4Address, IPv6Address, ip_address

from starlette.datastructures import Headers, MutableHeaders
from starlette.requests import Request
from starlette.responses import RedirectResponse
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from ..refusals import Declined
from ..settings import Settings
from .body import Body
from .failures import answer_failure

_HEADERS = {
    "Content-Security-Policy": "default-src 'none'; frame-ancestors 'none'",
    "Cross-Origin-Resource-Policy": "same-origin",
    "Referrer-Policy": "same-origin",
    "X-Content-Type-Options": "nosniff",
    "Cache-Control": "no-store",
}


def page_policy(nonce: str) -> str:
    """The nonce is for the import map, which browsers accept only inline."""
    return (
        f"default-src 'none'; script-src 'self' 'nonce-{nonce}'; style-src 'self'; "
        "img-src 'self' data: blob:; font-src 'self'; connect-src 'self'; base-uri 'none'; "
        "form-action 'none'; frame-ancestors 'self'"
    )


def is_loopback(host: str) -> bool:
    address = _address(host)
    return address.is_loopback if address else host.rpartition(".")[2] == "localhost"


class Guard:
    def __init__(self, app: ASGIApp, settings: Settings) -> None:
        self._app = app
        self._settings = settings
        self._large: set[Body] = set()
        url = settings.public_url
        self._public_origin = "/".join(str(url).split("/")[:3]) if url else None
        names = [*settings.allowed_hosts.split(","), settings.host, (url and url.host) or ""]
        self._names = [name.strip().lower() for name in names if name.strip()]

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope["type"] != "http":
            await self._app(scope, receive, send)
            return

        async def send_with_headers(message: Message) -> None:
            if message["type"] == "http.response.start":
                headers = MutableHeaders(scope=message)
                for name, value in _HEADERS.items():
                    headers.setdefault(name, value)
            await send(message)

        # Routes match with or without the sub-path, so a proxy may keep it or strip it.
        scope["root_path"] = self._settings.root_path
        request, app = Request(scope), self._app
        body = request.state.body = Body(receive, request.headers, self._settings, self._large)
        if refusal := self._wrong_host(request.headers) or self._wrong_origin(request):
            app = answer_failure(request, refusal)
        elif scope["path"] == self._settings.root_path:
            # The page's addresses are relative, so its own must end in a slash.
            app = RedirectResponse(f"{scope['path']}/?{request.url.query}".rstrip("?"))
        try:
            await app(scope, body, send_with_headers)
        finally:
            self._large.discard(body)
            # It refers back to the scope, and so would keep the request until a garbage collection.
            del request.state.body

    def _wrong_host(self, headers: Headers) -> Declined | None:
        """Stops DNS rebinding, where a web site points its own domain name at this server.

        Numeric addresses and local names are safe, since no web site can own one.
        """
        host = headers.get("host", "").lower()
        name = host[1:].partition("]")[0] if host.startswith("[") else host.partition(":")[0]
        local = "." not in name or name.endswith((".localhost", ".local")) or _address(name)
        if local or any(fnmatchcase(name, allowed) for allowed in self._names):
            return None
        return Declined(
            403,
            f"This server does not answer to the name “{name[:100]}”. Whoever runs it can add the "
            "name with --public-url or --allowed-hosts.",
            f"此服务器不接受域名“{name[:100]}”。管理员可用 --public-url 或 --allowed-hosts 添加。",
        )

    def _wrong_origin(self, request: Request) -> Declined | None:
        """Another site may link to the page, and do nothing else."""
        headers = request.headers
        if site := headers.get("sec-fetch-site"):
            followed_link = request.method == "GET" and headers.get("sec-fetch-mode") == "navigate"
            allowed = site in ("same-origin", "none") or followed_link
        else:  # browsers withhold that header on plain http, except from localhost
            origin = headers.get("origin")
            allowed = (
                origin is None
                or origin == self._public_origin
                or origin.partition("://")[2] == headers.get("host")
            )
        if allowed:
            return None
        return Declined(
            403,
            "Another web site may not use this server. Open cartlens itself; behind a proxy, set "
            "--public-url.",
            "其他网站不能使用此服务器。请直接打开 cartlens；若使用了代理，请设置 --public-url。",
        )


def _address(host: str) -> IPv4Address | IPv6Address | None:
    try:
        return ip_address(host)
    except ValueError:
        return None
