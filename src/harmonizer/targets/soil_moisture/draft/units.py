"""The unit of each channel: stated, or guessed from the size of its numbers and asked about."""

import re
from collections.abc import Sequence

import numpy as np

from harmonizer.errors import Rejected
from harmonizer.tables import Table
from harmonizer.targets.soil_moisture import names
from harmonizer.targets.soil_moisture.draft.channels import Channel
from harmonizer.targets.soil_moisture.draft.drafting import Draft
from harmonizer.targets.soil_moisture.headers import unit_of
from harmonizer.targets.soil_moisture.prose import formula_in
from harmonizer.targets.soil_moisture.vocabulary import named, says
from harmonizer.wording import listed

_PRESSURES = {"kPa": 1, "MPa": 1000, "hPa": 0.1, "bar": 100, "Pa": 0.001, "cm H2O": 0.0980665}
FACTORS: dict[str, dict[str, float]] = {
    "volumetric": {"m3/m3": 1, "%": 0.01},
    "gravimetric": {"g/g": 1, "%": 0.01, "g/kg": 0.001},
    # A minus sign marks a tension: a positive number for a negative potential.
    "potential": _PRESSURES | {f"-{unit}": -factor for unit, factor in _PRESSURES.items()},
}
_LARGEST_FRACTION = {"volumetric": 1, "gravimetric": 5}


def settle_units(draft: Draft, table: Table, channels: Sequence[Channel]) -> dict[Channel, str]:
    """Blank where the unit is unknown, which withholds the readings."""
    grouped: dict[tuple[str, str | None, bool], list[Channel]] = {}
    for channel in channels:
        variable = channel.variable or ""
        stated = unit_of(channel.name) or unit_of(channel.unit_text) or unit_of(channel.definition)
        is_large = variable != "potential" and _typical([channel]) > _LARGEST_FRACTION[variable]
        grouped.setdefault((variable, _own(stated, variable), is_large and not stated), []).append(channel)
    units: dict[Channel, str] = {}
    for (variable, stated, _), members in grouped.items():
        guess, why, certain = (_pressure if variable == "potential" else _content)(draft, members, stated)
        answer = draft.choices.ask(
            draft.choices.about("unit", table, guess, members[0].name),
            f"In which unit are {listed([each.name for each in members])} of {table.name}? "
            "For raw counts, give the calibration, such as 0.0004 * x - 0.7.",
            guess,
            why,
            certain=certain,
            options=list(FACTORS[variable])[:4] + ["-kPa"] * (variable == "potential"),
            slot=names.VARIABLES[variable],
        )
        units |= dict.fromkeys(members, _parse_unit(answer, variable) if answer else "")
    return units


def conversion(unit: str, variable: str) -> tuple[float, float]:
    return formula_in(unit) or (FACTORS[variable][unit], 0)


def _own(unit: str | None, variable: str) -> str | None:
    return next(iter(FACTORS[variable])) if unit == "fraction" and variable != "potential" else unit


def _parse_unit(answer: str, variable: str) -> str:
    """
    >>> _parse_unit("percent", "volumetric"), _parse_unit("-cbar", "potential")
    ('%', '-kPa')
    """
    if re.fullmatch(r"[-+\d.eE]+ ?[*×] ?[A-Za-z_]+( ?[-+] ?[\d.]+([eE][-+]?\d+)?)?", answer) and formula_in(
        answer
    ):
        return answer
    unit = "-" * answer.startswith("-") + (_own(unit_of(answer), variable) or "")
    if unit not in FACTORS[variable]:
        known = ", ".join(FACTORS[variable])
        raise Rejected(
            f"{answer!r} is not a unit of this variable. Give one of {known}, or 0.0004 * x - 0.7."
        )
    return unit


def _typical(channels: Sequence[Channel]) -> float:
    numbers = np.concatenate([each.numbers for each in channels])
    numbers = numbers[np.isfinite(numbers)]
    return float(np.median(numbers)) if len(numbers) else 0


def _in_prose(draft: Draft, members: Sequence[Channel], entries: Sequence[str]) -> str | None:
    """The one unit that the sentences about this variable name."""
    variable = members[0].variable or ""
    found = {_own(unit, variable) for each in draft.prose.about(*entries) for unit in named(each, "units")}
    found &= FACTORS[variable].keys()
    return found.pop() if len(found) == 1 else None


def _content(draft: Draft, members: Sequence[Channel], stated: str | None) -> tuple[str | None, str, bool]:
    variable, typical = members[0].variable or "", _typical(members)
    fraction = next(iter(FACTORS[variable]))
    by_size = "%" if typical > _LARGEST_FRACTION[variable] else fraction
    size = f"A typical value is {typical:g}."
    if stated and stated not in FACTORS[variable]:
        return None, f"{stated} is not a unit of {variable} water content.", False
    if variable == "gravimetric" and any(
        says(each.name + " " + each.unit_text, "wet_basis") for each in members
    ):
        return None, "It seems to be per wet mass, which no factor turns into per dry mass.", False
    if typical > 100 and variable == "volumetric":
        found = next(filter(None, map(formula_in, draft.prose.sentences)), None)
        guess = found and f"{found[0]:.12g} * x {'-' if found[1] < 0 else '+'} {abs(found[1]):.12g}"
        return guess, f"{size} These look like raw counts, which need a calibration.", False
    if stated == "%" and typical > 0.02 and max(np.nanmax(each.numbers, initial=0) for each in members) < 1:
        return fraction, f"The file says percent, but no value reaches 1. {size}", False
    if stated == fraction != by_size:
        return "%" if variable == "volumetric" else stated, f"The file says {stated}. {size}", False
    if stated:
        return stated, f"The file says {stated}. {size}", True
    if _in_prose(draft, members, (variable, "moisture")) == by_size:
        return by_size, f"The study's description says so. {size}", True
    return by_size, f"No unit is stated. {size}", False


def _pressure(draft: Draft, members: Sequence[Channel], stated: str | None) -> tuple[str | None, str, bool]:
    typical, known = _typical(members), stated or _in_prose(draft, members, ("potential",))
    size = f"A typical value is {typical:g}."
    if known and known not in _PRESSURES:
        return None, f"{known} does not convert to kPa by a factor.", False
    why = f"The {'file' if stated else 'study'} says {known}." if known else "No unit is stated."
    if typical <= 0:
        return known or "kPa", f"{why} {size}", bool(known)
    is_tension = all(says(f"{each.name} {each.definition}", "tension") for each in members)
    return (
        f"-{known or 'kPa'}",
        f"{why} {size} It was read as a tension, and negated.",
        bool(known) and is_tension,
    )
