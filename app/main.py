"""Builds the application from the modules in `routes`."""

import logging
import pkgutil
import threading
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from importlib import import_module

from fastapi import FastAPI

from core.warm_up import warm_up

from . import __version__, routes
from .jobs import Workshop
from .settings import Settings
from .store import Store
from .web.call import Services
from .web.failures import PROBLEMS, handle_failures
from .web.guard import Guard


def create_app(settings: Settings | None = None) -> FastAPI:
    """Touches no file and compiles nothing until it is served."""
    settings = settings or Settings()
    store = Store(settings.data_dir, settings.quota_mb)
    app = FastAPI(
        title="cartlens",
        version=__version__,
        lifespan=_lifespan,
        redirect_slashes=False,
        responses=PROBLEMS,
        generate_unique_id_function=lambda route: route.name,
        docs_url=None,  # both viewers load their scripts from another origin
        redoc_url=None,
        telemetry={"tracing": False, "metrics": False, "logs": False, "auto_configure": False},
    )
    app.state.services = Services(settings, store, Workshop(settings, store))
    app.add_middleware(Guard, settings=settings)
    handle_failures(app)
    for found in pkgutil.iter_modules(routes.__path__, f"{routes.__name__}."):
        if router := getattr(import_module(found.name), "router", None):
            app.include_router(router)
    return app


@asynccontextmanager
async def _lifespan(app: FastAPI) -> AsyncIterator[None]:
    services: Services = app.state.services
    threading.Thread(target=_start_engine, args=(services,), daemon=True).start()
    yield


def _start_engine(services: Services) -> None:
    """Runs beside the server, so that the page is up while the kernels compile."""
    try:
        warm_up()
    except Exception:
        logging.getLogger("uvicorn.error").exception("The engine could not be compiled.")
        services.engine_failed = True
    services.workshop.engine_ready.set()
