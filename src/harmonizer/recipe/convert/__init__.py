"""Converters: from the distinct texts of a source to values that a slot allows."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from harmonizer.recipe.problems import Problem
from harmonizer.recipe.reading import Reading
from harmonizer.recipe.target import Target
from harmonizer.schema import Interface, Slot, Value, check_value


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
    values: list[Value | None]
    """One for each combination; None where it is blank or withheld."""
    problems: dict[int, Problem]


def convert(batch: Batch, reading: Reading, slot: Slot, interface: Interface, target: Target) -> Converted:
    values: list[Value | None] = [" ".join(texts).strip() or None for texts in zip(*batch.parts, strict=True)]
    problems = {}
    for index, value in enumerate(values):
        if value is not None and (violation := check_value(slot, value)):
            values[index], problems[index] = None, Problem(violation.code, violation.message)
    return Converted(values, problems)


def convert_answer(text: str, slot: Slot, interface: Interface, target: Target) -> Converted:
    """Convert one value that a curator or the agent gave for the slot."""
    return convert(Batch([[text.strip()]], np.ones(1, np.intp)), Reading(), slot, interface, target)
