"""The job's page: its header, and the tabs."""

import asyncio
from functools import partial

from nicegui import ui
from starlette.concurrency import run_in_threadpool

from harmonizer.ledger.entries import describe_entry
from harmonizer.questions import ABOUT_THE_ROWS
from harmonizer.report.map_points import count_strays
from harmonizer.report.review import Review
from harmonizer.web.pages.frame import Frame
from harmonizer.web.pages.job.columns import ColumnsPanel
from harmonizer.web.pages.job.data import DataPanel
from harmonizer.web.pages.job.downloads import DownloadsPanel
from harmonizer.web.pages.job.header import Header
from harmonizer.web.pages.job.history import HistoryPanel
from harmonizer.web.pages.job.leaving import open_leaving
from harmonizer.web.pages.job.places import PlacesPanel
from harmonizer.web.pages.job.proposals import DocumentsPanel, ProposalsPanel
from harmonizer.web.pages.job.questions import QuestionsPanel
from harmonizer.web.pages.job.readings import ReadingsPanel
from harmonizer.web.pages.job.reviews import ReviewPanel
from harmonizer.web.pages.job.samples import SamplesPanel
from harmonizer.web.pages.job.session import Panel, Session
from harmonizer.web.pages.job.sites import SitesPanel
from harmonizer.web.pages.job.submit import SubmitPanel
from harmonizer.web.pages.job.tables import TablesPanel
from harmonizer.web.pages.widgets import button, div, shortened, span, tag

PANELS: dict[str, type[Panel]] = {
    panel.title.lower(): panel
    for panel in (
        QuestionsPanel,
        ProposalsPanel,
        DocumentsPanel,
        ReadingsPanel,
        TablesPanel,
        SamplesPanel,
        ColumnsPanel,
        SitesPanel,
        DataPanel,
        PlacesPanel,
        ReviewPanel,
        HistoryPanel,
        SubmitPanel,
        DownloadsPanel,
    )
}


async def job_page(frame: Frame) -> None:
    bench = await run_in_threadpool(frame.service.job, frame.path["job_id"], frame.query.get("archive"))
    session = Session(frame, bench, await run_in_threadpool(bench.status))
    frame.title(session.status.title)
    frame.main.classes("workbench" if session.may_edit else "workbench read-only")
    JobPage(session)
    await session.poll()
    frame.poll(session.poll)


class JobPage:
    def __init__(self, session: Session) -> None:
        self.session = session
        session.redraw, session.open_tab = self.redraw, self.open_tab
        first = "questions" if session.may_edit and session.status.review != "requested" else "review"
        self.tab = tab if (tab := session.frame.query.get("tab", "")) in PANELS else first
        self.panels: dict[str, tuple[Panel, ui.element]] = {}
        self._drawn: tuple[object, ...] | None = None
        self._turn = asyncio.Lock()
        self.header = Header(session)
        with tag("nav", "tabs", aria_label="Views of the job") as self.bar:
            self.buttons = {
                name: button(
                    panel.title,
                    partial(self.open_tab, name),
                    "tab",
                    key=panel.key,
                    title=f"Key: {panel.key.upper()}",
                )
                for name, panel in PANELS.items()
            }
            with self.buttons["questions"]:
                self.count = span("count")
            with self.buttons["places"]:
                self.strays = span("dot", role="img", aria_label="Some are in doubt")
            span("push")
            self.leave = button("Leave samples out…", self._leave_out, "btn plain keyed", key="l")
            self.undo = button("Undo", session.undo_last, "btn plain keyed edits", key="u")
        self.body = div("panels")

    async def open_tab(
        self, name: str, slot: str | None = None, row: int | None = None, output: str | None = None
    ) -> None:
        self.tab = name
        self.session.frame.keep_address(self.session.page(name))
        await self.redraw(True)
        if slot and name in self.panels:
            await self.panels[name][0].point_at(slot, row, output)

    async def _leave_out(self) -> None:
        await open_leaving(
            self.session, self.panels[self.tab][0].chosen_rows() if self.tab in self.panels else []
        )

    async def redraw(self, is_own: bool) -> None:
        async with self._turn:
            await self._show_tab(is_own)
            await self.header.show()

    async def _show_tab(self, is_own: bool) -> None:
        review = self.session.review
        self.bar.set_visibility(review is not None)
        for name, panel in PANELS.items():
            is_allowed = self.session.may_edit or not panel.is_editor
            self.buttons[name].set_visibility(is_allowed and (review is None or panel.applies(review.state)))
        self.leave.set_visibility(self.buttons["samples"].visible)
        is_unchosen = (
            self._drawn is None and self.tab == "questions" and "tab" not in self.session.frame.query
        )
        if review and is_unchosen and _has_facts(review):
            self.tab = "documents"
        tab = self.tab = self.tab if self.buttons[self.tab].visible else "questions"
        shown = tab, self.session.version, self.session.status.handover.events, self.session.has_unseen
        if review is None or self._drawn == shown:
            return
        self._drawn = shown
        self.count.text = f"{review.summary.open:,}" if review.summary.open else ""
        self.strays.classes(
            replace="dot on" if await run_in_threadpool(count_strays, review.state) else "dot"
        )
        self.undo.props["disabled"] = not self.session.undoable
        # A change may have been made since this review. It draws the page again.
        known = [each for each in self.session.undoable if each <= review.state.version]
        last = (describe_entry(review.state.entries, each) for each in known[-1:])
        self.undo.props["title"] = shortened(next(last, "You have changed nothing here."))
        if tab not in self.panels:
            with self.body, div("panel") as element:
                self.panels[tab] = PANELS[tab](self.session), element
        await self.panels[tab][0].show(review, is_own)
        for name, control in self.buttons.items():
            control.props["aria-current"] = name == tab
        for name, (_, each) in self.panels.items():
            each.set_visibility(name == tab)


def _has_facts(review: Review) -> bool:
    """Whether the documents' facts are what to settle first."""
    first = next(
        (
            each
            for each in review.blockers
            if isinstance(each, ABOUT_THE_ROWS) or "documents" in each.remedies
        ),
        None,
    )
    return first is not None and "documents" in first.remedies
