"""Identify the user. Every request passes `RequireLogin`, and every route gets its `UserService` here."""

from urllib.parse import unquote, urlencode

from fastapi import Request
from starlette.concurrency import run_in_threadpool
from starlette.requests import HTTPConnection
from starlette.responses import JSONResponse, RedirectResponse, Response
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from harmonizer.accounts.credentials import Credentials
from harmonizer.accounts.users import User
from harmonizer.errors import NotLoggedIn, Unavailable
from harmonizer.job.transient_errors import transient_as_unavailable
from harmonizer.web.service.installation import Installation
from harmonizer.web.service.user_service import UserService
from harmonizer.wording import printable

SESSION_COOKIE = "harmonizer_session"
NAME_COOKIE = "harmonizer_name"
NAME_HEADER = "X-Harmonizer-Name"
NAME_LENGTH = 80
PUBLIC = ("/login", "/logout", "/healthz", "/readyz")
PUBLIC_FOLDER = "/static/"
CHALLENGE = {"WWW-Authenticate": "Bearer"}


class RequireLogin:
    """Requires a login for every path not listed as public, before the body is read.

    New routes are covered.
    """

    def __init__(self, app: ASGIApp, credentials: Credentials) -> None:
        self.app, self.credentials = app, credentials

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope["type"] == "lifespan" or is_public(scope):
            await self.app(scope, receive, send)
            return
        connection = HTTPConnection(scope)
        secret = secret_of(connection)

        async def receive_while_logged_in() -> Message:
            """Drop socket messages once the login has ended.

            The page then notices, and shows the login form.
            """
            while True:
                message = await receive()
                if message["type"] != "websocket.receive" or isinstance(await self._holder(secret), User):
                    return message

        is_socket = scope["type"] == "websocket"
        if isinstance(holder := await self._holder(secret), User):
            scope["user"] = holder
            await self.app(scope, receive_while_logged_in if is_socket else receive, send)
        elif is_socket:
            await send({"type": "websocket.close", "code": 1008})
        else:
            await _refusal(connection, holder)(scope, receive, send)

    async def _holder(self, secret: str) -> User | NotLoggedIn | Unavailable:
        try:
            with transient_as_unavailable():
                return await run_in_threadpool(self.credentials.holder, secret)
        except (NotLoggedIn, Unavailable) as error:
            return error


def is_public(scope: Scope) -> bool:
    return scope["type"] == "http" and (scope["path"] in PUBLIC or scope["path"].startswith(PUBLIC_FOLDER))


def secret_of(connection: HTTPConnection) -> str:
    scheme, _, token = connection.headers.get("authorization", "").partition(" ")
    return token.strip() if scheme.lower() == "bearer" else connection.cookies.get(SESSION_COOKIE, "")


def service_for(request: Request, installation: Installation) -> UserService:
    """The service for a request's user. With no login, the name is self-chosen and only labels decisions."""
    if user := request.scope.get("user"):
        return UserService(installation, user.name, secret_of(request))
    return UserService(
        installation, clean_name(request.headers.get(NAME_HEADER) or request.cookies.get(NAME_COOKIE))
    )


def clean_name(name: str | None) -> str:
    return printable(unquote(name or "")).strip()[:NAME_LENGTH]


def _refusal(connection: HTTPConnection, error: NotLoggedIn | Unavailable) -> Response:
    scope = connection.scope
    if isinstance(error, Unavailable):
        return JSONResponse({"detail": str(error)}, 503)
    if scope["method"] == "GET" and not scope["path"].startswith(("/api", "/metrics", "/_nicegui")):
        address = f"{scope['path']}?{scope['query_string'].decode('latin-1')}".removesuffix("?")
        return RedirectResponse(f"/login?{urlencode({'next': address})}", 303)
    return JSONResponse({"detail": str(error)}, 401, CHALLENGE)
