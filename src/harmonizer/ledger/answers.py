"""From what a curator or the agent says to the steps that say it."""

from collections.abc import Iterable, Sequence
from contextlib import suppress

from pydantic import ValidationError

from harmonizer.errors import NotFound, Rejected
from harmonizer.ledger.choices import choose
from harmonizer.ledger.placeholders import Placeholder
from harmonizer.ledger.state import State
from harmonizer.prepass.planning import plan_mapping
from harmonizer.recipe import subjects
from harmonizer.recipe.decisions import Action, Decision, Evidence, Refusal
from harmonizer.recipe.engine import fingerprint
from harmonizer.recipe.model import first_error
from harmonizer.recipe.reading import Reading
from harmonizer.recipe.steps import (
    AnyStep,
    Choose,
    Confirm,
    Drop,
    Edit,
    Map,
    Replace,
    Set,
    SkipTable,
    UseInterface,
)


def by_curator(actions: Iterable[Action], why: str) -> list[Decision]:
    evidence = (Evidence(source="curator", quote_or_paraphrase=why),)
    return [Decision(action=action, author="curator", evidence=evidence) for action in actions]


def map_columns(state: State, columns: Sequence[str], slot: str, context: str = "") -> Map:
    """Exactly these columns into a slot, with their roles, unit and formats worked out."""
    for column in columns:
        state.table.column(column)
    elsewhere = ", ".join(each.name for each in state.target.schema.interfaces_with(slot))
    if slot not in state.interface.slots and elsewhere:
        raise NotFound(f"{state.interface.name} has no slot {slot!r}. These interfaces have it: {elsewhere}.")
    return plan_mapping(
        state.table, columns, state.interface.slot(slot), state.interface, state.target, context
    )


def map_column(state: State, column: str, slot: str, context: str = "") -> Map:
    """A column into a slot: with the columns already there if they are parts of one value, else instead."""
    present = state.output.columns.get(slot)
    if present and present.mapping and column in present.mapping.columns:
        return present.mapping
    if present and present.mapping and not present.slot.identifier:
        with suppress(Rejected):
            combined = map_columns(state, [*present.mapping.columns, column], slot, context)
            if len(set(combined.reading.roles)) == len(combined.columns):
                return combined
    return map_columns(state, [column], slot, context)


def change_reading(state: State, slot: str, **settings: object) -> Map:
    """The slot's mapping with another unit, date order or the like, and nothing assumed any more."""
    mapping = state.output.column(slot).mapping
    if mapping is None:
        raise Rejected(f"No column is mapped to {slot}.")
    try:
        reading = Reading.model_validate(mapping.reading.model_dump() | settings)
    except ValidationError as error:
        raise Rejected(f"{first_error(error)}.") from error
    return mapping.model_copy(update={"reading": reading, "assumption": ""})


def edit_cell(state: State, row: int, slot: str, value: str | None) -> Edit:
    if not 0 <= row < state.table.row_count:
        raise NotFound(f"There is no row {row}. Rows count from 0 to {state.table.row_count - 1}.")
    return Edit(slot=slot, row=row, value=value, fingerprint=fingerprint(state.table, row))


def answer(state: State, placeholder: Placeholder, value: str | None, context: str = "") -> list[AnyStep]:
    """The steps that settle a placeholder.

    `value` is a slot for a column, a unit or date order for a setting, and otherwise the value to write.
    An assumption that `takes_value` says in its question what form the answer has.
    None confirms an assumption, and leaves out a column, a value or a table.
    """
    slot = placeholder.slot or ""
    match placeholder.kind, value:
        case "assumption", _ if placeholder.takes_value:
            given = (value or "").strip() or placeholder.value
            return choose(state, Choose(subject=placeholder.id.partition(":")[2], value=given))
        case "values", None if state.target.series:
            return [Choose(subject=placeholder.id)]
        case "assumption", _:
            return [_settle_assumption(state, placeholder, value)]
        case "column" | "unmatched", None:
            return [Drop(column=column) for column in placeholder.columns]
        case "column", str():
            return [map_column(state, placeholder.columns[0], value, context)]
        case "value", _:
            return [Replace(slot=slot, source=placeholder.value or "", value=value)]
        case "setting", str():
            return [change_reading(state, slot, **{placeholder.id.rpartition(":")[2]: value})]
        case "required", str():
            is_unfilled = (
                state.standing.on(subjects.slot(slot)) is None and placeholder.rows == state.table.row_count
            )
            return [Set(slot=slot, value=value, only_missing=not is_unfilled)]
        case "table", None:
            return [SkipTable(table=placeholder.value or "")]
    raise Rejected(f"That does not answer the question. {placeholder.question} {placeholder.reason}")


def _settle_assumption(state: State, placeholder: Placeholder, value: str | None) -> AnyStep:
    for _, decision in state.standing.items():
        step = decision.action
        if not isinstance(step, Refusal) and subjects.assumption(step.claims()) == placeholder.id:
            if value is None:
                return step.model_copy(update={"assumption": ""})
            if isinstance(step, UseInterface):
                return UseInterface(interface=value)
    if value is not None:
        raise Rejected("An assumption is confirmed with no value. If it is wrong, change the step itself.")
    return Confirm(subject=placeholder.id)
