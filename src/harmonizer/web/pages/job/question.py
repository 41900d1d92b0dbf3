"""One question, with its suggestions and the controls that can answer it."""

from collections.abc import Callable
from functools import partial

from starlette.concurrency import run_in_threadpool

from harmonizer.ledger.state import State
from harmonizer.questions.base import Placeholder
from harmonizer.questions.carried import Carried
from harmonizer.web.pages.components import unsaved_in
from harmonizer.web.pages.job.answer_forms import AnswerForms
from harmonizer.web.pages.job.elevations import open_elevations
from harmonizer.web.pages.job.facts import Facts, Suggestion, gather, is_for_each
from harmonizer.web.pages.job.files import open_files, table_choices
from harmonizer.web.pages.job.fill import open_change, open_fill
from harmonizer.web.pages.job.mapping import draw_examples, open_mapping
from harmonizer.web.pages.job.proposals import quotation
from harmonizer.web.pages.job.session import Session
from harmonizer.web.pages.widgets import (
    Handler,
    Live,
    button,
    chips,
    confidence,
    div,
    link,
    shortened,
    span,
    tag,
    url,
)
from harmonizer.web.service.change import Change
from harmonizer.wording import counted, quoted

OUTCOMES = {"left_placeholder": "Left for you", "validator_rejected": "The last answer was rejected"}


