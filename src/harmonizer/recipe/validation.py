"""Validate finished data, such as a `mapped_output.json` that was edited by hand."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any

from harmonizer.errors import did_you_mean
from harmonizer.recipe.convert import convert_answer
from harmonizer.recipe.output import as_text
from harmonizer.recipe.problems import DECLARED
from harmonizer.recipe.target import Target
from harmonizer.schema import Interface, Slot, check_value, holds


@dataclass(frozen=True)
class Fault:
    path: str
    code: str
    message: str
    beyond_schema: bool = False
    """True where the schema alone would accept the value, as it does 2023-02-31."""


def validate(data: object, target: Target) -> Iterator[Fault]:
    if not isinstance(data, dict):
        yield Fault("", "wrong-type", "The data must be an object of lists of rows.")
        return
    interfaces = {interface.data_key: interface for interface in target.schema.interfaces.values()}
    for key, rows in data.items():
        if key not in interfaces:
            yield Fault(
                str(key), "unknown-slot", f"There is no list {key!r}.{did_you_mean(str(key), interfaces)}"
            )
        elif isinstance(rows, list) and all(isinstance(row, dict) for row in rows):
            for index, row in enumerate(rows):
                yield from _validate_row(f"{key}/{index}", row, interfaces[key], target)
            yield from _validate_names(key, rows, interfaces[key])
        elif rows is not None:
            yield Fault(key, "wrong-type", f"{key} must be a list of objects.")


def _validate_row(path: str, row: dict[str, Any], interface: Interface, target: Target) -> Iterator[Fault]:
    for name in row.keys() - interface.slots.keys():
        yield Fault(f"{path}/{name}", "unknown-slot", f"{interface.name} has no slot {name!r}.")
    for name, slot in interface.slots.items():
        if row.get(name) is not None:
            yield from _validate_value(f"{path}/{name}", row[name], slot, interface, target)
        elif slot.required:
            yield Fault(f"{path}/{name}", "missing-required", f"{name} is required.")
    for group in target.needs:
        if all(row.get(name) is None and not interface.slot(name).required for name in group):
            yield Fault(path, "class-rule", f"A row needs at least one of {', '.join(group)}.")
    for rule in interface.rules:
        applies = all(holds(condition, row.get(condition.slot.name)) for condition in rule.when)
        if applies and not all(holds(condition, row.get(condition.slot.name)) for condition in rule.then):
            yield Fault(path, "class-rule", rule.description)


def _validate_value(
    path: str, value: Any, slot: Slot, interface: Interface, target: Target
) -> Iterator[Fault]:
    if violation := check_value(slot, value):
        yield Fault(path, violation.code, violation.message)
        return
    converted = convert_answer(as_text(tuple(value) if slot.multivalued else value), slot, interface, target)
    if converted.values[0] is None and (problem := converted.problems.get(0)) and problem.code != DECLARED:
        yield Fault(path, problem.code, problem.message, beyond_schema=True)
    elif (
        slot.storage_units
        and value not in slot.null_words
        and target.rule(interface, slot).kind == "quantity"
        and value.split()[-1] not in slot.storage_units
    ):
        message = f"{value!r} is not in {' or '.join(slot.storage_units)}. Write {converted.values[0]!r}."
        yield Fault(path, "unlisted-unit", message, beyond_schema=True)


def _validate_names(key: str, rows: list[dict[str, Any]], interface: Interface) -> Iterator[Fault]:
    for slots in interface.unique_keys:
        values = ([row.get(slot) for slot in slots] for row in rows)
        for value, count in Counter(repr(each) for each in values if None not in each).items():
            if count > 1:
                yield Fault(key, "duplicate-key", f"{count} rows have {value} as {' and '.join(slots)}.")
    if identifier := interface.identifier:
        names = Counter(str(row[identifier.name]) for row in rows if identifier.name in row)
        for name, count in names.items():
            if count > 1:
                yield Fault(key, "duplicate-name", f"{count} rows are named {name!r}.", beyond_schema=True)
