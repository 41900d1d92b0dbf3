"""A job's samples in the fields, units and formats of their checklists."""

import re
from collections.abc import Iterator
from dataclasses import dataclass

from harmonizer.ledger.state import State
from harmonizer.memo import remembered
from harmonizer.recipe.output import as_text
from harmonizer.schema import Interface, Value
from harmonizer.targets.ena.schema import DEFAULT_CHECKLIST, checklist_for, null_words
from harmonizer.targets.insdc.definitions import CONTROL_TERM, Definitions, Field, Package
from harmonizer.targets.insdc.samples import Sample, custom_fields, is_missing_term, label_of, samples_of
from harmonizer.targets.insdc.schema import choice_for, slot_of
from harmonizer.targets.insdc.spelling import as_ascii, plain_unit, split_country
from harmonizer.values import format_number, parse_number, parse_unit
from harmonizer.values.gazetteer import fold_name
from harmonizer.values.scaling import scale_between

LATITUDE, LONGITUDE = "geographic location (latitude)", "geographic location (longitude)"
COUNTRY, LOCALITY = "geographic location (country and/or sea)", "geographic location (region and locality)"
FIRST = ("tax_id", "scientific_name", "sample_alias", "sample_title", "sample_description")
HOST = "host scientific name"
AS_REPORTED = " (as reported)"
_UNITS = {
    "parts per million": "[ppm]",
    "parts per thousand": "[ppth]",
    "millibar(hPa)": "mbar",
    "psu": "[psu]",
}

Cell = tuple[str, str]
"""A value and its unit."""


@dataclass(frozen=True)
class Record:
    sample: Sample
    checklist: Package
    first: tuple[str, ...]
    """The cells of `FIRST`."""
    cells: dict[str, Cell]


@remembered
def records_of(state: State) -> list[Record]:
    definitions, found = state.target.definitions, []
    units: dict[tuple[str, str], str] = {}
    for sample in samples_of(state):
        checklist = _checklist(definitions, sample)
        cells = {}
        for name, (text, unit) in _cells(sample, checklist, state):
            # A column has one unit, so a number in another keeps its own, in a column beside it.
            if unit and units.setdefault((checklist.name, name), unit) != unit:
                name, text, unit = name.removesuffix(AS_REPORTED) + AS_REPORTED, f"{text} {unit}", ""
            cells[name] = as_ascii(text), unit
        title, description = (as_text(sample.values.get(each)) for each in FIRST[3:])
        first = (*reversed(sample.organism), sample.name, title or sample.name, description)
        found.append(
            Record(
                sample,
                checklist,
                tuple(map(as_ascii, first)),
                {name: each for name, each in cells.items() if each[0]},
            )
        )
    return found


def _checklist(definitions: Definitions, sample: Sample) -> Package:
    """A control goes with its samples, unless their checklist has a field that takes no term for it."""
    own = checklist_for(definitions, sample.interface.name)
    terms = (
        null_words(name, definitions.field(name, own)) for name in own.mandatory if name != "project name"
    )
    return (
        own
        if not sample.control or all(CONTROL_TERM in each for each in terms)
        else definitions.packages[DEFAULT_CHECKLIST]
    )


def _cells(sample: Sample, checklist: Package, state: State) -> Iterator[tuple[str, Cell]]:
    if sample.control:
        for name in (each for each in checklist.mandatory if each != "project name"):
            yield name, (CONTROL_TERM, _first_unit(state.target.definitions.field(name, checklist)))
        yield (
            "project name",
            (as_text(state.column("project_name").value(0)) if state.output.row_count else "", ""),
        )
        yield f"{sample.control} control type".removeprefix("unspecified "), (f"{sample.control} control", "")
    for slot, value in sample.values.items():
        yield from () if slot in FIRST else _slot_cells(state, checklist.name, sample.interface, slot, value)
    if biosample := sample.registered.biosample:
        yield "biosample accession", (biosample, "")
    custom = _custom_names(state)
    yield from ((custom[header][0], (text, custom[header][1])) for header, text in sample.others.items())


