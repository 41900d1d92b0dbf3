"""The top of a job's page: whether it is ready, what blocks it, and what it is doing."""

from functools import partial

from nicegui import ui
from starlette.concurrency import run_in_threadpool

from harmonizer.job.agent import agent_availability
from harmonizer.orchestrator.activity import Activity
from harmonizer.report.findings import Finding, archive_findings, replay_findings
from harmonizer.report.plot import doubts_of, has_readings
from harmonizer.report.review import Review
from harmonizer.web.pages.frame import POLL_SECONDS
from harmonizer.web.pages.job.archives import draw_archives
from harmonizer.web.pages.job.handover import ask_for_text, draw_handover, is_reviewing
from harmonizer.web.pages.job.session import Session
from harmonizer.web.pages.job.team import draw_team_actions
from harmonizer.web.pages.widgets import (
    Live,
    button,
    confirm,
    div,
    link,
    modal,
    on_click,
    shortened,
    span,
    tag,
    url,
)
from harmonizer.web.service.grid import Filling, completeness
from harmonizer.wording import counted

BLOCKERS_NAMED = 3
AGENT_AS_EXPECTED = ("skipped", "running", "finished", "cancelled")


class Header:
    def __init__(self, session: Session) -> None:
        self.session = session
        self._pictured: Review | None = None
        self._findings: list[Finding] = []
        self._stretches, self._is_ready = 0, False
        self._has_agent: bool | None = None
        self._activity: tuple[object, Activity] | None = None
        with div("row spread nowrap"):
            self.title = Live(div("row baseline nowrap shrink"))
            self.actions = Live(div("row tight nowrap"))
        self.archives = Live(tag("nav", "row tight archives", aria_label="Archives"))
        self._delivered: list[str] = []
        with div("card overview"):
            self.verdict = Live(div("verdict", role="status"))
            self.picture = Live(div("picture"))

    async def show(self) -> None:
        status, review = self.session.status, self.session.review
        if self._has_agent is None:
            self._has_agent = (await run_in_threadpool(agent_availability)).available
        moment = status.status, status.agent
        if self._activity is None or self._activity[0] != moment or status.is_active:
            self._activity = moment, await run_in_threadpool(self.session.bench.activity)
        activity = self._activity[1]
        if review and review is not self._pictured:
            self._pictured, bars = review, await run_in_threadpool(completeness, review.state.output)
            self._findings = await run_in_threadpool(_remarks, review)
            self._stretches = await run_in_threadpool(_count_stretches, review)
            archives = self.session.bench.archives()
            self._delivered = await run_in_threadpool(archives.delivered) if review.summary.ready else []
            self._is_ready = review.summary.ready
            if review.state.target.archives:
                found = await run_in_threadpool(archives.all)
                self._is_ready = all(each.ready for each in found.archives)
                self.archives.show(found, partial(draw_archives, self.session, found))
            self.picture.show((bars, review.summary), partial(self._draw_picture, review, bars))
        is_open = bool(review and review.summary.open)
        self.title.show(
            (
                status.name,
                review and (list(review.state.row_engines), review.summary.rows, review.summary.left_out),
            ),
            self._draw_title,
        )
        looked = is_reviewing(self.session) and (
            self.session.version,
            self.session.last_seen,
            self.session.has_unseen,
            self._is_ready,
        )
        team = status.handover.in_words(), status.rights, status.name, looked
        self.actions.show(
            (moment, is_open, activity.tokens, bool(activity.steps), self._findings, team),
            partial(self._draw_actions, is_open, activity),
        )
        shown = status.status, status.stage, status.error, activity, review and review.blockers, is_open
        self.verdict.show(
            (shown, review and review.summary.open, self._delivered, self._stretches),
            partial(self._draw_verdict, activity),
        )

    def _draw_title(self) -> None:
        status, review = self.session.status, self.session.review
        tag("h1", "clip", status.title, title=shortened(status.context or status.source_filename))
        ask = partial(ask_for_text, self.session, "Name the job", "Use this name", self.session.bench.rename)
        button("Name…", partial(ask, "Name", status.name), "text-button edits", aria_label="Name the job")
        if review:
            facts = (
                review.state.target.name,
                ", ".join(each.interface.label for each in review.state.allotment.samples.values()),
                counted(review.summary.rows, "row"),
                *[f"{review.summary.left_out:,} left out"] * bool(review.summary.left_out),
            )
            span("quiet nowrap", " · ".join(facts))

    def _draw_actions(self, is_open: bool, activity: Activity) -> None:
        session, bench, status = self.session, self.session.bench, self.session.status
        if notes := [*status.notices, *self._findings]:
            is_urgent = status.notices or any(each.severity != "info" for each in self._findings)
            button(counted(len(notes), "note"), self._show_notes, "btn warn" if is_urgent else "btn plain")
        if (status.agent or {}).get("status", "skipped") not in AGENT_AS_EXPECTED:
            button("The agent stopped early", self._show_activity, "btn warn")
        elif activity.steps:
            button(f"Agent: {_cost(activity)}", self._show_activity, "btn plain")
        draw_handover(session, self._is_ready)
        draw_team_actions(session)
        if "edit" not in status.rights:
            return
        if status.is_active:
            button("Cancel", partial(session.manage, bench.cancel))
            if status.status == "running":  # One that waits for a full disk can be deleted, to make room.
                return
        elif status.status != "completed":
            button("Retry", partial(session.manage, bench.retry), "btn primary")
            if status.summary and (status.agent or {}).get("status", "skipped") != "skipped":
                button("Finish by hand", partial(session.manage, partial(bench.retry, use_agent=False)))
        elif is_open and bench.archive in (None, status.target):
            why_not = None if self._has_agent else "No agent is set up. The Admin page says how."
            run = partial(session.manage, partial(bench.retry, use_agent=True))
            button("Run the agent on what is left", run, disabled=not self._has_agent, title=why_not)
        if status.status == "completed":
            link(
                "Reuse recipe",
                url("new", recipe=bench.id),
                "btn plain",
                title="Replay these steps on another file",
            )
        if not status.is_active:
            button("Other target…", self._offer_targets, "btn plain")
        if "own" not in status.rights:
            return
        text = f"The uploads, decisions, comments and files of {status.title!r} are removed for good."
        button(
            "Delete",
            partial(confirm, f"Delete {shortened(status.title, 60)}?", text, "Delete it", self._delete),
            "btn plain",
        )

    def _draw_verdict(self, activity: Activity) -> None:
        status, review = self.session.status, self.session.review
        if status.is_active:
            waiting = "Waiting for a worker" if status.status == "pending" else "Starting"
            _headline("busy", status.stage or waiting, activity.steps[-1] if activity.steps else "")
        elif status.status != "completed":
            text = status.error or "What was decided so far is kept. Retry to take it up again."
            _headline("bad", "The job failed" if status.status == "failed" else "The job was cancelled", text)
        elif review and review.summary.ready:
            left = review.summary.open
            optional = f"{counted(left, 'optional question')} could still add data."
            text = optional if left else "Every question is answered."
            if odd := self._stretches:
                text += f" See Readings for {counted(odd, 'doubtful stretch', 'doubtful stretches')}."
            _headline("good", f"Ready to {review.state.target.delivery.verb}", text)
            if len(self._delivered) == 1:
                address = self.session.api("files", name := self._delivered[0])
                link(f"Download {shortened(name, 45)}", address, "btn primary", download="")
            else:
                button(
                    f"See the {len(self._delivered)} files",
                    partial(self.session.open_tab, "submit"),
                    "btn primary",
                )
        elif review and not review.blockers:
            _headline("warn", "Nothing to submit", "No rows are left. History shows what left them out.")
        elif review:
            names = list(dict.fromkeys(shortened(each.topic, 60) for each in review.blockers))
            more = f" and {len(names) - BLOCKERS_NAMED} more" if len(names) > BLOCKERS_NAMED else ""
            headline = f"Not ready: {counted(len(review.blockers), 'answer')} needed"
            _headline("warn", headline, " · ".join(names[:BLOCKERS_NAMED]) + more)

    def _draw_picture(self, review: Review, bars: list[Filling]) -> None:
        summary, rows = review.summary, review.state.output.row_count or 1
        with div(
            "bars", role="img", aria_label="One bar for each slot, as high as the share of rows with a value"
        ):
            for each in bars:
                facts = f"{each.title}: {each.written:,} of {rows:,} written"
                withheld = f", {each.withheld:,} withheld" if each.withheld else ""
                bar = span("bar required" if each.required else "bar", title=facts + withheld)
                # A single withheld cell among thousands must still show.
                share = max(each.withheld / rows, 0.12) if each.withheld else 0
                written = min(each.written / rows, 1 - share)
                bar.style(f"--written: {written:.1%}; --withheld: {written + share:.1%}")
                on_click(bar, partial(self.session.open_tab, "data", each.slot))
        with div("legend"):
            span("key written", f"{counted(summary.cells_written, 'cell')} written")
            span("key withheld", f"{summary.cells_withheld:,} withheld")
            span(
                "key missing",
                f"{summary.required_slots - summary.required_slots_complete} required incomplete",
            )
            span("push", f"{summary.columns_mapped} of {summary.columns} columns mapped")

    async def _offer_targets(self) -> None:
        frame, status = self.session.frame, self.session.status

        async def start(name: str) -> None:
            if jobs := await frame.attempt(partial(frame.service.start_for_target, status.id, name)):
                frame.go(url("job", jobs[0].id))

        archives = self.session.review.state.target.archives if self.session.review else ()
        names = await run_in_threadpool(frame.service.targets)
        with modal("Read these files for another target", "narrow")[1]:
            tag("p", "", "This starts a new job from the same files. This job and its answers stay.")
            tag("p", "quiet", "Only a series' answers about times and sites go along, to another series.")
            with div("row tight"):
                for name in (each for each in names if each not in (status.target, *archives)):
                    button(name, partial(start, name))

    def _show_notes(self) -> None:
        _, body = modal("Notes on this job")
        with body:
            for notice in self.session.status.notices:
                div("notice", notice)
            for each in sorted(self._findings, key=lambda each: each.severity == "info"):
                div("" if each.severity == "info" else "notice", shortened(f"{each.message} {each.fix}", 600))

    def _show_activity(self) -> None:
        _, body = modal("The agent's latest steps")

        def draw(activity: Activity, message: str) -> None:
            with tag("ol", "steps"):
                for step in activity.steps:
                    tag("li", "", step)
            div("quiet", f"{message} {_cost(activity)}")

        def refresh() -> None:
            if self._activity:
                shown = self._activity[1], str((self.session.status.agent or {}).get("message", ""))
                view.show(shown, partial(draw, *shown))

        with body:
            view = Live(div("stack"))
            ui.timer(POLL_SECONDS, refresh)

    async def _delete(self) -> None:
        def delete() -> bool:
            self.session.bench.delete()
            return True

        if await self.session.frame.attempt(delete):
            self.session.frame.back_to_jobs(f"Deleted {shortened(self.session.status.title, 100)}.")


def _remarks(review: Review) -> list[Finding]:
    """What no longer fits, what the archive does not take, and how the files were read."""
    notes = (Finding(code=each.code, severity="info", message=each.message) for each in review.state.notes)
    return [*replay_findings(review.state), *archive_findings(review.state), *notes]


def _count_stretches(review: Review) -> int:
    return len(list(doubts_of(review.state))) if review.summary.ready and has_readings(review.state) else 0


def _headline(tone: str, headline: str, text: str) -> None:
    span(f"light {tone}")
    with div("shrink grow"):
        tag("h2", "clip", headline)
        div("quiet" if tone == "bad" else "quiet clip", text, title=text)


def _cost(activity: Activity) -> str:
    price = "" if activity.cost_usd is None else f", ${activity.cost_usd:.2f}"
    return f"{counted(activity.tokens, 'token')}{price}"
