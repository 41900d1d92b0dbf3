"""One person's view of one job: what they are looking at, and how their changes reach it."""

import asyncio
from collections.abc import Awaitable, Callable
from typing import ClassVar

from starlette.concurrency import run_in_threadpool

from harmonizer.errors import NotFound
from harmonizer.ledger.state import State
from harmonizer.report.review import Review
from harmonizer.web.pages.frame import Frame
from harmonizer.web.pages.widgets import url
from harmonizer.web.service.change import Change
from harmonizer.web.service.history import own_changes
from harmonizer.web.service.reviewing import has_unseen
from harmonizer.web.service.workbench import JobStatus, Workbench


class Session:
    def __init__(self, frame: Frame, bench: Workbench, status: JobStatus) -> None:
        self.frame, self.bench, self.status = frame, bench, status
        self.review: Review | None = None
        self.undoable: list[int] = []
        """The first entry of each change that this person made, here or before the page opened."""
        self.redraw: Callable[[bool], Awaitable[None]]
        """Draws the page again. Told whether the change was this person's own."""
        self.open_tab: Callable[..., Awaitable[None]]
        self.watchers: list[Callable[[], Awaitable[None]]] = []
        """Called when the job has changed, to bring the open dialogs up to date."""
        self._own: set[int] = set()
        self._turn = asyncio.Lock()
        self._failed_version: int | None = None
        self._is_gone = self.is_deciding = False
        self.grouped_by = ""
        """The column by which a slot was last filled: the next slot probably differs by it too."""
        self.sites_by: str | None = None
        """The column that names the sites, if this person has chosen one."""

        self._first_seen = status.version if status.status == "completed" else None

    @property
    def may_edit(self) -> bool:
        return "edit" in self.status.rights

    @property
    def last_seen(self) -> int:
        """The version that this person saw: in the report, among the changes, or as the page opened."""
        read = self.status.handover.seen_by(self.frame.service.actor)
        return read if read is not None else self.version if self._first_seen is None else self._first_seen

    @property
    def has_unseen(self) -> bool:
        """Whether a reviewer must look at others' decisions before signing."""
        entries, name = self.review.state.entries if self.review else (), self.frame.service.actor
        return "sign_off" in self.status.rights and has_unseen(entries, self.last_seen, name)

    async def acknowledge(self, version: int) -> None:
        self._first_seen = version
        await self.manage(
            lambda: self.bench.reviewing().mark_seen(version) if self.frame.service.actor else None
        )

    @property
    def version(self) -> int:
        return self.review.state.version if self.review else 0

    def past_own(self, seen: int) -> int:
        """A version, moved past the changes that were made on this page right after it."""
        while seen + 1 in self._own:
            seen += 1
        return seen

    def say_unsaved(self, entered: str) -> None:
        """Tell the person that what they entered, if anything, has not become a decision."""
        if entered:
            self.frame.say(f"Not saved: {entered}.", "bad")

    def api(self, *parts: str, **query: object) -> str:
        return url("api", "jobs", self.bench.id, *parts, archive=self.bench.archive, **query)

    def page(self, tab: str, archive: str | None = None) -> str:
        return url("job", self.bench.id, archive=archive or self.bench.archive, tab=tab)

    async def poll(self) -> None:
        if not self._turn.locked() and not self._is_gone:
            async with self._turn:
                await self._refresh(is_own=False)

    async def decide(self, operation: Callable[[], Change], can_undo: bool = True) -> Change | None:
        """Make a change and show its result. None if it was refused."""
        self.is_deciding = True
        try:
            async with self._turn:
                if change := await self.frame.attempt(operation):
                    self._own.update(change.entries)
                    self.undoable += change.entries[:1] if can_undo else []
                    self.frame.say(change.description)
                await self._refresh(is_own=change is not None)
                return change
        finally:
            self.is_deciding = False

    async def undo_last(self) -> None:
        if self.undoable:
            number = self.undoable.pop()
            await self.decide(lambda: self.bench.undo(number), can_undo=False)

    async def manage(
        self, operation: Callable[[], None], complain: Callable[[str], object] | None = None
    ) -> None:
        async with self._turn:
            await self.frame.attempt(operation, complain)
            await self._refresh(is_own=True)

    async def _refresh(self, is_own: bool) -> None:
        try:
            self.status = await run_in_threadpool(self.bench.status)
        except NotFound as error:
            self._is_gone = True
            self.frame.show_error(str(error))
            return
        before = self.version
        if self.status.summary and self.status.version not in (self.version, self._failed_version):
            # A job whose files are damaged still gets its header, from which it can be deleted.
            review = await self.frame.attempt(self.bench.review)
            if review and not self.review:
                self.undoable = own_changes(
                    review.state.entries, self.frame.service.actor, review.state.history.archive
                )
            self.review, self._failed_version = review or self.review, None if review else self.status.version
        if self._first_seen is None and self.status.status == "completed":
            self._first_seen = self.version
        await self.redraw(is_own)
        for watcher in list(self.watchers) if self.version != before else ():
            await watcher()


class Panel:
    """A tab. It is built when first opened, and brought up to date only while it is in view."""

    title: ClassVar[str]
    key: ClassVar[str]
    is_editor: ClassVar[bool] = False
    """Whether it is only for changing the job, and so hidden from those who may not."""

    def __init__(self, session: Session) -> None:
        self.session = session

    async def show(self, review: Review, is_own: bool) -> None:
        raise NotImplementedError

    @staticmethod
    def applies(state: State) -> bool:
        """Whether a job has this tab."""
        return True

    def chosen_rows(self) -> list[int]:
        """The samples that are ticked or in focus, as rows of the shaped table."""
        return []

    async def point_at(self, slot: str, row: int | None = None, output: str | None = None) -> None:
        """Bring a slot, or one of its cells, into view, if the panel has a place for it."""


class SamplesOnly(Panel):
    @staticmethod
    def applies(state: State) -> bool:
        return state.target.prepass.has_samples
