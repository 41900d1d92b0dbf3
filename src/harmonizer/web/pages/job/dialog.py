"""A dialog that changes a job."""

from collections.abc import Awaitable, Callable
from functools import partial

from harmonizer.web.pages.components import unsaved_in
from harmonizer.web.pages.job.session import Session
from harmonizer.web.pages.widgets import Live, button, div, modal, shortened, span


class JobDialog:
    """It follows the job's changes, and closes on something unsaved only if told to discard it."""

    def __init__(
        self, session: Session, title: str, refresh: Callable[[], Awaitable[None]], classes: str = ""
    ) -> None:
        self.session, self.refresh = session, refresh
        with session.frame.client.content:
            self._dialog, self.body = modal(title, classes, self.leave)
        with self.body:
            self._warning = Live(div("row spread nowrap notice", role="alert"))
        self._warning.element.set_visibility(False)
        session.watchers.append(self._follow)

    def close(self) -> None:
        if self._follow in self.session.watchers:
            self.session.watchers.remove(self._follow)
        self._dialog.close()

    async def leave(self) -> None:
        if unsaved_in(self.body):
            self._warn()
        else:
            self.close()

    async def _follow(self) -> None:
        await self.refresh()
        if self._warning.element.visible:
            self._warn()

    def _warn(self) -> None:
        unsaved = unsaved_in(self.body)
        self._warning.element.set_visibility(bool(unsaved))
        self._warning.show(unsaved, partial(self._draw_warning, unsaved))

    def _draw_warning(self, unsaved: str) -> None:
        span("", shortened(f"Not saved yet: {unsaved}."))
        button("Discard and close", self.close, "btn nowrap")
