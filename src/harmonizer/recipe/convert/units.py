"""Which unit a slot's values are written in, and which source units it can take."""

from dataclasses import dataclass

from harmonizer.recipe.rules import SlotRule
from harmonizer.schema import Slot, check_value
from harmonizer.values import dimension, is_concentration
from harmonizer.values.scaling import SAME, Scale, differ_by_molar_mass, scale_between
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
    doubt: Unreadable | None = None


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
    masses = rule.molar_masses
    mass = masses.get(basis or "") or (next(iter(masses.values())) if len(masses) == 1 else None)
    if scale := scale_between(unit, rule.unit, mass):
        return Route(scale, rule.unit)
    if masses and differ_by_molar_mass(unit, rule.unit):
        message = f"{slot.label} is in {rule.unit}, and {unit} could be a mass of {' or '.join(masses)}."
        likely = {name: f"{mass:g} g/mol." for name, mass in masses.items()}
        raise Unreadable("no-basis", message, "Say which was measured.", likely, "basis")
    raise _wrong_unit(unit, [rule.unit], slot)


def named_route(unit: str, slot: Slot, rule: SlotRule) -> Route:
    """The conversion for a slot whose values name their unit. It keeps the unit if the schema allows."""
    listed = slot.storage_units
    if unit in listed or (not listed and could_be_in(unit, slot, rule)):
        return Route(SAME, unit)
    # Prefer a ratio: `mg/kg` says more than `[ppm]`.
    convertible = sorted(
        (each for each in listed if dimension(each) == dimension(unit)), key=lambda each: "/" not in each
    )
    routes = [Route(scale, each) for each in convertible if (scale := scale_between(unit, each))]
    if twin := next((route for route in routes if route.scale == SAME), None):
        return twin
    # Beside units per litre, `%` is saturation, and practical salinity is no concentration at all.
    related = is_concentration(unit) and any(map(is_concentration, listed)) and unit not in ("%", "{PSU}")
    if (routes or related) and not check_value(slot, f"1 {unit}"):
        message = f"{unit} is not among the units listed for {slot.label}: {', '.join(listed)}."
        return Route(
            SAME, unit, Unreadable("unlisted-unit", message, "The archive may ask for one of those.")
        )
    if routes:
        return routes[0]
    raise _wrong_unit(unit, list(listed) or offered_units(slot, rule), slot)


def _wrong_unit(unit: str, wanted: list[str], slot: Slot) -> Unreadable:
    message = f"{slot.label} takes {' or '.join(wanted)}, and {unit} cannot be converted to that"
    likely = {}
    if unit == "{PSU}":
        likely = {like_unit(unit): "Practical salinity is close to grams of salt per kilogram."}
    elif is_concentration(unit) and any(map(is_concentration, wanted)):
        message += " without a density or a molar mass"
        like = like_unit(unit)
        if like != unit and any(
            dimension(like) == dimension(each) or differ_by_molar_mass(like, each) for each in wanted
        ):
            likely = {like: "Only if the samples are dilute water, of which a litre weighs a kilogram."}
    fix = "If the unit is right, choose another slot or leave the column unmapped."
    return Unreadable("wrong-unit", f"{message}.", fix, likely, "unit")
