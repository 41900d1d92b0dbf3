"""What a target's declaration says under `series`."""

from pydantic import Field

from harmonizer.recipe.model import Frozen
from harmonizer.recipe.rules import Bounds


class Variable(Frozen):
    slot: str
    long_name: str | None = None
    """The variable's key in `change_mapping.json`. It defaults to the slot."""
    units: tuple[str, ...] = Field(min_length=1)
    """The units that files use, as people write them, the likeliest first."""
    usual: Bounds | None = None
    """The usual range, in the slot's unit. A median reading outside it puts the file's unit in doubt."""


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
    """The variables by short name, which is also their entry in `words.yaml`."""

    @property
    def reading_slots(self) -> tuple[str, ...]:
        return tuple(each.slot for each in self.variables.values())
