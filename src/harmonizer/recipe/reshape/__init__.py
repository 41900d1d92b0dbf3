"""From the tables that were read to the one table that has a row per record."""

from harmonizer.recipe.reshape.attaching import header_overlap, renamed, stack
from harmonizer.recipe.reshape.joining import join
from harmonizer.recipe.reshape.shaping import Applied, Shaped, Shaper, shape

__all__ = ["Applied", "Shaped", "Shaper", "header_overlap", "join", "renamed", "shape", "stack"]
