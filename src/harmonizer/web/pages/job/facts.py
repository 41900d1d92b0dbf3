"""What is looked up for a question before it is shown."""

from dataclasses import dataclass

from harmonizer.ledger.state import State
from harmonizer.questions.base import Placeholder, sample_values
from harmonizer.questions.offers import divided_by
from harmonizer.questions.together import alike, columns_for
from harmonizer.recipe.forms import ForEach, OneOf, SlotName, SlotValue, ValueForEach
from harmonizer.recipe.model import Candidate
from harmonizer.report.columns import Example, examples
from harmonizer.report.review import Review
from harmonizer.web.pages.widgets import (
    shortened,
)
from harmonizer.web.service import options
from harmonizer.web.service.options import Control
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
    columns: dict[str, tuple[str, ...]]
    """For a required slot, the columns that might fill it, with some of their values."""
    alike: list[Placeholder]
    divided_by: str | None
    """For a required slot, a column which suggests that one value will not do for all samples."""


def gather(question: Placeholder, review: Review) -> Facts:
    state = review.state
    slot = question.slot if question.slot in state.slots else None
    candidates = list(question.candidates[:SUGGESTIONS])
    fillable = slot if "fill_by_group" in question.remedies else None
    columns = columns_for(review.placeholders, fillable)[:COLUMNS] if fillable else []
    return Facts(
        [suggestion_for(each, question, state) for each in candidates],
        options.control(state, slot, question.output) if slot else None,
        examples(state.column(slot, question.output))
        if slot and question.confirms and not question.takes_value
        else (),
        {name: sample_values(state.table.column(name), 4) for name in columns},
        alike(review.placeholders, question),
        divided_by(candidates) if fillable and not is_for_each(question) else None,
    )


def is_for_each(question: Placeholder) -> bool:
    return any(isinstance(form, ValueForEach) for form in question.forms)


def suggestion_for(candidate: Candidate, question: Placeholder, state: State) -> Suggestion:
    value, label, definition = candidate.value, "", ""
    for form in question.forms:
        if isinstance(form, OneOf):
            label = label or next((each.label for each in form.options if each.value == value), "")
        elif isinstance(form, ValueForEach):
            return Suggestion(value, "Use the first suggestion for each kind", None, "")
        elif isinstance(form, ForEach) and form.noun == "key":
            return Suggestion(value, candidate.reason, None, "They differ only a little.")
        elif isinstance(form, SlotValue):
            definition = options.definition_of(state, question.slot or "", value)
        elif isinstance(form, SlotName) and value in state.slots:
            label, definition = state.slots[value].label, state.slots[value].description
            if value in state.outputs[state.key_of(slot=value)].columns:
                filling = (
                    quoted((each.name for each in state.column(value).sources), " + ")
                    or "a value that was set"
                )
                definition = f"Now filled from {filling}. {definition}"
    return Suggestion(value, label or value, candidate.confidence, candidate.reason, shortened(definition))
