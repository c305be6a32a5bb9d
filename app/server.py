"""Runs the application under uvicorn: the socket, the greeting and a clean stop."""

import asyncio
import ctypes
import gc
import os
import platform
import signal
import socket
import sys
import threading
import webbrowser

import uvicorn

from .main import create_app
from .settings import Settings
from .store import DISK_FULL
from .web.call import Services

#: Twice this is within the ten seconds that Docker waits before it kills a container.
_GRACE_SECONDS = 4
_OPEN_FILES = 10_240
_M_ARENA_MAX = -8  # in glibc's malloc.h


class _Server(uvicorn.Server):
    services: Services

    async def shutdown(self, sockets: list[socket.socket] | None = None) -> None:
        self.services.stopping.set()
        asyncio.get_running_loop().call_later(_GRACE_SECONDS, self.services.workshop.drop_all)
        await super().shutdown(sockets)


def serve(settings: Settings) -> None:
    _share_one_heap()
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
        timeout_graceful_shutdown=2 * _GRACE_SECONDS,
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
    # A tree's JSON is made of many small objects, none of them garbage.
    gc.freeze()
    gc.set_threshold(50_000, 20, 100)
    # uvicorn raises the signal again once it has stopped; being asked to stop is no failure.
    # Python's orderly exit would tear the compiler down under a thread that is still using it.
    for stop in (signal.SIGINT, signal.SIGTERM):
        signal.signal(stop, lambda *_: os._exit(0))
    _allow_many_connections()
    server.run([listener])


def _share_one_heap() -> None:
    """glibc gives threads heaps of their own, and what is freed in one is of no use to another.

    Any thread fills the cache and any other empties it, so each heap would go on growing.
    """
    if platform.libc_ver()[0] == "glibc":
        ctypes.CDLL(None).mallopt(_M_ARENA_MAX, 1)


def _allow_many_connections() -> None:
    """A browser opens six, and macOS starts a process with room for 256."""
    if sys.platform != "win32":
        import resource

        soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
        wanted = _OPEN_FILES if hard == resource.RLIM_INFINITY else min(hard, _OPEN_FILES)
        if 0 <= soft < wanted:
            resource.setrlimit(resource.RLIMIT_NOFILE, (wanted, hard))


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
