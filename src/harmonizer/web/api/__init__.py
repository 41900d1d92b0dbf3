"""The REST API. Its routes are plain functions, which FastAPI runs off the event loop."""

import logging
from collections.abc import Callable
from contextlib import AbstractAsyncContextManager
from importlib.metadata import version

from fastapi import Depends, FastAPI, Request
from fastapi.exceptions import RequestValidationError
from fastapi.responses import JSONResponse, RedirectResponse

from harmonizer.accounts.credentials import Credentials
from harmonizer.errors import (
    Conflict,
    Forbidden,
    HarmonizerError,
    NotFound,
    NotLoggedIn,
    Rejected,
    TooLarge,
    TooMany,
    Unavailable,
)
from harmonizer.job.transient_errors import DATABASE_ERRORS, transient_cause
from harmonizer.web import login
from harmonizer.web.api import accounts, archives, curation, health, installation, jobs, reviews, study
from harmonizer.web.api.common import authorize
from harmonizer.web.bodies import BodyLimit
from harmonizer.web.guard import Guard
from harmonizer.web.identity import RequireLogin
from harmonizer.web.monitoring import METHODS, Metrics, Observe
from harmonizer.web.service.guarded import needs
from harmonizer.web.service.installation import Installation

logger = logging.getLogger(__name__)

OPENAPI = "/api/openapi.json"
STATUSES = {
    NotLoggedIn: 401,
    Forbidden: 403,
    NotFound: 404,
    Conflict: 409,
    TooLarge: 413,
    Rejected: 422,
    TooMany: 429,
    Unavailable: 503,
}

Lifespan = Callable[[FastAPI], AbstractAsyncContextManager[None]]


def create_api(shared: Installation, lifespan: Lifespan | None = None) -> FastAPI:
    app = FastAPI(
        title="Harmonizer",
        version=version("harmonizer"),
        summary="Spreadsheets in; valid archive data and a report of every decision out.",
        openapi_url=OPENAPI,
        # Both documentation viewers are off, because they load their scripts from another host.
        docs_url=None,
        redoc_url=None,
        lifespan=lifespan,
        dependencies=[Depends(authorize)],
        generate_unique_id_function=lambda route: route.name,
    )
    app.state.installation, app.state.metrics = shared, Metrics(shared.store.database)
    # The last to be added is the first to see a request.
    app.add_middleware(BodyLimit, limits=shared.limits)
    if shared.settings.needs_login:
        app.add_middleware(RequireLogin, credentials=Credentials(shared.store.database))
        app.include_router(login.router)
    app.add_middleware(Guard, allowed_hosts=shared.settings.allowed_hosts.split(","))
    app.add_middleware(Observe, metrics=app.state.metrics)
    app.add_exception_handler(HarmonizerError, _refused)
    app.add_exception_handler(RequestValidationError, _malformed)
    # An error that only the handler for `Exception` takes is raised again, and logged with its traceback.
    for kind in (*DATABASE_ERRORS, Exception):
        app.add_exception_handler(kind, _failed)
    for module in (jobs, curation, study, archives, reviews, installation, accounts):
        app.include_router(module.router, prefix="/api")
    app.include_router(health.router)

    @app.get("/openapi.json", include_in_schema=False)
    async def usual_place_of_the_document() -> RedirectResponse:
        return RedirectResponse(OPENAPI)

    @app.api_route("/api", methods=list(METHODS), include_in_schema=False)
    @app.api_route("/api/{_path:path}", methods=list(METHODS), include_in_schema=False)
    @needs("read")
    async def unknown(request: Request) -> None:
        raise NotFound(f"There is no route {request.method} {request.url.path}. {OPENAPI} lists them.")

    return app


def status_of(error: Exception) -> int:
    return next((status for kind, status in STATUSES.items() if isinstance(error, kind)), 400)


async def _refused(_request: Request, error: Exception) -> JSONResponse:
    return JSONResponse({"detail": _encodable(str(error))}, status_of(error))


async def _malformed(_request: Request, error: Exception) -> JSONResponse:
    assert isinstance(error, RequestValidationError)
    first = error.errors()[0]
    place = ".".join(map(str, first["loc"][1:] or first["loc"]))
    return JSONResponse({"detail": _encodable(f"{place}: {first['msg']}.")}, 422)


async def _failed(_request: Request, error: Exception) -> JSONResponse:
    if cause := transient_cause(error):
        logger.error("%s (%s)", cause, str(error).partition("\n")[0])
        return JSONResponse({"detail": cause}, 503)
    return JSONResponse({"detail": "An internal error. The server's log says more; please report it."}, 500)


def _encodable(text: str) -> str:
    """Replace lone surrogates, which a message may quote from JSON and UTF-8 cannot encode."""
    return text.encode(errors="replace").decode()
