"""Problems as data."""

from dataclasses import dataclass
from typing import Literal

from harmonizer.recipe.model import Candidate

Severity = Literal["error", "warning", "info"]


@dataclass(frozen=True, slots=True)
class Problem:
    """What is the matter with one distinct source value."""

    code: str
    """Stable, such as `impossible-date`. `wrong-type` means not this kind of value at all."""
    message: str
    fix: str = ""
    severity: Severity = "error"
    """An error is withheld and asked about; a warning is written; info is withheld with no question."""
    candidates: tuple[Candidate, ...] = ()
    """Likely values for the cell or, with `setting`, for that setting."""
    setting: str = ""
    """The field of `Reading` that would settle all such values at once, such as `date_order`."""
