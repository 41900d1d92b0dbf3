"""How the cells of a mapped column are to be read."""

from typing import Literal

from harmonizer.recipe.model import Frozen


class Reading(Frozen):
    roles: tuple[str, ...] = ()
    """The part that each column plays, such as `latitude` and `longitude`."""
    unit: str | None = None
    """The unit of cells that name none."""
    date_order: Literal["dmy", "mdy", "ymd"] | None = None
    decimal_mark: Literal[".", ","] | None = None
