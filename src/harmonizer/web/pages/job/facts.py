"""What is looked up for a question before it is shown."""

from dataclasses import dataclass

from harmonizer.ledger.placeholders import Placeholder, sample_values
from harmonizer.ledger.state import State
from harmonizer.recipe.model import Candidate
from harmonizer.report.columns import Example, examples
from harmonizer.report.review import Review
from harmonizer.web.pages.job.phrases import INTERFACE_QUESTION, setting_of
from harmonizer.web.pages.widgets import (
    shortened,
)
from harmonizer.web.service import options
from harmonizer.web.service.catalogue import interface_label
from harmonizer.web.service.options import Control, Option
from harmonizer.web.service.suggestions import alike, columns_for
from harmonizer.wording import quoted

SUGGESTIONS = 5
COLUMNS = 2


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
    choices: list[Option]
    """For a setting. They are not suggested: a slot's own unit says nothing about the column's."""
    columns: dict[str, tuple[str, ...]]
    """For a required slot, the columns that might fill it, with some of their values."""
    alike: list[Placeholder]
    divided_by: str | None
    """For a required slot, a column which suggests that one value will not do for all samples."""


def gather(question: Placeholder, review: Review) -> Facts:
    state = review.state
    slot = question.slot if question.slot in state.interface.slots else None
    candidates = question.candidates[:SUGGESTIONS]
    suggestions = [_suggestion(each, question, state) for each in candidates]
    choices = []
    if slot and question.kind == "setting":
        choices = options.setting_options(state, slot, setting_of(question))
        offered = {each.value for each in candidates}
        others = [Candidate(value=each.value) for each in choices if each.value not in offered]
        if options.literal_values(setting_of(question)):
            suggestions += [_suggestion(each, question, state) for each in others][: 9 - len(suggestions)]
    columns = columns_for(review, slot)[:COLUMNS] if slot and question.kind == "required" else []
    is_shown_converted = slot and question.kind == "assumption"
    return Facts(
        suggestions,
        options.control(state, slot) if slot else None,
        examples(state.output.column(slot)) if slot and is_shown_converted else (),
        choices,
        {name: sample_values(state.table.column(name), 4) for name in columns},
        alike(review, question),
        options.dividing_column(state, slot, candidates) if slot and question.kind == "required" else None,
    )


def _suggestion(candidate: Candidate, question: Placeholder, state: State) -> Suggestion:
    value, interface = candidate.value, state.interface
    label, definition = value, ""
    if question.id == INTERFACE_QUESTION and value in state.target.schema.interfaces:
        label = interface_label(state.target.schema.interfaces[value])
    elif question.kind == "column" and value in interface.slots:
        label, definition = interface.slots[value].label, interface.slots[value].description
        if present := state.output.columns.get(value):
            filling = quoted((each.name for each in present.sources), " + ") or "a value that was set"
            definition = f"Now filled from {filling}. {definition}"
    elif question.kind == "setting":
        label = options.SETTING_LABELS.get(value, value)
    elif question.slot in interface.slots:
        definition = options.definition_of(state, question.slot, value)
    return Suggestion(value, label, candidate.confidence, candidate.reason, shortened(definition))
