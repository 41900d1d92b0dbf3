"""What an archive demands of a slot's values beyond its schema."""

import re

from harmonizer.recipe.convert.model import Converted
from harmonizer.recipe.problems import NOT_STORABLE, Problem, as_problem
from harmonizer.recipe.rules import SlotRule
from harmonizer.schema import Slot, Value
from harmonizer.values.unreadable import Unreadable


def as_archive_takes(converted: Converted, slot: Slot, rule: SlotRule) -> Converted:
    """Withhold the values that the archive refuses."""
    if not (rule.refused or rule.exclusive):
        return converted
    values, problems = list(converted.values), dict(converted.problems)
    refusal = Problem(NOT_STORABLE, rule.refused, severity="info")
    for index, value in enumerate(values):
        if value is None:
            # Mending a value is of no use where none can be stored.
            if (
                rule.refused
                and not rule.refused_if
                and index in problems
                and problems[index].severity == "error"
            ):
                problems[index] = refusal
        elif rule.refused and re.search(rule.refused_if, str(value)):
            values[index], problems[index] = None, refusal
        elif clash := _clash(value, slot, rule):
            values[index], problems[index] = None, clash
    return Converted(values, problems)


def _clash(value: Value, slot: Slot, rule: SlotRule) -> Problem | None:
    items = [str(item) for item in value] if isinstance(value, tuple) else []
    for group in rule.exclusive:
        if len(rivals := [item for item in items if item in group]) > 1:
            likely = {
                "; ".join(item for item in items if item == kept or item not in rivals): f"With only {kept}."
                for kept in rivals
            }
            message = f"The archive takes only one of {' and '.join(rivals)} as a sample's {slot.label}."
            fix = "Choose one, and submit the other under a sample of its own."
            return as_problem(Unreadable("class-rule", message, fix, likely))
    return None
