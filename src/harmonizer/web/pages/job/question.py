"""One question, with its suggestions and the controls that can answer it."""

from dataclasses import dataclass
from functools import partial

from starlette.concurrency import run_in_threadpool

from harmonizer.ledger.placeholders import Placeholder
from harmonizer.ledger.state import State
from harmonizer.recipe import subjects
from harmonizer.recipe.model import Candidate
from harmonizer.report.columns import Example, examples
from harmonizer.web.pages.components import Picker
from harmonizer.web.pages.job.controls import value_control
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
from harmonizer.web.service.options import Control, Option
from harmonizer.wording import counted

SUGGESTIONS = 5
OUTCOMES = {"left_placeholder": "Left for you", "validator_rejected": "The last answer was rejected"}


@dataclass(frozen=True)
class Suggestion:
    value: str
    label: str
    confidence: float | None
    reason: str
    definition: str = ""


@dataclass(frozen=True)
class Facts:
    """What a card shows besides the placeholder. Gathering it can search an ontology or convert a column."""

    suggestions: list[Suggestion]
    control: Control | None
    examples: tuple[Example, ...]


class QuestionCard:
    def __init__(self, session: Session, question: Placeholder, state: State, facts: Facts) -> None:
        self.session, self.question, self.state, self.facts = session, question, state, facts
        self.id, self.seen = question.id, state.version

    @classmethod
    async def load(cls, session: Session, question: Placeholder) -> "QuestionCard":
        assert session.review is not None
        state = session.review.state
        return cls(session, question, state, await run_in_threadpool(_gather, question, state))

    def draw(self, step: Handler) -> None:
        with div("scroll stack"):
            self.text = Live(div("stack"))
            self._show_text()
            with div("stack tight") as self.controls:
                self._draw_controls()
        with div("row tight foot"):
            with div("row tight") as self.alternatives:
                self._draw_alternatives()
            button("Back", partial(step, -1), "btn plain keyed push", key="k")
            button("Next", partial(step, 1), "btn plain keyed", key="j")

    async def update(self, question: Placeholder | None) -> None:
        """Redraws the text, never the controls: someone may be typing in them."""
        self.controls.set_visibility(question is not None)
        self.alternatives.set_visibility(question is not None)
        if question is None:
            self.text.show(None, self._draw_settled)
            return
        if question != self.question and self.session.review:
            self.question, self.state = question, self.session.review.state
            self.facts = await run_in_threadpool(_gather, question, self.state)
        self.seen = self.session.version
        self._show_text()

    async def _answer(self, value: str | None) -> None:
        await self.session.decide(partial(self.session.bench.answer, self.id, value, self.seen))

    def _show_text(self) -> None:
        self.text.show((self.question, self.facts), self._draw_text)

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
                with div("quiet", f"{shortened(control.description, 200)} "):
                    link("More", address, target="_blank", aria_label=f"More about {control.title}")
            for item in question.evidence[:2]:
                if item.quote_or_paraphrase not in question.reason:
                    div("quiet", shortened(item.quote_or_paraphrase))
            if self.facts.examples:
                draw_examples(self.facts.examples)
            elif question.samples and question.kind != "value":
                chips(question.samples)
        if self.facts.suggestions:
            with div("suggestions"):
                for number, each in enumerate(self.facts.suggestions, start=1):
                    self._draw_suggestion(number, each)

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

    def _draw_controls(self) -> None:
        session, question, control = self.session, self.question, self.facts.control
        remember = f"{session.bench.id}:{self.id}"
        match question.kind:
            case "column":
                Picker(
                    "Slot", self._answer, source=session.api("slots"), placeholder="Search for another slot"
                )
            case "required" | "value" if control:
                value_control(session, control, self._answer, self.id)
            case "setting" if not options.literal_values(setting_of(question)):
                name = setting_of(question).replace("_", " ")
                Picker(name, self._answer, placeholder=f"Type the {name}", action="Use", remember=remember)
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
            case "assumption" | "setting" | "duplicates" | "values":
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
                by_group = partial(open_fill, session, slot, question.candidates, by_group=True)
                button("Differs by site or group…", by_group, "btn keyed", key="g")
                if not is_mapped:
                    button("Take it from a column…", remap, "btn keyed", key="m")
            case "duplicates":
                button("Choose the columns that name a sample…", remap, "btn primary keyed", key="m")
            case "setting" | "values":
                pass
            case _:
                button("Yes, that is right", decline, "btn primary keyed", key="y")
        if self.id.startswith(f"{subjects.NOTE}:"):
            button("Read the files differently…", partial(open_files, session))
        if is_mapped and question.kind != "duplicates":
            button("Change the mapping…", remap, "btn keyed", key="m")
        if is_mapped and question.kind != "assumption":
            button("Show the rows", partial(session.open_tab, "data", slot), "btn plain")


def _gather(question: Placeholder, state: State) -> Facts:
    slot = question.slot if question.slot in state.interface.slots else None
    candidates = question.candidates[:SUGGESTIONS]
    suggestions = [_suggestion(each, question, state) for each in candidates]
    if slot and question.kind == "setting":
        choices = options.setting_options(state, slot, setting_of(question))
        offered = {each.value for each in candidates}
        others = [Candidate(value=each.value) for each in choices if each.value not in offered]
        if not candidates or options.literal_values(setting_of(question)):
            suggestions += [_suggestion(each, question, state) for each in others][: 9 - len(suggestions)]
    is_shown_converted = slot and question.kind == "assumption"
    return Facts(
        suggestions,
        options.control(state, slot) if slot else None,
        examples(state.output.column(slot)) if slot and is_shown_converted else (),
    )


def _suggestion(candidate: Candidate, question: Placeholder, state: State) -> Suggestion:
    value, interface = candidate.value, state.interface
    label, definition = value, ""
    if question.id == INTERFACE_QUESTION and value in state.target.schema.interfaces:
        label = interface_label(state.target.schema.interfaces[value])
    elif question.kind == "column" and value in interface.slots:
        label, definition = interface.slots[value].label, interface.slots[value].description
        if present := state.output.column(value).sources:
            definition = f"Now filled from {' + '.join(repr(each.name) for each in present)}. {definition}"
    elif question.kind == "setting":
        label = options.SETTING_LABELS.get(value, value)
    elif question.slot in interface.slots:
        definition = options.definition_of(state, question.slot, value)
    return Suggestion(value, label, candidate.confidence, candidate.reason, shortened(definition))
