"""Compile a materialized LinkML schema, in which each class lists all its slots as attributes."""

import re
from collections.abc import Iterator
from dataclasses import replace
from datetime import date
from typing import Any

from harmonizer.errors import UnreadableInput, did_you_mean
from harmonizer.schema.model import BaseType, ClassRule, Condition, Definition, Interface, Schema, Slot
from harmonizer.schema.unchecked import (
    ENUM_QUERIES,
    ON_CLASSES,
    is_enforceable,
    type_beside_words,
    unchecked_in_slot,
)

BASE_TYPES: dict[str, BaseType] = {
    "int": "integer",
    "float": "float",
    "Decimal": "float",
    "Bool": "boolean",
    "XSDDate": "date",
    "XSDDateTime": "datetime",
    "XSDTime": "time",
}


UNIT_NAMES = ("ucum_code", "symbol", "abbreviation", "descriptive_name")
_NULL_WORD = re.compile(
    r"(?i)(not (appl|avail|coll|prov|det|rec)\w+|missing(: .*)?|restricted access|unknown|n/?a)$"
)
URI_BASES = ("URI", "URIorCURIE", "Curie")


def compile_schema(source: Definition) -> Schema:
    classes: dict[str, Definition] = source.get("classes", {})
    container: Definition = next((each for each in classes.values() if each.get("tree_root")), {})
    lists = {
        name: slot
        for name, slot in container.get("attributes", {}).items()
        if slot.get("range") in classes and slot.get("multivalued")
    }
    interfaces = {}
    for name, definition in classes.items():
        if definition.get("mixin") or definition.get("abstract") or (definition is container and lists):
            continue
        held_in = next((key for key, slot in lists.items() if slot["range"] == name), "")
        interface = _interface(name, definition, held_in, source)
        if interface.slots:
            beyond = _beyond_rows(container, interface) if held_in else ()
            interfaces[name] = replace(interface, unchecked=(*interface.unchecked, *beyond))
    if not interfaces:
        raise _invalid(source, "it has no class with slots, other than abstract classes and mixins")
    prefixes = {name: prefix["prefix_reference"] for name, prefix in source.get("prefixes", {}).items()}
    return Schema(source["name"], str(source.get("version", "")), interfaces, prefixes)


def _invalid(source: Definition, cause: str) -> UnreadableInput:
    return UnreadableInput(f"The schema {source['name']} cannot be used: {cause}.")


def _beyond_rows(container: Definition, interface: Interface) -> Iterator[str]:
    for name, slot in container["attributes"].items():
        if name != interface.container_slot:
            if slot.get("required"):
                yield f"The container requires {name}, which is not written."
        elif interface.identifier and not slot.get("inlined_as_list"):
            yield f"{name} is written as a list of objects, though it lacks inlined_as_list."


def _interface(name: str, definition: Definition, container_slot: str, source: Definition) -> Interface:
    slots: dict[str, Slot] = {}
    unchecked = [f"{key} of {name} is not checked." for key in ON_CLASSES if definition.get(key)]
    for key, attribute in _in_order(definition, source):
        if attribute.get("range") in source["classes"] and not attribute.get("any_of"):
            reference = _as_reference(attribute, source)
            if reference is None:
                needed = "is required, but " if attribute.get("required") else ""
                unchecked.append(f"{key} {needed}holds nested objects, which are not written.")
                continue
            unchecked.append(f"Whether each {key} names an existing {attribute['range']} is not checked.")
            attribute = reference
        slots[key] = slot = _slot(key, attribute, source)
        stated = _type(slot.range, source) | attribute
        unchecked += [f"{each} of {key} is not checked." for each in unchecked_in_slot(stated, slot, source)]
    rules = []
    for number, rule in enumerate(_rules(definition, source), 1):
        if rule.get("deactivated"):
            continue
        if is_enforceable(rule, slots, source):
            rules.append(_rule(rule, slots, source))
        else:
            label = rule.get("title") or rule.get("description") or number
            unchecked.append(f"The rule {label!r} of {name} is not checked.")
    unique_keys = [tuple(key["unique_key_slots"]) for key in definition.get("unique_keys", {}).values()]
    if stray := {slot for key in unique_keys for slot in key} - definition.get("attributes", {}).keys():
        raise _invalid(source, f"a unique key of {name} names {min(stray)}, which is not one of its slots")
    return Interface(
        name=name,
        slots=slots,
        title=definition.get("title", name),
        description=definition.get("description", ""),
        container_slot=container_slot,
        sheet_name=_annotation(definition, "excel_worksheet_name"),
        rules=tuple(rules),
        unique_keys=tuple(key for key in unique_keys if slots.keys() >= set(key)),
        unchecked=tuple(unchecked),
    )


