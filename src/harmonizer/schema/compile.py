"""Compile a materialized LinkML schema, in which each class lists all its slots as attributes."""

from typing import Any

from harmonizer.schema.model import BaseType, ClassRule, Condition, Interface, Schema, Slot

Definition = dict[str, Any]

BASE_TYPES: dict[str, BaseType] = {
    "int": "integer",
    "float": "float",
    "Decimal": "float",
    "Bool": "boolean",
    "XSDDate": "date",
    "XSDDateTime": "datetime",
    "XSDTime": "time",
}


def compile_schema(source: Definition) -> Schema:
    classes: dict[str, Definition] = source.get("classes", {})
    container: Definition = next((each for each in classes.values() if each.get("tree_root")), {})
    container_slots = {
        slot["range"]: name
        for name, slot in container.get("attributes", {}).items()
        if slot.get("range") in classes
    }
    interfaces = {
        name: _interface(name, definition, container_slots.get(name, ""), source)
        for name, definition in classes.items()
        if definition.get("attributes")
        and not (definition.get("mixin") or definition.get("abstract"))
        and not (definition is container and container_slots)
    }
    prefixes = {name: prefix["prefix_reference"] for name, prefix in source.get("prefixes", {}).items()}
    return Schema(source["name"], str(source.get("version", "")), interfaces, prefixes)


def _interface(name: str, definition: Definition, container_slot: str, source: Definition) -> Interface:
    slots = {slot: _slot(slot, attribute, source) for slot, attribute in _in_order(definition, source)}
    return Interface(
        name=name,
        slots=slots,
        title=definition.get("title", name),
        description=definition.get("description", ""),
        container_slot=container_slot,
        sheet_name=_annotation(definition, "excel_worksheet_name"),
        rules=tuple(
            _rule(rule, slots) for rule in definition.get("rules", []) if not rule.get("deactivated")
        ),
    )


def _in_order(definition: Definition, source: Definition) -> list[tuple[str, Definition]]:
    """The order of a template's columns: by the rank of their group, then their own."""

    def position(item: tuple[str, Definition]) -> tuple[float, float]:
        group = source.get("slots", {}).get(item[1].get("slot_group"), {})
        return group.get("rank", float("inf")), item[1].get("rank", float("inf"))

    return sorted(definition["attributes"].items(), key=position)


def _slot(name: str, slot: Definition, source: Definition) -> Slot:
    range_name = slot.get("range") or source.get("default_range", "string")
    enums = source.get("enums", {})
    ranges = [choice["range"] for choice in slot.get("any_of", []) if "range" in choice] or [range_name]
    members = {
        text: member or {}
        for each in ranges
        for text, member in enums.get(each, {}).get("permissible_values", {}).items()
    }
    closed = all(each in enums for each in ranges)
    inherited = _type(ranges[0] if len(ranges) == 1 else range_name, source)
    rules = inherited | slot
    return Slot(
        name=name,
        title=slot.get("title", ""),
        description=slot.get("description", ""),
        range=range_name,
        type=BASE_TYPES.get(inherited.get("base", ""), "string"),
        required=bool(slot.get("required") or slot.get("identifier") or slot.get("key")),
        recommended=bool(slot.get("recommended")),
        multivalued=bool(slot.get("multivalued")),
        identifier=bool(slot.get("identifier") or slot.get("key")),
        pattern=rules.get("pattern", ""),
        enum=tuple(members) if closed else (),
        suggested=() if closed else tuple(members),
        value_aliases=tuple(
            (alias, text)
            for text, member in members.items()
            for alias in (member.get("title"), *member.get("aliases", []))
            if alias and alias != text
        ),
        minimum=rules.get("minimum_value"),
        maximum=rules.get("maximum_value"),
        unit=rules.get("unit", {}).get("ucum_code") or rules.get("unit", {}).get("symbol", ""),
        storage_units=tuple(filter(None, _annotation(slot, "storage_units").split("|"))),
        preferred_unit=_annotation(slot, "Preferred_unit"),
        aliases=(*slot.get("aliases", []), *_structured_aliases(slot)),
        keywords=tuple(slot.get("keywords", [])),
        examples=tuple(str(example["value"]) for example in slot.get("examples", []) if "value" in example),
        comments=tuple(slot.get("comments", [])),
        uri=slot.get("slot_uri", ""),
    )


def _type(name: str, source: Definition) -> Definition:
    """A type with everything that it inherits."""
    definition: Definition = source.get("types", {}).get(name, {})
    return _type(definition["typeof"], source) | definition if "typeof" in definition else definition


def _structured_aliases(slot: Definition) -> list[str]:
    aliases = slot.get("structured_aliases", [])
    return list(aliases) if isinstance(aliases, dict) else [alias["literal_form"] for alias in aliases]


def _annotation(definition: Definition, tag: str) -> str:
    return str(definition.get("annotations", {}).get(tag, {}).get("value", ""))


def _rule(rule: Definition, slots: dict[str, Slot]) -> ClassRule:
    def conditions(side: str) -> tuple[Condition, ...]:
        stated = rule.get(side, {}).get("slot_conditions", {})
        return tuple(_condition(slots[name], condition) for name, condition in stated.items())

    description = rule.get("description") or rule.get("title") or "A rule of the schema is not met."
    return ClassRule(description, conditions("preconditions"), conditions("postconditions"))


def _condition(slot: Slot, condition: Definition) -> Condition:
    allowed = (
        [condition["equals_string"]] if "equals_string" in condition else condition.get("equals_string_in")
    )
    number = condition.get("equals_number")
    narrowed = Slot(
        name=slot.name,
        type=slot.type,
        multivalued=slot.multivalued,
        pattern=condition.get("pattern", ""),
        enum=tuple(allowed or ()),
        minimum=condition.get("minimum_value", number),
        maximum=condition.get("maximum_value", number),
    )
    return Condition(narrowed, absent=condition.get("value_presence") == "ABSENT")
