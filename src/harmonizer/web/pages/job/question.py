"""One question, with its suggestions and the controls that can answer it."""

from collections.abc import Callable
from functools import partial

from starlette.concurrency import run_in_threadpool

from harmonizer.ledger.placeholders import Placeholder
from harmonizer.ledger.state import State
from harmonizer.recipe import subjects
from harmonizer.web.pages.components import Picker
from harmonizer.web.pages.job.controls import value_control
from harmonizer.web.pages.job.facts import Facts, Suggestion, gather
from harmonizer.web.pages.job.files import open_files, table_choices
from harmonizer.web.pages.job.fill import open_fill
from harmonizer.web.pages.job.mapping import draw_examples, open_mapping
from harmonizer.web.pages.job.phrases import INTERFACE_QUESTION, setting_of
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
from harmonizer.web.service import options
from harmonizer.web.service.catalogue import interface_label
from harmonizer.web.service.options import Option
from harmonizer.web.service.workbench import Change
from harmonizer.wording import counted, quoted

OUTCOMES = {"left_placeholder": "Left for you", "validator_rejected": "The last answer was rejected"}


class QuestionCard:
    def __init__(self, session: Session, question: Placeholder, state: State, facts: Facts) -> None:
        self.session, self.question, self.state, self.facts = session, question, state, facts
        self.id, self.seen = question.id, state.version

    @classmethod
    async def load(cls, session: Session, question: Placeholder) -> "QuestionCard":
        assert session.review is not None
        state = session.review.state
        return cls(session, question, state, await run_in_threadpool(gather, question, session.review))

    def draw(self, step: Handler, is_next: bool) -> None:
        """`is_next` if it follows an answer, so that the person's hands are ready to give another."""
        with div("scroll stack"):
            self.text = Live(div("stack"))
            self._show_text()
            with div("stack tight") as self.controls:
                self._draw_controls(is_next)
            self.together = Live(div("stack tight"))
            self._show_together()
        with div("row tight foot"):
            with div("row tight") as self.alternatives:
                self._draw_alternatives()
            button("Back", partial(step, -1), "btn plain keyed push", key="k")
            button("Next", partial(step, 1), "btn plain keyed", key="j")

    async def update(self, question: Placeholder | None, is_own: bool) -> None:
        """Redraws the text, never the controls: someone may be typing in them."""
        self.controls.set_visibility(question is not None)
        self.together.element.set_visibility(question is not None)
        self.alternatives.set_visibility(question is not None)
        if question is None:
            self.text.show(None, self._draw_settled)
            return
        if self.session.review:
            self.question, self.state = question, self.session.review.state
            self.facts = await run_in_threadpool(gather, question, self.session.review)
        if is_own:
            self.seen = self.session.version
        self._show_text()
        self._show_together()

    async def _answer(self, value: str | None) -> None:
        await self._decide(partial(self.session.bench.answer, self.id, value))

    async def _decide(self, operation: Callable[[int], Change]) -> None:
        if not self.session.is_deciding:
            await self.session.decide(partial(operation, self.seen))
            # A conflict has now been shown, so a second try overwrites knowingly.
            self.seen = self.session.version

    async def _fill_by_group(self) -> None:
        await open_fill(self.session, self.question.slot or "", self.question.candidates, by_group=True)

    def _show_text(self) -> None:
        self.text.show((self.question, self.facts), self._draw_text)

    def _show_together(self) -> None:
        self.together.show(self.facts.alike, partial(self._draw_together, self.facts.alike))

    def _draw_together(self, others: list[Placeholder]) -> None:
        if not others:
            return
        if self.question.kind == "value":
            text = f"Also withheld from this slot: {quoted(each.value or '' for each in others)}."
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
        with div("stack tight"):
            with div("row spread nowrap top-aligned"):
                tag("h2", "", shortened(question.question))
                span("quiet nowrap", counted(question.rows, "row"))
            if question.outcome in OUTCOMES:
                div("notice", f"{OUTCOMES[question.outcome]}: {shortened(question.reason, 600)}")
            elif question.kind != "required" or question.samples or not control:
                div("", shortened(question.reason, 600))
            if control and question.kind == "required":
                address = url(
                    "schema", self.session.status.target, control.slot, interface=self.state.interface.name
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
            elif question.samples and question.kind != "value":
                chips(question.samples)
        if column := self.facts.divided_by:
            with button("", self._fill_by_group, "suggestion divided"):
                tag("kbd", "", "G")
                span("strong", f"One value for each {shortened(column, 50)}…")
                span("quiet clip", "The samples seem to differ. Any answer below goes to all of them.")
        if self.facts.suggestions:
            with div("suggestions"):
                for number, each in enumerate(self.facts.suggestions, start=1):
                    self._draw_suggestion(number, each)
        for name, samples in self.facts.columns.items():
            with button("", partial(open_mapping, self.session, [name], question.slot or ""), "suggestion"):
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
        session, question, control = self.session, self.question, self.facts.control
        remember = f"{session.bench.id}:{self.id}"
        match question.kind:
            case "column":
                Picker(
                    "Slot", self._answer, source=session.api("slots"), placeholder="Search for another slot"
                )
            case "required" | "value" if control:
                must_type = question.kind == "required" and not (self.facts.suggestions or self.facts.columns)
                value_control(session, control, self._answer, self.id, autofocus=is_next and must_type)
            case "setting" if not options.literal_values(setting_of(question)):
                name = setting_of(question).replace("_", " ")
                known, hint = self.facts.choices, f"Type the {name}"
                Picker(name, self._answer, options=known, placeholder=hint, action="Use", remember=remember)
            case "assumption" if self.id == INTERFACE_QUESTION:
                interfaces = self.state.target.schema.interfaces.values()
                known = [Option(value=each.name, label=interface_label(each)) for each in interfaces]
                Picker("Interface", self._answer, options=known, placeholder="Search all interfaces")
            case "unmatched":
                div("quiet", "Choose a column to give it a slot after all:")
                with div("chips"):
                    for column in question.columns:
                        button(shortened(column, 50), partial(open_mapping, session, [column]), "chip")
            case "table":
                table_choices(session, self.state, question.value or "")
            case "assumption" | "setting" | "duplicates" | "values" if not question.takes_value:
                pass
            case _:
                Picker("Answer", self._answer, placeholder="Type an answer", action="Use", remember=remember)

    def _draw_alternatives(self) -> None:
        session, question = self.session, self.question
        slot, decline = question.slot or "", partial(self._answer, None)
        is_mapped = question.kind != "column" and bool(question.columns and slot)
        remap = partial(open_mapping, session, question.columns, slot)
        match question.kind:
            case "column" | "table":
                button("Leave it out", decline, "btn keyed", key="x")
            case "unmatched":
                button("Leave them out", decline, "btn primary keyed", key="x")
            case "value":
                button("Leave these cells blank", decline, "btn keyed", key="x")
            case "required":
                button("Differs by site or group…", self._fill_by_group, "btn keyed", key="g")
                if not is_mapped:
                    button("Take it from a column…", remap, "btn keyed", key="m")
            case "duplicates":
                button("Choose the columns that name a sample…", remap, "btn primary keyed", key="m")
            case "values" if self.state.target.series:
                button("Leave them out", decline, "btn keyed", key="x")
            case "setting" | "values":
                pass
            case _:
                button(
                    "Confirm" if question.takes_value else "Yes, that is right",
                    decline,
                    "btn primary keyed",
                    key="y",
                )
        if self.id.startswith(f"{subjects.NOTE}:"):
            button("Read the files differently…", partial(open_files, session))
        if is_mapped and question.kind != "duplicates":
            button("Change the mapping…", remap, "btn keyed", key="m")
        if (
            is_mapped
            and question.kind in ("assumption", "setting", "values")
            and not self.state.target.series
        ):
            leave_out = partial(session.bench.map_columns, question.columns, None, None)
            button(
                "Leave the column out",
                partial(self._decide, leave_out),
                "btn keyed",
                key="x",
            )
        if is_mapped and question.kind != "assumption":
            button("Show the rows", partial(session.open_tab, "data", slot), "btn plain")
