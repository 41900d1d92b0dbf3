"""The rules of a MIxS slot in a schema that is not an archive's, such as GSC's own."""

from functools import cache
from typing import Any

from harmonizer.recipe.rules import default_rule
from harmonizer.schema import Slot
from harmonizer.targets.mixs.terms import TRIAD
from harmonizer.targets.nmdc.schema import nmdc_schema


def adapted(slot: Slot, rule: dict[str, Any], stated: dict[str, Any]) -> dict[str, Any]:
    """Join what the schema implies with what rules.yaml states, which was written for NMDC's slots."""
    own: dict[str, Any] = {}
    if rule.get("kind") == "quantity" and "unit" not in stated and slot.name in _units():
        own["unit"] = _units()[slot.name]  # The unit of the plausible range.
    if rule.get("kind") == "term" and slot.name in TRIAD:
        own |= {"branch": TRIAD[slot.name], "trust_ids": False}
    if slot.type == "datetime":
        own |= {"kind": "datetime", "may_be_cut_short": True}
    elif slot.enum or slot.type != "string":
        own["kind"] = default_rule(slot).kind
    return rule | stated | own


@cache
def _units() -> dict[str, str]:
    slots = (slot for each in nmdc_schema().interfaces.values() for slot in each.slots.values())
    return {slot.name: unit for slot in slots if (unit := default_rule(slot).unit)}
