"""What a target whose rows are readings in time adds: its own pre-pass, and its reading of the result."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Protocol

from harmonizer.recipe.decisions import Decision
from harmonizer.recipe.output import Mask, Output
from harmonizer.recipe.reshape import Shaped
from harmonizer.recipe.steps import AnyStep, Choose
from harmonizer.tables import Inputs

Pairs = Sequence[tuple[str, str]]


@dataclass(frozen=True, eq=False)
class Given:
    """What a job was given."""

    files: Mapping[str, Path]
    inputs: Inputs
    context: str


@dataclass(frozen=True, eq=False)
class Work:
    """What the steps in force made of it."""

    given: Given
    steps: Sequence[AnyStep]
    shaped: Shaped
    output: Output
    rows: Mask
    """The rows that are written: see `Series.complete_rows`."""


class Assessment(Protocol):
    @property
    def questions(self) -> Sequence[Decision]:
        """`Choose` steps for what only the finished table shows, such as a site without coordinates."""

    @property
    def verdict(self) -> str: ...

    @property
    def exclusion(self) -> str | None:
        """Why the input is excluded, if it is."""

    def location_rows(self, title: str) -> Sequence[Sequence[str]]:
        """A header, then a row for each site. `title` names an input that has no identifier."""

    def document(self, name: str, title: str, open_questions: Sequence[str]) -> object:
        """The content of one of the target's JSON files."""


@dataclass(frozen=True)
class Series:
    time: str
    site: str
    depth: str
    replicate: str
    variables: tuple[str, ...]
    """The slots of the readings, as the fields above name those of their key."""
    draft: Callable[[Given, Sequence[AnyStep], bool], list[Decision]]
    """The pre-pass, from the settled structural steps and whether a recipe is being replayed."""
    as_choices: Callable[[Pairs, Pairs], tuple[list[Choose], Pairs]]
    """From mappings of source columns and constants: the answers they amount to, and the other constants."""
    assess: Callable[[Work], Assessment]

    def complete_rows(self, output: Output) -> Mask:
        """Those with a time, a site and a reading. Any other row would not be valid."""
        has_reading = output.column(self.variables[0]).written.copy()
        for slot in self.variables[1:]:
            has_reading |= output.column(slot).written
        return has_reading & output.column(self.time).written & output.column(self.site).written
