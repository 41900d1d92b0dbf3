"""What goes into a converter, and what comes out."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from harmonizer.coded import Numbers
from harmonizer.recipe.problems import Problem
from harmonizer.schema import Value


@dataclass(frozen=True)
class Batch:
    """The distinct combinations of cells that feed one slot."""

    parts: Sequence[Sequence[str]]
    """For each source column, its text in each combination."""
    counts: NDArray[np.intp]
    """How many rows hold each combination."""
    missing_codes: tuple[str, ...] = ()


@dataclass(frozen=True)
class Converted:
    values: list[Value | None] | Numbers
    """One for each combination; None where it is blank or withheld."""
    problems: dict[int, Problem]
