"""Which unit a slot's values are written in, and which source units it can take."""

import math
from collections.abc import Sequence
from dataclasses import dataclass

from harmonizer.recipe.convert.substances import is_mass, is_other_mass, substance_scale
from harmonizer.recipe.rules import SlotRule
from harmonizer.schema import Slot
from harmonizer.values import dimension, is_concentration
from harmonizer.values.scaling import SAME, Scale, scale_between
from harmonizer.values.unreadable import Unreadable

_LIKE = {
    "[ppm]": "mg/L",
    "[ppb]": "ug/L",
    "ug/g": "mg/L",
    "mg/L": "[ppm]",
    "ug/L": "[ppb]",
    "{PSU}": "[ppth]",
}


@dataclass(frozen=True)
class Route:
    """The conversion from a source's unit to the unit that is written."""

    scale: Scale
    unit: str


def offered_units(slot: Slot, rule: SlotRule) -> list[str]:
    """The units that a column for this slot is likely to be in, the slot's own first."""
    listed = () if rule.kind == "measurements" else slot.storage_units
    return [unit for unit in dict.fromkeys((rule.unit, *listed, *rule.other_units)) if unit not in ("", "1")]


def could_be_in(unit: str, slot: Slot, rule: SlotRule) -> bool:
    """Whether the unit measures the kind of thing that the slot holds, even if it will not convert."""
    offered = offered_units(slot, rule)
    if not offered or dimension(unit) in map(dimension, offered):
        return True
    return (is_concentration(unit) or dimension(unit) == "saturation") and any(map(is_concentration, offered))


def like_unit(unit: str) -> str:
    """The unit that gives nearly the same number for water samples. Only a person may equate the two."""
    return _LIKE.get(unit, unit.replace("/kg", "/L"))


def unit_unknown(example: str, slot: Slot, rule: SlotRule) -> Unreadable:
    units = offered_units(slot, rule)
    if rule.usual:  # The numbers lie outside the usual unit's range, so offer that unit second.
        units[:2] = units[1::-1]
    usable = dict.fromkeys(units, "")
    message = f"Nothing says which unit numbers such as {example!r} are in."
    return Unreadable("no-unit", message, "Give the unit.", usable, "unit")


def fixed_route(unit: str, basis: str | None, slot: Slot, rule: SlotRule) -> Route:
    """The conversion into the unit of a slot that holds bare numbers."""
    return _route(unit, basis, [rule.unit], slot, rule)


def named_route(unit: str, basis: str | None, slot: Slot, rule: SlotRule) -> Route:
    """The conversion for a slot whose values name their unit. Only a listed unit is written, if any is."""
    if slot.storage_units:
        return _route(unit, basis, slot.storage_units, slot, rule)
    if could_be_in(unit, slot, rule):
        return Route(SAME, unit)
    raise _no_route(unit, basis, offered_units(slot, rule), slot, rule)


def _route(unit: str, basis: str | None, wanted: Sequence[str], slot: Slot, rule: SlotRule) -> Route:
    if routes := _exact_routes(unit, basis, wanted, rule):
        return min(routes, key=lambda route: _distance(unit, route))
    masses = rule.molar_masses
    is_open = is_mass(unit) and (basis or rule.substance) not in masses
    if is_open and any(_exact_routes(unit, each, wanted, rule) for each in masses):
        message = (
            f"{slot.label} is in {' or '.join(wanted)}, and {unit} could be a mass of {' or '.join(masses)}."
        )
        likely = {name: f"{mass:g} g/mol." for name, mass in masses.items()}
        raise Unreadable("no-basis", message, "Say which was measured.", likely, "basis")
    raise _no_route(unit, basis, wanted, slot, rule)


def _exact_routes(unit: str, basis: str | None, wanted: Sequence[str], rule: SlotRule) -> list[Route]:
    """The conversions that need no density and no guess. A molar mass is used only where it must be."""
    if is_other_mass(unit, basis, rule):
        # Moles are the same whatever was weighed.
        wanted = [each for each in wanted if not is_mass(each)] or wanted
    elif routes := [
        Route(scale, each)
        for each in wanted
        if (scale := scale_between(unit, each)) and not (rule.relative and (unit == "%") != (each == "%"))
    ]:
        return routes
    if not rule.molar_masses:
        return []
    return [Route(scale, each) for each in wanted if (scale := substance_scale(unit, basis, each, rule))]


def _distance(unit: str, route: Route) -> tuple[bool, float, bool, bool]:
    """Sort key: the same unit, the least change of number, the same divisor, then `mg/kg` before `[ppm]`."""
    change = round(abs(math.log10(route.scale.factor)), 6)
    return (
        route.unit != unit,
        change,
        route.unit.partition("/")[2] != unit.partition("/")[2],
        "/" not in route.unit,
    )


def _no_route(unit: str, basis: str | None, wanted: Sequence[str], slot: Slot, rule: SlotRule) -> Unreadable:
    """Why a unit does not convert. It is a question, unless the archive's units leave nothing to settle."""
    stated = f"{unit} as {basis}" if is_other_mass(unit, basis, rule) else unit
    message = f"{slot.label} takes {' or '.join(wanted)}, and {stated} cannot be converted to that"
    like, hint = like_unit(unit), ""
    if unit == "{PSU}":
        hint = "Practical salinity is close to grams of salt per kilogram."
    elif is_concentration(unit) and any(map(is_concentration, wanted)):
        message += " without a density or a molar mass"
        converts = any(_exact_routes(like, each, wanted, rule) for each in (basis, *rule.molar_masses))
        if converts and (rule.may_be_water or dimension(unit).endswith("/volume")):
            hint = "Only if the samples are dilute water, of which a litre weighs a kilogram."
    is_sound = could_be_in(unit, slot, rule) or (_is_rate(unit) and any(map(_is_rate, wanted)))
    if slot.storage_units and is_sound and not hint:
        return Unreadable("not-storable", f"{message}.")
    fix = "If the unit is right, choose another slot or leave the column unmapped."
    return Unreadable("wrong-unit", f"{message}.", fix, {like: hint} if hint else {}, "unit")


def _is_rate(unit: str) -> bool:
    return dimension(unit).endswith("/time") and dimension(unit).startswith(("mass", "amount"))
