"""The pages."""

from collections.abc import Awaitable, Callable
from functools import partial
from pathlib import Path

from fastapi import FastAPI, Request
from fastapi.middleware.gzip import GZipMiddleware
from fastapi.staticfiles import StaticFiles
from nicegui import app as nicegui_app
from nicegui import ui

from harmonizer.errors import HarmonizerError
from harmonizer.job.transient_errors import transient_as_unavailable
from harmonizer.web.api import status_of
from harmonizer.web.identity import service_for
from harmonizer.web.pages.account import account_page
from harmonizer.web.pages.admin import admin_page
from harmonizer.web.pages.combined import combined_page
from harmonizer.web.pages.frame import Frame
from harmonizer.web.pages.job.page import job_page
from harmonizer.web.pages.jobs import jobs_page
from harmonizer.web.pages.new import new_page
from harmonizer.web.pages.schema import schema_page
from harmonizer.web.pages.slot import slot_page
from harmonizer.web.service.installation import Installation

STATIC = Path(__file__).parents[1] / "static"
BUILD_SECONDS = 120
"""The time allowed to build a page. A large job is read from disk when its page is first opened."""

Builder = Callable[[Frame], Awaitable[None]]
PAGES: dict[str, Builder] = {
    "/": jobs_page,
    "/new": new_page,
    "/job/{job_id}": job_page,
    "/combined": combined_page,
    "/schema": schema_page,
    "/schema/{target}/{slot}": slot_page,
    "/admin": admin_page,
    "/account": account_page,
}


def mount_pages(app: FastAPI, installation: Installation) -> None:
    for path, build in PAGES.items():
        _add_page(path, build, installation)
    app.mount("/static", StaticFiles(directory=STATIC))
    nicegui_app.colors(primary="#0b5f4f")
    ui.run_with(
        app,
        title="Harmonizer",
        favicon=(STATIC / "icon.svg").read_text(),
        language="en-US",
        tailwind=False,
        binding_refresh_interval=None,
        reconnect_timeout=30,
        # An hour, not NiceGUI's default of a year: our components keep their addresses over an upgrade.
        cache_control_directives="max-age=3600",
        gzip_middleware_factory=partial(GZipMiddleware, compresslevel=3),
        show_welcome_message=False,
    )


def _add_page(path: str, build: Builder, installation: Installation) -> None:
    @ui.page(path, response_timeout=BUILD_SECONDS)
    async def page(request: Request) -> None:
        frame = Frame(service_for(request, installation), request)
        try:
            with (
                frame.main,
                frame.service.access.as_of_now(frame.user),
                installation.intake.busy(),
                transient_as_unavailable(),
            ):
                await build(frame)
        except HarmonizerError as error:
            frame.show_error(str(error))
            ui.status_code(status_of(error))
