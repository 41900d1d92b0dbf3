"""Questions about source values that will not convert: one setting for them all, or one value at a time."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from typing import Any, Literal, get_args

import numpy as np
from pydantic import Field

from harmonizer.ledger.answers import change_reading
from harmonizer.ledger.state import State
from harmonizer.questions.base import SAMPLES, Placeholder, Remedy, first_rows
from harmonizer.recipe import subjects
from harmonizer.recipe.forms import FreeText, OneOf, SlotValue, options_of
from harmonizer.recipe.model import merged
from harmonizer.recipe.output import Output, OutputColumn
from harmonizer.recipe.reading import Reading
from harmonizer.recipe.rules import SlotRule
from harmonizer.recipe.steps import AnyStep, Confirm, Replace
from harmonizer.schema import Slot
from harmonizer.wording import counted, quoted

SETTING_QUESTIONS = {
    "basis": "What are the numbers of {} expressed as?",
    "thickness": "How thick is each layer of {}?",
    "typed_dates": "Are the typed dates of {} right, or were day and month exchanged?",
    "axis_order": "Are {} as labelled, or swapped?",
    "hemispheres": "In which hemispheres do the coordinates of {} lie?",
    "utm_zone": "Which UTM zone does {} use?",
    "country": "In which country are the places of {}?",
    "region": "In which region are the places of {}?",
}
SETTING_LABELS = {
    "dmy": "Day first: 31/12/2024",
    "mdy": "Month first: 12/31/2024",
    "ymd": "Year first: 2024/12/31",
    ".": "Decimal point: 1.5",
    ",": "Decimal comma: 1,5",
}
VALUES_PER_SLOT = 50
"""How many unconvertible values get a question each. The rest share one, until those are answered."""
READINGS_PER_SLOT = 3
"""With more unconvertible readings than this, all share one question: nobody mends them one by one."""


class Setting(Placeholder):
    kind: str = "setting"
    setting: str
    """The field of the mapping's reading."""

    @property
    def subject(self) -> str:
        return subjects.within(subjects.slot(self.slot or ""), self.output)

    def with_value(self, state: State, value: str) -> Sequence[AnyStep]:
        return [change_reading(state, self.slot or "", self.output, **{self.setting: value})]


class OneValue(Placeholder):
    kind: str = "value"
    no_value: str = "Leave these cells blank"

    def steps(self, state: State, value: str | None) -> Sequence[AnyStep]:
        return [Replace(slot=self.slot or "", output=self.output, source=self.value or "", value=value)]


class ManyValues(Placeholder):
    kind: str = "values"
    wanted: str = "more values"
    no_value: str = "Leave them out"
    confirmation: Confirm = Field(exclude=True)

    def without_value(self, state: State) -> Sequence[AnyStep]:
        return [self.confirmation]


def setting_form(setting: str, slot: Slot, rule: SlotRule) -> OneOf | FreeText:
    """The choices for one field of a mapping's reading, as far as they are known.

    >>> setting_form("date_order", Slot("day"), SlotRule()).hint
    'dmy or mdy or ymd'
    """
    field, label = Reading.model_fields.get(setting), setting.replace("_", " ").capitalize()
    kinds = [
        each for each in get_args(field and field.annotation) if getattr(each, "__origin__", None) is Literal
    ]
    if fixed := [value for kind in kinds for value in get_args(kind)]:
        return OneOf(label=label, options=options_of({each: SETTING_LABELS.get(each, "") for each in fixed}))
    bases = tuple({**rule.bases, **rule.molar_masses})
    known = {"unit": (rule.unit, *slot.storage_units, *rule.other_units), "basis": bases}
    return FreeText(label=label, options=options_of(filter(None, known.get(setting, ()))))


def find(state: State, output: Output) -> Iterator[Placeholder]:
    for column in output.columns.values():
        if column.in_question.any():
            yield from _questions(state, output, column)


