"""Checks of written values against each other and against the world. A curator settles what they find."""

from harmonizer.prepass.doubts.amounts import doubt_amounts
from harmonizer.prepass.doubts.dates import doubt_dates
from harmonizer.prepass.doubts.model import Doubt
from harmonizer.prepass.doubts.places import doubt_places
from harmonizer.prepass.doubts.positions import doubt_positions, points_of
from harmonizer.prepass.doubts.repeats import doubt_repeats
from harmonizer.recipe.output import Output
from harmonizer.recipe.target import Target

__all__ = ["Doubt", "find_doubts", "points_of"]


def find_doubts(output: Output, target: Target, context: str) -> list[Doubt]:
    """Check an output. Each check keeps its result until one of its columns changes."""
    checks = (doubt_positions, doubt_places, doubt_amounts, doubt_dates, doubt_repeats)
    return [doubt for check in checks for doubt in check(output, target, context)]
