"""The Questions tab: the list on the left, one question on the right."""

from functools import partial
from itertools import groupby

from nicegui import ui
from starlette.concurrency import run_in_threadpool

from harmonizer.ledger.placeholders import Placeholder
from harmonizer.report.review import Review
from harmonizer.web.pages.job.phrases import ask, topic
from harmonizer.web.pages.job.question import QuestionCard
from harmonizer.web.pages.job.session import Panel, Session
from harmonizer.web.pages.widgets import Live, button, div, empty, link, shortened, span
from harmonizer.web.service.suggestions import confident_answers
from harmonizer.wording import counted

LISTED = 80


class QuestionsPanel(Panel):
    """The question in view changes only by this person's doing, so no key ever answers one they have not seen."""

    title, key = "Questions", "q"

    def __init__(self, session: Session) -> None:
        super().__init__(session)
        self.questions: dict[str, Placeholder] = {}
        self.card: QuestionCard | None = None
        self.items: dict[str, ui.element] = {}
        with div("split") as self.layout:
            with div("card flush queue"):
                self.accept = Live(div("accept"))
                self.list = Live(div("scroll"))
            self.detail = div("card question")
        self.done = Live(div())

    async def show(self, review: Review, is_own: bool) -> None:
        confident = {each.id: value for each, value in await run_in_threadpool(confident_answers, review)}
        before, self.questions = list(self.questions), {each.id: each for each in review.placeholders}
        self.layout.set_visibility(bool(self.questions))
        self.done.show(not self.questions, self._draw_done)
        self.accept.show(confident, partial(self._draw_accept, list(confident)))
        listed = [
            (each.id, each.blocking, topic(each, review.state.interface), ask(each), confident.get(each.id))
            for each in review.placeholders
        ]
        self.list.show(listed, partial(self._draw_list, listed))
        await self._open(self._next_in_view(before, is_own))

    def _next_in_view(self, before: list[str], is_own: bool) -> str | None:
        current = self.card.id if self.card else None
        if current is None:
            return next(iter(self.questions), None)
        if not is_own:
            return current
        if current in self.questions:
            # What an undo brought back.
            return next((each for each in self.questions if each not in before), current)
        passed = before[: before.index(current)] if current in before else []
        return next((each for each in self.questions if each not in passed), next(iter(self.questions), None))

    async def _open(self, question_id: str | None) -> None:
        if question_id is None or not self.questions:
            self.card = None
            return
        if self.card is None or self.card.id != question_id:
            card = await QuestionCard.load(self.session, self.questions[question_id])
            with self.detail.clear():
                card.draw(self._step)
            self.card = card
        else:
            await self.card.update(self.questions.get(question_id))
        for each, item in self.items.items():
            if item.props.get("aria-current", False) != (each == question_id):
                item.props["aria-current"] = each == question_id

    async def _step(self, direction: int) -> None:
        ids = list(self.questions)
        at = ids.index(self.card.id) + direction if self.card and self.card.id in ids else 0
        if ids:
            await self._open(ids[at % len(ids)])
            script = (
                "document.querySelector('.queue [aria-current=true]')?.scrollIntoView({block: 'nearest'})"
            )
            self.session.frame.client.run_javascript(script)

    def _draw_accept(self, ids: list[str]) -> None:
        seen, bench = self.session.version, self.session.bench
        accept = partial(self.session.decide, partial(bench.accept_confident, ids, seen))
        text = f"Accept {counted(len(ids), 'confident suggestion')}" if ids else "No confident suggestions"
        button(text, accept, "btn primary keyed" if ids else "btn", key="a", disabled=not ids)

    def _draw_list(self, listed: list[tuple[str, bool, str, str, str | None]]) -> None:
        self.items = {}
        for is_blocking, group in groupby(listed[:LISTED], lambda each: each[1]):
            div("group", "Needed to submit" if is_blocking else "Optional")
            for question_id, _, name, wanted, confident in group:
                with button("", partial(self._choose, question_id), "item") as self.items[question_id]:
                    span("clip", name)
                    if confident:
                        span("clip confident", f"→ {shortened(confident, 60)}", title=shortened(confident))
                    else:
                        span("clip quiet", wanted)
        if len(listed) > LISTED:
            div("group", f"and {len(listed) - LISTED:,} more")

    async def _choose(self, question_id: str) -> None:
        if question_id in self.questions:
            await self._open(question_id)

    def _draw_done(self) -> None:
        if not self.questions:
            with (
                empty("Nothing left to ask", "Look over the data and the places, then download."),
                div("row"),
            ):
                button("See the data", partial(self.session.open_tab, "data"))
                report = self.session.api("files", "curation_report.html", inline="true")
                link("Read the report", report, "btn", target="_blank")
                button("All downloads", partial(self.session.open_tab, "downloads"))
