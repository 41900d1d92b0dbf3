"""Logging in and out. A plain form, so that a stranger gets no socket and holds no memory."""

import re
from html import escape
from typing import Annotated

from fastapi import APIRouter, Form, Query, Request
from fastapi.responses import HTMLResponse, RedirectResponse, Response

from harmonizer.accounts.credentials import SESSION_LENGTH, Credentials
from harmonizer.accounts.throttle import MINUTES
from harmonizer.accounts.users import Users
from harmonizer.errors import NotLoggedIn, TooMany
from harmonizer.version import VERSION
from harmonizer.web.identity import SESSION_COOKIE

router = APIRouter(include_in_schema=False)

Text = Annotated[str, Form()]
Next = Annotated[str, Query(alias="next")]
LOCAL_ADDRESS = re.compile(r"/(?![/\\])[!-~]*")
PAGE = """<!doctype html>
<html lang="en">
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<title>Log in · Harmonizer</title>
<link rel="icon" href="/static/icon.svg">
<link rel="stylesheet" href="/static/app.css?{version}">
<body class="login">
<header class="top"><a class="brand" href="/">Harmonizer</a></header>
<main><form class="card stack" method="post">
<h1>Log in</h1>
<div class="notice" role="status">{news}</div>
<label class="field"><span class="field-name">Name</span>
<input class="input" name="name" value="{name}" autocomplete="username" required autofocus>
</label>
<label class="field"><span class="field-name">Password</span>
<input class="input" name="password" type="password" autocomplete="current-password" required>
</label>
<div class="notice bad" role="alert">{error}</div>
<button class="btn primary large">Log in</button>
<p class="hint">An admin can give you an account, or a new password.</p>
</form></main>
"""


@router.get("/login")
async def login_form(changed: bool = False) -> Response:
    return _form(news="Your password is changed. Log in with the new one." * changed)


@router.post("/login")
def log_in(request: Request, name: Text = "", password: Text = "", address: Next = "/") -> Response:
    database = request.app.state.installation.store.database
    try:
        user = Users(database).verify(name, password, request.client.host if request.client else "")
    except NotLoggedIn as error:
        return _form(name, str(error), 401)
    except TooMany as error:
        refusal = _form(name, str(error), 429)
        refusal.headers["Retry-After"] = str(MINUTES * 60)
        return refusal
    response = RedirectResponse(address if LOCAL_ADDRESS.fullmatch(address) else "/", 303)
    response.set_cookie(
        SESSION_COOKIE,
        Credentials(database).start_session(user),
        max_age=int(SESSION_LENGTH.total_seconds()),
        httponly=True,
        samesite="lax",
        # Behind a proxy, only the Origin header shows that the browser used TLS.
        secure=request.headers.get("origin", str(request.url)).startswith("https:"),
    )
    return response


@router.post("/logout")
def log_out(request: Request) -> Response:
    Credentials(request.app.state.installation.store.database).end(request.cookies.get(SESSION_COOKIE, ""))
    response = RedirectResponse("/login", 303)
    response.delete_cookie(SESSION_COOKIE)
    return response


def _form(name: str = "", error: str = "", status: int = 200, news: str = "") -> Response:
    page = PAGE.format(version=VERSION, name=escape(name), error=escape(error), news=news)
    return HTMLResponse(page, status, {"Cache-Control": "no-store"})
