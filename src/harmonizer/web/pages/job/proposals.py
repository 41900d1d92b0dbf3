"""The Documents and Proposals tabs: what the documents state and the agent proposes, to settle together."""

import re
from functools import partial

from harmonizer.ledger.state import State
from harmonizer.questions.base import Placeholder
from harmonizer.questions.proposed import Proposer, Taken, proposals, proposer_of, taken_from_documents
from harmonizer.recipe.decisions import Decision
from harmonizer.recipe.steps import AddDocument, Set
from harmonizer.report.review import Review
from harmonizer.tables.documents import FORMATS, is_document
from harmonizer.web.pages.components import Dropzone
from harmonizer.web.pages.job.fill import open_change
from harmonizer.web.pages.job.session import Panel, SamplesOnly, Session
from harmonizer.web.pages.widgets import Live, button, checkbox, confidence, div, shortened, span, tag
from harmonizer.wording import counted


def quotation(text: str, classes: str = "quotation") -> None:
    """Draw a sentence, with the words between « and » highlighted."""
    with div(classes):
        for at, part in enumerate(re.split("«(.*?)»", text)):
            tag("mark" if at % 2 else "span", "", part)


class ProposalList:
    def __init__(self, session: Session, proposer: Proposer, none: str) -> None:
        self.session, self.proposer, self.none = session, proposer, none
        self.unticked: set[str] = set()
        self.listed: list[tuple[Placeholder, Decision]] = []
        self.rows = Live(div("stack"))
        self.together = Live(div("row"))

    def show(self, review: Review) -> None:
        self.listed = [
            (review.questions[key], decision)
            for key, (_, decision) in proposals(review.state).items()
            if proposer_of(decision) == self.proposer and key in review.questions
        ]
        self.rows.show(self.listed, partial(self._draw_rows, review.state))
        self._show_together()

    def _draw_rows(self, state: State) -> None:
        if not self.listed:
            div("quiet", self.none)
        for question, decision in self.listed:
            step = decision.action
            title = (
                f"{question.topic}: {step.value}"
                if isinstance(step, Set) and not step.where
                else step.describe()
            )
            with div("stack tight proposal"):
                with div("row tight"):
                    is_ticked = question.id not in self.unticked
                    checkbox(
                        shortened(title), is_ticked, partial(self._tick, question.id), "check strong grow"
                    )
                    confidence(decision.confidence)
                    if isinstance(step, Set):
                        correct = partial(
                            open_change, self.session, [step.model_copy(update={"assumption": ""})]
                        )
                        button("Correct…", correct, aria_label=f"Correct {question.topic}")
                    reject = partial(self._decide, "reject", [question.id])
                    button("Reject", reject, "btn plain", aria_label=f"Reject {question.topic}")
                quotation(question.reason)
                for other in question.candidates if self.proposer == "document" else ():
                    quotation(f"Or {other.value}? {other.reason}", "quotation quiet")

    def _tick(self, key: str, is_ticked: bool) -> None:
        self.unticked = self.unticked - {key} if is_ticked else self.unticked | {key}
        self._show_together()

    def _show_together(self) -> None:
        ticked = [each.id for each, _ in self.listed if each.id not in self.unticked]

        def draw() -> None:
            if ticked:
                button(
                    f"Confirm the {len(ticked)} ticked",
                    partial(self._decide, "confirm", ticked),
                    "btn primary",
                )
                button(
                    f"Reject the {len(ticked)} ticked", partial(self._decide, "reject", ticked), "btn plain"
                )

        self.together.show(ticked, draw)

    async def _decide(self, verb: str, ids: list[str]) -> None:
        operation = self.session.bench.confirm if verb == "confirm" else self.session.bench.reject
        if (
            await self.session.decide(partial(operation, ids, self.session.version))
            and verb == "confirm"
            and not self.listed
        ):
            await self.session.open_tab("questions")


