"""Checks that span cells: required slots, unique identifiers and class rules."""

from collections.abc import Iterator
from dataclasses import dataclass, replace

import numpy as np

from harmonizer.recipe.output import Mask, Output, OutputColumn, Overlay
from harmonizer.recipe.problems import Problem
from harmonizer.schema import ClassRule, Condition, Slot, Value, holds


@dataclass(frozen=True)
class Gap:
    """Rows that need a value in a slot and have no source for one."""

    slot: Slot
    rows: Mask
    reason: str = ""
    """The class rule that calls for the value, if the slot is not always required."""


def enforce_class_rules(output: Output) -> Output:
    """Withhold each value that breaks a class rule."""
    for rule in output.interface.rules:
        for condition in rule.then:
            column = output.column(condition.slot.name)
            broken = _applies(rule, output) & column.written & ~_satisfied(condition, column)
            if broken.any():
                problem = Problem(
                    "class-rule", rule.description, "Correct this value or the one it depends on."
                )
                # One outcome per source value, so that each is reported with its own text.
                overlays = [
                    Overlay(broken & (column.codes == code), None, problem)
                    for code in np.unique(column.codes[broken])
                ]
                output = replace(
                    output, columns=output.columns | {column.slot.name: column.overlaid(overlays)}
                )
    return output


def gaps(output: Output) -> Iterator[Gap]:
    for slot in output.interface.slots.values():
        if (
            slot.required
            and slot.name not in output.linked
            and (rows := output.column(slot.name).empty).any()
        ):
            yield Gap(slot, rows)
    for rule in output.interface.rules:
        for condition in rule.then:
            column = output.column(condition.slot.name)
            rows = _applies(rule, output) & column.empty
            if rows.any() and not (condition.absent or column.slot.required):
                yield Gap(column.slot, rows, rule.description)


def duplicates(output: Output) -> dict[Value, list[int]]:
    """The identifiers that several rows share, with those rows."""
    identifier = output.interface.identifier
    if identifier is None or identifier.name in output.linked:
        return {}
    column = output.column(identifier.name)
    if column.counts.max(initial=0) <= 1 and len(set(column.values)) == len(column.values):
        return {}
    rows: dict[Value, list[int]] = {}
    for row, code in enumerate(column.codes.tolist()):
        if (value := column.values[code]) is not None:
            rows.setdefault(value, []).append(row)
    return {value: shared for value, shared in rows.items() if len(shared) > 1}


def repeated_keys(output: Output) -> Iterator[tuple[tuple[str, ...], list[int]]]:
    """Each unique key of the schema that rows share, with those rows. A row with a gap in it has no key."""
    for key in output.interface.unique_keys:
        rows: dict[tuple[Value | None, ...], list[int]] = {}
        columns = (
            [column.values[code] for code in column.codes.tolist()] for column in map(output.column, key)
        )
        for row, values in enumerate(zip(*columns, strict=True)):
            if None not in values:
                rows.setdefault(values, []).append(row)
        if shared := sorted(row for group in rows.values() if len(group) > 1 for row in group):
            yield key, shared


def _applies(rule: ClassRule, output: Output) -> Mask:
    rows = np.ones(output.row_count, bool)
    for condition in rule.when:
        rows &= _satisfied(condition, output.column(condition.slot.name))
    return rows


def _satisfied(condition: Condition, column: OutputColumn) -> Mask:
    return column.rows_with(index for index, value in enumerate(column.values) if holds(condition, value))
