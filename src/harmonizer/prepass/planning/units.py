"""The unit of a column: stated by the file, said in prose, or a convention."""

import re
from contextlib import suppress

from numpy import median

from harmonizer.prepass.planning.draft import MappingDraft, sample, word_list
from harmonizer.prepass.planning.prose import Statement, holds, statements, stems
from harmonizer.recipe.convert.units import could_be_in, offered_units
from harmonizer.tables import Column
from harmonizer.values import dimension, parse_unit, split_header
from harmonizer.values.quantities import Quantity, parse_quantity
from harmonizer.values.unreadable import Unreadable

_MEANT = {"um": "umol/L", "mm": "mmol/L", "nm": "nmol/L", "uS": "uS/cm", "mS": "mS/cm"}
"""The unit probably meant by one that does not fit its slot, being shortened or lower-cased."""


def plan_units(draft: MappingDraft, columns: list[Column]) -> None:
    stated = [_stated_unit(draft, column) for column in columns]
    if len(set(stated)) == 1 and stated[0]:
        draft.prove("unit", stated[0], f"the file says {stated[0]!r}")
        return
    if draft.having("unit"):
        return
    units = [
        unit or _inferred_unit(draft, column, columns) for unit, column in zip(stated, columns, strict=True)
    ]
    if len(set(units)) == 1:
        draft.settings["unit"] = units[0]
        return
    by_column = dict(zip(columns, units, strict=True))
    draft.settings["column_units"] = tuple(by_column.get(column) for column in draft.columns)
    if all(stated):
        draft.prove(
            "column_units", draft.settings["column_units"], f"the file says {' + '.join(map(str, stated))}"
        )


def _stated_unit(draft: MappingDraft, column: Column) -> str | None:
    """The unit in the header or a unit row. An unreadable one is kept, so that no guess replaces it."""
    in_header = split_header(column.name)[1] or (parse_unit(column.name) if "/" in column.name else None)
    in_row = (
        parse_unit(column.unit) or split_header(f"{column.name} ({column.unit})")[1] if column.unit else None
    )
    if in_header and in_row and in_header != in_row:
        draft.assume(
            f"{column.name!r} is taken to be in {in_row}, as its unit row says, and not in {in_header}."
        )
    unit = in_row or in_header
    is_ppt = unit == "[ppth]" and re.search(r"(?i)ppt(?!h)", f"{column.name} {column.unit}")
    if is_ppt and draft.rule.molar_masses:
        draft.assume(f"The ppt of {column.name!r} is taken to be parts per thousand, not per trillion.")
    if unit and not could_be_in(unit, draft.slot, draft.rule):
        if unit in _MEANT and could_be_in(_MEANT[unit], draft.slot, draft.rule):
            draft.assume(f"The {unit} of {column.name!r} is taken to mean {_MEANT[unit]}.")
            return _MEANT[unit]
        if unit == "deg" and dimension(draft.rule.unit) == "temperature":
            return None
    if unit is None and re.search(r"[A-Za-z]", column.unit) and not _is_unitless(column.unit):
        return column.unit
    return unit


def _is_unitless(text: str) -> bool:
    return bool(
        re.fullmatch(
            r"(?i)n/?a|none|unitless|dimensionless|numeric|number|float|text|decimal|real|integer", text
        )
    )


def _inferred_unit(draft: MappingDraft, column: Column, columns: list[Column]) -> str | None:
    quantities = _quantities(draft, column)
    bare = [quantity for quantity in quantities if not quantity.rest or quantity.unit == "deg"]
    if quantities and not bare:
        return None
    if unit := _unit_in_prose(draft, column):
        return unit
    if any(quantity.unit not in (None, "deg", draft.rule.unit) for quantity in quantities):
        return None
    if siblings := {split_header(each.name)[1] for each in columns} - {None}:
        if draft.rule.kind == "measurements":
            return None
        draft.assume(f"{column.name!r} is taken to be in the same unit as the column beside it.")
        return siblings.pop()
    # If the header has a unit that could not be read, do not assume the conventional one.
    if not draft.rule.unit or (re.search(r"[(\[][^)\]]*/", column.name) and not draft.is_slots_own(column)):
        return None
    ends = [quantity.numbers[-1] for each in columns[-1:] for quantity in _quantities(draft, each)]
    usual = draft.rule.usual
    agrees = usual is not None and (not ends or usual[0] <= median(ends) <= usual[1])
    is_own = draft.is_slots_own(column) and len(draft.slot.storage_units) <= 1
    if is_own and (agrees or (not usual and _is_template(draft))):
        return draft.rule.unit
    # Even in a template, people enter depths in centimetres.
    is_far_off = usual and draft.rule.kind == "interval" and ends and median(ends) > 3 * usual[1]
    if agrees or (is_own and not is_far_off and _is_template(draft)):
        draft.assume(f"{column.name!r} names no unit, and is taken to be in {draft.rule.unit}.")
        return draft.rule.unit
    return None


