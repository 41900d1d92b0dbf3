"""A job at one moment: everything that follows from its files and its ledger."""

from collections import defaultdict
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from harmonizer.ledger.entries import Entry, Standing, current
from harmonizer.recipe import subjects
from harmonizer.recipe.decisions import Decision, Refusal
from harmonizer.recipe.engine import Engine
from harmonizer.recipe.file import Recipe, stated_units
from harmonizer.recipe.output import Output
from harmonizer.recipe.reshape import Shaped
from harmonizer.recipe.series import Assessment, Given, Work
from harmonizer.recipe.steps import Choose, Map, Structural
from harmonizer.recipe.target import Target
from harmonizer.schema import Interface
from harmonizer.tables import Inputs, Note, Table


@dataclass(frozen=True, eq=False)
class State:
    entries: tuple[Entry, ...]
    given: Given
    shaped: Shaped
    engine: Engine

    @property
    def version(self) -> int:
        """The number of the last entry."""
        return len(self.entries)

    @property
    def inputs(self) -> Inputs:
        return self.given.inputs

    @property
    def unused_tables(self) -> tuple[Table, ...]:
        return self.shaped.unused

    @property
    def table(self) -> Table:
        return self.engine.table

    @property
    def interface(self) -> Interface:
        return self.engine.interface

    @property
    def target(self) -> Target:
        return self.engine.target

    @property
    def notes(self) -> tuple[Note, ...]:
        return self.inputs.notes + self.table.notes

    @cached_property
    def current(self) -> list[Entry]:
        return current(self.entries)

    @cached_property
    def misfits(self) -> dict[int, str]:
        """Accepted entries that do not apply since the tables or the interface changed, with the reason."""
        reasons = {
            entry.number: self.engine.misfit(entry.decision.action)
            for entry in self.current
            if entry.decision
            and not entry.rejection
            and not isinstance(entry.decision.action, Refusal | Structural)
        }
        return {number: reason for number, reason in reasons.items() if reason}

    def fold(self) -> Standing:
        return Standing(entry for entry in self.current if entry.number not in self.misfits)

    @cached_property
    def standing(self) -> Standing:
        return self.fold()

    @cached_property
    def output(self) -> Output:
        return self.engine.run(self.standing.steps())

    @cached_property
    def work(self) -> Work:
        series, output = self.target.series, self.output
        rows = series.complete_rows(output) if series else np.ones(output.row_count, bool)
        return Work(self.given, self.standing.steps(), self.shaped, output, rows)

    @cached_property
    def assessment(self) -> Assessment | None:
        return self.target.series.assess(self.work) if self.target.series else None

    @property
    def recipe(self) -> Recipe:
        """Without the choices that the pre-pass was certain of: its steps already say what they chose."""
        steps = tuple(
            each.action
            for _, each in self.standing.items()
            if not isinstance(each.action, Refusal)
            and not (
                each.author == "prepass" and isinstance(each.action, Choose) and not each.action.assumption
            )
        )
        units = stated_units(self.inputs.tables, steps)
        return Recipe(
            target=self.target.name, schema_version=self.target.schema.version, steps=steps, units=units
        )

    def mapping_of(self, column: str) -> Decision | None:
        """The decision that gives a column its slot: its first use, if it has two."""
        uses = [
            each for each in self.standing.holding(subjects.column(column)) if isinstance(each.action, Map)
        ]
        return min(uses, key=lambda each: isinstance(each.action, Map) and each.action.shared, default=None)

    def attempts(self, subject: str) -> list[Entry]:
        """All that was decided or tried about a subject, whether or not it stands: the pre-pass first."""
        return self._attempts.get(subject, [])

    @cached_property
    def _attempts(self) -> dict[str, list[Entry]]:
        found = defaultdict(list)
        for entry in self.current:
            for subject in entry.decision.action.claims() if entry.decision else ():
                found[subject].append(entry)
        return found
