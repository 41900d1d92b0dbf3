"""What a concentration is expressed as, such as nitrate "as N", and the conversions that depend on it."""

import re
import unicodedata
from collections.abc import Iterable

from harmonizer.recipe.reading import Reading
from harmonizer.recipe.rules import SlotRule
from harmonizer.tables import Column
from harmonizer.values import dimension, parse_unit
from harmonizer.values.scaling import Scale, scale_between, scale_through_moles

_STATED = (
    r"(?i:(?<![a-z])(?:(?:as|como|comme|als|en)[-_. ]+|[mμunk]g[-_. ]*){0})",  # as N, mg N/L
    r"(?:[mμu]g|(?<![A-Za-z])(?:as|g[-_. ]*)){0}",  # nitratemgN, g N/m3
    r"(?<!^)(?<![A-Za-z])(?:pp[mb]|[mμun]g[/_. ]?(?:[lL]|kg|g)(?:-1)?)[-_., (]+{0}",  # NO3 mg/L N
)
_WHOLE = r"(?![A-Za-z0-9]|/A| ?=|(?i:[-+_. ]+(?:[npsc]|si)(?![a-z])))"
"""The end of a formula: `mg NO3-N/L` is not a mass of NO3."""


def basis_in(text: str, rule: SlotRule) -> str | None:
    """What a header, a unit or a sentence says that the numbers are expressed as.

    >>> rule = SlotRule(molar_masses={"NO3": 62.004, "N": 14.007})
    >>> [basis_in(text, rule) for text in ("NO3 (ug N/L)", "mg/L as NO3", "Aug NO3 (ng/L)")]
    ['N', 'NO3', None]
    """
    text = re.sub("[−–]", "-", unicodedata.normalize("NFKC", text))
    patterns = [
        (name, form.format(re.escape(name)) + _WHOLE) for name in rule.molar_masses for form in _STATED
    ]
    return next(
        (name for name, pattern in (*patterns, *rule.bases.items()) if re.search(pattern, text)), None
    )


def basis_of(columns: Iterable[Column], rule: SlotRule) -> str | None:
    """The basis that the columns' headers, unit rows or definitions state."""
    said = (text for column in columns for text in (column.name, f"in {column.unit}", column.definition))
    return next(filter(None, (basis_in(text, rule) for text in said)), None)


def with_stated_basis(reading: Reading, columns: Iterable[Column], rule: SlotRule) -> Reading:
    """Complete a reading that names no basis, so that a stored step cannot write nitrogen as nitrate."""
    if reading.basis or len(rule.molar_masses) < 2:
        return reading
    return reading.model_copy(update={"basis": basis_of(columns, rule)})


def is_mass(unit: str) -> bool:
    """Whether a concentration counts grams, so that its number depends on what it is expressed as."""
    return dimension(unit) in ("fraction", "mass/volume")


def is_other_mass(unit: str, basis: str | None, rule: SlotRule) -> bool:
    """Whether the numbers are masses of something that a mass in the slot would not be taken for."""
    return bool(rule.molar_masses and basis and basis != rule.substance and is_mass(unit))


def doubt_of_basis(text: str, basis: str | None, rule: SlotRule) -> str | None:
    """Why a value that replaces a cell must name its basis: the column's differs from the slot's."""
    unit = parse_unit(text.lstrip("0123456789.,+- ")) or ""
    if rule.substance in rule.molar_masses and is_other_mass(unit, basis, rule) and not basis_in(text, rule):
        return (
            f"masses of {basis}, so say which this is: '{text} as {basis}' or '{text} as {rule.substance}'."
        )
    return None


def substance_scale(source: str, basis: str | None, target: str, rule: SlotRule) -> Scale | None:
    """Convert between grams, moles and equivalents. None unless the substance is certain on both sides."""
    basis = basis or rule.substance
    # A soil laboratory's centimoles are usually of charge, whether or not it says so.
    if source.startswith("cmol") and rule.charges.get(basis) != 1:
        return None
    theirs = {"mass": rule.molar_masses.get(basis), "charge": rule.charges.get(basis)}
    ours = theirs | {"mass": rule.molar_masses.get(rule.substance)}
    if is_mass(source) and is_mass(target):
        scale = scale_between(source, target)
        return (
            Scale(scale.factor * ours["mass"] / theirs["mass"])
            if scale and ours["mass"] and theirs["mass"]
            else None
        )
    return scale_through_moles(source, theirs, target, ours)
