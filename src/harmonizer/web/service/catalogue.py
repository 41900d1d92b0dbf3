"""A target's interfaces and slots, for people to read."""

from pydantic import BaseModel

from harmonizer.errors import NotFound, did_you_mean
from harmonizer.prepass.matching import search_slots, synonyms
from harmonizer.questions.guidance import rule_in_words, units_of
from harmonizer.recipe.target import Target
from harmonizer.schema import Interface, Slot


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
        units=units_of(target, interface, slot),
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
