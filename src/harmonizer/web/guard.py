"""Keeps other sites, open in the same browser, away from the app."""

from collections.abc import Iterable
from urllib.parse import urlsplit

from starlette.datastructures import Headers, MutableHeaders
from starlette.responses import JSONResponse
from starlette.types import ASGIApp, Message, Receive, Scope, Send

LOOPBACK = ("localhost", "127.0.0.1", "::1")
READING = ("GET", "HEAD")
HEADERS = {
    # NiceGUI needs inline scripts, and Vue compiles its templates with eval.
    "Content-Security-Policy": "default-src 'self' 'unsafe-inline' 'unsafe-eval' data:; "
    "frame-ancestors 'none'; form-action 'self'; base-uri 'self'",
    "X-Content-Type-Options": "nosniff",
    "Referrer-Policy": "same-origin",
}


class Guard:
    """Refuses a foreign `Host`, which is how DNS rebinding looks, and any request from another origin."""

    def __init__(self, app: ASGIApp, allowed_hosts: Iterable[str]) -> None:
        self.app = app
        self.hosts = {*LOOPBACK, *filter(None, (_hostname(each.strip()) for each in allowed_hosts))}

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        async def send_with_headers(message: Message) -> None:
            if message["type"] == "http.response.start":
                headers = MutableHeaders(scope=message)
                for name, value in HEADERS.items():
                    headers.setdefault(name, value)
            await send(message)

        refusal = None if scope["type"] == "lifespan" else self._refusal(scope)
        if refusal is None:
            await self.app(scope, receive, send_with_headers)
        elif scope["type"] == "websocket":
            await send({"type": "websocket.close", "code": 1008})
        else:
            await refusal(scope, receive, send_with_headers)

    def _refusal(self, scope: Scope) -> JSONResponse | None:
        headers = Headers(scope=scope)
        host, origin = headers.get("host", ""), headers.get("origin")
        if _hostname(host) not in self.hosts:
            advice = "Use localhost, or add the name to HARMONIZER_ALLOWED_HOSTS."
            return JSONResponse({"detail": f"This server does not answer to {host!r}. {advice}"}, 400)
        is_foreign = origin is not None and origin.partition("://")[2].lower() != host.lower()
        is_cross_site = headers.get("sec-fetch-site") in ("cross-site", "same-site")
        if is_foreign or (is_cross_site and scope.get("method") not in READING):
            return JSONResponse({"detail": "Requests from other sites are refused."}, 403)
        return None


def _hostname(host: str) -> str | None:
    """
    >>> _hostname("[::1]:8080"), _hostname("Lab.example"), _hostname("[")
    ('::1', 'lab.example', None)
    """
    try:
        return urlsplit(f"//{host}").hostname
    except ValueError:
        return None
