"""From what a curator or the agent says to the steps that say it."""

from collections.abc import Iterable, Mapping, Sequence
from contextlib import suppress
from dataclasses import replace

import numpy as np
from pydantic import ValidationError

from harmonizer.errors import HarmonizerError, NotFound, Rejected
from harmonizer.ledger import gate
from harmonizer.ledger.state import State
from harmonizer.memo import remembered
from harmonizer.prepass.planning import in_zone, partners_of, plan_mapping
from harmonizer.recipe import subjects
from harmonizer.recipe.decisions import Action, Decision, Evidence
from harmonizer.recipe.engine import Engine
from harmonizer.recipe.model import first_error
from harmonizer.recipe.reading import Reading
from harmonizer.recipe.steps import Drop, Map

TRIED_VALUES = 100


CHOSE = "Chose: "
"""Starts the evidence of a step that a curator gave without being asked."""


def by_curator(actions: Iterable[Action], why: str, *grounds: str) -> list[Decision]:
    """Decisions with the same `why` in a row are undone together."""
    evidence = (
        Evidence(source="curator", quote_or_paraphrase=why),
        *(Evidence(source="suggestion", quote_or_paraphrase=each) for each in grounds if each),
    )
    return [Decision(action=action, author="curator", evidence=evidence) for action in actions]


def accepts(state: State, action: Action) -> bool:
    """Whether the gate would accept a curator's step that leaves the tables as they are."""
    try:
        gate.check_on_data(Decision(action=action, author="curator"), state, state.standing)
    except HarmonizerError:
        return False
    return True


def map_columns(
    state: State, columns: Sequence[str], slot: str, context: str = "", output: str | None = None
) -> Map:
    """Map exactly these columns to a slot, working out their roles, unit and formats.

    The mapping is for one output if that is named, or is the only one in which the columns have values.
    """
    for column in columns:
        state.engine_with(slot, output).table.column(column)
    elsewhere = ", ".join(each.name for each in state.target.schema.interfaces_with(slot))
    if slot not in state.slots and elsewhere:
        raise NotFound(f"{state.interface.name} has no slot {slot!r}. These interfaces have it: {elsewhere}.")
    keys = [key for key in state.keys_with(slot, output) if key in state.row_engines]
    filled = [
        key for key in keys if any(any(state.row_engines[key].table.column(name).values) for name in columns)
    ]
    if len(keys) > 1 and len(filled) == 1:
        output = filled[0]
    engine = state.engine_with(slot, output or next(iter(filled), None))
    planned = _planned(engine, tuple(columns), slot, context)
    if isinstance(planned, str):
        raise Rejected(planned)
    shared = _shares_with_name(state, columns, slot)
    return in_job_zone(state, planned).model_copy(update={"shared": shared, "output": output})


def other_slots(state: State, columns: Sequence[str], slot: str, output: str | None = None) -> list[str]:
    """Return the other slots that these columns now fill, in one output or in any."""
    outputs = (each for key, each in state.row_outputs.items() if output in (None, key))
    filled = (column for each in outputs for column in each.columns.values())
    using = (each.slot.name for each in filled if any(source.name in columns for source in each.sources))
    return [name for name in dict.fromkeys(using) if name != slot]


def _shares_with_name(state: State, columns: Sequence[str], slot: str) -> bool:
    """A name is often made of a site and a date, so neither use takes the column from the other."""
    others = other_slots(state, columns, slot)
    return bool(others) and any(state.slots[each].identifier for each in (slot, *others))


@remembered
def _planned(engine: Engine, columns: tuple[str, ...], slot: str, context: str) -> Map | str:
    """The mapping, or why there is none. It is kept, since each offered slot is tried after every answer."""
    interface = engine.interface
    try:
        return plan_mapping(engine.table, columns, interface.slot(slot), interface, engine.target, context)
    except Rejected as error:
        return str(error)


def in_job_zone(state: State, step: Map) -> Map:
    engine = state.engine_with(step.slot)
    return in_zone(step, state.given.timezone, engine.table, engine.interface, state.target)


