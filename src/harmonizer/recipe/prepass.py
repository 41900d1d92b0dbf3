"""What the ledger needs from a pre-pass, whether it drafts for samples or for readings in time."""

from __future__ import annotations

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import TYPE_CHECKING

from harmonizer.recipe.decisions import Decision
from harmonizer.recipe.output import Output
from harmonizer.recipe.reshape import Shaped
from harmonizer.recipe.steps import AnyStep, Choose, Map
from harmonizer.tables import Inputs, Table

if TYPE_CHECKING:
    from harmonizer.recipe.target import Target

Pairs = Sequence[tuple[str, str]]


@dataclass(frozen=True, eq=False)
class JobInputs:
    """A job's files, the tables and documents read from them, and the study's context."""

    files: Mapping[str, Path]
    inputs: Inputs
    context: str
    encodings: Mapping[str, str]
    """The encoding that each file was read with."""
    timezone: str | None = None
    """The zone of local times, if one was given for the job."""


@dataclass(frozen=True, eq=False)
class RunResult:
    """The main output, with the inputs and steps that gave it."""

    given: JobInputs
    steps: Sequence[AnyStep]
    shaped: Shaped
    output: Output


@dataclass(frozen=True, eq=False)
class Companion:
    """The rows of an output that follows from the main one, as sites follow from readings."""

    table: Table
    link: str
    """The main output's slot whose values name these rows."""
    mappings: Sequence[Map]
    """The default mappings, which hold until a decision replaces them."""
    edit: Callable[[int, str, str | None], list[AnyStep]]
    """Takes a row, a slot and a value, and returns the steps that set that cell."""


@dataclass(frozen=True, eq=False)
class Assessment:
    """What a pre-pass can tell only from the finished main output."""

    companions: Mapping[str, Companion]
    questions: Sequence[Decision] = ()
    """`Choose` steps, such as for a site without coordinates."""
    verdict: str = ""
    """Whether the input belongs in the target's dataset, where that is in question."""


class Prepass:
    """Proposes decisions from the inputs and the settled steps alone. A subclass must define `propose`."""

    subjects: tuple[str, ...] = ()
    """What the subjects of its `Choose` steps start with."""
    has_samples = False
    """Whether each row is a sample, which a curator may regroup, leave out, or give a site."""
    excludes_empty_input = False
    """Whether an input with no table is excluded, instead of being an error."""

    def propose(
        self, target: Target, given: JobInputs, settled: Sequence[AnyStep], replaying: bool
    ) -> list[Decision]:
        """Propose decisions that fit `settled`, the structural steps that others have decided.

        When replaying a recipe, it adds no mappings or reshaping of its own.
        """
        raise NotImplementedError

    def assess(self, target: Target, result: RunResult) -> Assessment:
        return Assessment({})

    def as_choices(self, mappings: Pairs, constants: Pairs) -> tuple[list[Choose], Pairs, Pairs]:
        """Turn stated mappings and constants into choices, and also return those of each that are left."""
        return [], mappings, constants