def _questions(state: State, output: Output, column: OutputColumn) -> Iterator[Placeholder]:
    slot, rule = column.slot, state.target.rule(output.interface, column.slot)
    names = quoted((source.name for source in column.sources), " + ")
    by_setting = _errors_by_setting(column)
    singly = by_setting.pop("", [])
    for setting, indices in by_setting.items():
        name, subject = setting.replace("_", " "), subjects.setting(slot.name, setting)
        yield Setting(
            **_about(state, output, column, indices, subject),
            question=SETTING_QUESTIONS.get(setting, f"Which {name} does {{}} use?").format(names),
            setting=setting,
            wanted=f"which {name}?",
            forms=(setting_form(setting, slot, rule),),
        )
    subject, limit = (
        subjects.more_values(slot.name),
        READINGS_PER_SLOT if rule.role == "reading" else VALUES_PER_SLOT,
    )
    if state.standing.on(subjects.choice(subject)):  # Release 0.1 stored "leave them all out" this way.
        return
    limit = 0 if rule.role and len(singly) > limit else limit
    for index in singly[:limit]:
        row = int(np.argmax(column.codes == index))
        source, shown = column.source_text(row), column.shown_text(row)
        about = _about(
            state, output, column, [index], subjects.value(slot.name, source), ("remap", "show_rows")
        )
        yield OneValue(
            **about,
            question=f"What should {shown!r} be as {slot.label}?",
            wanted=repr(shown),
            value=source,
            forms=(SlotValue(),),
            group="" if about["blocking"] else f"withheld from {slot.name}",
        )
    if rest := singly[limit:]:
        # The confirmation is tied to these values, so that it does not pass for others that fail later.
        digest = subjects.digest(sorted(column.problems[index].message for index in rest))
        values = counted(len(rest), "more value" if limit else "distinct value")
        confirmation = Confirm(
            subject=f"{subject}:{digest}", about=f"Leave out {values} that cannot be a {slot.label}"
        )
        if not state.standing.on(confirmation.subject):
            question = f"{values} of {names} will not convert. Is {slot.label} the right slot?"
            yield ManyValues(
                **_about(state, output, column, rest, subject) | {"candidates": ()},
                question=question
                if limit
                else f"{values} cannot be a {slot.label}. Leave their readings out?",
                confirmation=confirmation,
            )


def _about(
    state: State,
    output: Output,
    column: OutputColumn,
    indices: list[int],
    subject: str,
    remedies: tuple[Remedy, ...] = ("remap", "drop_columns", "show_rows"),
) -> dict[str, Any]:
    """The fields that all three types share."""
    problem, rows, proposal = column.problems[indices[0]], column.rows_with(indices), state.proposal(subject)
    # Columns that reshaping made are changed through the pre-pass's choices.
    is_from_source = (
        output in state.row_outputs.values() and not state.target.rule(output.interface, column.slot).role
    )
    return {
        "id": subject,
        "reason": f"{problem.message} {problem.fix}".strip(),
        "topic": column.slot.label,
        "blocking": column.slot.required or problem.code == "class-rule" or state.target.strict,
        "remedies": remedies if is_from_source else ("show_rows",),
        "columns": tuple(source.name for source in column.sources),
        "slot": column.slot.name,
        "rows": int(rows.sum()),
        "first_rows": first_rows(rows),
        "samples": tuple(
            column.shown_text(int(np.argmax(column.codes == each))) for each in indices[:SAMPLES]
        ),
        "candidates": merged(proposal.candidates if proposal else (), problem.candidates),
    }


def _errors_by_setting(column: OutputColumn) -> dict[str, list[int]]:
    """The indices of the values with errors, by the setting that would fix them, commonest first."""
    found, counts = defaultdict(list), column.counts.tolist()
    errors = (
        index for index, problem in column.problems.items() if problem.severity == "error" and counts[index]
    )
    for index in sorted(errors, key=lambda index: (-counts[index], index)):
        found[column.problems[index].setting].append(index)
    return found
