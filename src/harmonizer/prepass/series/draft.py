"""A draft in progress: the steps so far, and what others have settled."""

from collections import defaultdict
from collections.abc import Sequence

from harmonizer.prepass.series.choices import Choices
from harmonizer.prepass.series.prose import prose_of
from harmonizer.prepass.series.variables import Variables
from harmonizer.recipe.decisions import Decision, Evidence
from harmonizer.recipe.prepass import JobInputs
from harmonizer.recipe.steps import AnyStep, Lookup, Rework


class SeriesDraft:
    def __init__(self, variables: Variables, given: JobInputs, settled: Sequence[AnyStep]) -> None:
        self.variables, self.series, self.given, self.settled = variables, variables.series, given, settled
        self.tables = sorted(given.inputs.tables, key=lambda table: table.name)
        self.by_name = {table.name: table for table in self.tables}
        self.prose, self.choices = prose_of(given), Choices(settled)
        self.decisions: list[Decision] = []
        self._claimed = {subject for step in settled for subject in step.claims()}
        self._reworks: dict[str | None, list[Rework]] = defaultdict(list)

    def add(self, step: AnyStep, why: str) -> None:
        """Add a proposed step. A settled step on the same subject takes its place in the ledger."""
        if isinstance(step, Lookup):
            step = self._without_settled_columns(step)
        evidence = (Evidence(source="sheet", quote_or_paraphrase=why),)
        self.decisions.append(Decision(action=step, author="prepass", evidence=evidence))
        if isinstance(step, Rework) and self._claimed.isdisjoint(step.claims()):
            self._reworks[step.table].append(step)

    def in_force(self) -> list[AnyStep]:
        drafted = [each.action for each in self.decisions if each.action.op != "refuse"]
        return [*(step for step in drafted if not step.claims() & self._claimed), *self.settled]

    def reworks(self, table: str | None) -> list[Rework]:
        """The steps in force for a table, or for the stacked rows."""
        settled = (step for step in self.settled if isinstance(step, Rework) and step.table == table)
        return [*self._reworks[table], *settled]

    def made(self, table: str | None) -> set[str]:
        """The columns that the steps in force add to a table, or to the stacked rows."""
        return {name for step in self.reworks(table) for name in step.makes()}

    def _without_settled_columns(self, step: Lookup) -> Lookup:
        """Drop the columns of a lookup that settled steps already make, so that the others still apply."""
        settled = [each for each in self.settled if isinstance(each, Rework) and each.table == step.table]
        taken = {name for each in settled for name in each.makes()}
        kept = [at for at, name in enumerate(step.into) if name not in taken]
        if not kept:
            return step
        rows = tuple((row[0], *(row[at + 1] for at in kept)) for row in step.rows)
        return step.model_copy(update={"into": tuple(step.into[at] for at in kept), "rows": rows})