class QuestionCard:
    def __init__(self, session: Session, question: Placeholder, state: State, facts: Facts) -> None:
        self.session, self.question, self.state, self.facts = session, question, state, facts
        self.id, self.seen = question.id, state.version
        self._warned_of, self._is_answering = "", False

    @classmethod
    async def load(cls, session: Session, question: Placeholder) -> "QuestionCard":
        assert session.review is not None
        state = session.review.state
        return cls(session, question, state, await run_in_threadpool(gather, question, session.review))

    def draw(self, step: Handler, is_next: bool) -> None:
        """Draw the card. `is_next` means that it follows an answer, so its text box may take the focus."""
        with div("scroll stack"):
            self.text = Live(div("stack"))
            self._show_text()
            with div("stack tight edits") as self.controls:
                self._draw_controls(is_next)
            self.together = Live(div("stack tight edits"))
            self._show_together()
        with div("row tight foot"):
            with div("row tight edits") as self.alternatives:
                self._draw_alternatives()
            button("Back", partial(step, -1), "btn plain keyed push", key="k")
            button("Next", partial(step, 1), "btn plain keyed", key="j")

    async def update(self, question: Placeholder | None, is_own: bool) -> None:
        """Redraw the text but not the controls, in which someone may be typing."""
        self.controls.set_visibility(question is not None)
        self.together.element.set_visibility(question is not None)
        self.alternatives.set_visibility(question is not None)
        if question is None:
            self.text.show(None, self._draw_settled)
            return
        # Some of a form's fields may have been answered, or the rest may have become a plainer question.
        is_other_form = (question.forms, question.output) != (
            self.question.forms,
            self.question.output,
        ) and is_own
        if self.session.review:
            self.question, self.state = question, self.session.review.state
            self.facts = await run_in_threadpool(gather, question, self.session.review)
        if is_own:
            self.seen = self.session.version
        if is_other_form:
            self.session.say_unsaved(unsaved_in(self.controls))
            with self.controls.clear():
                self._draw_controls(is_next=False)
            with self.alternatives.clear():
                self._draw_alternatives()
        self._show_text()
        self._show_together()

    async def _answer(self, value: str | None) -> None:
        await self._decide(partial(self.session.bench.answer, self.id, value), has_value=value is not None)

    def leave(self) -> None:
        """Say what was entered on the card and not used, unless the card was answered."""
        self.session.say_unsaved("" if self._is_answering else unsaved_in(self.controls))

    async def _decide(self, operation: Callable[[int], Change], has_value: bool = False) -> None:
        if not has_value and (unsaved := unsaved_in(self.controls)) not in ("", self._warned_of):
            self._warned_of = unsaved
            self.session.say_unsaved(f"{unsaved}. Use it, or repeat this to go on without it")
        elif not self.session.is_deciding:
            self._is_answering = True
            await self.session.decide(partial(operation, self.seen))
            self._is_answering = False
            # Any conflict has now been shown, so a second try may overwrite.
            self.seen = self.session.version

    async def _fill_by_group(self) -> None:
        await open_fill(
            self.session, self.question.slot or "", self.question.candidates, True, self.question.output
        )

    def _show_text(self) -> None:
        self.text.show((self.question, self.facts), self._draw_text)

    def _show_together(self) -> None:
        self.together.show(self.facts.alike, partial(self._draw_together, self.facts.alike))

    def _draw_together(self, others: list[Placeholder]) -> None:
        if not others:
            return
        if not self.question.confirms:
            text = f"Also withheld from this slot: {quoted(each.samples[0] for each in others)}."
            action = f"Leave all {len(others) + 1} blank"
        else:
            text = f"The same is assumed of {quoted(each.columns[0] for each in others)}."
            action = f"Yes to all {len(others) + 1}"
        confirm = partial(self.session.bench.confirm, [self.id, *(each.id for each in others)])
        div("", shortened(text))
        with div("row"):
            button(action, partial(self._decide, confirm), "btn keyed", key="e")

    def _draw_settled(self) -> None:
        tag("h2", "", shortened(self.question.question))
        div("notice", "This was settled in the meantime. History shows who decided what.")

    def _draw_text(self) -> None:
        question, control = self.question, self.facts.control
        is_gap = "fill_by_group" in question.remedies
        with div("stack tight"):
            with div("row spread nowrap top-aligned"):
                tag("h2", "", shortened(question.question))
                span("quiet nowrap", counted(question.rows, "row") if question.rows else "")
            if question.outcome in OUTCOMES:
                div("notice", f"{OUTCOMES[question.outcome]}: {shortened(question.reason, 600)}")
            elif not is_gap or question.samples:
                draw = quotation if "documents" in question.remedies else partial(div, "")
                draw(shortened(question.reason, 600))
            if control and is_gap:
                address = url(
                    "schema",
                    self.state.target.name,
                    control.slot,
                    interface=self.state.engine_with(control.slot, control.output).interface.name,
                )
                with div("quiet", f"{shortened(control.description, 125)} "):
                    link("More", address, target="_blank", aria_label=f"More about {control.title}")
            if question.takes_value and question.value:
                div("written", f"Now: {shortened(question.value)}")
            for item in question.evidence[:2]:
                if item.quote_or_paraphrase not in question.reason:
                    div("quiet", shortened(item.quote_or_paraphrase))
            if self.facts.examples:
                draw_examples(self.facts.examples)
            elif unnamed := [each for each in question.samples if repr(each) not in question.question]:
                chips(unnamed)
            if question.details:
                div("quiet lines", "\n".join(map(shortened, question.details)))
        if self.session.may_edit:
            self._draw_offers()
        else:
            chips(each.label for each in self.facts.suggestions)

    def _draw_offers(self) -> None:
        question = self.question
        if column := self.facts.divided_by:
            with button("", self._fill_by_group, "suggestion divided"):
                tag("kbd", "", "G")
                span("strong", f"One value for each {shortened(column, 50)}…")
                span("quiet clip", "The samples seem to differ. Choose for each group yourself.")
        if self.facts.suggestions:
            with div("suggestions"):
                for number, each in enumerate(self.facts.suggestions, start=1):
                    self._draw_suggestion(number, each)
        for name, samples in self.facts.columns.items():
            with button(
                "",
                partial(open_mapping, self.session, [name], question.slot or "", question.output),
                "suggestion",
            ):
                span("nowrap", f"Take it from {shortened(name, 50)!r}…")
                span("quiet clip", shortened(", ".join(samples)))

    def _draw_suggestion(self, number: int, suggestion: Suggestion) -> None:
        with button("", partial(self._answer, suggestion.value), "suggestion", key=str(number)):
            tag("kbd", "", str(number))
            with span("shrink grow"):
                with span("row baseline nowrap"):
                    span("strong", shortened(suggestion.label, 120))
                    span("quiet clip", suggestion.reason, title=suggestion.reason)
                if suggestion.definition:
                    span("quiet clip block", suggestion.definition, title=suggestion.definition)
            confidence(suggestion.confidence)

    def _draw_controls(self, is_next: bool) -> None:
        session, question, facts = self.session, self.question, self.facts
        must_type = is_next and not (question.no_value or facts.suggestions or facts.columns)
        offered = {each.value for each in facts.suggestions}
        AnswerForms(session, question, self._answer, offered, facts.control, must_type).draw()
        if "map_columns" in question.remedies:
            div("quiet", "Choose a column to give it a slot after all:")
            with div("chips"):
                for column in question.columns:
                    button(shortened(column, 50), partial(open_mapping, session, [column]), "chip")
        if "use_table" in question.remedies:
            table_choices(session, self.state, question.value or "")
        if isinstance(question, Carried):
            with div("row tight"):
                for slot in dict.fromkeys(step.slot for step in question.carried):
                    button(f"Change {self.state.slots[slot].label}", partial(self._change_carried, slot))

    async def _change_carried(self, slot: str) -> None:
        assert isinstance(self.question, Carried)
        steps = [step for step in self.question.carried if step.slot == slot]
        if stated := [step for step in steps if step.op == "set"]:
            await open_change(self.session, stated)
        elif steps:
            await open_mapping(self.session, steps[0].source_columns(), slot)
        else:
            await open_fill(self.session, slot)

    def _draw_alternatives(self) -> None:
        session, question = self.session, self.question
        slot, remedies = question.slot or "", question.remedies
        if question.no_value:
            is_main = question.confirms or "map_columns" in remedies
            classes, key = f"btn keyed{' primary' * is_main}", "y" if question.confirms else "x"
            button(question.no_value, partial(self._answer, None), classes, key=key)
        if "reject" in remedies:
            button("No, reject it", partial(self._decide, partial(session.bench.reject, [self.id])))
        for tab, text in (
            ("documents", "See all that the documents state"),
            ("proposals", "See all proposals"),
            ("tables", "See the tables"),
            ("samples", "See the samples"),
            ("sites", "The table of sites"),
        ):
            if tab in remedies:
                button(text, partial(session.open_tab, tab, slot or None, None, question.output))
        if "fill_by_group" in remedies and not is_for_each(question):
            button("Differs by site or group…", self._fill_by_group, "btn keyed", key="g")
        if "look_up" in remedies:
            button("Look it up from the coordinates…", partial(open_elevations, session))
        if "reread" in remedies:
            button("Read the files differently…", partial(open_files, session))
        if "remap" in remedies:
            is_main = not (question.forms or question.no_value)
            text = (
                "Choose other columns…"
                if is_main
                else "Change the mapping…"
                if question.columns
                else "Take it from a column…"
            )
            button(
                text,
                partial(open_mapping, session, question.columns, slot, question.output),
                f"btn keyed{' primary' * is_main}",
                key="m",
            )
        if "drop_columns" in remedies:
            leave_out = partial(
                self._decide,
                partial(session.bench.map_columns, question.columns, None, None, output=question.output),
            )
            is_key_free = question.confirms or not question.no_value
            button(
                "Leave the column out",
                leave_out,
                "btn keyed" if is_key_free else "btn",
                key="x" * is_key_free,
            )
        if "show_rows" in remedies and question.columns:
            button(
                "Show the rows", partial(session.open_tab, "data", slot, None, question.output), "btn plain"
            )
        if "history" in remedies:
            button("See the history", partial(session.open_tab, "history"), "btn plain")
