"""Starting the web app."""

import os
import socket
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from pathlib import Path

import uvicorn
from fastapi import FastAPI
from starlette.concurrency import run_in_threadpool

from harmonizer.database import connect
from harmonizer.errors import HarmonizerError
from harmonizer.settings import load_settings
from harmonizer.web.api import create_api
from harmonizer.web.service.installation import Installation

EVERY_ADDRESS = ("0.0.0.0", "::")


def serve(host: str = "127.0.0.1", port: int = 8080, reload: bool = False) -> None:
    """Run until interrupted."""
    settings = load_settings()
    # Uvicorn would report these two faults with a traceback.
    connect(settings.database_url)
    _check_address(host, port)
    name = "127.0.0.1" if host in EVERY_ADDRESS else f"[{host}]" if ":" in host else host
    # Through the environment, because with `reload` the app is made in another process.
    os.environ["HARMONIZER_ALLOWED_HOSTS"] = f"{settings.allowed_hosts},{name}"
    print(f"Harmonizer is at http://{name}:{port} (Ctrl+C stops it)", flush=True)
    uvicorn.run(
        f"{__name__}:create_app",
        factory=True,
        host=host,
        port=port,
        reload=reload,
        reload_dirs=[str(Path(__file__).parents[1])] if reload else None,
        log_level="warning",
        timeout_graceful_shutdown=5,
    )


def create_app() -> FastAPI:
    """The API and the pages. NiceGUI allows one such app in a process."""
    from harmonizer.web.pages import mount_pages

    installation = Installation(load_settings())

    @asynccontextmanager
    async def lifespan(_app: FastAPI) -> AsyncIterator[None]:
        await run_in_threadpool(installation.start)
        yield
        await run_in_threadpool(installation.manager.shutdown)

    app = create_api(installation, lifespan)
    mount_pages(app, installation)
    return app


def _check_address(host: str, port: int) -> None:
    try:
        socket.create_server((host, port), family=socket.AF_INET6 if ":" in host else socket.AF_INET).close()
    except (OSError, OverflowError) as error:
        cause = str(getattr(error, "strerror", None) or error).partition(" (")[0].rstrip(".")
        raise HarmonizerError(
            f"Cannot listen on {host}:{port}: {cause}. Choose another --host or --port."
        ) from error
