"""What every page has: the top bar, a place for messages, and the person's service."""

import json
import logging
from collections.abc import Awaitable, Callable
from importlib.metadata import version
from typing import TypeVar
from urllib.parse import quote

from fastapi import Request
from nicegui import ui
from starlette.concurrency import run_in_threadpool

from harmonizer.accounts.access import RIGHTS, Right
from harmonizer.accounts.users import User
from harmonizer.errors import HarmonizerError, NotLoggedIn
from harmonizer.job.transient_errors import transient_as_unavailable, transient_cause
from harmonizer.web.identity import NAME_COOKIE, NAME_LENGTH, clean_name
from harmonizer.web.pages.widgets import button, div, empty, link, shortened, span, tag, text_input
from harmonizer.web.service.user_service import UserService

logger = logging.getLogger(__name__)

T = TypeVar("T")

SECTIONS = {"/": "Jobs", "/new": "New job", "/schema": "Schema", "/admin": "Admin"}
VERSION = version("harmonizer")
SECTION_RIGHTS: dict[str, Right] = {"/new": "edit", "/admin": "administer"}
HEAD = (
    f'<link rel="stylesheet" href="/static/app.css?{VERSION}">'
    f'<link rel="stylesheet" href="/static/workbench.css?{VERSION}">'
    f'<script defer src="/static/keys.js?{VERSION}"></script>'
    f'<script defer src="/static/messages.js?{VERSION}"></script>'
)
POLL_SECONDS = 1.0


class Frame:
    def __init__(self, service: UserService, request: Request) -> None:
        self.service, self.path, self.query = service, request.path_params, request.query_params
        self.client = ui.context.client
        self.user: User | None = request.scope.get("user")
        ui.add_head_html(HEAD)
        section = "/" + request.url.path.split("/")[1]
        with tag("header", "top"):
            link("Harmonizer", "/", "brand")
            with tag("nav", aria_label="Main"):
                for href, name in SECTIONS.items():
                    is_here = href == (section if section in SECTIONS else "/")
                    if self.may(SECTION_RIGHTS.get(href, "read")):
                        link(name, href, aria_current="page" if is_here and section != "/account" else None)
            self._draw_person()
        self.main = tag("main", "page")
        self._messages = div("messages", role="status", aria_live="polite")
        self.client.on_exception(self._report)
        if self.user:
            self.poll(self._watch_login)

    def may(self, right: Right) -> bool:
        """Whether the user's role has a right.

        Only for deciding what to show: operations check for themselves.
        """
        return self.user is None or right in RIGHTS[self.user.role]

    def title(self, text: str) -> None:
        ui.page_title(f"{shortened(text, 60)} · Harmonizer")

    def number(self, name: str) -> int:
        """A number from the query string, or 0 if it is missing or not a number."""
        text = self.query.get(name, "")
        return int(text) if text.isascii() and text.isdigit() and len(text) < 8 else 0

    def go(self, address: str) -> None:
        self.client.open(address)

    def back_to_jobs(self, message: str) -> None:
        """Go to the list of jobs, with the search that it last had in this tab, and show a message there."""
        self.client.run_javascript(
            f"sessionStorage.said = {json.dumps(message)}; location = '/' + (sessionStorage.jobs ?? '')"
        )

    def keep_address(self, address: str) -> None:
        """Replace the browser's address, so that a reload comes back to the same view."""
        self.client.run_javascript(f"history.replaceState(null, '', {json.dumps(address)})")

    def poll(self, refresh: Callable[[], Awaitable[object]]) -> None:
        async def tick() -> None:
            try:
                with transient_as_unavailable():
                    await refresh()
            except NotLoggedIn:
                self._reload()
            except HarmonizerError as error:
                self._complain(str(error))

        with self.client.content:
            ui.timer(POLL_SECONDS, tick, immediate=False)

    async def attempt(
        self, operation: Callable[[], T], complain: Callable[[str], object] | None = None
    ) -> T | None:
        """Run an operation off the event loop. If it is refused, say why and return None."""
        try:
            with transient_as_unavailable():
                return await run_in_threadpool(operation)
        except HarmonizerError as error:
            (complain or self._complain)(str(error))
        except Exception as error:
            logger.exception("An operation failed")
            (complain or self._complain)(f"An internal error: {error!r}. Please report it.")
        return None

    def say(self, text: str, tone: str = "") -> None:
        """Show a message in place of the last.

        Good news fades; a refusal stays until dismissed or replaced.
        """
        with self._messages.clear(), div(f"message {tone}"):
            span("", shortened(text, 600 if tone else 180))
            button("×", self._messages.clear, "btn plain", aria_label="Dismiss")

    def show_error(self, message: str) -> None:
        with self.main.clear(), empty("That did not work", message):
            link("Back to the jobs", "/", "btn")

    def _draw_person(self) -> None:
        if self.user:
            with tag("form", "who", method="post", action="/logout"):
                link(self.user.name, "/account", title="Your password and API tokens")
                tag("button", "", "Log out")
        else:
            hint, name = "Shown beside your decisions", self.service.actor
            self._name = text_input(
                name, self._rename, "Your name", "Your name", title=hint, maxlength=NAME_LENGTH
            )

    async def _watch_login(self) -> None:
        if await run_in_threadpool(self.service.access.user) != self.user:
            self._reload()

    def _reload(self) -> None:
        """Reload the page. The server then answers with the login form, or with the page for the new role."""
        self.client.run_javascript("window.leaving ??= location.reload() ?? true")

    def _report(self, error: Exception) -> None:
        """Say why a control did nothing, if its handler failed for a reason that the person can act on."""
        if message := transient_cause(error) or (isinstance(error, HarmonizerError) and str(error)):
            self._complain(message)

    def _complain(self, text: str) -> None:
        self.say(text, "bad")

    def rename(self, name: str) -> None:
        """Take a name that was given elsewhere than in the top bar."""
        self._rename(name)
        self._name.props["^value"] = self.service.actor
        self._name.update()

    def _rename(self, name: str) -> None:
        self.service.actor = clean_name(quote(name))
        cookie = f"{NAME_COOKIE}={quote(self.service.actor)}; path=/; max-age=31536000; samesite=strict"
        self.client.run_javascript(f"document.cookie = {json.dumps(cookie)}")
