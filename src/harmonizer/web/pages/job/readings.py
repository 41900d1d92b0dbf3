"""The Readings tab: each series by site and depth, beside the choices that shaped it."""

from functools import partial

from nicegui import ui
from starlette.concurrency import run_in_threadpool

from harmonizer.prepass.series.verdict import DECISIONS
from harmonizer.questions.base import Placeholder
from harmonizer.report.plot import has_readings
from harmonizer.report.review import Review
from harmonizer.web.pages.job.answer_forms import AnswerForms
from harmonizer.web.pages.job.dialog import JobDialog
from harmonizer.web.pages.job.session import Panel, Session
from harmonizer.web.pages.job.source_columns import ColumnTable
from harmonizer.web.pages.job.spans import draw_doubtful, draw_withheld
from harmonizer.web.pages.widgets import Live, button, div, empty, shortened, span, tag, text_input
from harmonizer.web.service.readings import Readings, readings
from harmonizer.wording import counted

LISTED = 60
VERDICTS = {"INCLUDE": "good", "EXCLUDE": "bad"}


class ReadingsPanel(Panel):
    title, key = "Readings", "r"
    applies = staticmethod(has_readings)

    def __init__(self, session: Session) -> None:
        super().__init__(session)
        with div("halves fill"):
            with div("card scroll stack"):
                self.heading = Live(div("row spread"))
                text_input("", self._search, "Search the columns and answers", "Search", "search")
                self.columns = ColumnTable(session)
                self.choices = Live(div("stack"))
            with div("card scroll stack"):
                self.doubtful, self.withheld = Live(div("stack tight")), Live(div("stack tight"))
                self.plot = Live(div())
        self.query = ""

    async def show(self, review: Review, is_own: bool) -> None:
        found = await run_in_threadpool(readings, review)
        self.plot.show((found.plot, found.exclusion), partial(_draw_plot, found))
        self.doubtful.show(found.doubtful, partial(draw_doubtful, self.session, found.doubtful))
        self.withheld.show(found.withheld, partial(draw_withheld, self.session, found.withheld))
        self.columns.show(found.columns, self.query)
        self.heading.show(found.verdict, partial(_draw_heading, found.verdict))
        self.choices.show((found.choices, found.steps, self.query), partial(self._draw_choices, found))

    async def _search(self, query: str) -> None:
        self.query = query.casefold().strip()
        if self.session.review:
            await self.show(self.session.review, True)

    def _draw_choices(self, found: Readings) -> None:
        chosen = [each for each in found.choices if self.query in f"{each.topic} {each.question}".casefold()]
        for choice in chosen[:LISTED]:
            with div("choice"):
                div("quiet", shortened(choice.question))
                with div("row spread nowrap"):
                    with div("row tight"):
                        span("strong", shortened(choice.label_of(choice.value or "no answer"), 80))
                        if choice.outcome != "resolved":
                            span("pill warn", "assumed")
                    label = f"Change: {choice.question}"
                    button("Change", partial(self._ask, choice), "btn plain edits", aria_label=label)
        if chosen[LISTED:]:
            div("quiet", f"And {len(chosen) - LISTED:,} more. Search for a file or a topic.")
        with tag("details"):
            tag("summary", "", counted(len(found.steps), "step"))
            with tag("ol", "quiet"):
                for step in found.steps[: 10 * LISTED]:
                    tag("li", "", shortened(step))

    def _ask(self, choice: Placeholder) -> None:
        session, seen = self.session, self.session.version

        async def answer(value: str) -> None:
            nonlocal seen
            if await session.decide(partial(session.bench.answer, choice.id, value, seen)):
                dialog.close()
            seen = session.version

        async def refresh() -> None:
            latest = session.review and session.review.questions.get(choice.id)
            now.text = (
                f"Now: {latest.label_of(latest.value or 'no answer')}"
                if latest
                else "This is no longer asked."
            )

        dialog = JobDialog(session, "Change an answer", refresh)
        with dialog.body:
            tag("p", "strong", choice.question)
            tag("p", "quiet", choice.reason)
            now = div("written", f"Now: {choice.label_of(choice.value or 'no answer')}")
            with div("row tight"):
                for each in choice.candidates:
                    button(
                        shortened(choice.label_of(each.value), 60),
                        partial(answer, each.value),
                        title=each.reason or None,
                    )
            AnswerForms(session, choice, answer, {each.value for each in choice.candidates}).draw()


def _draw_heading(verdict: str) -> None:
    tag("h3", "", "How it was read")
    span(f"pill {VERDICTS.get(verdict, 'warn')}", DECISIONS.get(verdict, verdict))


def _draw_plot(found: Readings) -> None:
    if found.plot:
        ui.html(found.plot, sanitize=False).classes("plot")
    else:
        empty("No readings", found.exclusion or "They appear here once each has a time, a site and a value.")
