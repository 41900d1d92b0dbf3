"""The open questions as a scientist can answer them: in plain words, each with one cell for its answer."""

import re
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace

import numpy as np

from harmonizer.ledger.groups import likeliest_site_column
from harmonizer.ledger.state import State
from harmonizer.questions.base import Placeholder
from harmonizer.questions.columns import Unmatched, WhichSlot
from harmonizer.questions.gaps import Required
from harmonizer.questions.guidance import choices_for, hint_for
from harmonizer.questions.offers import single_values
from harmonizer.recipe import subjects
from harmonizer.recipe.forms import FreeText, OneOf, SlotValue, ValueForEach
from harmonizer.recipe.model import Frozen
from harmonizer.wording import unit_in_words

NO = "No (please say why under Remarks)"
MOST_SITES = 500
SUGGESTED = 3
_BY_SITE = ("date", "interval", "coordinates", "place", "term", "number")


class Address(Frozen):
    """What an answer is for. It travels with the question, in a hidden cell."""

    id: str
    output: str | None = None
    by: str = ""
    """The column that names the sites, for an answer about one site."""
    digest: str = ""
    """Of the wording, so that "yes" never confirms something else than was asked."""


@dataclass(frozen=True)
class PlainQuestion:
    address: Address
    source: Placeholder
    title: str
    text: str
    hint: str = ""
    choices: Mapping[str, str | None] = field(default_factory=dict)
    """The entries of the drop-down list, each with the answer that it stands for."""
    is_open: bool = False
    """Whether other answers than the choices are taken."""
    sites: Sequence[str] = ()
    """The sites that lack the value, if it may differ between them."""


def plain_questions(questions: Sequence[Placeholder], state: State) -> list[PlainQuestion]:
    found = (each for question in questions for each in _plain(question, state))
    return [each for each in found if each.choices or each.is_open]


def _plain(question: Placeholder, state: State) -> Iterator[PlainQuestion]:
    if isinstance(question, Required):
        forms = [form for form in question.forms if isinstance(form, ValueForEach)]
        for output in forms[0].outputs if forms else [question.output] if question.forms else ():
            yield _gap(question, output, state)
    elif not isinstance(question, Unmatched):  # It only says that the archive has no place for them.
        yield _other(question, state)


def _gap(question: Required, output: str | None, state: State) -> PlainQuestion:
    name = question.slot or ""
    interface = state.engine_with(name, output).interface
    slot, by = (
        interface.slot(name),
        likeliest_site_column(state) if state.target.prepass.has_samples else None,
    )
    keys = [key for key in state.keys_with(name, output) if key in state.row_outputs]
    whose = f"{interface.label.lower()} samples" if output else "samples"
    meaning = re.split(r"(?<!e\.g)(?<!i\.e)\. ", slot.description)[0].rstrip(".")
    lacking = f" Lacking for: {', '.join(question.samples)}." if question.samples and not output else ""
    sites = dict.fromkeys(
        column.values[code]
        for key in (keys if by and state.target.rule(interface, slot).kind in _BY_SITE else ())
        for column in [state.outputs[key].table.column(by or "")]
        for code in np.unique(column.codes[state.column(name, key).empty]).tolist()
        if column.values[code]
    )
    offered = next(
        (
            form.suggested[form.outputs.index(output or "")]
            for form in question.forms
            if isinstance(form, ValueForEach)
        ),
        question.candidates,
    )
    choices = [
        *(each.value for each in single_values(offered)[:SUGGESTED]),
        *choices_for(state.target, interface, slot),
    ]
    return PlainQuestion(
        Address(id=question.id, output=output),
        question,
        slot.label + f" ({interface.label})" * bool(output),
        f"What is the {slot.label} of the {whose}? {meaning}{'.' * bool(meaning)}{lacking}",
        hint_for(state.target, interface, slot),
        {each: each for each in choices},
        is_open=not slot.enum or slot.multivalued,
        sites=list(sites) if 1 < len(sites) <= MOST_SITES else (),
    )


def _other(question: Placeholder, state: State) -> PlainQuestion:
    # After a refusal or a rejection, the question's own reason is the first of its details.
    reason = question.reason if question.outcome == "pending" else next(iter(question.details), "")
    examples = f" For example: {', '.join(question.samples)}." if isinstance(question, WhichSlot) else ""
    plain = PlainQuestion(
        Address(id=question.id, digest=subjects.digest([question.question, reason])),
        question,
        question.topic,
        f"{question.question} {reason}".replace("«", "").replace("»", ""),
    )
    choices: dict[str, str | None] = {question.no_value: None} if question.no_value else {}
    if isinstance(question, WhichSlot):
        known = (state.slots[each.value] for each in question.candidates if each.value in state.slots)
        choices = {slot.label: slot.name for slot in known} | choices
        return replace(
            plain,
            text=f"Which of the listed things is your column {question.columns[0]!r}?{examples}",
            choices=choices,
        )
    for form in question.forms:
        if isinstance(form, OneOf | FreeText):
            choices |= {each.label or unit_in_words(each.value): each.value for each in form.options}
        if isinstance(form, FreeText):
            plain = replace(plain, hint=f"For example: {form.example}" * bool(form.example), is_open=True)
        if isinstance(form, SlotValue) and question.slot:
            interface = state.engine_with(question.slot, question.output).interface
            slot = interface.slot(question.slot)
            choices |= {each: each for each in slot.enum}
            plain = replace(plain, hint=hint_for(state.target, interface, slot), is_open=True)
    offered = {each.value: each.value for each in question.candidates[:SUGGESTED] if plain.is_open}
    choices |= {text: value for text, value in offered.items() if value not in choices.values()}
    return replace(plain, choices=choices | ({NO: NO} if question.confirms and not plain.is_open else {}))
