"""What a declaration cannot say about soil water: by volume or by mass, tension or potential, raw counts."""

from collections.abc import Mapping, Sequence

import numpy as np

from harmonizer.prepass.headers.cues import words
from harmonizer.prepass.series.declaration import Series
from harmonizer.prepass.series.headers import depth_of
from harmonizer.prepass.series.prose import Prose, formula_in
from harmonizer.prepass.series.time_columns import time_sources
from harmonizer.prepass.series.variables import Channel, Guess, Variables, typical
from harmonizer.schema import Interface
from harmonizer.tables import Column, Table
from harmonizer.values import dimension

MOISTURE = "moisture"
"""Water content that does not say whether it is by volume or by mass."""
TMS = "TMS counts"
"""Those of TOMST's loggers, by the universal calibration of Kopecký and others (2021)."""
ONLY_UNIT = "Only the unit says that this is soil water."


class SoilWater(Variables):
    def __init__(self, series: Series, interface: Interface, own_words: Mapping[str, Sequence[str]]) -> None:
        super().__init__(series, interface, own_words)
        self.entries = (*self.entries, MOISTURE)
        self.curves = {
            "potential": {"pF": (-0.0980665, 0, 0, True)},
            "volumetric": {TMS: (2.49622e-4, -0.157889, -1.34e-8, False)},
        }
        self.unconfirmed = "Only an abbreviation says that this is soil water."
        self.look_alike = "This may be the water of plants, not of soil."

    def _variable(self, text: str, header: str, unit_text: str) -> str | None:
        says, unit = self.cues.says, self.unit_of(text) or self.unit_of(unit_text)
        if says(text, "gravimetric"):
            return "gravimetric"
        if says(text, "masses") and unit != "%" and not _is_by_mass(unit):
            return None
        if unit == "pF" or dimension(unit or "") == "pressure":
            is_named = says(text, "potential", "potential_with_unit", MOISTURE)
            return "potential" if is_named or depth_of(header) else None
        # `Smp` is also how a Campbell logger marks a sampled value.
        is_spelled_out = says(self.cues.pattern("vague").sub(" ", text), "potential")
        if is_spelled_out or (says(text, "potential") and not says(text, "volumetric", MOISTURE)):
            return None if unit else "potential"
        if text.startswith("psi") and not unit and depth_of(header):
            return "potential"
        if says(text, "volumetric", MOISTURE):
            if _is_by_mass(unit) or says(text, "masses"):
                return "gravimetric"
            is_by_volume = any(map(_is_by_volume, self.units_in(f"{text} {unit_text}")))
            return "volumetric" if is_by_volume or says(text, "volumetric") else MOISTURE
        return (
            "volumetric"
            if _is_by_volume(unit) or (depth_of(header) and says(unit_text, "volumetric"))
            else None
        )

    def units_in(self, text: str) -> list[str]:
        # Here psi is the Greek letter, and ppt is rain.
        found = [unit for unit in super().units_in(text) if not unit.startswith(("[psi", "[pp"))]
        return found + ["pF"] * self.cues.says(text, "pf")

    def doubt_about_vague(self, column: Column, variable: str, table: Table) -> str:
        if not self.unit_of(f"{column.name} {column.unit}") and not depth_of(column.name):
            return self.unconfirmed
        has_number = any(map(str.isdigit, words(column.name).replace("m3", "").replace("m-3", "")))
        is_named = has_number or self.cues.says(column.name, "vague", "sensor_models")
        return ONLY_UNIT if variable == "volumetric" and not is_named else ""

    def sift(self, channels: Sequence[Channel]) -> list[Channel]:
        """Drop columns known only by m3/m3 if another names water content: they may be clay or pores."""
        is_named = any(each.variable != "potential" and each.doubt != ONLY_UNIT for each in channels)
        return [each for each in channels if not is_named or each.doubt != ONLY_UNIT]

    def settle(
        self, variable: str, table: Table, members: Sequence[Channel], prose: Prose
    ) -> tuple[str, str]:
        """Decide whether unspecified moisture is by volume, as from sensors, or by mass, as from weighing."""
        if variable != MOISTURE:
            return variable, ""

        def any_says(texts: Sequence[str], *entries: str) -> bool:
            return any(self.cues.says(text, *entries) for text in texts)

        headers, doubt = list(table.by_name), "The header does not say by volume or by mass."
        times = len(table.column(time_sources(table)[0][0]).values) if time_sources(table) else 0
        is_analysed = any_says(headers, "chemistry")
        is_logged = (times == table.row_count > 1 and not is_analysed) or times > 50
        is_logged |= any_says([each.name for each in members], "sensor_models")
        by_mass = is_analysed or any_says(prose.sentences, "gravimetric")
        by_volume = is_logged or any_says(prose.sentences, "volumetric", "sensor_models")
        if any_says(headers, "masses") or (by_mass and not by_volume):
            return "gravimetric", f"{doubt} The samples seem to be weighed."
        return "volumetric", "" if is_logged else doubt

    def guess_unit(
        self, variable: str, members: Sequence[Channel], stated: str | None, prose: Prose
    ) -> Guess:
        if variable == "potential":
            return self._pressure(members, stated, prose)
        size, fraction = typical(members), self.series.variables[variable].units[0]
        by_size, sized = self.unit_by_size(variable, size), f"A typical value is {size:g}."
        if stated and not self.scale(stated, variable):
            return None, f"{stated} is not a unit of {variable} water content.", False
        is_wet = any(self.cues.says(f"{each.name} {each.unit_text}", "wet_basis") for each in members)
        if variable == "gravimetric" and is_wet:
            return None, "It seems to be per wet mass, which no factor turns into per dry mass.", False
        if size > 100 and variable == "volumetric":
            found = next(filter(None, map(formula_in, prose.sentences)), None)
            guess = found and f"{found[0]:.12g} * x {'-' if found[1] < 0 else '+'} {abs(found[1]):.12g}"
            if not guess and all(each.name.startswith("TMS ") for each in members):
                return (
                    TMS,
                    f"{sized} The counts were converted by a calibration that is not for this soil.",
                    False,
                )
            return guess, f"{sized} These look like raw counts, which need a calibration.", False
        if stated == "%" and size > 0.02 and max(np.nanmax(each.numbers, initial=0) for each in members) < 1:
            return fraction, f"The file says percent, but no value reaches 1. {sized}", False
        if stated == fraction != by_size:
            return "%" if variable == "volumetric" else stated, f"The file says {stated}. {sized}", False
        if stated:
            return stated, f"The file says {stated}. {sized}", True
        if self.unit_in_prose(prose, variable, MOISTURE) == by_size:
            return by_size, f"The study's description says so. {sized}", True
        return by_size, f"No unit is stated. {sized}", False

    def _pressure(self, members: Sequence[Channel], stated: str | None, prose: Prose) -> Guess:
        """Guess the unit of water potential.

        Positive numbers are tensions, so their unit gets a minus sign.
        """
        size, known = typical(members), stated or self.unit_in_prose(prose, "potential")
        if known == "pF":
            return known, f"The file says pF. A typical value is {size:g}.", bool(stated) and 0 <= size <= 7
        if known and not self.scale(known, "potential"):
            return None, f"{known} does not convert to kPa by a factor.", False
        why = f"The {'file' if stated else 'study'} says {known}." if known else "No unit is stated."
        why += f" A typical value is {size:g}."
        if size <= 0:
            return known or "kPa", why, bool(known)
        is_tension = all(self.cues.says(f"{each.name} {each.definition}", "tension") for each in members)
        return (
            f"-{known or 'kPa'}",
            f"{why} It was read as a tension, and negated.",
            bool(known) and is_tension,
        )


def _is_by_mass(unit: str | None) -> bool:
    return "/" in (unit or "") and dimension(unit or "") == "fraction"


def _is_by_volume(unit: str | None) -> bool:
    return dimension(unit or "") == "volume/volume"
