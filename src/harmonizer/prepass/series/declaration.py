"""What a target's declaration says under `series`."""

from pydantic import Field

from harmonizer.recipe.model import Frozen
from harmonizer.recipe.rules import Bounds


class Variable(Frozen):
    slot: str
    long_name: str | None = None
    """Its key in `change_mapping.json`. Left out: the slot."""
    units: tuple[str, ...] = Field(min_length=1)
    """Those that files use, as people write them, the likeliest first."""
    usual: Bounds | None = None
    """In the slot's unit. A typical reading outside this range puts its unit in doubt."""


class Series(Frozen):
    subject: str
    """What is measured, for messages: `soil water`."""
    time: str
    site: str
    depth: str
    replicate: str
    is_series: str | None = None
    interval: str | None = None
    variables: dict[str, Variable] = Field(min_length=1)
    """By a short name, which is also the entry of their words."""

    @property
    def reading_slots(self) -> tuple[str, ...]:
        return tuple(each.slot for each in self.variables.values())
