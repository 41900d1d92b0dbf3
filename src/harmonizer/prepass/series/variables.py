"""Recognising a target's variables and their units, from its declaration and its words."""

from __future__ import annotations

import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from harmonizer.memo import remembered
from harmonizer.prepass.headers.cues import Cues, pattern, says, words
from harmonizer.prepass.series.declaration import Series
from harmonizer.prepass.series.headers import depth_of
from harmonizer.prepass.series.prose import Prose
from harmonizer.schema import Interface
from harmonizer.tables import Column, Table
from harmonizer.values import dimension, parse_unit, split_header
from harmonizer.values.headers import units_in
from harmonizer.values.scaling import Scale, scale_between

SHARES = {"%": 0.01, "1": 1.0}
_MAST = re.compile(r"(?<![\d.])(1\.5|2|3|10) ?m\b")
"""The usual heights of a weather station's instruments."""
Guess = tuple[str | None, str, bool]
"""An answer, the reason for it, and whether it is certain."""


@dataclass(frozen=True, eq=False)
class Channel:
    """The readings under one header, or under one name of a long table."""

    name: str
    column: Column
    numbers: NDArray[np.float64]
    """A sample of the readings, without codes for "no value"."""
    variable: str | None
    unit_text: str = ""
    doubt: str = ""
    is_added: bool = False
    """Whether a curator said what it measures."""

    @property
    def definition(self) -> str:
        return self.column.definition if self.name == self.column.name else ""


def typical(channels: Sequence[Channel]) -> float:
    """The median reading, or 0 if there is none."""
    numbers = np.concatenate([each.numbers for each in channels])
    numbers = numbers[np.isfinite(numbers)]
    return float(np.median(numbers)) if len(numbers) else 0


class Variables:
    """Recognises variables and units. A target subclasses it only for what its declaration cannot say."""

    def __init__(self, series: Series, interface: Interface, own_words: Mapping[str, Sequence[str]]) -> None:
        self.series, self.interface, self.cues = series, interface, Cues(own_words)
        self.subject = series.subject
        self.slots = {name: each.slot for name, each in series.variables.items()}
        self.entries = tuple(self.slots)
        """The entries of `words.yaml` whose patterns name a variable."""
        self.curves: dict[str, dict[str, tuple[float, ...]]] = {}
        """By variable, the units that no factor converts, each with the arguments of `formula`."""
        self.unconfirmed = f"The header alone does not show that this is {self.subject}."
        self.look_alike = f"This may be measured in something else, and so be no {self.subject}."

    @remembered
    def named_in(self, header: str, unit_text: str = "") -> str | None:
        """The variable that a header names, if any."""
        text = pattern("sensor_blurb").sub(" ", words(header))
        if self.is_other(text) or self.cues.says(unit_text, "other_quantity"):
            return None
        return self._variable(text, header, unit_text)

    def _variable(self, text: str, header: str, unit_text: str) -> str | None:
        named = [name for name in self.slots if self.cues.says(text, name)]
        unit = self.unit_of(header) or self.unit_of(unit_text)
        return next((name for name in named if unit and self.scale(unit, name)), next(iter(named), None))

    def is_other(self, header: str) -> bool:
        """Whether the header is plainly about something else."""
        is_other_subject = self.cues.says(header, "other_subject") and not self.cues.says(header, "plain")
        return is_other_subject or self.cues.says(header, "other_quantity", "about_readings")

    def is_vague(self, header: str) -> bool:
        """Whether the header names a variable only by a word that other fields use too."""
        is_plain = self.cues.says(header, "plain")
        return not is_plain and not self.cues.says(
            self.cues.pattern("vague").sub(" ", words(header)), *self.entries
        )

    def doubt_about_vague(self, column: Column, variable: str, table: Table) -> str:
        """Why a vague header may not be this variable; blank if a depth or a sensor's model bears it out."""
        is_mast = _MAST.search(words(column.name))
        has_depth = (depth_of(column.name) and not is_mast) or any(
            says(name, "depth") and not says(name, "not_soil_depth") for name in table.by_name
        )
        return "" if has_depth or self.cues.says(column.name, "sensor_models") else self.unconfirmed

    def sift(self, channels: Sequence[Channel]) -> list[Channel]:
        """Drop the channels that the others show to be something else: vague ones beside a plain one."""
        is_any_plain = any(self.cues.says(each.name, "plain") for each in channels)
        return [each for each in channels if not is_any_plain or each.doubt != self.unconfirmed]

    def settle(
        self, variable: str, table: Table, members: Sequence[Channel], prose: Prose
    ) -> tuple[str, str]:
        """Resolve a variable from `named_in` into a declared one, and return any doubt about it."""
        return variable, ""

    def units_in(self, text: str) -> list[str]:
        """The UCUM codes in a text that convert to some variable's unit."""
        found = dict.fromkeys(filter(None, (*units_in(words(text)), split_header(text)[1])))
        return [unit for unit in found if any(self.scale(unit, name) for name in self.slots)]

    @remembered
    def unit_of(self, text: str) -> str | None:
        units = self.units_in(text)
        return "%" if "%" in units else next(iter(units), None)

    def scale(self, unit: str, variable: str) -> Scale | None:
        """The conversion from a unit, however it is spelled, to the unit of the variable's slot."""
        code = parse_unit(unit) or unit
        own = self.interface.slot(self.slots[variable]).unit or code
        # A bare percentage or fraction fits either variable: by volume or by mass.
        if code in SHARES and dimension(own) in ("fraction", "volume/volume"):
            return Scale(SHARES[code]) if own != "%" else Scale(SHARES[code] * 100)
        return scale_between(code, own)

    def spelled(self, unit: str | None, variable: str) -> str | None:
        """The declared spelling of a unit, or of one of the same size. Any other is returned as it is."""
        scale = self.scale(unit, variable) if unit else None
        declared = self.series.variables[variable].units
        return next((each for each in declared if scale and self.scale(each, variable) == scale), unit)

    def unit_in_prose(self, prose: Prose, variable: str, *entries: str) -> str | None:
        """The one unit that the sentences about a variable name."""
        about = [each for each in prose.sentences if self.cues.says(each, variable, *entries)]
        units = (unit for each in about for unit in self.units_in(each) if self.scale(unit, variable))
        found = {self.spelled(unit, variable) for unit in units}
        return found.pop() if len(found) == 1 else None

    def unit_by_size(self, variable: str, size: float) -> str:
        """The first declared unit in which a reading of this size is usual, or else the nearest to that."""
        declared = self.series.variables[variable]
        usual = (unit for unit in declared.units if self._is_usual(size, unit, variable))
        return next(usual, declared.units[-1] if size > 0 else declared.units[0])

    def _is_usual(self, size: float, unit: str, variable: str) -> bool:
        usual, scale = self.series.variables[variable].usual, self.scale(unit, variable)
        return scale is not None and (usual is None or usual[0] <= scale(size) <= usual[1])

    def guess_unit(
        self, variable: str, members: Sequence[Channel], stated: str | None, prose: Prose
    ) -> Guess:
        size = typical(members)
        sized = f"A typical value is {size:g}."
        if stated and not self.scale(stated, variable):
            return None, f"{stated} does not convert to the unit of {self.slots[variable]}.", False
        if known := stated or self.unit_in_prose(prose, variable):
            why = f"The {'file' if stated else 'study'} says {known}. {sized}"
            return known, why, self._is_usual(size, known, variable)
        return self.unit_by_size(variable, size), f"No unit is stated. {sized}", False