def _is_template(draft: MappingDraft) -> bool:
    """Whether the sheet was filled in to the schema, so that its bare numbers are in the schema's units."""
    slots = draft.interface.slots.values()
    own = {word_list(name) for slot in slots for name in (slot.name, slot.title)}
    headers = [word_list(column.name) for column in draft.table.columns]
    key = draft.interface.identifier
    if key and not {word_list(key.name), word_list(key.title)}.intersection(headers):
        return False
    return sum(header in own for header in headers) >= 0.6 * len(headers)


def _quantities(draft: MappingDraft, column: Column) -> list[Quantity]:
    found = []
    for text in sample(column, 40):
        with suppress(Unreadable):
            found.append(parse_quantity(text, draft.settings.get("decimal_mark")))
    return found


def _unit_in_prose(draft: MappingDraft, column: Column) -> str | None:
    def fitting(prose: str) -> list[Statement]:
        return [each for each in statements(prose) if could_be_in(each.unit, draft.slot, draft.rule)]

    defined = {each.unit for each in fitting(f"= {column.definition}")} if column.definition else set()
    if len(defined) == 1:
        return _proven_unit(draft, defined.pop(), column.definition)
    header = stems(split_header(column.name)[0])
    names = [stems(name) for name in (draft.slot.title, *draft.slot.aliases)]
    # The names to look for, closest first: the column's, the slot's, then its family's.
    phrases = [header, *names, *map(stems, reversed(draft.rule.mentions))]

    own_words = {word for phrase in phrases for word in phrase}

    def closeness(subject: tuple[str, ...]) -> tuple[bool, int, bool, int] | None:
        ranks = (rank for rank, phrase in enumerate(phrases) if holds(subject, phrase))
        rank = next(ranks, None if subject else len(phrases))
        if rank is not None and _names_another_column(draft, subject, own_words):
            return None
        return (
            None
            if rank is None
            else (subject == header, len(set(subject) & set(header)), subject in names, -rank)
        )

    found = [
        (near, each)
        for each in fitting(draft.prose)
        for near in map(closeness, each.subjects or ((),))
        if near
    ]
    found = [pair for pair in found if not any(holds(pair[1].exceptions, phrase) for phrase in phrases)]
    if not found:
        return _unit_after_values(draft, column)
    best, said = max(found, key=lambda pair: pair[0])
    if any(near == best and each.unit != said.unit for near, each in found):
        return None
    if best[0] or best[2]:
        return _proven_unit(draft, said.unit, said.clause)
    draft.assume(f"{column.name!r} is taken to be in {said.unit}, from “{said.clause}”.")
    return said.unit


def _names_another_column(draft: MappingDraft, subject: tuple[str, ...], own_words: set[str]) -> bool:
    """Whether a statement is about another column, as "Secchi depth" is about `Secchi` and not `Depth`."""
    if own_words.issuperset(subject):
        return False
    for other in draft.table.columns:
        name = stems(split_header(other.name)[0])
        if holds(subject, name) and not own_words.issuperset(name) and _quantities(draft, other):
            return True
    return False


def _proven_unit(draft: MappingDraft, unit: str, quote: str) -> str:
    draft.proven["unit"] = unit, f"the file says “{quote}”"
    return unit


def _unit_after_values(draft: MappingDraft, column: Column) -> str | None:
    """Find the unit where the context repeats a cell's range: "0-10 cm" for the cell `0-10`."""
    ranges = [text for text in column.values[:50] if re.fullmatch(r"[\d.]+ ?- ?[\d.]+", text)]
    for text in ranges if draft.prose else ():
        ends = (re.escape(end.strip()) for end in text.split("-"))
        match = re.search(r"(?<![\d.]){} ?(?:[-–]|to) ?{} ?([a-z]+)".format(*ends), draft.prose)
        if (
            match
            and (unit := parse_unit(match[1]))
            and match[1] != "in"
            and unit in offered_units(draft.slot, draft.rule)
        ):
            draft.assume(f"{column.name!r} is taken to be in {unit}, from “{match[0]}”.")
            return unit
    return None


def plan_text(draft: MappingDraft) -> None:
    """A number in free text keeps the unit of its header, unless the slot's own name has that."""
    unit, slot = split_header(draft.columns[0].name)[1], draft.slot
    is_free = len(draft.columns) == 1 and not (slot.pattern or slot.multivalued)
    if unit and is_free and not any(split_header(each)[1] for each in (slot.name, slot.label)):
        draft.prove("unit", unit, f"the file says {unit!r}")
