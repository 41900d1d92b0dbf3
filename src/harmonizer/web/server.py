"""Starting the web app."""

import gc
import logging
import os
import socket
import sys
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from pathlib import Path

import uvicorn
from anyio.to_thread import current_default_thread_limiter
from fastapi import FastAPI
from pydantic import SecretStr
from pydantic_settings import BaseSettings
from starlette.concurrency import run_in_threadpool

from harmonizer.accounts.users import Users
from harmonizer.database import connect
from harmonizer.errors import HarmonizerError
from harmonizer.job.logs import configure_logs
from harmonizer.limits import load_limits
from harmonizer.settings import Settings, is_loopback, load, load_settings
from harmonizer.web.api import create_api
from harmonizer.web.service.installation import Installation

logger = logging.getLogger(__name__)

EVERY_ADDRESS = ("0.0.0.0", "::", "")
THREADS = 200
"""The size of the thread pool. Each waiting upload holds a thread, and some must be left for pages."""
SWITCH_SECONDS = 0.0005
"""Python's thread switch interval. By default, a busy job would delay a request by 5 ms at each query."""


class FirstStart(BaseSettings):
    """The first admin's password. It is kept out of `Settings`, because those are handed to jobs."""

    model_config = Settings.model_config

    admin_password: SecretStr | None = None


def serve(host: str = "127.0.0.1", port: int = 8080, reload: bool = False) -> None:
    """Run until interrupted."""
    settings = load_settings()
    configure_logs(settings)
    # Check these first, since Uvicorn would report a fault in them with a traceback.
    load_limits()
    _add_first_admin(Users(connect(settings.database_url)))
    _check_address(host, port)
    name = "127.0.0.1" if host in EVERY_ADDRESS else f"[{host}]" if ":" in host else host
    # Through the environment, because with `reload` the app is made in another process.
    os.environ["HARMONIZER_ALLOWED_HOSTS"] = f"{settings.allowed_hosts},{name}"
    if not is_loopback(host):
        os.environ["HARMONIZER_REQUIRE_LOGIN"] = "1"
    print(f"Harmonizer is at http://{name}:{port} (Ctrl+C stops it)", flush=True)
    uvicorn.run(
        f"{__name__}:create_app",
        factory=True,
        host=host,
        port=port,
        reload=reload,
        reload_dirs=[str(Path(__file__).parents[1])] if reload else None,
        log_config=None,
        log_level="warning",
        timeout_graceful_shutdown=5,
    )


def create_app() -> FastAPI:
    """The API and the pages. NiceGUI allows one such app in a process."""
    from harmonizer.web.pages import mount_pages

    settings = load_settings()
    configure_logs(settings)
    installation = Installation(settings)

    @asynccontextmanager
    async def lifespan(_app: FastAPI) -> AsyncIterator[None]:
        current_default_thread_limiter().total_tokens = THREADS
        sys.setswitchinterval(SWITCH_SECONDS)
        gc.freeze()  # Otherwise each full collection would pause all requests to walk the imported libraries.
        await run_in_threadpool(installation.start)
        yield
        logger.info("Stopping. Running jobs get %g s to finish", settings.shutdown_seconds)
        await run_in_threadpool(installation.manager.shutdown)
        logger.info("The web app has stopped")

    app = create_api(installation, lifespan)
    mount_pages(app, installation)
    return app


def _add_first_admin(users: Users) -> None:
    if password := load(FirstStart).admin_password:
        try:
            users.add_first_admin(password.get_secret_value())
        except HarmonizerError as error:
            raise HarmonizerError(f"HARMONIZER_ADMIN_PASSWORD cannot be used. {error}") from error
        os.environ.pop("HARMONIZER_ADMIN_PASSWORD", None)


def _check_address(host: str, port: int) -> None:
    try:
        socket.create_server((host, port), family=socket.AF_INET6 if ":" in host else socket.AF_INET).close()
    except (OSError, OverflowError) as error:
        cause = str(getattr(error, "strerror", None) or error).partition(" (")[0].rstrip(".")
        raise HarmonizerError(
            f"Cannot listen on {host}:{port}: {cause}. Choose another --host or --port."
        ) from error
