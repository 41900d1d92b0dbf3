"""The unit of each channel: stated, or guessed from the size of its numbers and asked about."""

import re
from collections.abc import Sequence

from harmonizer.errors import Rejected
from harmonizer.prepass.series.draft import SeriesDraft
from harmonizer.prepass.series.prose import formula_in
from harmonizer.prepass.series.variables import Channel, Variables, typical
from harmonizer.recipe.forms import FreeText, OneOf, options_of
from harmonizer.tables import Table
from harmonizer.wording import listed

Conversions = dict[str, tuple[float, float]]
"""The factor and offset of each unit that readings are in."""
CALIBRATION = "0.0004 * x - 0.7"
_FORMULA = re.compile(r"[-+\d.eE]+ ?[*×] ?[A-Za-z_]+( ?[-+] ?[\d.]+([eE][-+]?\d+)?)?")


def settle_units(
    draft: SeriesDraft, table: Table, channels: Sequence[Channel], conversions: Conversions
) -> dict[Channel, str]:
    """Settle each channel's unit, and add it to `conversions`. A blank unit withholds the readings."""
    variables, grouped = draft.variables, dict[tuple[str, str | None, str], list[Channel]]()
    for channel in channels:
        variable, texts = channel.variable or "", (channel.name, channel.unit_text, channel.definition)
        stated = variables.spelled(next(filter(None, map(variables.unit_of, texts)), None), variable)
        by_size = "" if stated else variables.unit_by_size(variable, typical([channel]))
        grouped.setdefault((variable, stated, by_size), []).append(channel)
    units: dict[Channel, str] = {}
    for (variable, stated, _), members in grouped.items():
        guess, why, certain = variables.guess_unit(variable, members, stated, draft.prose)
        offered = draft.series.variables[variable].units
        labels = {unit: f"{unit[1:]}, with the sign reversed" if unit[0] == "-" else "" for unit in offered}
        answer = draft.choices.ask(
            draft.choices.about("unit", table, guess, members[0].name),
            f"In which unit are {listed([each.name for each in members])} of {table.name}?",
            guess,
            why,
            OneOf(options=options_of(labels)),
            FreeText(label="Another unit, or a calibration of raw counts", example=CALIBRATION),
            certain=certain,
            likely=offered[:5],
            slot=variables.slots[variable],
        )
        unit = ""
        if answer:
            unit, conversion = _conversion(answer, variable, variables)
            # Two variables can share a source unit but convert it differently.
            unit = unit if conversions.get(unit, conversion) == conversion else f"{unit} ({variable})"
            conversions[unit] = conversion
        units |= dict.fromkeys(members, unit)
    return units


def _conversion(answer: str, variable: str, variables: Variables) -> tuple[str, tuple[float, float]]:
    """Parse a unit or calibration into its usual spelling, factor and offset. A leading minus negates."""
    if _FORMULA.fullmatch(answer) and (formula := formula_in(answer)):
        return answer, formula
    sign, text = (-1, answer[1:]) if answer.startswith("-") else (1, answer)
    unit = variables.spelled(text if variables.scale(text, variable) else variables.unit_of(text), variable)
    if not unit or not (scale := variables.scale(unit, variable)):
        known = ", ".join(variables.series.variables[variable].units)
        raise Rejected(f"{answer!r} is not a unit of this variable. Give one of {known}, or {CALIBRATION}.")
    return "-" * (sign < 0) + unit, (sign * scale.factor, sign * scale.offset + 0.0)
