"""What the NMDC schema cannot say about its slots."""

from harmonizer.recipe.rules import SlotRule, default_rule
from harmonizer.schema import Interface, Slot


def slot_rule(interface: Interface, slot: Slot) -> SlotRule:
    return default_rule(slot)
