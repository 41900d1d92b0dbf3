"""The Review tab: what deserves a second look, what has changed since the last, and the comments."""

from functools import partial

from starlette.concurrency import run_in_threadpool

from harmonizer.report.differences import Differences
from harmonizer.report.plain import plain
from harmonizer.report.review import Review
from harmonizer.report.second_look import second_looks
from harmonizer.web.pages.job.handover import ask_for_comment, draw_open_comments
from harmonizer.web.pages.job.session import Panel, Session
from harmonizer.web.pages.widgets import Live, button, div, link, shortened, span, table, tag
from harmonizer.wording import counted

LISTED = 40


class ReviewPanel(Panel):
    title, key = "Review", "v"

    def __init__(self, session: Session) -> None:
        super().__init__(session)
        with div("halves fill"):
            with div("card scroll stack", tabindex=0):
                self.changed, self.looks = Live(div("stack tight")), Live(div("stack tight"))
            with div("card scroll stack", tabindex=0):
                with div("row spread"):
                    tag("h2", "", "Comments")
                    button("Comment on the job…", partial(ask_for_comment, session))
                div("quiet", "Comment on a column under Columns, and on a cell under Data.")
                self.comments = Live(div("stack tight"))

    async def show(self, review: Review, is_own: bool) -> None:
        session, handover = self.session, self.session.status.handover
        known = (handover.reviewed, session.last_seen if session.has_unseen else None)
        since = min((each for each in known if each is not None), default=review.state.version)
        found = None
        if since < review.state.version:
            found = await session.frame.attempt(partial(session.bench.reviewing().changes, since))
        self.changed.show((found, session.has_unseen), partial(self._draw_changes, found))
        looks = await run_in_threadpool(second_looks, review)
        self.looks.show(looks, partial(self._draw_looks, looks))
        self.comments.show(handover.told, self._draw_comments)

    def _draw_changes(self, found: Differences | None) -> None:
        if found is None:
            return
        with div("row spread"):
            tag("h2", "", f"What changed since version {found.since}")
            if self.session.has_unseen:
                button("I have seen this", partial(self.session.acknowledge, found.version), "btn primary")
        for text in found.rows:
            div("notice", shortened(text, 600))
        if found.cells:
            with table("Sample", "Slot", "Was", "Is"):
                for each in found.cells:
                    with tag("tr"):
                        tag("td", "strong", shortened(each.sample or f"Row {each.row + 1}", 60))
                        tag("td", "", each.slot)
                        tag("td", "quiet", shortened(each.old or "(blank)", 120))
                        tag("td", "written", shortened(each.new or "(blank)", 120))
        more = f", of which {len(found.cells):,} are listed" * (found.total > len(found.cells))
        div("quiet", f"{counted(found.total, 'cell')} changed{more}.")
        with tag("details", open=None if found.cells else ""):
            tag("summary", "", counted(len(found.decisions), "decision"))
            for decided in found.decisions[-10 * LISTED :]:
                div("quiet", shortened(f"{decided.actor or 'A curator'}: {plain(decided.description)}"))

    def _draw_looks(self, looks: list[str]) -> None:
        with div("row spread"):
            tag("h2", "", "Worth a second look")
            report = self.session.api("files", "curation_report.html", inline="true")
            link("Read the report", report, "btn", target="_blank")
        if not looks:
            div("quiet", "No value of the files was overruled or withheld, and none lies far from the rest.")
            return
        with tag("ol", "steps"):
            for text in looks[:LISTED]:
                tag("li", "", shortened(text))

    def _draw_comments(self) -> None:
        draw_open_comments(self.session)
        handover = self.session.status.handover
        if earlier := [each for each in handover.told if each not in handover.open_comments]:
            tag("h3", "", "So far")
        for each in earlier[::-1][: 5 * LISTED]:
            with div():
                span("strong", f"{each.name} ")
                span("quiet", f"{each.time:%d %b %Y, %H:%M} UTC, version {each.version}")
                div("lines", each.describe())
