"""From columns and a slot to a mapping that says how to read them."""

from collections.abc import Sequence

from harmonizer.recipe.reading import Reading
from harmonizer.recipe.steps import Map
from harmonizer.recipe.target import Target
from harmonizer.schema import Interface, Slot
from harmonizer.tables import Table
from harmonizer.values import split_header


def plan_mapping(
    table: Table,
    columns: Sequence[str],
    slot: Slot,
    interface: Interface,
    target: Target,
    context: str = "",
    roles: Sequence[str] = (),
) -> Map:
    unit = split_header(table.column(columns[0]).name)[1]
    return Map(slot=slot.name, columns=tuple(columns), reading=Reading(roles=tuple(roles), unit=unit))