class DocumentsPanel(SamplesOnly):
    title, key = "Documents", "o"
    is_editor = True

    def __init__(self, session: Session) -> None:
        super().__init__(session)
        with div("halves wide-first fill"):
            with div("card scroll stack"):
                tag("h2", "", "What the documents state")
                self.facts = ProposalList(session, "document", "No fact is waiting to be confirmed.")
                self.offers, self.taken = Live(div("stack")), Live(div("stack"))
            with div("card scroll stack"):
                tag("h2", "", "Documents")
                self.files = Live(div("stack tight"))
                if "edit" in session.status.rights:
                    hint = f"{FORMATS}. Its facts fill only what the sheet lacks."
                    label = "Drop a manuscript, protocol or README here"
                    Dropzone(label, hint, session.api("documents"), "files", self._added, multiple=True)

    async def show(self, review: Review, is_own: bool) -> None:
        state = review.state
        self.facts.show(review)
        quoted = tuple(f"{name}{mark}" for name in state.inputs.papers for mark in (": ", ", page "))
        gaps = [each for each in review.placeholders if each.kind == "required" and each.candidates]
        offers = [each for each in gaps if each.candidates[0].reason.startswith(quoted)]
        self.offers.show(offers, partial(self._draw_offers, offers))
        taken = taken_from_documents(state)
        self.taken.show(taken, partial(self._draw_taken, taken, state))
        added = {
            each.action.file: at
            for at, each in state.standing.items()
            if isinstance(each.action, AddDocument)
        }
        unread = [
            note.message
            for note in state.notes
            if note.code == "unreadable"
            and any(is_document(name) and note.message.startswith(name) for name in state.given.files)
        ]
        self.files.show(
            (list(state.inputs.papers), added, unread), partial(self._draw_files, state, added, unread)
        )

    def _draw_offers(self, questions: list[Placeholder]) -> None:
        if questions:
            tag("h2", "", "Not applied")
            div(
                "quiet",
                "The documents leave these in doubt. Use one if it is right for the samples.",
            )
        for question in questions:
            for each in question.candidates:
                title = f"{question.topic}: {each.value}"
                with div("stack tight proposal"):
                    with div("row tight spread"):
                        span("strong", shortened(title))
                        button("Use", partial(self._use, question.id, each.value), aria_label=f"Use {title}")
                    quotation(each.reason)

    def _draw_taken(self, taken: list[Taken], state: State) -> None:
        if taken:
            tag("h2", "", "Taken")
        for each in taken:
            title = f"{state.slots[each.step.slot].label}: {each.step.value}"
            with div("stack tight"):
                with div("row tight spread"):
                    span("strong", shortened(title))
                    button(
                        "Change…",
                        partial(open_change, self.session, [each.step]),
                        aria_label=f"Change {title}",
                    )
                quotation(each.quotation, "quotation quiet")

    async def _use(self, question_id: str, value: str) -> None:
        await self.session.decide(
            partial(self.session.bench.answer, question_id, value, self.session.version)
        )

    def _draw_files(self, state: State, added: dict[str, int], unread: list[str]) -> None:
        for name, text in state.inputs.papers.items():
            with div("row tight"):
                span("strong clip", name)
                span("quiet", counted(len(text.split()), "word"))
                if name in added:
                    remove = partial(self.session.decide, partial(self.session.bench.undo, added[name]))
                    button("Remove", remove, "btn plain push", aria_label=f"Remove {name}")
        for message in unread:
            div("notice bad", message)

    async def _added(self, change: dict[str, str]) -> None:
        self.session.frame.say(change["description"])
        await self.session.poll()


class ProposalsPanel(Panel):
    title, key = "Proposals", "n"
    is_editor = True

    def __init__(self, session: Session) -> None:
        super().__init__(session)
        with div("card scroll stack fill"):
            tag("h2", "", "What the agent proposes")
            div(
                "quiet", "These are applied, and block until you confirm them. One that you reject stays out."
            )
            self.proposed = ProposalList(session, "agent", "No proposal is waiting.")

    @staticmethod
    def applies(state: State) -> bool:
        return any(each.decision and proposer_of(each.decision) == "agent" for each in state.entries)

    async def show(self, review: Review, is_own: bool) -> None:
        self.proposed.show(review)
