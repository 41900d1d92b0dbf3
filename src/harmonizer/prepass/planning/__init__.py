"""From columns and a slot to a mapping that says how to read them."""

from collections.abc import Sequence

from harmonizer.errors import Rejected
from harmonizer.prepass.planning.dates import plan_dates
from harmonizer.prepass.planning.draft import MappingDraft
from harmonizer.prepass.planning.locations import plan_coordinates, plan_place
from harmonizer.prepass.planning.numbers import plan_names, plan_numbers
from harmonizer.prepass.planning.roles import infer_roles, partners_of
from harmonizer.prepass.planning.times import in_zone, plan_times
from harmonizer.prepass.planning.units import plan_text
from harmonizer.recipe.convert.roles import VALUE, misfit_of_roles
from harmonizer.recipe.convert.units import like_unit
from harmonizer.recipe.reading import Reading
from harmonizer.recipe.steps import Map
from harmonizer.recipe.target import Target
from harmonizer.schema import Interface, Slot
from harmonizer.tables import Table
from harmonizer.values import parse_unit

__all__ = ["in_zone", "partners_of", "plan_mapping", "reading_conflicts"]

_PLANNERS = {
    **dict.fromkeys(("number", "quantity", "interval", "measurements", "duration"), plan_numbers),
    "text": plan_text,
    "factors": plan_names,
    "date": plan_dates,
    "datetime": plan_dates,
    "time": plan_times,
    "coordinates": plan_coordinates,
    "place": plan_place,
}


def plan_mapping(
    table: Table,
    columns: Sequence[str],
    slot: Slot,
    interface: Interface,
    target: Target,
    context: str = "",
    roles: Sequence[str] = (),
) -> Map:
    """Build a mapping, with as much of its reading as the table and the context settle.

    A guess that could make a written value wrong is the mapping's `assumption`. What cannot even be guessed
    stays None, and the converter asks. Raises `Rejected` if the columns do not make one value.
    """
    draft = _plan(table, columns, slot, interface, target, context, roles)
    return Map(
        slot=slot.name,
        columns=tuple(columns),
        reading=Reading(roles=() if set(draft.roles) == {VALUE} else draft.roles, **draft.settings),
        assumption=" ".join(dict.fromkeys(draft.assumptions)),
    )


def reading_conflicts(step: Map, table: Table, interface: Interface, target: Target) -> str | None:
    """Describe how this file contradicts a reading that was stored for an earlier one, if it does."""
    slot = interface.slot(step.slot)
    draft = _plan(
        table, step.columns, slot, interface, target, "", step.reading.roles or (VALUE,) * len(step.columns)
    )
    for setting, (found, why) in draft.proven.items():
        stored = getattr(step.reading, setting)
        if _contradicts(setting, found, stored):
            names, stated = " + ".join(map(repr, step.columns)), stored or "."
            return f"The recipe reads {names} with the {setting.replace('_', ' ')} {stated!r}, but {why}."
    return None


def _contradicts(setting: str, found: object, stored: object) -> bool:
    if setting == "decimal_mark":
        return found != (stored or ".")
    if setting == "unit" and stored:
        # A stored mg/L does not conflict with ppm: the earlier curator chose it knowing the file's unit.
        return (parse_unit(str(stored)) or stored) not in (found, like_unit(str(found)))
    return bool(stored) and found != stored


def _plan(
    table: Table,
    names: Sequence[str],
    slot: Slot,
    interface: Interface,
    target: Target,
    context: str,
    roles: Sequence[str],
) -> MappingDraft:
    columns = [table.column(name) for name in names]
    if not columns or (roles and len(roles) != len(columns)):
        raise Rejected(f"Name at least one column for {slot.name}, and give a role to each or to none.")
    draft = MappingDraft(table, columns, slot, interface, target.rule(interface, slot), context)
    draft.roles = tuple(roles) or infer_roles(draft)
    if misfit := misfit_of_roles(draft.rule.kind, draft.roles, slot.multivalued):
        parts = "" if set(draft.roles) == {VALUE} else f" (read as {' + '.join(draft.roles)})"
        raise Rejected(f"{' + '.join(map(repr, names))}{parts} cannot make one {slot.name}. {misfit}")
    if planner := _PLANNERS.get(draft.rule.kind):
        planner(draft)
    return draft