def _rules(definition: Definition, source: Definition) -> list[Definition]:
    """Return a class's own rules, then its inherited ones.

    A published schema may leave these on the parents.
    """
    rules = list(definition.get("rules", []))
    for parent in filter(None, [definition.get("is_a"), *definition.get("mixins", [])]):
        rules += [rule for rule in _rules(source["classes"][parent], source) if rule not in rules]
    return rules


def _as_reference(slot: Definition, source: Definition) -> Definition | None:
    """Give a slot that points to another class the form of that class's identifier. None if it is nested."""
    attributes = source["classes"][slot["range"]].get("attributes", {}).values()
    identifier = next((each for each in attributes if each.get("identifier")), None)
    if identifier is None or slot.get("inlined") or slot.get("inlined_as_list"):
        return None
    form = {"pattern": identifier["pattern"]} if "pattern" in identifier else {}
    return form | slot | {"range": identifier.get("range")}


def _in_order(definition: Definition, source: Definition) -> list[tuple[str, Definition]]:
    """Sort a class's slots as a template's columns: by the rank of their group, then by their own."""

    def position(item: tuple[str, Definition]) -> tuple[float, float]:
        group = source.get("slots", {}).get(item[1].get("slot_group"), {})
        return group.get("rank", float("inf")), item[1].get("rank", float("inf"))

    return sorted(definition.get("attributes", {}).items(), key=position)


def _slot(name: str, slot: Definition, source: Definition) -> Slot:
    range_name = slot.get("range") or source.get("default_range", "string")
    enums = source.get("enums", {})
    ranges = [choice["range"] for choice in slot.get("any_of", []) if "range" in choice] or [range_name]
    members = {
        text: member or {}
        for each in ranges
        for text, member in enums.get(each, {}).get("permissible_values", {}).items()
    }
    known = {*enums, *source.get("types", {}), *source["classes"], "string"}
    if unknown := next((each for each in ranges if each not in known), None):
        hint = did_you_mean(unknown, known)
        raise UnreadableInput(f"The slot {name} has the range {unknown!r}, which is not defined.{hint}")
    closed = all(each in enums and not enums[each].keys() & ENUM_QUERIES for each in ranges)
    typed = type_beside_words(slot, source) or {}
    inherited = _type(typed.get("range") or (ranges[0] if len(ranges) == 1 else range_name), source)
    rules = inherited | typed | slot
    is_text = inherited.get("base", "str") == "str"
    null_words = [each for each in members if not is_text or _NULL_WORD.match(each)] if typed else []
    base = BASE_TYPES.get(inherited.get("base", ""), "string")
    if inherited.get("base") in URI_BASES:
        rules.setdefault("pattern", r"^\S+$")
    limits = _limits(name, rules, base, source)
    if typed.get("pattern") and "pattern" not in slot:  # The pattern is only one of the choices.
        others = (f"^{re.escape(each)}$" for each in members if each not in null_words)
        limits["pattern"] = "|".join([typed["pattern"], *others])
    limits["enum"] = limits["enum"] or (tuple(members) if closed else ())
    unit = rules.get("unit", {})
    return Slot(
        name=name,
        title=slot.get("title", ""),
        description=slot.get("description", ""),
        range=range_name,
        type=base,
        required=bool(slot.get("required") or slot.get("identifier") or slot.get("key")),
        recommended=bool(slot.get("recommended")),
        multivalued=bool(slot.get("multivalued")),
        identifier=bool(slot.get("identifier") or slot.get("key")),
        suggested=() if closed else tuple(each for each in members if each not in null_words),
        null_words=tuple(null_words),
        value_aliases=tuple(
            (alias, text)
            for text, member in members.items()
            for alias in (member.get("title"), *member.get("aliases", []))
            if alias and alias != text
        ),
        fewest=slot.get("exact_cardinality") or slot.get("minimum_cardinality") or 0,
        most=slot.get("exact_cardinality", slot.get("maximum_cardinality")),
        unique_items=bool(slot.get("list_elements_unique")),
        unit=next(filter(None, map(unit.get, UNIT_NAMES)), ""),
        storage_units=tuple(filter(None, _annotation(slot, "storage_units").split("|"))),
        preferred_unit=_annotation(slot, "Preferred_unit"),
        aliases=(*slot.get("aliases", []), *_structured_aliases(slot)),
        keywords=tuple(slot.get("keywords", [])),
        examples=tuple(str(example["value"]) for example in slot.get("examples", []) if "value" in example),
        comments=tuple(slot.get("comments", [])),
        uri=slot.get("slot_uri", ""),
        **limits,
    )


