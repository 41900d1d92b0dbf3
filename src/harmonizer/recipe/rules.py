"""What a schema cannot say about a slot."""

from dataclasses import dataclass

from harmonizer.ontology import Branch
from harmonizer.schema import Slot


@dataclass(frozen=True)
class SlotRule:
    kind: str = "text"
    """Which converter reads the slot's values."""
    branch: Branch | None = None


def default_rule(slot: Slot) -> SlotRule:
    """The rule that follows from the schema alone."""
    return SlotRule()
