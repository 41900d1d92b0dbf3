"""A target's interfaces and slots, for people to read."""

import tempfile
from pathlib import Path

from pydantic import BaseModel

from harmonizer.errors import NotFound, did_you_mean
from harmonizer.prepass.matching import search_slots, synonyms
from harmonizer.recipe.output import OutputColumn
from harmonizer.recipe.target import Target
from harmonizer.report.workbook import write_workbook
from harmonizer.schema import Interface, Slot

RULES = {
    "identifier": "Text that is different for every sample.",
    "text": "Text.",
    "factors": "Text. Several columns can feed it, each under its header.",
    "enum": "One of the allowed values.",
    "boolean": "True or false.",
    "number": "A number.",
    "quantity": "A number with its unit.",
    "interval": "A number, or a range such as 0 - 0.1.",
    "measurements": "Named numbers with their units. Several columns can feed it.",
    "duration": "A length of time, such as 6 months.",
    "date": "A date, such as 2024-06-14.",
    "datetime": "A date and time, such as 2024-06-14T09:30.",
    "instant": "A date and time with its offset from UTC, such as 2024-06-14 09:30-07:00.",
    "time": "A time of day, such as 09:30.",
    "coordinates": "Latitude and longitude in decimal degrees, such as 39.1021 -96.5632.",
    "place": "Country, region and locality, such as USA: Kansas, Flint Ridge.",
    "term": "An ontology term with its id.",
}


class InterfaceInfo(BaseModel):
    name: str
    title: str
    description: str
    slots: int
    required: list[str]


class SlotInfo(BaseModel):
    name: str
    title: str
    description: str
    interface: str
    """The interface that this describes the slot in. Its rule may differ in another."""
    interfaces: list[str]
    required: bool
    recommended: bool
    multivalued: bool
    rule: str
    pattern: str
    units: list[str]
    minimum: float | None
    maximum: float | None
    plausible: str
    ontologies: list[str]
    allowed_values: list[str]
    suggested_values: list[str]
    examples: list[str]
    synonyms: list[str]
    comments: list[str]
    uri: str


def interfaces(target: Target) -> list[InterfaceInfo]:
    return [
        InterfaceInfo(
            name=each.name,
            title=each.label,
            description=each.description,
            slots=len(each.slots),
            required=[name for name, slot in each.slots.items() if slot.required],
        )
        for each in target.schema.interfaces.values()
    ]


def matching_slots(target: Target, interface: Interface | None, query: str) -> list[Slot]:
    """Search slots by name, synonym and description, best first. With no query, list all, required first."""
    scope = [interface] if interface else reversed(target.schema.interfaces.values())
    slots = {name: slot for each in scope for name, slot in each.slots.items()}
    words = query.casefold().split()
    if not words:
        return sorted(slots.values(), key=lambda slot: (not (interface and slot.required), slot.name))

    def mentions(*texts: str) -> bool:
        text = " ".join(texts).casefold()
        return all(word in text for word in words)

    ranked = [
        *(each.value for each in search_slots(query, target, interface, 10)),
        *(name for name, slot in slots.items() if mentions(name, slot.title)),
        *(name for name, slot in slots.items() if mentions(*slot.aliases, *synonyms(target, name))),
        *(name for name, slot in slots.items() if mentions(slot.description)),
    ]
    return [slots[name] for name in dict.fromkeys(ranked) if name in slots]


def slot_info(target: Target, name: str, interface_name: str | None = None) -> SlotInfo:
    homes = target.schema.interfaces_with(name)
    if not homes:
        known = {slot for each in target.schema.interfaces.values() for slot in each.slots}
        raise NotFound(f"{target.name} has no slot {name!r}.{did_you_mean(name, known)}")
    interface = target.schema.interface(interface_name) if interface_name else homes[0]
    slot = interface.slot(name)
    rule = target.rule(interface, slot)
    return SlotInfo(
        name=name,
        title=slot.label,
        description=slot.description,
        interface=interface.name,
        interfaces=[each.name for each in homes],
        required=slot.required,
        recommended=slot.recommended,
        multivalued=slot.multivalued,
        rule=rule_in_words(target, interface, slot),
        pattern=slot.pattern,
        units=list(slot.storage_units or filter(None, [slot.unit or rule.unit])),
        minimum=slot.minimum,
        maximum=slot.maximum,
        plausible=f"{rule.plausible[0]:g} to {rule.plausible[1]:g} {rule.unit}".strip()
        if rule.plausible
        else "",
        ontologies=list(rule.branch.prefixes) if rule.branch else [],
        allowed_values=list(slot.enum),
        suggested_values=list(slot.suggested),
        examples=list(slot.examples),
        synonyms=list(dict.fromkeys([*slot.aliases, *synonyms(target, name)])),
        comments=list(slot.comments),
        uri=slot.uri,
    )


def rule_in_words(target: Target, interface: Interface, slot: Slot) -> str:
    rule = target.rule(interface, slot)
    unit = (
        f" In {rule.unit}, unless it names another unit."
        if rule.kind in ("number", "interval") and rule.unit
        else ""
    )
    several = " Separate several with a semicolon." if slot.multivalued else ""
    return RULES.get(rule.kind, RULES["text"]) + unit + several


def template(interface: Interface) -> bytes:
    """A blank workbook with a column for each slot, the required ones first."""
    slots = sorted(interface.slots.values(), key=lambda slot: (not slot.identifier, not slot.required))
    with tempfile.TemporaryDirectory() as scratch:
        path = Path(scratch) / "template.xlsx"
        write_workbook({interface: [OutputColumn.blank(slot, 0) for slot in slots]}, path)
        return path.read_bytes()