def _limits(name: str, stated: Definition, base: BaseType, source: Definition) -> dict[str, Any]:
    """Return the pattern, allowed values and bounds of a slot or a condition, as fields of a `Slot`."""
    allowed = [stated["equals_string"]] if "equals_string" in stated else stated.get("equals_string_in", ())
    limits: dict[str, Any] = {"pattern": stated.get("pattern", ""), "enum": tuple(allowed)}
    for key, numeric, dated in (
        ("minimum_value", "minimum", "earliest"),
        ("maximum_value", "maximum", "latest"),
    ):
        bound = stated.get(key, stated.get("equals_number"))
        try:
            if bound is not None and base in ("integer", "float"):
                limits[numeric] = bound if isinstance(bound, int) else float(bound)
            elif bound is not None and base == "date":
                limits[dated] = date.fromisoformat(bound).isoformat()
        except (TypeError, ValueError) as error:
            raise _invalid(source, f"the {key} of {name}, {bound!r}, is not of type {base}") from error
    return limits


def _type(name: str, source: Definition) -> Definition:
    """Return a type's definition, merged with those that it inherits."""
    definition: Definition = source.get("types", {}).get(name, {})
    return _type(definition["typeof"], source) | definition if "typeof" in definition else definition


def _structured_aliases(slot: Definition) -> list[str]:
    aliases = slot.get("structured_aliases", [])
    return list(aliases) if isinstance(aliases, dict) else [alias["literal_form"] for alias in aliases]


def _annotation(definition: Definition, tag: str) -> str:
    return str(definition.get("annotations", {}).get(tag, {}).get("value", ""))


def _rule(rule: Definition, slots: dict[str, Slot], source: Definition) -> ClassRule:
    def conditions(side: str) -> tuple[Condition, ...]:
        stated = rule.get(side, {}).get("slot_conditions", {})
        return tuple(_condition(slots[name], condition, source) for name, condition in stated.items())

    description = rule.get("description") or rule.get("title") or "A rule of the schema is not met."
    return ClassRule(description, conditions("preconditions"), conditions("postconditions"))


def _condition(slot: Slot, condition: Definition, source: Definition) -> Condition:
    limits = _limits(slot.name, condition, slot.type, source)
    if "range" in condition and not limits["enum"]:
        limits["enum"] = tuple(source["enums"][condition["range"]]["permissible_values"])
    narrowed = Slot(name=slot.name, type=slot.type, multivalued=slot.multivalued, **limits)
    return Condition(narrowed, absent=condition.get("value_presence") == "ABSENT")