def map_with_partners(state: State, columns: Sequence[str], slot: str, context: str = "") -> Map:
    """Map columns to a slot. A lone part, such as a latitude, takes the unused columns that complete it."""
    try:
        return map_columns(state, columns, slot, context)
    except Rejected:
        engine = state.engine_with(slot)
        free = tuple(each.name for each in state.unmapped if not is_dropped(state, each.name))
        partners, doubt = _partners(engine, columns[0], free, slot) if len(columns) == 1 else ((), "")
        if not partners:
            raise
    step = map_columns(state, partners, slot, context)
    return step.model_copy(update={"assumption": f"{step.assumption} {doubt}".strip()})


@remembered
def _partners(engine: Engine, column: str, free: tuple[str, ...], slot: str) -> tuple[tuple[str, ...], str]:
    return partners_of(
        engine.table, column, free, engine.interface.slot(slot), engine.interface, engine.target
    )


def is_dropped(state: State, column: str) -> bool:
    """Whether someone has left a column out, of all outputs or of one."""
    places = (subjects.within(subjects.column(column), key) for key in (None, *state.row_engines))
    return any(isinstance(each.action, Drop) for place in places for each in state.standing.holding(place))


def map_column(state: State, column: str, slot: str, context: str = "") -> Map:
    """Map a column to a slot.

    It joins the columns there if all are parts of one value, else replaces them.
    """
    keys = (key for key in state.keys_with(slot) if key in state.row_engines)
    own = next((key for key in keys if any(state.row_engines[key].table.column(column).values)), None)
    present = state.column(slot, own) if slot in state.slots else None
    if present and present.mapping and column in present.mapping.columns:
        return present.mapping
    if present and present.mapping and not present.slot.identifier:
        with suppress(Rejected):
            combined = map_columns(state, [*present.mapping.columns, column], slot, context)
            if len(set(combined.reading.roles)) == len(combined.columns):
                return combined
    return map_with_partners(state, [column], slot, context)


@remembered
def why_refused(engine: Engine, step: Map) -> str | None:
    """Why the gate would refuse a mapping, judged by some of its values so that a long sheet stays quick."""
    rows = np.unique(engine.table.column(step.columns[0]).codes, return_index=True)[1]
    table = replace(engine.table, columns=tuple(map(engine.table.column, step.columns)), moved=None)
    sample = table.take(rows[:: len(rows) // TRIED_VALUES + 1].astype(np.int32))
    try:
        gate.check_mapping(step, Engine(sample, engine.interface, engine.target))
    except Rejected as error:
        return str(error)
    return None


def change_reading(state: State, slot: str, output: str | None = None, **settings: object) -> Map:
    """A copy of the slot's mapping with new settings, such as a unit or date order, and no assumption."""
    mapping = state.column(slot, output).mapping
    if mapping is None:
        raise Rejected(f"No column is mapped to {slot}.")
    changed = with_reading(mapping, settings)
    return changed.model_copy(update={"assumption": "", "output": output or mapping.output})


def with_reading(mapping: Map, settings: Mapping[str, object]) -> Map:
    try:
        reading = Reading.model_validate(mapping.reading.model_dump() | dict(settings))
    except ValidationError as error:
        raise Rejected(f"{first_error(error).replace('Value error, ', '')}.") from error
    return mapping.model_copy(update={"reading": reading})


def planned(step: Map, state: State) -> Map:
    """Work out what a mapping does not say about its reading. If that fails, the gate will say why."""
    with suppress(HarmonizerError):
        plan = map_columns(state, step.columns, step.slot, state.given.context, step.output)
        stated = {
            name: getattr(step.reading, name) for name in step.reading.model_dump(exclude_defaults=True)
        }
        return step.model_copy(
            update={
                "reading": plan.reading.model_copy(update=stated),
                "assumption": step.assumption or ("" if stated else plan.assumption),
            }
        )
    return step
