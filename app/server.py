"""Runs the application under uvicorn: the socket, the greeting and a clean stop."""

import gc
import signal
import socket
import sys
import threading
import webbrowser

import uvicorn

from .call import Services
from .main import create_app
from .settings import Settings
from .store import DISK_FULL

_GRACE_SECONDS = 5


class _Server(uvicorn.Server):
    services: Services

    async def shutdown(self, sockets: list[socket.socket] | None = None) -> None:
        self.services.stopping.set()
        await super().shutdown(sockets)


def serve(settings: Settings) -> None:
    app = create_app(settings)
    _check_folder(app.state.services)
    listener = _listen(settings)
    config = uvicorn.Config(
        app,
        log_level="warning",
        access_log=False,  # addresses hold the ids of private uploads
        server_header=False,
        ws="none",
        timeout_keep_alive=75,
        timeout_graceful_shutdown=_GRACE_SECONDS,
    )
    server = _Server(config)
    server.services = app.state.services

    host = {"0.0.0.0": "127.0.0.1", "::": "::1"}.get(settings.host, settings.host)
    address = f"http://{f'[{host}]' if ':' in host else host}:{listener.getsockname()[1]}/"
    print(f"cartlens is at {address} (Ctrl+C stops it)", flush=True)
    if not settings.no_browser:
        threading.Thread(target=webbrowser.open, args=(address,), daemon=True).start()

    # The event loop needs the interpreter many times a request, and waits this long each time
    # that a job holds it.
    sys.setswitchinterval(0.0005)
    gc.freeze()
    # uvicorn raises the signal again once it has stopped; being asked to stop is no failure.
    for stop in (signal.SIGINT, signal.SIGTERM):
        signal.signal(stop, lambda *_: sys.exit(0))
    server.run([listener])


def _check_folder(services: Services) -> None:
    try:
        services.store.prepare()
    except OSError as error:
        # With uploads off or the disk full, what is stored can still be read.
        if not services.settings.no_uploads and error.errno not in DISK_FULL:
            sys.exit(
                f"cartlens: cannot write to {error.filename}: {error.strerror}. Give this user "
                "the folder, choose another with --data-dir, or start with --no-uploads."
            )


def _listen(settings: Settings) -> socket.socket:
    family = socket.AF_INET6 if ":" in settings.host else socket.AF_INET
    try:
        return socket.create_server((settings.host, settings.port), family=family, backlog=2048)
    except OSError as error:
        sys.exit(
            f"cartlens: cannot listen on {settings.host}, port {settings.port}: {error.strerror}. "
            "Choose another with --host or --port."
        )
