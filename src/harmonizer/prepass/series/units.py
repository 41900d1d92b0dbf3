"""The unit of each channel: stated, or guessed from the size of its numbers and asked about."""

import re
from collections.abc import Mapping, Sequence

from harmonizer.errors import Rejected
from harmonizer.prepass.series.draft import SeriesDraft
from harmonizer.prepass.series.own import own_answers
from harmonizer.prepass.series.prose import formula_in
from harmonizer.prepass.series.stated import stated_about
from harmonizer.prepass.series.variables import Channel, Variables, typical
from harmonizer.recipe.forms import FreeText, OneOf, options_of
from harmonizer.tables import Table
from harmonizer.wording import listed

Conversions = dict[str, tuple[float, ...]]
"""For each unit that readings are in, its factor, its offset and any curve."""
CALIBRATION = "0.0004 * x - 0.7"
_FORMULA = re.compile(r"[-+\d.eE]+ ?[*×] ?[A-Za-z_]+( ?[-+] ?[\d.]+([eE][-+]?\d+)?)?")


def settle_units(
    draft: SeriesDraft,
    table: Table,
    channels: Sequence[Channel],
    listed_units: Mapping[Channel, str],
    conversions: Conversions,
) -> dict[Channel, str]:
    """Settle each channel's unit, and add it to `conversions`. A blank unit withholds the readings."""
    variables, grouped = draft.variables, dict[tuple[str, str | None, str], list[Channel]]()
    own, fact = (
        own_answers(draft.choices, "unit", table, channels),
        stated_about(draft.given, table).get("unit"),
    )
    general = fact.text if fact and fact.is_own and len({each.variable for each in channels}) == 1 else ""
    for channel in (each for each in channels if each not in own):
        variable, texts = channel.variable or "", (channel.name, channel.unit_text, channel.definition)
        texts_too = (*texts, listed_units.get(channel, ""), general)
        stated = variables.spelled(next(filter(None, map(variables.unit_of, texts_too)), None), variable)
        by_size = "" if stated else variables.unit_by_size(variable, typical([channel]))
        grouped.setdefault((variable, stated, by_size), []).append(channel)
    units = {each: _noted(text, each.variable or "", variables, conversions) for each, text in own.items()}
    for (variable, stated, _), members in grouped.items():
        guess, why, certain = variables.guess_unit(variable, members, stated, draft.prose)
        offered = draft.series.variables[variable].units
        answer = draft.choices.ask(
            draft.choices.about("unit", table, guess, members[0].name),
            f"In which unit are {listed([each.name for each in members])} of {table.name}?",
            guess,
            why,
            OneOf(options=options_of(unit_options(variables, variable))),
            FreeText(label="Another unit, or a calibration of raw counts", example=CALIBRATION),
            certain=certain,
            likely=offered[:5],
            slot=variables.slots[variable],
        )
        units |= dict.fromkeys(members, _noted(answer, variable, variables, conversions) if answer else "")
    return units


def unit_options(variables: Variables, variable: str) -> dict[str, str]:
    """Labels by value."""
    offered = (*variables.series.variables[variable].units, *variables.curves.get(variable, ()))
    return {unit: f"{unit[1:]}, with the sign reversed" if unit[0] == "-" else "" for unit in offered}


def _noted(answer: str, variable: str, variables: Variables, conversions: Conversions) -> str:
    unit, conversion = _conversion(answer, variable, variables)
    # Two variables can share a source unit but convert it differently.
    unit = unit if conversions.get(unit, conversion) == conversion else f"{unit} ({variable})"
    conversions[unit] = conversion
    return unit


def _conversion(answer: str, variable: str, variables: Variables) -> tuple[str, tuple[float, ...]]:
    """Parse a unit or calibration into its usual spelling, factor and offset. A leading minus negates."""
    if curve := variables.curves.get(variable, {}).get(answer):
        return answer, curve
    dotted = re.sub(r"(?<=\b0),|,(?=\d\d?\b|\d{4})", ".", answer)  # In 1,500 it may mark thousands.
    if _FORMULA.fullmatch(dotted) and (formula := formula_in(dotted)):
        return dotted, formula
    sign, text = (-1, answer[1:]) if answer.startswith("-") else (1, answer)
    unit = variables.spelled(text if variables.scale(text, variable) else variables.unit_of(text), variable)
    if not unit or not (scale := variables.scale(unit, variable)):
        known = ", ".join(variables.series.variables[variable].units)
        raise Rejected(f"{answer!r} is not a unit of this variable. Give one of {known}, or {CALIBRATION}.")
    return "-" * (sign < 0) + unit, (sign * scale.factor, sign * scale.offset + 0.0)
