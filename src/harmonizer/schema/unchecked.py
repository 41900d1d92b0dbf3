"""Find the LinkML constraints that Harmonizer does not enforce, so that each can be reported."""

from collections.abc import Iterator

from harmonizer.schema.model import Definition, Slot

BOOLEAN_EXPRESSIONS = ("all_of", "none_of", "exactly_one_of")
ON_SLOTS = (
    *BOOLEAN_EXPRESSIONS,
    "equals_expression",
    "range_expression",
    "enum_range",
    "has_member",
    "all_members",
    "array",
    "bindings",
    "value_presence",
    "designates_type",
    "values_from",
    "union_of",
)
ON_CLASSES = (*BOOLEAN_EXPRESSIONS, "any_of", "slot_conditions", "union_of")
ENUM_QUERIES = ("reachable_from", "matches", "concepts")
TEXT_CONDITIONS = {"pattern", "equals_string", "equals_string_in"}
NUMBER_CONDITIONS = {"minimum_value", "maximum_value", "equals_number"}
PROSE = {"name", "title", "description", "comments"}


def unchecked_in_slot(definition: Definition, slot: Slot, source: Definition) -> Iterator[str]:
    """Name a slot's unenforced constraints. `definition` includes what the slot has from its type."""
    yield from (key for key in ON_SLOTS if definition.get(key))
    choices = definition.get("any_of", [])
    ranges = [choice.get("range") for choice in choices]
    enums = source.get("enums", {})
    is_plain = all(choice.keys() - PROSE == {"range"} for choice in choices)
    is_mixed = len(ranges) > 1 and not all(each in enums or each == "string" for each in ranges)
    if (is_mixed or not is_plain) and not type_beside_words(definition, source):
        yield "any_of"
    for name in (*ranges, slot.range):
        yield from (f"{key} of {name}" for key in ENUM_QUERIES if enums.get(name, {}).get(key))
    inapplicable = (TEXT_CONDITIONS | NUMBER_CONDITIONS) - _applicable(slot)
    # LinkML itself gives a pattern on a number no meaning.
    yield from sorted(inapplicable & definition.keys() - {"pattern"})


def type_beside_words(slot: Definition, source: Definition) -> Definition | None:
    """The one choice of `any_of` that is a type, if the others list words such as `Not Applicable`."""
    choices, enums = slot.get("any_of", []), source.get("enums", {})
    lists = [each for each in choices if enums.get(each.get("range"), {}).get("permissible_values")]
    others: list[Definition] = [each for each in choices if each not in lists]
    if not lists or len(others) != 1 or others[0].get("range", "string") not in source.get("types", {}):
        return None
    is_known = others[0].keys() - PROSE <= {"range", "unit", *TEXT_CONDITIONS, *NUMBER_CONDITIONS}
    return others[0] if is_known else None


def is_enforceable(rule: Definition, slots: dict[str, Slot], source: Definition) -> bool:
    """Whether every part of a class rule can be checked.

    A rule that lost one of its preconditions would apply to too many rows.
    """
    if rule.get("elseconditions") or rule.get("bidirectional") or rule.get("open_world"):
        return False
    sides = [rule.get("preconditions", {}), rule.get("postconditions", {})]
    return all(side.keys() - PROSE <= {"slot_conditions"} for side in sides) and all(
        name in slots
        and condition.get("required", True)
        and (
            "range" not in condition or source["enums"].get(condition["range"], {}).get("permissible_values")
        )
        and condition.get("value_presence") != "UNCOMMITTED"
        and condition.keys() - PROSE <= {"required", "value_presence", "range", *_applicable(slots[name])}
        for side in sides
        for name, condition in side.get("slot_conditions", {}).items()
    )


def _applicable(slot: Slot) -> set[str]:
    if slot.type in ("integer", "float"):
        return NUMBER_CONDITIONS
    if slot.type == "date":
        return TEXT_CONDITIONS | {"minimum_value", "maximum_value"}
    return set() if slot.type == "boolean" else TEXT_CONDITIONS
