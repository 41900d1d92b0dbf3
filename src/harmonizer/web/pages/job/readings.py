"""The Readings tab: each series by site and depth, beside the choices that shaped it."""

from functools import partial

from nicegui import ui
from starlette.concurrency import run_in_threadpool

from harmonizer.ledger.placeholders import Placeholder
from harmonizer.report.review import Review
from harmonizer.web.pages.job.session import Panel, Session
from harmonizer.web.pages.widgets import Live, button, div, empty, modal, shortened, span, tag, text_input
from harmonizer.web.service.readings import Readings, readings
from harmonizer.wording import counted

VERDICTS = {"INCLUDE": "good", "EXCLUDE": "bad"}


class ReadingsPanel(Panel):
    title, key = "Readings", "r"

    def __init__(self, session: Session) -> None:
        super().__init__(session)
        with div("split"):
            self.choices, self.plot = Live(div("card scroll stack")), Live(div("card scroll"))

    async def show(self, review: Review, is_own: bool) -> None:
        found = await run_in_threadpool(readings, review.state)
        self.plot.show((found.plot, found.exclusion), partial(_draw_plot, found))
        self.choices.show((found.verdict, found.choices, found.steps), partial(self._draw_choices, found))

    def _draw_choices(self, found: Readings) -> None:
        with div("row spread"):
            tag("h3", "", "How it was read")
            span(f"pill {VERDICTS.get(found.verdict, 'warn')}", found.verdict.replace("_", " ").capitalize())
        for choice in found.choices:
            with div("choice"):
                div("quiet", shortened(choice.question))
                with div("row spread nowrap"):
                    with div("row tight"):
                        span("strong", shortened(choice.value or "no answer", 80))
                        if choice.outcome != "resolved":
                            span("pill warn", "assumed")
                    label = f"Change: {choice.question}"
                    button("Change", partial(self._ask, choice), "btn plain", aria_label=label)
        with tag("details"):
            tag("summary", "", counted(len(found.steps), "step"))
            with tag("ol", "quiet"):
                for step in found.steps:
                    tag("li", "", shortened(step))

    def _ask(self, choice: Placeholder) -> None:
        session, seen, typed = self.session, self.session.version, [choice.value or ""]

        async def answer(value: str | None = None) -> None:
            if await session.decide(partial(session.bench.answer, choice.id, value or typed[-1], seen)):
                dialog.close()

        dialog, body = modal("Change an answer", "narrow")
        with body:
            tag("p", "strong", choice.question)
            tag("p", "quiet", choice.reason)
            with div("row"):
                for each in choice.candidates:
                    button(shortened(each.value, 60), partial(answer, each.value), title=each.reason or None)
            with div("row nowrap"):
                text_input(typed[0], typed.append, "Answer")
                button("Use this", answer, "btn primary")


def _draw_plot(found: Readings) -> None:
    if found.plot:
        ui.html(found.plot, sanitize=False).classes("plot")
    else:
        empty("No readings", found.exclusion or "They appear here once each has a time, a site and a value.")
