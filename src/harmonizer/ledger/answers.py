"""From what a curator or the agent says to the steps that say it."""

from collections.abc import Iterable, Sequence
from contextlib import suppress

from pydantic import ValidationError

from harmonizer.errors import NotFound, Rejected
from harmonizer.ledger.state import State
from harmonizer.prepass.planning import plan_mapping
from harmonizer.recipe.decisions import Action, Decision, Evidence
from harmonizer.recipe.model import first_error
from harmonizer.recipe.reading import Reading
from harmonizer.recipe.steps import (
    Map,
)


def by_curator(actions: Iterable[Action], why: str) -> list[Decision]:
    evidence = (Evidence(source="curator", quote_or_paraphrase=why),)
    return [Decision(action=action, author="curator", evidence=evidence) for action in actions]


def map_columns(state: State, columns: Sequence[str], slot: str, context: str = "") -> Map:
    """Map exactly these columns to a slot, working out their roles, unit and formats."""
    engine = state.engine_with(slot)
    for column in columns:
        engine.table.column(column)
    elsewhere = ", ".join(each.name for each in state.target.schema.interfaces_with(slot))
    if slot not in state.slots and elsewhere:
        raise NotFound(f"{state.interface.name} has no slot {slot!r}. These interfaces have it: {elsewhere}.")
    return plan_mapping(
        engine.table, columns, engine.interface.slot(slot), engine.interface, state.target, context
    )


def map_column(state: State, column: str, slot: str, context: str = "") -> Map:
    """Map a column to a slot.

    It joins the columns there if all are parts of one value, else replaces them.
    """
    present = state.column(slot) if slot in state.slots else None
    if present and present.mapping and column in present.mapping.columns:
        return present.mapping
    if present and present.mapping and not present.slot.identifier:
        with suppress(Rejected):
            combined = map_columns(state, [*present.mapping.columns, column], slot, context)
            if len(set(combined.reading.roles)) == len(combined.columns):
                return combined
    return map_columns(state, [column], slot, context)


def change_reading(state: State, slot: str, output: str | None = None, **settings: object) -> Map:
    """A copy of the slot's mapping with new settings, such as a unit or date order, and no assumption."""
    mapping = state.column(slot, output).mapping
    if mapping is None:
        raise Rejected(f"No column is mapped to {slot}.")
    try:
        reading = Reading.model_validate(mapping.reading.model_dump() | settings)
    except ValidationError as error:
        raise Rejected(f"{first_error(error)}.") from error
    return mapping.model_copy(
        update={"reading": reading, "assumption": "", "output": output or mapping.output}
    )
