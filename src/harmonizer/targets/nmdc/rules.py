"""What the NMDC schema cannot say about its slots. The facts are in `data/rules.yaml`."""

from dataclasses import replace
from functools import cache
from pathlib import Path
from typing import Any

import yaml

from harmonizer.recipe.rules import SlotRule, default_rule
from harmonizer.schema import Interface, Slot
from harmonizer.targets.nmdc.terms import branch_for

_rules: dict[tuple[Interface, str], SlotRule] = {}


def slot_rule(interface: Interface, slot: Slot) -> SlotRule:
    # Keyed by name, since hashing a whole slot costs more than the look-up.
    key = interface, slot.name
    if key not in _rules:
        facts = stated_rules()
        stated = facts.get(slot.name, {}) | facts.get(f"{interface.name}.{slot.name}", {})
        if branch := branch_for(interface.name, slot.name):
            stated |= {"kind": "term", "branch": branch}
        _rules[key] = replace(default_rule(slot), **stated)
    return _rules[key]


@cache
def stated_rules() -> dict[str, dict[str, Any]]:
    """The fields of `SlotRule` that the data file states, by `slot` or `Interface.slot`."""
    text = (Path(__file__).parent / "data" / "rules.yaml").read_text(encoding="utf-8")
    rules: dict[str, dict[str, Any]] = {}
    for entry in yaml.load(text, getattr(yaml, "CSafeLoader", yaml.SafeLoader)):
        for name in entry.pop("slots").split():
            rule = rules.setdefault(name, {})
            for field, value in entry.items():
                # Words add up over the entries that name a slot; anything else is replaced.
                earlier = rule.get(field, ()) if field == "mentions" else ()
                rule[field] = (*earlier, *value) if isinstance(value, list) else value
    return rules
