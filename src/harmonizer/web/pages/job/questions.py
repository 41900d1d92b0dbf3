"""The Questions tab: the list on the left, one question on the right."""

import asyncio
from functools import partial

from starlette.concurrency import run_in_threadpool

from harmonizer.questions.base import Placeholder
from harmonizer.questions.together import confident_answers
from harmonizer.report.review import Review
from harmonizer.web.pages.job.asking import open_asking
from harmonizer.web.pages.job.handover import draw_open_comments
from harmonizer.web.pages.job.question import QuestionCard
from harmonizer.web.pages.job.session import Panel, Session
from harmonizer.web.pages.widgets import Live, button, div, empty, link, shortened, span
from harmonizer.wording import counted

LISTED = 80


class QuestionsPanel(Panel):
    """Lists the questions and shows one. Others' changes never switch it, so no key answers an unseen one."""

    title, key = "Questions", "q"

    def __init__(self, session: Session) -> None:
        super().__init__(session)
        self.questions: dict[str, Placeholder] = {}
        self.card: QuestionCard | None = None
        self.items: dict[str, Live] = {}
        self._turn = asyncio.Lock()
        self.comments = Live(div("card stack tight comments"))
        with div("split") as self.layout:
            with div("card flush queue"):
                self.accept = Live(div("accept edits"))
                with div("scroll"):
                    self.groups = {
                        is_blocking: div("group", role="group", aria_label=name)
                        for is_blocking, name in ((True, "Needed to submit"), (False, "Optional"))
                    }
                    self.more = div("quiet more")
                if (
                    "edit" in session.status.rights
                    and session.review
                    and session.review.state.target.prepass.has_samples
                ):
                    with div("accept"):
                        button("Ask the scientist…", partial(open_asking, session))
            self.detail = div("card question")
        self.done = Live(div())

    async def show(self, review: Review, is_own: bool) -> None:
        confident = {
            each.id: value
            for each, value in await run_in_threadpool(confident_answers, review.placeholders, review.state)
        }
        before, self.questions = list(self.questions), {each.id: each for each in review.placeholders}
        self.comments.show(self.session.status.handover.told, partial(draw_open_comments, self.session))
        self.layout.set_visibility(bool(self.questions))
        self.done.show(not self.questions, self._draw_done)
        self.accept.show(confident, partial(self._draw_accept, list(confident)))
        self._show_list(review, confident)
        async with self._turn:
            await self._open(self._next_in_view(before, is_own), is_own)

    def chosen_rows(self) -> list[int]:
        """The samples that the question is about, if they are a few."""
        question, review = self.card.question if self.card else None, self.session.review
        if not (question and review) or question.outputs or question.rows != len(question.first_rows):
            return []
        rows = review.state.allotment.rows.get(review.state.key_of(question.output, question.slot))
        is_few = (
            rows is not None and question.rows < len(rows) and max(question.first_rows, default=0) < len(rows)
        )
        return [int(rows[row]) for row in question.first_rows] if rows is not None and is_few else []

    def _next_in_view(self, before: list[str], is_own: bool) -> str | None:
        current = self.card.id if self.card else None
        if current is None:
            return next(iter(self.questions), None)
        if not is_own:
            return current
        if current in self.questions:
            # Show the question that an undo brought back, if any.
            return next((each for each in self.questions if each not in before), current)
        passed = before[: before.index(current)] if current in before else []
        return next((each for each in self.questions if each not in passed), next(iter(self.questions), None))

    async def _open(self, question_id: str | None, is_own: bool) -> None:
        if self.card and (self.card.id != question_id or not self.questions):
            self.card.leave()
        if question_id is None or not self.questions:
            self.card = None
            return
        if self.card is None or self.card.id != question_id:
            card = await QuestionCard.load(self.session, self.questions[question_id])
            with self.detail.clear():
                card.draw(self._step, is_next=is_own and self.card is not None)
            self.card = card
        else:
            await self.card.update(self.questions.get(question_id), is_own)
        for each, item in self.items.items():
            if item.element.props.get("aria-current", False) != (each == question_id):
                item.element.props["aria-current"] = each == question_id

    async def _step(self, direction: int) -> None:
        ids = list(self.questions)
        at = ids.index(self.card.id) + direction if self.card and self.card.id in ids else 0
        if ids:
            await self._choose(ids[at % len(ids)])
            script = (
                "document.querySelector('.queue [aria-current=true]')?.scrollIntoView({block: 'nearest'})"
            )
            self.session.frame.client.run_javascript(script)

    def _draw_accept(self, ids: list[str]) -> None:
        seen, bench = self.session.version, self.session.bench
        accept = partial(self.session.decide, partial(bench.accept_confident, ids, seen))
        text = f"Accept {counted(len(ids), 'confident suggestion')}" if ids else "No confident suggestions"
        button(text, accept, "btn primary keyed" if ids else "btn", key="a", disabled=not ids)

    def _show_list(self, review: Review, confident: dict[str, str]) -> None:
        """Update the list. Each item keeps its element while it is listed, so that no click on it is lost."""
        listed = {each.id: each for each in review.placeholders[:LISTED]}
        for gone in self.items.keys() - listed.keys():
            self.items.pop(gone).element.delete()
        for is_blocking, group in self.groups.items():
            members = [each for each in listed.values() if each.blocking == is_blocking]
            for position, each in enumerate(members):
                if each.id not in self.items:
                    with group:
                        self.items[each.id] = Live(button("", partial(self._choose, each.id), "item"))
                item = self.items[each.id]
                if group.default_slot.children[position : position + 1] != [item.element]:
                    item.element.move(group, position)
                words = shortened(each.topic, 60), shortened(each.wanted, 30), confident.get(each.id)
                item.show(words, partial(_draw_item, *words))
        hidden = len(review.placeholders) - len(listed)
        self.more.text = f"and {hidden:,} more" if hidden else ""

    async def _choose(self, question_id: str) -> None:
        async with self._turn:
            if question_id in self.questions:
                await self._open(question_id, is_own=False)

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


def _draw_item(name: str, wanted: str, confident: str | None) -> None:
    span("clip", name)
    if confident:
        span("clip confident", f"→ {shortened(confident, 60)}", title=shortened(confident))
    else:
        span("clip quiet", wanted)