@remembered
def _slot_cells(
    state: State, key: str, interface: Interface, slot: str, value: Value
) -> list[tuple[str, Cell]]:
    definitions: Definitions = state.target.definitions
    checklist, text = definitions.packages[key], as_text(value)
    names, rule = _fields(state, key).get(slot, []), state.target.rule(interface, interface.slots[slot])
    if is_missing_term(value):
        return [
            (name, (text, _first_unit(definitions.field(name, checklist))))
            for name in names
            if name in checklist.mandatory
        ]
    if rule.kind == "coordinates":
        return [
            (name, (f"{float(each):.8f}".rstrip("0").rstrip("."), "DD"))
            for name, each in zip((LATITUDE, LONGITUDE), text.split(), strict=True)
        ]
    if rule.kind == "place":
        return [
            (name, (each, ""))
            for name, each in zip(
                (COUNTRY, LOCALITY), split_country(text, definitions.countries), strict=True
            )
        ]
    if slot == "host_taxid":
        return _host_cells(text, checklist)
    unit, more = "", []
    if rule.kind in ("number", "interval"):
        unit = rule.unit
    elif rule.kind == "quantity" and (parts := re.fullmatch(r"(\S+) (\S+)", text)):
        text, unit = parts[1], parts[2]
    if rule.kind == "interval" and " - " in text:
        more = [(f"{names[0] if names else slot} range", (text.replace(" - ", "-"), plain_unit(unit)))]
        text = format_number(round(sum(map(float, text.split(" - "))) / 2, 10))
    if names and (cell := _fitted(text, unit, definitions.field(names[0], checklist))):
        return [(names[0], cell), *more]
    name = names[0] if names else interface.slots[slot].label
    if name in checklist.mandatory and (cell := _fitted(text, "", definitions.field(name, checklist))):
        more = [(name, cell), *more]  # The field takes no unit, so that stands beside it.
    return [(name + AS_REPORTED * (fold_name(name) in _reserved(state)), (text, plain_unit(unit))), *more]


def _host_cells(host: str, checklist: Package) -> list[tuple[str, Cell]]:
    """A host's name and its id have a field each."""
    taxon, name = re.search(r"NCBITaxon:(\d+)", host), label_of(host)
    is_named = not name.startswith("NCBITaxon:") or HOST in checklist.mandatory
    return [(HOST, (name * is_named, "")), ("host taxid", (taxon[1] if taxon else "", ""))]


def _fitted(text: str, unit: str, field: Field) -> Cell | None:
    """A value as a field takes it, if it does. A number keeps its unit where ENA allows that."""
    listed, code = "", parse_unit(unit) or unit
    if field.units:
        number = parse_number(text)
        codes = {each: _UNITS.get(each) or parse_unit(each) or each for each in field.units}
        if field.units == ("kg",):  # Absolute humidity, which is per kilogram of air.
            codes = {"kg": "kg/kg"}
        scales = (
            (each, scale_between(code, own))
            for each, own in sorted(codes.items(), key=lambda item: item[1] != code)
        )
        listed, scale = next((each for each in scales if each[1]), ("", None)) if code else ("", None)
        if number is None or scale is None:
            return None
        text = format_number(scale(number))
    elif plain_unit(unit):
        text = f"{text} {plain_unit(unit)}"
    if field.choices:
        return (chosen, "") if (chosen := choice_for(text, field.choices)) else None
    return (text, listed) if not field.pattern or re.fullmatch(field.pattern, text) else None


def _first_unit(field: Field) -> str:
    """The unit of a field that holds no number. It is never the millimetre that depths have by default."""
    return "m" if "m" in field.units else next(iter(field.units), "")


@remembered
def _fields(state: State, key: str) -> dict[str, list[str]]:
    """A checklist's fields for each slot, the mandatory ones first."""
    checklist, found = state.target.definitions.packages[key], dict[str, list[str]]()
    for name in (*checklist.mandatory, *checklist.optional):
        found.setdefault(slot_of(name) or "", []).append(name)
    return found


@remembered
def _reserved(state: State) -> set[str]:
    checklists = state.target.definitions.packages.values()
    return {
        fold_name(name)
        for each in checklists
        for name in (*each.mandatory, *each.optional, *FIRST, "ENA-CHECKLIST")
    }


@remembered
def _custom_names(state: State) -> dict[str, Cell]:
    """For each header, a name that is no other field's, and the unit of its numbers."""
    found: dict[str, Cell] = {}
    taken = (
        _reserved(state)
        | {fold_name(each.label) for each in state.slots.values()}
        | {"depthrange", "biosampleaccession"}
    )
    for each in custom_fields(state):
        name = as_ascii(each.header).lstrip("#") or "column"
        while fold_name(name) in taken:
            name += " (in the sheet)"
        taken.add(fold_name(name))
        found[each.header] = name, as_ascii(plain_unit(each.unit)) * (each.data_type == "numeric")
    return found
