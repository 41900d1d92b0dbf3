"""`/`: the list of jobs."""

from functools import partial
from typing import cast

from starlette.concurrency import run_in_threadpool

from harmonizer.ledger.handover import STAGES, Stage
from harmonizer.web.pages.frame import Frame
from harmonizer.web.pages.job.handover import TONES
from harmonizer.web.pages.new import example_buttons
from harmonizer.web.pages.widgets import (
    Live,
    ago,
    button,
    checkbox,
    div,
    empty,
    link,
    pager,
    select,
    shortened,
    span,
    table,
    tag,
    text_input,
    url,
)
from harmonizer.web.service.drafts import JobForm
from harmonizer.web.service.listing import Filter, JobInfo, JobList
from harmonizer.wording import counted

PAGE_SIZE = 25
FILTERS = {
    "": "All jobs",
    "open": "Needs answers",
    "ready": "Ready to submit",
    "active": "Running",
    "failed": "Failed",
    "cancelled": "Cancelled",
}


async def jobs_page(frame: Frame) -> None:
    frame.title("Jobs")
    page = JobsPage(frame, list(await run_in_threadpool(frame.service.examples)))
    await page.refresh()
    frame.poll(page.refresh)


class JobsPage:
    def __init__(self, frame: Frame, examples: list[str]) -> None:
        self.frame, self.examples = frame, examples
        self.query, self.offset = frame.query.get("q", ""), frame.number("offset")
        self.status = status if (status := frame.query.get("status", "")) in FILTERS else ""
        self.owner = frame.query.get("owner", "")
        self.review = review if (review := frame.query.get("review", "")) in STAGES else ""
        with div("row spread"):
            with div("row"):
                tag("h1", "", "Jobs")
                self.queue = Live(div())
            with div("row"):
                hint = "Search by name, file or study"
                text_input(self.query, self._search, "Search jobs", hint, "search", data_key="/").classes(
                    "wide"
                )
                select(FILTERS, self.status, partial(self._filter, "status"), "Status")
                self.stages, self.owners = Live(div()), Live(div())
                if frame.may("edit"):
                    link("New job", "/new", "btn primary", data_key="n")
        self.ticked = dict.fromkeys(filter(None, frame.query.get("ticked", "").split(",")))
        self.together = Live(div("row"))
        self._show_ticked()
        self.list = Live(div("stack"))
        self.rows: dict[str, Live] = {}

    async def refresh(self) -> None:
        asked = self._address()
        status, review = cast(Filter, self.status) or None, cast(Stage, self.review) or None
        found = await run_in_threadpool(
            self.frame.service.jobs, self.query, status, self.offset, PAGE_SIZE, self.owner, review
        )
        if asked == self._address() and self.offset and not found.jobs:
            await self._go(max(found.total - 1, 0) // PAGE_SIZE * PAGE_SIZE)
        elif asked == self._address():
            self._show_filters(found)
            self.list.show((asked, found.total, [job.id for job in found.jobs]), partial(self._draw, found))
            for job in found.jobs:
                self.rows[job.id].show((job, ago(job.created_at)), partial(self._draw_row, job))

    def _draw_row(self, job: JobInfo) -> None:
        _draw_cells(job)
        with tag("td"):
            if job.has_readings:
                checkbox("Combine", job.id in self.ticked, partial(self._tick, job.id), "check above")

    def _tick(self, job_id: str, is_ticked: bool) -> None:
        self.ticked = {each: None for each in (*self.ticked, job_id) if is_ticked or each != job_id}
        self._keep_address()
        self._show_ticked()

    def _show_ticked(self) -> None:
        def draw() -> None:
            if len(self.ticked) > 1:
                link(
                    f"Combine the {len(self.ticked)} ticked",
                    url("combined", jobs=",".join(self.ticked)),
                    "btn primary",
                )
            elif self.ticked:
                span("quiet", "Tick another job of readings to combine them.")

        self.together.show(list(self.ticked), draw)

    async def _search(self, query: str) -> None:
        if query != self.query:
            self.query = query
            await self._go(0)

    async def _filter(self, name: str, value: str) -> None:
        setattr(self, name, value)
        await self._go(0)

    def _address(self, ticked: str = "") -> str:
        filters = {"status": self.status, "owner": self.owner, "review": self.review}
        return url(q=self.query, **filters, offset=self.offset, ticked=ticked)

    def _keep_address(self) -> None:
        self.frame.keep_address(self._address(",".join(self.ticked)))

    def _show_filters(self, found: JobList) -> None:
        def draw_queue() -> None:
            if found.to_review and self.frame.may("sign_off") and self.review != "requested":
                text = f"{counted(found.to_review, 'job waits', 'jobs wait')} for review"
                button(text, partial(self._filter, "review", "requested"), "btn warn")

        stages = {"": "Any review state", **{str(key): text for key, text in STAGES.items()}}
        owners = {"": "Any owner"} | {each: each for each in (*found.owners, self.owner) if each}
        self.queue.show((found.to_review, self.review), draw_queue)
        self.stages.show(
            self.review, partial(select, stages, self.review, partial(self._filter, "review"), "Review")
        )
        self.owners.show(owners, partial(select, owners, self.owner, partial(self._filter, "owner"), "Owner"))

    async def _go(self, offset: int) -> None:
        self.offset = offset
        self._keep_address()
        await self.refresh()

    def _draw(self, found: JobList) -> None:
        if not found.total and (self.query or self.status or self.owner or self.review):
            empty("No job matches", "Try other words, or all jobs.")
        elif not found.total and not self.frame.may("edit"):
            empty("No jobs yet", "They appear here when a curator starts one.")
        elif not found.total:
            text = "Give it a spreadsheet. Harmonizer converts what is certain, and asks about the rest."
            with empty("No jobs yet", text):
                link("Upload a spreadsheet", "/new", "btn primary")
                tag("p", "quiet", "or try an example")
                example_buttons(self.frame, self.examples, JobForm)
        else:
            headings = (
                "Job",
                "Status",
                "Review",
                "Owner",
                "Interface",
                "Rows",
                "Columns mapped",
                "Started",
                "With others",
            )
            with div("card flush"), table(*headings, classes="jobs"):
                self.rows = {job.id: Live(tag("tr")) for job in found.jobs}
            pager(self.offset, PAGE_SIZE, found.total, self._go)


def _draw_cells(job: JobInfo) -> None:
    summary = job.summary
    with tag("td"):
        link(shortened(job.title, 70), url("job", job.id), "strong cover")
        if about := job.source_filename if job.name else job.context:
            div("quiet clip", shortened(about, 120))
    with tag("td"):
        text, tone = status_label(job)
        span(f"pill {tone}", text)
    with tag("td"):
        if job.review != "none":
            span(f"pill {TONES.get(job.review, 'warn')}", STAGES[job.review])
        if job.open_comments:
            div("quiet", counted(job.open_comments, "open comment"))
    tag("td", "", shortened(job.owner, 40))
    tag("td", "", (job.interface or job.target).removesuffix("Interface"))
    tag("td", "", f"{summary.rows:,}" if summary else "")
    tag("td", "", f"{summary.columns_mapped} of {summary.columns}" if summary else "")
    tag("td", "quiet", ago(job.created_at), title=f"{job.created_at:%Y-%m-%d %H:%M} UTC")


def status_label(job: JobInfo) -> tuple[str, str]:
    """A few words on where a job stands, and their tone."""
    if job.is_active:
        return shortened(job.stage or ("Waiting" if job.status == "pending" else "Running"), 40), "busy"
    if job.status != "completed" or job.summary is None:
        return job.status.capitalize(), "bad" if job.status == "failed" else ""
    if job.summary.ready:
        return "Ready to submit", "good"
    if not job.summary.blocking:
        return "Nothing to submit", ""
    return f"{counted(job.summary.blocking, 'answer')} needed", "warn"
