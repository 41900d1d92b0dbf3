"""How to write a slot's value, in words for someone who does not know the schema."""

from harmonizer.recipe.target import Target
from harmonizer.schema import Interface, Slot
from harmonizer.wording import unit_in_words

RULES = {
    "identifier": "Text that is different for every sample.",
    "text": "Text.",
    "factors": "Text. Several columns can feed it, each under its header.",
    "enum": "One of the allowed values.",
    "boolean": "True or false.",
    "number": "A number.",
    "quantity": "A number with its unit.",
    "interval": "A range such as 0 - 0.1. For one exact depth, give it twice: 0.1 - 0.1.",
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


def rule_in_words(target: Target, interface: Interface, slot: Slot) -> str:
    rule = target.rule(interface, slot)
    unit = (
        f" In {unit_in_words(rule.unit)}, unless it names another unit."
        if rule.kind in ("number", "interval") and rule.unit
        else ""
    )
    several = " Separate several with a semicolon." if slot.multivalued else ""
    return RULES.get(rule.kind, RULES["text"]) + unit + several


def units_of(target: Target, interface: Interface, slot: Slot) -> list[str]:
    return list(slot.storage_units or filter(None, [slot.unit or target.rule(interface, slot).unit]))


def hint_for(target: Target, interface: Interface, slot: Slot) -> str:
    """The rule, with the units and an example."""
    rule, units = rule_in_words(target, interface, slot), units_of(target, interface, slot)
    named = f" Units: {', '.join(map(unit_in_words, units))}." * bool(
        units and "unit." in rule and "In " not in rule
    )
    example = (
        f" For example: {slot.examples[0]}"
        if slot.examples and not choices_for(target, interface, slot) and "such as" not in rule
        else ""
    )
    return rule + named + example


def choices_for(target: Target, interface: Interface, slot: Slot) -> list[str]:
    """The values for a drop-down list: all that the slot allows, or the usual ones."""
    branch = target.rule(interface, slot).branch
    terms = (
        sorted(map(str, filter(None, map(target.terms.get, branch.preferred))), key=str.casefold)
        if branch
        else ()
    )
    return list(slot.enum or terms or slot.suggested or (("true", "false") if slot.type == "boolean" else ()))
